"""A made-up class, as a French Moodle hands it over: the download and its grading worksheet.

    python tests/classroom/made_up_class.py FOLDER [SIZE]

The names are invented and the answers model-written. They cover `EXERCISES` and two written
questions. The first students each have a quirk; one more person hands in nothing.
"""

import csv
import io
import json
import re
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

EXERCISES = (
    *("ba_all_negative", "f_measure", "h1_scores", "h2_scores", "best_hypothesis"),
    *("ratio_balanced", "ratio_20_80", "weights_10_90", "tomek_links", "smote"),
)
WRITTEN = ("beta_role_text", "best_hypothesis_text")
BATCH_OPTIONS = ("--only", ",".join(EXERCISES + WRITTEN), "--timeout", 1, "--jobs", 2)
QUIRKS = (
    *("clean", "original", "copy", "endless-loop", "homonym", "messy", "zipped", "pdf"),
    *("untouched", "late"),
)

_FIRST_NAMES = "Élodie Noé Anaïs Jérôme Maëlle Loïc Inès François Zoé Gaëtan Chloé Théo Léa"
_LAST_NAMES = "Exemple Fictif Modèle Témoin L'Ébauche Spécimen Brouillon Factice Prête-Nom Esquisse"
_LAST_NAMES += " Maquette"

# Between « and », the right answer comes first, then the mistakes.
_ANSWERS = (
    "import numpy as np",
    "ba_all_negative = «0.5¦0.65¦0.35»",
    """def f_measure(tp, fn, fp, beta):
    b2 = «beta ** 2¦beta»
    return (1 + b2) * tp / ((1 + b2) * tp + «b2 * fn + fp¦b2 * fp + fn»)""",
    "h1_scores = {'accuracy': 0.993, 'balanced_accuracy': «0.65¦0.3», 'f_measure': 6 / 13}",
    "h2_scores = {'accuracy': 0.996, 'balanced_accuracy': 313 / 330, 'f_measure': «9 / 11¦0.75»}",
    "best_hypothesis = '«h2¦h1»'",
    "ratio_balanced = «1.0¦0.5»",
    "ratio_20_80 = «0.25¦0.2¦0,25»",
    "weights_10_90 = «{1: 9, 0: 1}¦{1: 0.1, 0: 0.9}»",
)
_USUAL = (
    """def tomek_links(X, y):
    d = np.linalg.norm(X[:, None] - X[None], axis=2)
    np.fill_diagonal(d, np.inf)
    nn = d.argmin(axis=1)
    mutual = «nn[nn] == np.arange(len(y))¦True»
    drop = mutual & (y != y[nn])
    drop &= «y == 0¦True¦y == 1»
    return X[~drop], y[~drop]""",
    """def smote(X, y, ratio, k, seed):
    rng = np.random.default_rng(seed)
    P = X[y == 1]
    n = round(ratio * (y == 0).sum())
    n -= «len(P)¦0»
    order = np.linalg.norm(P[:, None] - P[None], axis=2).argsort(axis=1)
    near = order[:, «1 : k + 1¦:k¦1:»]
    i = rng.integers(len(P), size=n)
    j = near[i, rng.integers(near.shape[1], size=n)]
    alpha = «rng.random((n, 1))¦0.5»
    new = P[i] + alpha * (P[j] - P[i])
    return np.vstack([X, new]), np.concatenate([y, np.ones(n, dtype=int)])""",
)
_PERSONAL = (
    """def tomek_links(X, y):
    voisins = {}
    for a in range(len(X)):
        ecarts = [(sum((X[a] - X[b]) ** 2), b) for b in range(len(X)) if b != a]
        voisins[a] = min(ecarts)[1]
    gardes = []
    for a, b in voisins.items():
        if voisins[b] != a or y[a] == 1 or y[b] == 0:
            gardes.append(a)
    return np.take(X, gardes, axis=0), np.take(y, gardes)""",
    """def smote(X, y, ratio, k, seed):
    hasard = np.random.RandomState(seed)
    rares = [point for point, classe in zip(X, y) if classe == 1]
    points, classes = list(X), list(y)
    while classes.count(1) < round(ratio * classes.count(0)):
        depart = rares[hasard.randint(len(rares))]
        ecarts = ((np.array(rares) - depart) ** 2).sum(axis=1)
        arrivee = rares[np.argsort(ecarts)[1 + hasard.randint(k)]]
        points.append(depart + hasard.rand(len(depart)) * (arrivee - depart))
        classes.append(1)
    return np.array(points), np.array(classes)""",
)
_DISGUISE = {"voisins": "nn", "ecarts": "dist", "gardes": "keep", "hasard": "rng", "rares": "P"}
_MESS = (
    "%matplotlib inline\n!pip install imbalanced-learn",
    "from google.colab import drive\ndrive.mount('/content/drive')",
    "donnees = open('C:/Users/moi/Téléchargements/yeast3.dat').read()",
    "def essai(:\n    pass",
)
SENTENCES = {
    "beta_role_text": (
        "β règle le poids du rappel face à la précision.",
        "Plus β est grand, plus un faux négatif coûte cher.",
        "β sert à équilibrer les classes.",
    ),
    "best_hypothesis_text": (
        "h2 retrouve bien plus de positifs que h1.",
        "h2, car sa F-mesure est meilleure.",
        "Les deux se valent : même accuracy ou presque.",
    ),
}
# What some add to their sentence, and how they type the whole.
_ENDINGS = (" C'est dans le cours.", " Voir le calcul plus haut.", " Je n'en suis pas sûr.")
_TYPINGS = (str, str, str.lower, lambda text: text.replace("è", "e").replace(" ", "  "))
_HEADER = (
    *("Identifiant", "Nom complet", "Adresse de courriel", "Statut", "Note", "Note maximale"),
    *("La note peut être modifiée", "Dernière modification (travail remis)"),
    *("Dernière modification (note)", "Feedback par commentaires"),
)


