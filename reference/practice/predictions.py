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
FAILS_ON_NEW_DATA = Text(
    fr="Votre fonction réussit bien moins sur des données nouvelles que sur les trois jeux connus. "
    "Elle s'appuie peut-être sur ce qui leur est propre : leurs fichiers, leur forme, un réglage "
    "fait pour eux. Déduisez tout de `X_train` et de `y_train`.",
    en="Your function does far worse on new data than on the three known sets. It may rest on "
    "something peculiar to them: their files, their shape, a setting made for them. Work "
    "everything out from `X_train` and `y_train`.",
)
