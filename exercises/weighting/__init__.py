"""3 Weighting errors."""

from exercises.weighting import costs, weights

EXERCISES = (
    costs.TOTAL_COST,
    weights.WEIGHTS_10_90,
    weights.BALANCED_CLASS_WEIGHTS,
    weights.BALANCED_WEIGHTS_LIMITS,
    weights.BALANCED_WEIGHTS_LIMITS_TEXT,
    costs.COST_SENSITIVE_DECISION,
    costs.COST_SENSITIVE_DECISION_TEXT,
)
