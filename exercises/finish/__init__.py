"""Section 4: to finish."""

from exercises.finish.final_model import FINAL_MODEL, FINAL_MODEL_TEXT
from exercises.finish.measuring import TABULATE_MODELS

EXERCISES = (TABULATE_MODELS, FINAL_MODEL, FINAL_MODEL_TEXT)
