"""A first look at a wrong answer: which cases it fails, and which are worth running edits on."""

from collections.abc import Sequence
from itertools import zip_longest
from statistics import fmean

from grader.explaining.bench import BUDGET, PATIENCE, Bench, Check, Run
from grader.explaining.scoring import RIGHT
from grader.explaining.versions import Version
from grader.model.results import ExerciseResult

_SHARE = 0.1
_PANEL = 10
_PANEL_STEPS = BUDGET / 200
# A shorter panel is easily passed by luck.
_TRUSTED_PANEL = 4
_LACKS = {"NameError", "ImportError", "ModuleNotFoundError", "FileNotFoundError"}


class Survey:
    """Runs the starting version on its failing case, and on as many others as is affordable."""

    def __init__(self, bench: Bench, start: Version, graded: ExerciseResult | None) -> None:
        self._bench, self._graded = bench, graded
        self.runs: dict[Check, Run] = {}
        singles = bench.singles(0)
        shown = singles[graded.example.number if graded and graded.example else 0 :][:1]
        for check in dict.fromkeys([*shown, *sorted(singles, key=bench.size)]):
            if bench.left > BUDGET * (1 - _SHARE) or not self.runs:
                (self.runs[check],) = bench.run(
                    [start], [check], patience=PATIENCE, wants_clues=True
                )
        # By part of the program, what each variable held.
        self.sorts: dict[int, dict[str, str]] = {}
        for run in reversed(self.runs.values()):
            for seen in run.tried.seen:
                self.sorts.setdefault(seen.part, {}).update(seen.sorts)
        self.failed = [check for check in sorted(self.runs) if self.runs[check].scores[0] < RIGHT]
        self.passed = [check for check in sorted(self.runs) if check not in self.failed]
        self.panel = self._panel()
        self._score = fmean([self.runs[check].scores[0] for check in self.panel] or [0])

    @property
    def is_hopeless(self) -> bool:
        if not self._graded:
            return False
        # Away from the rest of its file, an answer may miss a name or a file. That is no fault.
        calls = (call for run in self.runs.values() for call in run.tried.returned)
        lacks = {call.raised.kind for call in calls if call.raised} & _LACKS
        all_cases = fmean(run.steps for run in self.runs.values()) * len(self._bench.singles(0))
        is_too_slow = not self.failed and all_cases > BUDGET
        return is_too_slow or bool(lacks - {self._graded.failure and self._graded.failure.kind})

    def probe(self) -> Check | None:
        """A cheap failing case that runs much of the code: few edits mend that one by luck."""
        cheapest = min((self.runs[check].steps for check in self.failed), default=0)
        cheap = [check for check in self.failed if self.runs[check].steps <= 2 * cheapest]
        return max(cheap, key=self._lines_run, default=None)

    def progress(self, scores: Sequence[float]) -> float:
        """How much of the panel these scores mend, up to 1."""
        trust = min(len(self.panel) + 1, _TRUSTED_PANEL + 1) / (_TRUSTED_PANEL + 1)
        return trust * (fmean(scores) - self._score) / max(RIGHT - self._score, 0.01)

    def _lines_run(self, check: Check) -> int:
        return sum(len(seen.lines) for seen in self.runs[check].tried.seen)

    def _panel(self) -> list[Check]:
        panel: list[Check] = []
        steps = 0.0
        mixed = zip_longest(_spread(self.failed), _spread(self.passed))
        for member in (check for pair in mixed for check in pair if check):
            if len(panel) < _PANEL and steps + self.runs[member].steps < _PANEL_STEPS:
                panel.append(member)
                steps += self.runs[member].steps
        return panel


def _spread(checks: Sequence[Check]) -> list[Check]:
    """Reordered so that the first few come from all over the list."""
    stride = max(1, len(checks) // (_PANEL // 2))
    return [check for start in range(stride) for check in checks[start::stride]]
