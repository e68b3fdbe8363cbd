"""The failing call, short enough to be read."""

from grader.judging.display import show_value
from grader.judging.drive_source import name_of
from grader.model.exercises import Function
from grader.model.key import KeyEntry
from grader.model.results import Example
from grader.text import Text

_ONE_LINE = 60


def example_at(
    exercise: Function,
    entry: KeyEntry,
    number: int,
    given: Text | None = None,
    expected: Text | None = None,
) -> Example:
    shown = [show_value(value, exact=True) for value in entry.cases[number]]
    arguments = shown
    if len(shown) <= len(exercise.case_names):
        arguments = [f"{name}={v}" for name, v in zip(exercise.case_names, shown, strict=False)]
    if exercise.drive:
        call = written_call(name_of(exercise.drive), [exercise.id, *arguments])
    else:
        call = written_call(exercise.id, arguments)
    return Example(call, given, expected, number=number)


def written_call(name: str, arguments: list[str]) -> str:
    if sum(map(len, arguments)) < _ONE_LINE:
        return f"{name}({', '.join(arguments)})"
    return f"{name}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
