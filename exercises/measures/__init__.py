"""1.2 Measures."""

from exercises.measures import confusion, hypotheses, ranking

EXERCISES = (*confusion.EXERCISES, *hypotheses.EXERCISES, *ranking.EXERCISES)
