"""The cell that loads a data set."""

from grader.author import Note, Text

_CELL = """\
import numpy as np

yeast = np.loadtxt("data/yeast3.csv", delimiter=",", skiprows=1)
X_yeast, y_yeast = yeast[:, :-1], yeast[:, -1].astype(int)
print(X_yeast.shape, np.bincount(y_yeast))"""

LOAD_DATA = Note(
    Text(
        fr="""\
Le dossier `data/` contient trois jeux réels, pour vos essais : `abalone9-18.csv`, `yeast3.csv` et
`winequality-red-4.csv`. Leur dernière colonne est la classe, et `CREDITS.md` dit d'où ils viennent.
Cette cellule en charge un, puis affiche sa forme et l'effectif de chaque classe. Vos fonctions,
elles, ne doivent apprendre que de leurs arguments.""",
        en="""\
The `data/` folder holds three real data sets to try things on: `abalone9-18.csv`, `yeast3.csv` and
`winequality-red-4.csv`. Their last column is the class, and `CREDITS.md` says where they come from.
This cell loads one, then prints its shape and the size of each class. Your functions, though, must
learn from their arguments alone.""",
    ),
    code=_CELL,
    about=("compare_sampling", "cross_validated_f1", "final_model", "final_model_text"),
)
