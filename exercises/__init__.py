"""The public half of the tutorial on imbalanced learning: statements, cases and rules."""

from exercises import context, finish, measures, over_sampling, practice, under_sampling, weighting
from exercises.practice.datasets import FILES
from grader.author import Assignment, Text

# One session of about two hours, which goes through every section of the sheet but 2.3.
CORE = (
    "imbalance_causes",
    "imbalance_causes_text",
    "balanced_accuracy",
    "ba_all_negative",
    "f_measure",
    "h1_scores",
    "h2_scores",
    "best_hypothesis",
    "best_hypothesis_text",
    "random_under_sample",
    "tomek_links",
    "smote",
    "ratio_balanced",
    "ratio_20_80",
    "weights_10_90",
    "final_model",
    "final_model_text",
)

ASSIGNMENT = Assignment(
    title=Text(fr="TD : apprentissage déséquilibré", en="Tutorial: imbalanced learning"),
    introduction=Text(
        fr="""\
- Gardez les noms et l'ordre des paramètres. Une fonction renvoie son résultat avec `return`.
- `X` est un tableau numpy de flottants de forme `(n, d)`, `y` un tableau d'entiers : **1 pour la
  classe minoritaire (positive), 0 pour la majoritaire**, là où le TD écrit -1.
- Les distances sont euclidiennes, sur les colonnes telles quelles. Un point n'est jamais son
  propre voisin.
- Un échantillonneur renvoie `(X_res, y_res)` : le jeu entier, lignes dans n'importe quel ordre.
- `ratio` vaut effectif minoritaire / effectif majoritaire après échantillonnage, à une ligne près.
- `seed` est un entier, à utiliser ou non : tout générateur aléatoire convient.
- Sauf mention contraire dans ses détails, le résultat d'une fonction est juste à 0,0001 près.
- Une fonction presque juste, qui n'échoue par exemple que sur un cas limite, garde une part de ses
  points, sauf en notation stricte. Une personne note les réponses rédigées.
""",
        en="""\
- Keep the names and the order of the parameters. A function gives its result with `return`.
- `X` is a numpy array of floats of shape `(n, d)`, and `y` an array of ints: **1 for the minority
  (positive) class, 0 for the majority**, where the sheet writes -1.
- Distances are Euclidean, on the columns as they are. A point is never its own neighbour.
- A sampler returns `(X_res, y_res)`: the whole set, with its rows in any order.
- `ratio` is minority count / majority count after resampling, give or take one row.
- `seed` is an int, to use or ignore: any random generator will do.
- Unless its details say otherwise, a function's result is right within 0.0001.
- A function that is nearly right, such as one that fails on an edge case alone, keeps a share of
  its points, unless the marking is strict. A person marks the written answers.
""",
    ),
    credit=Text(
        fr="D'après le TD « Imbalanced Learning » de Guillaume Metzler (Université Lumière "
        "Lyon 2). Données : UCI Machine Learning Repository (CC BY 4.0), versions de KEEL.",
        en="After the tutorial “Imbalanced Learning” by Guillaume Metzler (Université Lumière "
        "Lyon 2). Data: UCI Machine Learning Repository (CC BY 4.0), in KEEL's versions.",
    ),
    sections={
        Text(fr="1.1 Contexte", en="1.1 Context"): context.EXERCISES,
        Text(fr="1.2 Mesures", en="1.2 Measures"): measures.EXERCISES,
        Text(fr="2.1 Sous-échantillonnage", en="2.1 Under-sampling"): under_sampling.EXERCISES,
        Text(fr="2.2 Sur-échantillonnage", en="2.2 Over-sampling"): over_sampling.EXERCISES,
        Text(fr="2.3 Pratique", en="2.3 Practice"): practice.EXERCISES,
        Text(fr="3 Pondération des erreurs", en="3 Weighting errors"): weighting.EXERCISES,
        Text(fr="4 Pour finir", en="4 To finish"): finish.EXERCISES,
    },
    sets={"core": CORE},
    files=FILES,
    not_in_exams=FILES,
    preload=(
        "imblearn",
        "matplotlib.pyplot",
        "pandas",
        "scipy.spatial",
        "scipy.stats",
        "sklearn.ensemble",
        "sklearn.linear_model",
        "sklearn.metrics",
        "sklearn.model_selection",
        "sklearn.neighbors",
        "sklearn.pipeline",
        "sklearn.preprocessing",
        "sklearn.svm",
    ),
)