@dataclass(frozen=True)
class Student:
    name: str
    id: int
    quirk: str

    @property
    def folder(self):
        """The name of their folder under `students/`."""
        return f"{self.name_in_zip}_{self.id}"

    @property
    def name_in_zip(self):
        return self.name.replace("'", "")


@dataclass(frozen=True)
class MadeUpClass:
    download: Path
    worksheet: Path
    students: tuple[Student, ...]
    absent: Student

    def __getitem__(self, quirk):
        return next(student for student in self.students if student.quirk == quirk)


def make_class(folder, size=40, quirks=QUIRKS):
    """Write `moodle.zip` and `worksheet.csv` in `folder`, the same for the same arguments."""
    folder.mkdir(parents=True, exist_ok=True)
    *students, absent = (_student(number, quirks) for number in range(size + 1))
    made = MadeUpClass(folder / "moodle.zip", folder / "worksheet.csv", tuple(students), absent)
    entries = {
        f"{student.name_in_zip}_{student.id}_assignsubmission_file/{name}": content
        for student in students
        for name, content in _files(student).items()
    }
    made.download.write_bytes(zipped(entries))
    with made.worksheet.open("w", encoding="utf-8-sig", newline="") as file:
        rows = (_worksheet_row(student, student is not absent) for student in (*students, absent))
        csv.writer(file, lineterminator="\n").writerows([_HEADER, *rows])
    return made


def zipped(entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in entries.items():
            entry = zipfile.ZipInfo(name, (2026, 3, 16, 9, 0, 0))
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _student(number, quirks):
    quirk = quirks[number] if number < len(quirks) else ""
    namesake = 0 if quirk == "homonym" else number
    first, last = _FIRST_NAMES.split(), _LAST_NAMES.split()
    return Student(
        f"{first[namesake % len(first)]} {last[namesake % len(last)]}", 7001 + number, quirk
    )


def _files(student):
    cells, texts = _cells(student), _texts(student)
    script = "\n\n\n".join([*cells, *(f"{name} = {text!r}" for name, text in texts.items())]) + "\n"
    match student.quirk:
        case "pdf":
            return {"Compte rendu.pdf": b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n%%EOF\n"}
        case "untouched":
            stub = "def f_measure(tp, fn, fp, beta):\n    raise NotImplementedError\n"
            return {"td.py": f"ba_all_negative = ...\n\n\n{stub}"}
        case "messy":
            return {"TD3 corrigé (1).ipynb": _notebook([*_MESS, *cells], texts)}
        case "zipped":
            script = "\ufeff" + script.replace("\n", "\r\n")
            junk = {"__MACOSX/TD/._td.py": b"\0\5\26\7", "TD/.ipynb_checkpoints/td.py": "x = 1"}
            return {"rendu.zip": zipped({"TD/td.py": script, **junk})}
    return {"td.py": script} if student.id % 3 == 0 else {"td.ipynb": _notebook(cells, texts)}


def _cells(student):
    random = Random(student.id)
    slips = 0 if student.quirk == "clean" else random.uniform(0.05, 0.55)

    def choose(match):
        right, *wrong = match[1].split("¦")
        return random.choice(wrong) if random.random() < slips else right

    samplers = _PERSONAL if student.quirk in ("original", "copy") else _USUAL
    cells = [re.sub("«(.*?)»", choose, cell) for cell in (*_ANSWERS, *samplers)]
    if student.quirk == "copy":
        cells = [re.sub(r"\w+", lambda word: _DISGUISE.get(word[0], word[0]), c) for c in cells]
        cells = [cell.replace(":\n", ":  # à moi\n\n").replace("    ", "  ") for cell in cells]
    if student.quirk == "endless-loop":
        cells[2] = "def f_measure(tp, fn, fp, beta):\n    while tp >= 0:\n        beta += 0"
    if not student.quirk and random.random() < slips / 2:
        cells.pop()
    return [f"# {student.name} ({student.id})", *cells]


def _texts(student):
    random = Random(-student.id)
    texts = {name: random.choice(sentences) for name, sentences in SENTENCES.items()}
    if student.quirk:
        return texts
    endings = ("", "", "", *_ENDINGS)
    return {n: random.choice(_TYPINGS)(text + random.choice(endings)) for n, text in texts.items()}


def _notebook(cells, texts):
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    answers = (f"**Réponse `{name}`**\n\n{text}" for name, text in texts.items())
    listed = [{**blank, "source": cell} for cell in cells]
    listed += [{"cell_type": "markdown", "metadata": {}, "source": text} for text in answers]
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": listed}
    return json.dumps(notebook, ensure_ascii=False, indent=1)


def _worksheet_row(student, handed_in):
    status, date = "Remis pour évaluation", f"vendredi 13 mars 2026, 18:{student.id % 60:02}"
    if student.quirk == "late":
        status, date = f"{status} - 1 jour 10 heures en retard", "dimanche 15 mars 2026, 10:30"
    if not handed_in:
        status, date = "Pas de travail remis", "-"
    who = (f"Participant{student.id}", student.name, f"etu{student.id}@example.org")
    return (*who, status, "", "20,00", "Oui", date, "-", "")


if __name__ == "__main__":
    make_class(Path(sys.argv[1]), *map(int, sys.argv[2:]))
