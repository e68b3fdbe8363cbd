"""Section 2.1: under-sampling."""

from exercises.common.samplers import PLOT_SAMPLER
from exercises.under_sampling import questions
from exercises.under_sampling.cleaning import EDITED_NN, TOMEK_LINKS
from exercises.under_sampling.condensing import CONDENSED_NN
from exercises.under_sampling.one_sided import ONE_SIDED_SELECTION
from exercises.under_sampling.random_draw import RANDOM_UNDER_SAMPLE

EXERCISES = (
    PLOT_SAMPLER,
    RANDOM_UNDER_SAMPLE,
    CONDENSED_NN,
    TOMEK_LINKS,
    EDITED_NN,
    ONE_SIDED_SELECTION,
    *questions.EXERCISES,
)
