"""Judge a function by the properties of what it returns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from grader.judging.display import show_result
from grader.judging.examples import example_at
from grader.judging.near_misses import with_credit, with_mending
from grader.judging.verdicts import faulted, gave_nothing, illustrated, passed
from grader.model.calls import Outcome
from grader.model.exercises import Function
from grader.model.judges import Fault, Rule, Rules, Trial
from grader.model.key import KeyEntry
from grader.model.results import Example, ExerciseResult


def judge_rules(
    exercise: Function, judge: Rules, entry: KeyEntry, outcomes: Sequence[Outcome]
) -> ExerciseResult:
    def example(number: int) -> Example:
        return example_at(exercise, entry, number, show_result(outcomes[number].value))

    judge_again = partial(judge_rules, replace(exercise, picture=None), judge)
    trials: list[Trial] = []
    for number, (case, outcome) in enumerate(zip(entry.cases, outcomes, strict=True)):
        if outcome.value is None:
            return gave_nothing(exercise, entry, number, outcome)
        try:
            given = judge.read(case, outcome.value) if judge.read else outcome.value
        except Fault as fault:
            result = faulted(exercise, entry, fault, example(number))
            return with_mending(result, entry, fault, outcomes, judge_again)
        facts = entry.facts[number] if entry.facts else None
        signs = [(m.slug, m.outcomes[number].value) for m in entry.mistakes if m.outcomes]
        trials.append(Trial(case, given, facts, outcome.observed, signs))

    recognised = []
    for position, rule in enumerate(judge.rules):
        try:
            recognised.append(rule(trials))
        except Fault as fault:
            shown = example(trials.index(fault.trial)) if fault.trial else None
            result = faulted(exercise, entry, fault, shown)
            credit = entry.credit(fault.slugs)
            if fault.mend:
                result = with_mending(result, entry, fault, outcomes, judge_again)
            elif credit and _all_hold(judge.rules[position + 1 :], trials):
                result = with_credit(result, entry, credit)
            return illustrated(result, exercise, trials, fault)
    notes = (known.text for known in entry.accepted if known.text and known.slug in recognised)
    return illustrated(passed(exercise, *dict.fromkeys(notes)), exercise, trials, None)


def _all_hold(rules: Sequence[Rule], trials: Sequence[Trial]) -> bool:
    try:
        for rule in rules:
            rule(trials)
    except Exception:  # A rule may count on the earlier one that was broken, and then crash.
        return False
    return True
