"""The failing call: short to be read, and whole to be run."""

from grader.judging.display import show_value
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
        call = _call(_name_of_drive(exercise), [exercise.id, *arguments])
    else:
        call = _call(exercise.id, arguments)
    return Example(call, given, expected, number=number)


def _name_of_drive(exercise: Function) -> str:
    name = getattr(exercise.drive, "__name__", "")
    return name if name.isidentifier() else "drive"


def _call(name: str, arguments: list[str]) -> str:
    if sum(map(len, arguments)) < _ONE_LINE:
        return f"{name}({', '.join(arguments)})"
    return f"{name}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
