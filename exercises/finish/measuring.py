"""The cell that cross-validates a student's models, and tabulates their scores."""

from string import Template

from grader.author import Note, Text

_CELL = Template("""\
def tabulate_models(models):
    import numpy as np
    import pandas as pd
    from sklearn.base import clone
    from sklearn.metrics import balanced_accuracy_score, precision_recall_fscore_support
    from sklearn.model_selection import StratifiedKFold

    scores = []
    for file in ["data/abalone9-18.csv", "data/yeast3.csv", "data/winequality-red-4.csv"]:
        table = np.loadtxt(file, delimiter=",", skiprows=1)
        X, y = table[:, :-1], table[:, -1].astype(int)
        data = file.removeprefix("data/").removesuffix(".csv")
        for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(X, y):
            for name, model in models.items():
                if hasattr(model, "fit"):
                    labels = clone(model).fit(X[train], y[train]).predict(X[test])
                else:
                    labels = model(X[train], y[train], X[test])
                precision, recall, f1, _ = precision_recall_fscore_support(
                    y[test], labels, average="binary", zero_division=0
                )
                balanced = balanced_accuracy_score(y[test], labels)
                scores.append((data, name, balanced, f1, recall, precision))
                scores.append(("$mean", name, balanced, f1, recall, precision))
    columns = ["$data", "$model", "balanced accuracy", "F1", "$recall", "$precision"]
    means = pd.DataFrame(scores, columns=columns).groupby(columns[:2], sort=False).mean()
    return pd.concat([means.drop("$mean", level=0), means.loc[["$mean"]]]).round(3)""")

TABULATE_MODELS = Note(
    Text(
        fr="""\
Exécutez la cellule suivante une fois. `tabulate_models` évalue vos modèles sur les trois jeux, en
validation croisée à 5 plis, et renvoie le tableau de leurs scores moyens. Un modèle est un
classifieur de scikit-learn, un pipeline d'imbalanced-learn, ou une fonction de même signature
que `final_model`. Par exemple, dans une nouvelle cellule :

```python
from sklearn.tree import DecisionTreeClassifier

tabulate_models({"arbre": DecisionTreeClassifier(), "le mien": final_model})
```""",
        en="""\
Run the next cell once. `tabulate_models` scores your models on the three data sets, by 5-fold
cross-validation, and returns the table of their mean scores. A model is a scikit-learn classifier,
an imbalanced-learn pipeline, or a function that is called as `final_model` is. For example, in a
new cell:

```python
from sklearn.tree import DecisionTreeClassifier

tabulate_models({"tree": DecisionTreeClassifier(), "mine": final_model})
```""",
    ),
    code=Text(
        fr=_CELL.substitute(
            mean="moyenne", data="jeu", model="modèle", recall="rappel", precision="précision"
        ),
        en=_CELL.substitute(
            mean="mean", data="data set", model="model", recall="recall", precision="precision"
        ),
    ),
)
