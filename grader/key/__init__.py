"""The answer key: cases and what is known of them, as plain data, for one assignment and seed."""

from dataclasses import replace
from functools import cached_property
from itertools import count, takewhile

from grader.assignment import beside_course_files, has_reference, load_references
from grader.key.drawing import draw_entry
from grader.key.frozen import thaw
from grader.key.held_out import draw_held_out, held_out_name
from grader.model.exercises import Assignment, Choice, Function, Value
from grader.model.key import KeyEntry
from grader.model.reference import Reference
from grader.paths import KEY_FILE

DEFAULT_SEED = 0


class Key:
    """Each entry is computed on first use, from `reference/`; in a kit it is read from a file.

    With no seed, a kit uses the one that it was frozen with.
    """

    def __init__(
        self, assignment: Assignment, seed: int | None = None, strict: bool = False
    ) -> None:
        self._assignment, self._strict = assignment, strict
        self._entries: dict[str, KeyEntry] = {}
        self._held_out: dict[str, tuple[KeyEntry, ...]] = {}
        self.seed = DEFAULT_SEED if seed is None else seed
        frozen = assignment.folders[-1] / KEY_FILE
        self.is_frozen = not has_reference(assignment) and frozen.is_file()
        if self.is_frozen:
            self.seed, self._entries = thaw(frozen.read_bytes(), seed)

    def entry(self, exercise: Function | Value | Choice) -> KeyEntry:
        if exercise.id not in self._entries:
            reference = self._references[exercise.id]
            with beside_course_files(self._assignment):
                self._entries[exercise.id] = draw_entry(exercise, reference, self.seed)
        if self._strict and not self._entries[exercise.id].strict:
            self._entries[exercise.id] = replace(self._entries[exercise.id], strict=True)
        return self._entries[exercise.id]

    def held_out(self, exercise: Function) -> tuple[KeyEntry, ...]:
        """Draws of other cases, which no verdict rests on."""
        if self.is_frozen:
            names = (held_out_name(exercise.id, number) for number in count())
            return tuple(
                map(self._entries.__getitem__, takewhile(self._entries.__contains__, names))
            )
        if exercise.id not in self._held_out:
            reference = self._references[exercise.id]
            with beside_course_files(self._assignment):
                self._held_out[exercise.id] = draw_held_out(exercise, reference, self.seed)
        return self._held_out[exercise.id]

    @cached_property
    def _references(self) -> dict[str, Reference]:
        return load_references(self._assignment)
