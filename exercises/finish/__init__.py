"""Section 4: to finish."""

from exercises.finish.final_model import FINAL_MODEL, FINAL_MODEL_TEXT

EXERCISES = (FINAL_MODEL, FINAL_MODEL_TEXT)
