"""The questions that follow the over-samplers."""

from exercises.over_sampling import ratios

EXERCISES = (ratios.RATIO_BALANCED, ratios.RATIO_20_80, ratios.SAMPLING_RATIO)
