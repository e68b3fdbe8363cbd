"""Section 2.3: practice on real data."""

from exercises.practice.comparison import COMPARE_SAMPLING
from exercises.practice.cross_validation import CROSS_VALIDATED_F1
from exercises.practice.loading import LOAD_DATA

EXERCISES = (LOAD_DATA, COMPARE_SAMPLING, CROSS_VALIDATED_F1)
