from grader.author import Assignment, Text

FRAUD = Text(
    fr="{percent} % des paiements sont frauduleux, et un filtre les laisse tous passer. "
    "Donnez sa *balanced accuracy*."
)

ASSIGNMENT = Assignment(
    title=Text(fr="TD 2027 : classes déséquilibrées"),
    extends_built_in=True,
    edition=2027,
    keep=["core", "beta_crossover"],
    drop=["final_model", "final_model_text"],
    points={"smote": 4},
    change={"ba_all_negative": {"statement": FRAUD}, "beta_crossover": {"within": 0.01}},
)
