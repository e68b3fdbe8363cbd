"""Section 2.2: over-sampling."""

from exercises.over_sampling import questions, samplers
from exercises.over_sampling.figure import FIGURE_3

EXERCISES = (
    samplers.RANDOM_OVER_SAMPLE,
    FIGURE_3,
    samplers.SMOTE,
    samplers.BORDERLINE_SMOTE,
    samplers.SAFE_LEVEL_SMOTE,
    samplers.ADASYN,
    *questions.EXERCISES,
)
