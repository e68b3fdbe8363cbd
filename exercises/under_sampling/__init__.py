"""Section 2.1: under-sampling."""

from exercises.under_sampling import questions
from exercises.under_sampling.cleaning import EDITED_NN, TOMEK_LINKS

EXERCISES = (TOMEK_LINKS, EDITED_NN, *questions.EXERCISES)
