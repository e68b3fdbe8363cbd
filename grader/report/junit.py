"""A JUnit report, as GitLab reads it: one test case per exercise, the diagnosis as its text."""

from xml.etree import ElementTree

from grader.model.exercises import Assignment
from grader.model.results import Result, Status
from grader.report import wording
from grader.report.markup import plain
from grader.report.plain import describe, diagnosis, remarks
from grader.report.safety import one_line, printable
from grader.text import Language

_TAGS: dict[Status, str] = {
    "passed": "system-out",
    "partial": "failure",
    "failed": "failure",
    "missing": "failure",
    "error": "error",
    "timeout": "error",
    "internal": "error",
    "review": "skipped",
}


def render_junit(result: Result, assignment: Assignment, lang: Language) -> str:
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name=plain(assignment.title, lang))
    properties = ElementTree.SubElement(suite, "properties")
    totals = {"score": result.score, "max_score": result.max_score, "pending": result.pending}
    for name, value in {"student": one_line(result.student), **totals}.items():
        ElementTree.SubElement(properties, "property", name=name, value=str(value))

    for title, exercises in wording.by_section(result, assignment).items():
        for exercise in exercises:
            case = ElementTree.SubElement(
                suite, "testcase", classname=plain(title, lang), name=exercise.id
            )
            case.set("file", one_line(exercise.code.file if exercise.code else result.file))
            # As with the exit code, a written answer never fails a run.
            tag = _TAGS[exercise.status] if exercise.written is None else "skipped"
            outcome = ElementTree.SubElement(case, tag)
            outcome.text = describe(exercise, lang)
            if tag != "system-out":
                outcome.set("message", printable(one_line(diagnosis(exercise, lang))))
            if tag in ("failure", "error"):
                outcome.set("type", exercise.mistake or exercise.status)

    if said := remarks(result, lang):
        ElementTree.SubElement(suite, "system-out").text = "\n".join(said)
    suite.set("tests", str(len(result.exercises)))
    for count, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(count, str(len(suite.findall(f"testcase/{tag}"))))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
