"""Judge a function by the properties of what it returns."""

from collections.abc import Sequence

from grader.judging.verdicts import example_of, faulted, gave_nothing, illustrated, passed
from grader.model.exercises import Function
from grader.model.judges import Fault, Rules, Trial
from grader.model.key import KeyEntry, Outcome
from grader.model.results import ExerciseResult


def judge_rules(
    exercise: Function, judge: Rules, entry: KeyEntry, outcomes: Sequence[Outcome]
) -> ExerciseResult:
    trials: list[Trial] = []
    for index, (case, outcome) in enumerate(zip(entry.cases, outcomes, strict=True)):
        if result := gave_nothing(exercise, case, outcome):
            return result
        try:
            given = judge.read(case, outcome.value) if judge.read else outcome.value
        except Fault as fault:
            return faulted(exercise, entry, fault, example_of(exercise, case, outcome.value))
        trials.append(Trial(case, given, entry.facts[index] if entry.facts else None))

    try:
        recognised = [rule(trials) for rule in judge.rules]
    except Fault as fault:
        example = None
        if fault.trial:
            value = outcomes[trials.index(fault.trial)].value
            example = example_of(exercise, fault.trial.args, value)
        return illustrated(faulted(exercise, entry, fault, example), exercise, trials, fault)
    note = next((known.text for known in entry.accepted if known.slug in recognised), None)
    return illustrated(passed(exercise, note), exercise, trials, None)
