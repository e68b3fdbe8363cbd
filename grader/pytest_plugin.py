"""`pytest --submission FILE`: one test per exercise.

Every pytest run imports this module, so it loads the grader only when that option is given.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from grader.model.exercises import Assignment
    from grader.model.results import Result
    from grader.text import Language


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("grader", "grading a tutorial's answers").addoption
    add("--submission", dest="grader_file", type=Path, metavar="FILE", help="Grade this file.")
    add("--grader-lang", choices=("fr", "en"), help="Default: the locale's.")
    add("--grader-seed", type=int, metavar="N", help="Seed of the generated cases.")
    add("--grader-assignment", type=Path, metavar="DIR", help="Another than the built-in one.")
    add("--grader-from-scratch", action="store_true", help="Forbid libraries that do the work.")
    add("--grader-strict", action="store_true", help="Give no credit for a near miss.")
    add("--grader-no-repairs", action="store_true", help="Do not search for the faulty line.")


def pytest_configure(config: pytest.Config) -> None:
    if config.option.grader_file and config.args_source != pytest.Config.ArgsSource.ARGS:
        # Other tests run only if they are named.
        config.args = []


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    file = collector.config.option.grader_file
    if file and isinstance(collector, pytest.Session):
        path = collector.config.invocation_params.dir / file
        report.result.append(_Submission.from_parent(collector, path=path, nodeid=file.name))
    return report


class _Submission(pytest.File):
    def __init__(self, **arguments: Any) -> None:
        from grader.assignment import load_assignment
        from grader.errors import UserError
        from grader.key import Key
        from grader.report.safety import printable
        from grader.submission import read_submission
        from grader.text import locale_language

        super().__init__(**arguments)
        options = self.config.option
        self.lang: Language = options.grader_lang or locale_language()
        try:
            self.assignment: Assignment = load_assignment(options.grader_assignment)
            self._submission = read_submission(self.path, self.assignment)
            self._seed = Key(self.assignment, options.grader_seed).seed
        except UserError as error:
            raise pytest.UsageError(printable(error.text.render(self.lang))) from error

    def collect(self) -> Iterator[pytest.Item]:
        for name in self.assignment.exercises:
            yield _Exercise.from_parent(self, name=name)

    @cached_property
    def result(self) -> Result:
        """One run of the file serves all the exercises that `-k` or `--lf` left."""
        from grader.grading import Grader

        with Grader(
            self.assignment,
            seed=self._seed,
            only=[item.name for item in self.session.items if item.parent is self],
            from_scratch=self.config.option.grader_from_scratch,
            strict=self.config.option.grader_strict,
            repairs=not self.config.option.grader_no_repairs,
        ) as grader:
            return grader.grade_submission(self._submission)


class _Exercise(pytest.Item):
    parent: _Submission

    def runtest(self) -> None:
        from grader.report.plain import describe
        from grader.report.safety import printable

        result, lang = self.parent.result, self.parent.lang
        exercise = result[self.name]
        if exercise.status == "review" or exercise.written is not None:
            pytest.skip(describe(exercise, lang))
        if exercise.status != "passed":
            problem = result.problem and printable(result.problem.render(lang))
            pytest.fail(problem or describe(exercise, lang), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
