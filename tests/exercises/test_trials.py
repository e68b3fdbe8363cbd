"""The trial answers that once got an untrue verdict, a wrong diagnosis or none."""

from pathlib import Path

import pytest

from tests.exercises.trials import grade_answers, read_answers

# By exercise and description: "passed", the mistake's slug, or None for an unnamed failure.
VERDICTS = {
    "roc_auc: scores rounded first": "edge-case",
    "f_measure: beta squared rounded to two places, exact at 0.1, 0.5, 1 and 2": None,
    "confusion_counts: int8 dot products overflow above 127": None,
    "confusion_counts: counts rebuilt from recalls with int(), off by one at times": None,
    "f_measure: caret for the power": "caret-for-power",
    "f_measure: epsilon in the final denominator, visible when recall and beta are small": None,
    "precision_at_k: sigmoid first, which saturates on large scores": "edge-case",
    "recall_at_k: threshold at the next score, clamped, loses a last-ranked positive at k = n": (
        "edge-case"
    ),
    "roc_auc: grid of thresholds from 0 to 1": "grid-of-thresholds",
    "roc_auc: grid of 1000 thresholds": "edge-case",
    "roc_auc: isclose makes ties of tiny scores": "edge-case",
    "h2_scores: balanced accuracy from precision and recall": "precision-for-specificity",
    "edited_nn: skips the nearest neighbour as well as itself": "nearest-skipped",
    "edited_nn: repeated ENN in place of one pass": "several-passes",
    "sampling_ratio: clamped below at 0.01": None,
    "cost_sensitive_decision: odds in Python floats fail at proba = 1": "edge-case",
    "total_cost: return inside the loop": "return-in-loop",
    "total_cost: rounded to the cent": "rounded-too-far",
    "balanced_class_weights: weight capped at 100": "edge-case",
    "cost_sensitive_decision: probabilities clipped to [0.001, 0.999]": "edge-case",
    "edited_nn: repeated editing": "several-passes",
    "tomek_links: squared distances by Gram matrix, rounded to 6 decimals": "passed",
    "tomek_links: diagonal filled with 999 on squared distances": None,
    "random_under_sample: positions in the majority used as row numbers of X": "minority-repeated",
    "condensed_nn: argmin in the store used as an index of y": "place-in-store-as-row",
    "condensed_nn: returns inside the loop at the first addition": "store-grows-once",
    "one_sided_selection: adds the correctly classified rows": "condition-inverted",
    "random_over_sample: remainder all given to the first point": "uneven-draws",
    "smote: remainder all given to the first point": "uneven-draws",
    "borderline_smote: remainder all given to the first point": "uneven-draws",
    "borderline_smote: starts weighted by danger": "uneven-draws",
    "safe_level_smote: minority index used in X": "counts-around-another-row",
    "safe_level_smote: one partner per start, reused": "uneven-draws",
    "safe_level_smote: float truncation loses points": "wrong-quotas",
    "safe_level_smote: closest partners in order": "uneven-draws",
    "adasyn: Manhattan neighbourhood for the counts": "not-euclidean",
    "compare_sampling: scaler refitted on the test set": "scaler-refitted",
    "cross_validated_f1: best fold instead of mean": "one-fold-only",
    "cross_validated_f1: recall instead of F1; otherwise right: box SMOTE by hand": "other-measure",
    "cross_validated_f1: unshuffled KFold, wrong on rows sorted by class": "folds-not-stratified",
    "confusion_counts: positives rebuilt from their share with int()": None,
    "random_over_sample: whole rounds by np.repeat, cut at the end": "uneven-draws",
    "smote: one counter picks the start and the partner": "uneven-draws",
    "total_cost: counts in a dict keyed by their cost": "edge-case",
    "total_cost: errors recoded in place, one kind after the other": None,
    "random_over_sample: index rounded from a uniform real": "uneven-draws",
    "compare_sampling: both stops far from balance": "still-imbalanced",
    "final_model: seven principal axes": "passed",
    "final_model: forest with reversed class weights": "minority-neglected",
}


def title(answer):
    return f"{answer.exercise}: {answer.description}"


@pytest.fixture(scope="module")
def results():
    answers = read_answers(Path(__file__).parent / "data" / "trials")
    chosen = [answer for answer in answers if title(answer) in VERDICTS]
    return [(title(answer), result) for answer, result in grade_answers(chosen, seed=11)]


@pytest.mark.parametrize(("name", "verdict"), VERDICTS.items())
def test_an_answer_that_found_a_fault_gets_its_verdict(results, name, verdict):
    # Several answers may have this name.
    found = [result for each, result in results if each == name]
    assert found
    for result in found:
        assert result.status in ("passed", "failed", "partial")
        assert ("passed" if result.status == "passed" else result.mistake) == verdict
