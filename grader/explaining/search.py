"""Look for the few small edits after which an answer passes, the likeliest first.

Each version runs on one case that its parent fails. Only if it does better there does it run on a
panel of cases, and only if it passes those on all of them. The versions that made progress are
edited further, ahead of the others.
"""

import heapq
import re
from collections import Counter, deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import inf

from grader.explaining.bench import BUDGET, PATIENCE, Bench, Check, Run
from grader.explaining.edits import Clues, edits_of
from grader.explaining.harmless import is_harmless_word
from grader.explaining.scoring import RAISES, RIGHT
from grader.explaining.survey import Survey
from grader.explaining.versions import Step, Version, beside
from grader.model.judges import Rules
from grader.model.key import KeyEntry
from grader.model.results import ExerciseResult

MOST_EDITS = 3

# These are in the unit of an edit's cost, where 1 is the commonest slip and 7 the oddest.
_PER_FURTHER_EDIT = 2.0
_FOR_ALL_PROGRESS = 7.0
_FOR_A_CASE_MENDED = 1.5
_FOR_A_NEW_SYMPTOM = 3.0
_FOR_THE_CRASH_LINE = 1.0
_PER_LOOK_ALIKE = 1.5
_FOR_THE_WHOLE_BUDGET = 16.0
_FOR_TWO_SOUND_EDITS = 1.5
_LIKELY_SLIP = 3.0
_USUAL_SLIP = 3.5

# Single edits get this share of the work, however promising some other versions look.
_SHARE_OF_SINGLE_EDITS = 1 / 3
_SHARE_OF_USUAL_SLIPS = 3 / 5
_SHARE_OF_SECOND_LOOK = 1 / 6
_SHARE_OF_SECOND_OPINION = 1 / 8

_LEADS_PER_SYMPTOM = 2
# An edit that leaves this many cases as a known mistake would has mended another fault.
_CASES_TO_NAME = 3
_PROGRESS_OF_A_KNOWN_MISTAKE = 0.7
_LEAST_PROGRESS = 0.1
_MOST_AT_ONCE = 40
_STEPS_AT_ONCE = BUDGET / 50
_PER_EDIT_LISTED = 12
# A probe this many times dearer than a passed case is worth running only after that case.
_DEAR_PROBE = 8
_WORDS = re.compile(r"[^\W\d]\w*")


@dataclass
class _Lead:
    """A version that is worth editing further, with a check that it fails."""

    version: Version
    probe: Check
    handicap: float
    # How much of the panel it has mended, from 0 to 1.
    progress: float = 0
    # The checks of the panel that it passes.
    passed: Sequence[Check] = ()
    run: Run | None = None
    spent: float = 0
    steps: deque[tuple[float, Step]] = field(default_factory=deque)


