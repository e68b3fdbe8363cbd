"""Keep the students' pages and the class report in step with the marks."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread

from grader.classroom.reports import pages
from grader.classroom.review.session import Options, current_review
from grader.errors import UserError
from grader.text import Text

_PAUSE_SECONDS = 0.5
# Nobody should wait between two marks for the pages of a large group.
_WRITTEN_AT_ONCE = 4

_NOT_REWRITTEN = Text(
    fr="Les notes sont enregistrées, mais les pages n'ont pas toutes pu être mises à jour "
    "({reason}). Nouvel essai à la prochaine note.",
    en="The marks are saved, but some pages could not be updated ({reason}). "
    "The next mark tries again.",
)


class Rewriter:
    """Leaving its block waits until every page shows every mark."""

    def __init__(self, options: Options, warn: Callable[[Text], None]) -> None:
        self._options, self._warn = options, warn
        self._changed: SimpleQueue[str] = SimpleQueue()
        self._outdated, self._stopping = Event(), Event()
        # The last review may have been killed before the turn of some pages came.
        self._doubts_all = True
        self._thread = Thread(target=self._work, daemon=True)

    def __enter__(self) -> "Rewriter":
        if current_review(self._options).marks.everyone():
            self._outdated.set()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()

    def on_saved(self, students: Sequence[str]) -> None:
        left = list(students)
        # The mark is saved whatever happens here. The thread tries again, and warns.
        with suppress(OSError, UserError):
            review = current_review(self._options)
            while 0 < len(left) <= _WRITTEN_AT_ONCE:
                pages.refresh_student(review.store, left[-1], review.assignment)
                left.pop()
        for student in left:
            self._changed.put(student)
        self._outdated.set()

    def _work(self) -> None:
        pause = _PAUSE_SECONDS
        while not self._stopping.wait(pause) or self._outdated.is_set():
            start = time.monotonic()
            if self._outdated.is_set():
                self._outdated.clear()
                self._try(self._write_students)
                self._try(self._write_class)
            # In a very large class, this leaves most of the processor to the marking.
            pause = max(_PAUSE_SECONDS, 3 * (time.monotonic() - start))

    def _try(self, write: Callable[[], None]) -> None:
        try:
            write()
        except Exception as error:  # Such as grades.csv being open in Excel.
            self._warn(_NOT_REWRITTEN.fill(reason=str(error)))

    def _write_students(self) -> None:
        review = current_review(self._options)
        students = {self._changed.get() for _ in range(self._changed.qsize())}
        doubted, self._doubts_all = self._doubts_all, True
        if doubted:
            pages.refresh_outdated(review.store, review.assignment)
        for student in students:
            if not pages.are_current(review.store, review.store.record(student)):
                pages.refresh_student(review.store, student, review.assignment)
        self._doubts_all = False

    def _write_class(self) -> None:
        review = current_review(self._options)
        pages.write_class(review.store, review.assignment)
