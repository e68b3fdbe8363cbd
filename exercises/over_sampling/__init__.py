"""Section 2.2: over-sampling."""

from exercises.over_sampling import questions, samplers

EXERCISES = (
    samplers.RANDOM_OVER_SAMPLE,
    samplers.SMOTE,
    samplers.BORDERLINE_SMOTE,
    samplers.SAFE_LEVEL_SMOTE,
    samplers.ADASYN,
    *questions.EXERCISES,
)