class Search:
    """`unseen` are the draws that confirm a repair. The bench's own draws guide the search."""

    def __init__(
        self,
        bench: Bench,
        start: Version,
        unseen: Sequence[KeyEntry],
        frozen: Collection[int],
        most_edits: int,
    ) -> None:
        self._bench, self._unseen, self._frozen = bench, unseen, frozen
        self._start, self._most_edits = start, most_edits
        self._leads: list[tuple[float, int, _Lead]] = []
        self._order = count()
        self._known: set[tuple[str, ...]] = set()
        self._look_alikes: Counter[object] = Counter()
        # The likely single edits that neither mended the first probe nor raised on it.
        self._spared: list[tuple[Version, Run]] | None = []
        self._forbidden = {name.rpartition(".")[2] for name in bench.exercise.forbidden}

    def repair(self, graded: ExerciseResult | None) -> Version | None:
        """A version that passes: the starting one itself, if it does. `graded` is its verdict."""
        start, bench = self._start, self._bench
        self._survey = survey = Survey(bench, start, graded)
        if survey.is_hopeless:
            return None
        probe = survey.probe() or self._failing_check(start)
        if probe is None:
            return start if bench.confirms(start, self._unseen) else None
        first = _Lead(start, probe, 0, passed=survey.passed)
        self._keep(first)
        while self._leads and bench.left > 0:
            if self._spared is not None and _has_had_its_turn(first):
                self._reconsider(first, self._spared)
                self._spared = None
            lead, left = self._next_lead(first), bench.left
            for version in self._advance(lead):
                version = self._simplest(version)
                if bench.confirms(version, self._unseen):
                    return self._single_edit(first, version) or version
                if bench.left < 0:
                    break
            lead.spent += left - bench.left
            self._keep(lead)
        return None

    def _single_edit(self, first: _Lead, found: Version) -> Version | None:
        """Several edits can imitate one that was not tried yet, and would blame sound lines."""
        if len(found.steps) - len(self._start.steps) == 1:
            return None
        floor = self._bench.left - _SHARE_OF_SECOND_LOOK * BUDGET
        while first.steps and first.steps[0][0] <= _USUAL_SLIP and self._bench.left > floor:
            for version in self._advance(first):
                if self._bench.confirms(version, self._unseen):
                    return version
        return None

    def _next_lead(self, first: _Lead) -> _Lead:
        is_usual = first.steps and first.steps[0][0] <= _USUAL_SLIP
        share = _SHARE_OF_USUAL_SLIPS if is_usual else _SHARE_OF_SINGLE_EDITS
        if first.steps and first.spent < share * (BUDGET - self._bench.left):
            self._leads = [entry for entry in self._leads if entry[2] is not first]
            heapq.heapify(self._leads)
            return first
        return heapq.heappop(self._leads)[2]

    def _advance(self, lead: _Lead) -> Iterator[Version]:
        """Try the lead's next few edits, and yield the versions that pass all the known cases."""
        if lead.run is None:
            self._list_edits(lead)
            return
        versions = self._next_versions(lead, lead.run)
        if canary := self._canary(lead, lead.run):
            runs = self._bench.run(versions, [canary])
            versions = [v for v, run in zip(versions, runs, strict=True) if run.scores[0] == RIGHT]
        if lead.run.steps > _STEPS_AT_ONCE and isinstance(self._bench.exercise.judge, Rules):
            versions = self._that_make_a_difference(lead, versions)
        better = []
        for version, run in zip(versions, self._bench.run(versions, [lead.probe]), strict=True):
            is_likely = lead.version is self._start and version.steps[-1].edit.cost <= _LIKELY_SLIP
            if is_likely and self._spared is not None and RAISES < run.scores[0] < RIGHT:
                self._spared.append((version, run))
            if run.scores[0] > lead.run.scores[0]:
                better.append((version, run))
            elif run.given != lead.run.given:
                self._keep_if_promising(lead, lead.run, version, run)
        panel = self._survey.panel
        runs = self._bench.run([version for version, _ in better], panel, patience=PATIENCE)
        for (version, on_probe), run in zip(better, runs, strict=True):
            scores = dict(zip(panel, run.scores, strict=True))
            scores[lead.probe] = on_probe.scores[0]
            probe = next((check for check, score in scores.items() if score < RIGHT), None)
            if probe is None and self._bench.left < -BUDGET:
                return
            probe = probe or self._failing_check(version)
            if probe is None:
                yield version
                continue
            progress = self._survey.progress(run.scores or on_probe.scores)
            passed = [check for check in panel if scores[check] == RIGHT]
            child = _Lead(version, probe, -_FOR_A_CASE_MENDED, progress, passed)
            self._add(child, (run.given, on_probe.given))

    def _reconsider(self, first: _Lead, spared: Sequence[tuple[Version, Run]]) -> None:
        """With two faults, the probe may show neither edit's worth. Other cases may, or both."""
        bench, survey = self._bench, self._survey
        floor = bench.left - _SHARE_OF_SECOND_OPINION * BUDGET
        failed = [check for check in survey.panel if check in survey.failed]
        usual = _shared_symptoms([survey.runs[check].symptoms[0] for check in failed])
        for position, (version, on_probe) in enumerate(spared):
            if len(failed) > 1 and bench.left > floor:
                (run,) = bench.run([version], survey.panel)
                self._keep_if_better(version, run, usual)
            steps = beside(version, (other for other, _ in spared[position + 1 :]))
            ranked = deque((step.edit.cost, step) for step in steps)
            handicap = version.steps[-1].edit.cost + _PER_FURTHER_EDIT - _FOR_TWO_SOUND_EDITS
            self._keep(_Lead(version, first.probe, handicap, run=on_probe, steps=ranked))

    def _keep_if_better(self, version: Version, run: Run, usual: frozenset[str]) -> None:
        scores = dict(zip(self._survey.panel, run.scores, strict=True))
        failed = [check for check, score in scores.items() if score < RIGHT]
        symptoms = [run.symptoms[self._survey.panel.index(check)] for check in failed]
        progress = self._survey.progress(run.scores)
        if len(failed) >= _CASES_TO_NAME and _shared_symptoms(symptoms) - usual:
            progress = max(progress, _PROGRESS_OF_A_KNOWN_MISTAKE)
        if failed and progress > _LEAST_PROGRESS:
            probe = min(failed, key=lambda check: self._survey.runs[check].steps)
            self._add(_Lead(version, probe, -_FOR_A_CASE_MENDED, progress), run.given)

    def _that_make_a_difference(self, lead: _Lead, versions: list[Version]) -> list[Version]:
        """A bias that only a large case proves is in the small ones too, so its repair shows."""
        checks = [check for check in self._survey.panel if check in lead.passed]
        if not (checks and versions):
            return versions
        own, *runs = self._bench.run([lead.version, *versions], checks)
        pairs = zip(versions, runs, strict=True)
        return [v for v, run in pairs if min(run.scores) == RIGHT and run.given != own.given]

    def _canary(self, lead: _Lead, run: Run) -> Check | None:
        """A cheap case that the lead passes: it weeds edits out ahead of a dear probe."""
        steps = {check: self._survey.runs[check].steps for check in lead.passed}
        cheapest = min(steps, key=steps.__getitem__, default=None)
        is_large = cheapest and self._bench.size(lead.probe) > _DEAR_PROBE * self._bench.size(
            cheapest
        )
        is_slow = cheapest and run.steps > _DEAR_PROBE * steps[cheapest]
        return cheapest if is_large or is_slow else None

    def _keep_if_promising(self, lead: _Lead, before: Run, version: Version, run: Run) -> None:
        """Two faults may each spoil every case, so that mending one shows no progress."""
        if run.scores[0] > RAISES:
            worse = before.scores[0] - run.scores[0]
            is_new = bool(run.symptoms[0] - before.symptoms[0])
            is_first = is_new and self._look_alikes[lead.probe, run.symptoms] < _LEADS_PER_SYMPTOM
            child = _Lead(
                version, lead.probe, -_FOR_A_NEW_SYMPTOM * is_first, lead.progress - worse
            )
            self._add(child, (lead.probe, run.symptoms if is_first else run.given))
        elif before.scores[0] == RAISES and run.tried.returned:
            went_further = sum(run.tried.lines) > sum(before.tried.lines)
            bonus = _FOR_A_CASE_MENDED if went_further else -_FOR_A_CASE_MENDED
            self._add(_Lead(version, lead.probe, -bonus, lead.progress), (lead.probe, run.given))

    def _add(self, lead: _Lead, given: object) -> None:
        """`given` is equal for versions that behave alike."""
        if len(lead.version.steps) < self._most_edits:
            further = len(lead.version.steps) - len(self._start.steps)
            lead.handicap += lead.version.cost - self._start.cost + _PER_FURTHER_EDIT * further
            lead.handicap += _PER_LOOK_ALIKE * min(self._look_alikes[given], 2)
            lead.handicap -= _FOR_ALL_PROGRESS * max(lead.progress, -0.3)
            self._look_alikes[given] += 1
            self._keep(lead)

    def _keep(self, lead: _Lead) -> None:
        if len(lead.version.steps) < self._most_edits and (lead.run is None or lead.steps):
            # Listing a lead's edits is costly, so it waits until the ordinary ones would be due.
            rank = lead.handicap + (lead.steps[0][0] if lead.steps else 2)
            rank += _FOR_THE_WHOLE_BUDGET * lead.spent / BUDGET
            heapq.heappush(self._leads, (rank, next(self._order), lead))

    def _list_edits(self, lead: _Lead) -> None:
        bench, program = self._bench, self._bench.program
        (lead.run,) = bench.run([lead.version], [lead.probe], wants_clues=True)
        if lead.run.scores[0] == RIGHT:
            # It fails that case only after others, so it keeps something from call to call.
            lead.probe = bench.whole(lead.probe.draw)
            (lead.run,) = bench.run([lead.version], [lead.probe], wants_clues=True)
        raised = next((call.raised for call in lead.run.tried.returned if call.raised), None)
        error = f"{raised.kind}: {raised.message}" if raised else ""
        seen = {seen.part: seen for seen in lead.run.tried.seen}
        ranked = []
        for number, (part, text) in enumerate(zip(program.parts, lead.version.texts, strict=True)):
            ran = seen.get(number)
            if (
                not part.is_editable
                or number in self._frozen
                or (part.statement.is_definition and not ran)
            ):
                continue
            lines = frozenset(ran.lines if ran else range(1, text.count("\n") + 1))
            sorts = self._survey.sorts.get(number, {}) | (ran.sorts if ran else {})
            crash_line = ran.raised_at if ran and raised else 0
            labels = ran.labels if ran else ()
            clues = Clues(lines, sorts, error, crash_line, program.functions, labels)
            for edit in edits_of(text, clues):
                cost = edit.cost - (_FOR_THE_CRASH_LINE if edit.line == crash_line else 0)
                ranked.append((cost, Step(number, edit)))
        bench.left -= _PER_EDIT_LISTED * len(ranked)
        lead.steps = deque(sorted(ranked, key=lambda pair: pair[0]))

    def _next_versions(self, lead: _Lead, run: Run) -> list[Version]:
        # A call that raised says little of what one that ends will cost.
        is_unknown = run.scores[0] == RAISES and lead.probe not in self._survey.panel
        most = 2 if is_unknown else min(_MOST_AT_ONCE, _STEPS_AT_ONCE / run.steps)
        dearest, versions = lead.steps[0][0] + 0.5, list[Version]()
        while lead.steps and lead.steps[0][0] <= dearest and len(versions) < most:
            step = lead.steps.popleft()[1]
            version = lead.version.after(step)
            if version.texts not in self._known and self._is_allowed(step):
                self._known.add(version.texts)
                versions.append(version)
        return versions

    def _is_allowed(self, step: Step) -> bool:
        words = {word for splice in step.edit.splices for word in _WORDS.findall(splice.text)}
        brought = (word for word in words if word in self._forbidden or not is_harmless_word(word))
        return all(word in _WORDS.findall(self._start.texts[step.part]) for word in brought)

    def _failing_check(self, version: Version) -> Check | None:
        bench = self._bench
        # A fault that a small case shows is not worth the large ones.
        for check in self._far_smaller_checks():
            (run,) = bench.run([version], [check], patience=PATIENCE**2)
            if run.scores[0] < RIGHT:
                return check
        for draw in range(len(bench.draws)):
            singles = bench.singles(draw)
            (run,) = bench.run([version], singles, patience=PATIENCE**2)
            failed = [c for c, score in zip(singles, run.scores, strict=True) if score < RIGHT]
            if RAISES in run.scores or not bench.is_right(draw, run):
                lines = dict(zip(singles, run.tried.lines, strict=False))
                return min(failed, key=lambda c: lines.get(c, inf), default=bench.whole(draw))
        return None

    def _far_smaller_checks(self) -> list[Check]:
        checks = sorted(self._bench.singles(0), key=self._bench.size)
        largest = self._bench.size(checks[-1])
        small = [check for check in checks if _DEAR_PROBE * self._bench.size(check) < largest]
        return [check for check in small if check not in self._survey.panel]

    def _simplest(self, version: Version) -> Version:
        """Drop an edit that turned out to be needless, so that no sound line is blamed."""
        for position in range(len(self._start.steps), len(version.steps) - 1):
            shorter = version.without(position)
            if shorter and self._failing_check(shorter) is None:
                return self._simplest(shorter)
        return version


def _has_had_its_turn(first: _Lead) -> bool:
    is_past_the_likely = not first.steps or first.steps[0][0] > _LIKELY_SLIP
    return bool(first.run) and (is_past_the_likely or first.spent > _SHARE_OF_SINGLE_EDITS * BUDGET)


def _shared_symptoms(symptoms: Sequence[frozenset[str]]) -> frozenset[str]:
    return frozenset.intersection(*symptoms) if symptoms else frozenset()
