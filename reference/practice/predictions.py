"""Mistakes in the form of predicted labels."""

from grader.author import Text

SCORES_NOT_LABELS = Text(
    fr="Vous renvoyez des scores ou des probabilités. On attend une décision par ligne, 0 ou 1 : "
    "appelez `predict`, ou comparez le score à un seuil.",
    en="You return scores or probabilities. A decision is wanted for each row, 0 or 1: call "
    "`predict`, or compare the score with a threshold.",
)
MINUS_ONE_LABELS = Text(
    fr="Vous étiquetez la classe majoritaire -1, comme le TD. Dans ces données, elle porte "
    "l'étiquette 0.",
    en="You label the majority class -1, as the sheet does. In these data its label is 0.",
)
TRAINING_ROWS_PREDICTED = Text(
    fr="Vos étiquettes portent sur les lignes d'apprentissage. Un modèle s'évalue sur des lignes "
    "qu'il n'a pas vues : prédisez celles de `X_test`.",
    en="Your labels are for the training rows. A model is judged on rows that it has not seen: "
    "predict those of `X_test`.",
)
