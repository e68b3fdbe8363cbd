"""The five over-samplers."""

from collections.abc import Callable, Sequence
from functools import partial

from exercises.common.labels import SAMPLER_MINUS_ONE
from exercises.common.samplers import details, statement
from exercises.over_sampling import cases, copies
from exercises.over_sampling.added import new_rows_are_minority, originals_are_kept, read_added
from exercises.over_sampling.interpolation import (
    follows_no_wrong_formula,
    points_are_interpolated,
    shares_are_rounded_or_drawn,
)
from exercises.over_sampling.pictures import added_points
from grader.author import Function, Rules, Text, Trial

_over_sampler = partial(
    Function,
    sheet="2.2",
    picture=added_points,
    tied=cases.has_equal_rows,
    misreadings=(SAMPLER_MINUS_ONE,),
    libraries=("imblearn",),
    # Enough for all the distances between 1,400 rows, in plain Python loops.
    seconds=60,
)
_DECLARE_A_RECIPE = Text(
    fr="Déclarez-la par l'étape qu'elle change, avec le `wrong_recipes` de "
    "reference/over_sampling/declaring.py. docs/judging/over-sampling.md en donne un exemple.",
    en="Declare it by the step that it changes, with the `wrong_recipes` of "
    "reference/over_sampling/declaring.py. docs/judging/over-sampling.md has an example.",
)
_DECLARE_A_FORMULA = Text(
    fr="Si elle ajoute un mauvais nombre de lignes, déclarez-la avec `_wrong_count`, dans "
    "reference/over_sampling/count_mistakes.py. Sinon, il lui faut une règle.",
    en="If it adds a wrong number of rows, declare it with `_wrong_count`, in "
    "reference/over_sampling/count_mistakes.py. Otherwise it needs a rule.",
)


def _interpolates(rule: Callable[[Sequence[Trial]], str]) -> Rules:
    rules = [originals_are_kept, follows_no_wrong_formula, rule, new_rows_are_minority]
    return Rules(rules, read=read_added, advice=_DECLARE_A_RECIPE)


RANDOM_OVER_SAMPLE = _over_sampler(
    "random_over_sample(X, y, ratio, seed)",
    points=2,
    title=Text(fr="Sur-échantillonnage aléatoire", en="Random over-sampling"),
    statement=statement(
        fr="""\
Ajoutez des copies de lignes minoritaires, tirées uniformément avec remise, jusqu'à ce que effectif
minoritaire / effectif majoritaire vaille `ratio`. Renvoyez `(X_res, y_res)` : toutes les lignes
d'origine, et les copies.
""",
        en="""\
Add copies of minority rows, drawn uniformly with replacement, until minority count / majority
count is `ratio`. Return `(X_res, y_res)`: every original row, and the copies.
""",
        plot="random_over_sample, ratio=0.5, seed=0",
    ),
    details=details(
        fr="""\
Le nombre de copies est juste à une près. Vous pouvez aussi prendre les lignes à tour de rôle. Sur
environ 2 200 copies, on contrôle qu'aucune ligne n'est favorisée.

Le paragraphe du TD parle de retirer des exemples : il répète par erreur celui du
sous-échantillonnage. `RandomOverSampler`, dans `imblearn.over_sampling`, est accepté.
""",
        en="""\
The number of copies is right give or take one. You may also take the rows in turn. Over about 2,200
copies, no row may be favoured.

The sheet's paragraph speaks of removing examples: it repeats the one on under-sampling by
mistake. `RandomOverSampler`, in `imblearn.over_sampling`, is accepted.
""",
    ),
    cases=cases.random_over_sample_cases,
    small_cases=cases.small_cases(),
    judge=Rules(
        [
            originals_are_kept,
            copies.count_is_right,
            copies.new_rows_are_copies,
            new_rows_are_minority,
            copies.copies_differ,
            copies.copies_are_uniform,
        ],
        read=read_added,
        advice=_DECLARE_A_FORMULA,
    ),
)

SMOTE = _over_sampler(
    "smote(X, y, ratio, k, seed)",
    sheet="2.2 Figure 3",
    points=5,
    title=Text(fr="SMOTE", en="SMOTE"),
    statement=statement(
        fr="""\
Ajoutez des points synthétiques, étiquetés 1, jusqu'à ce que effectif minoritaire / effectif
majoritaire vaille `ratio` (ce n'est pas le R de la figure 3). Pour chaque nouveau point :

1. tirez uniformément un point de départ x parmi les points minoritaires d'origine ;
2. tirez uniformément z parmi les `k` plus proches voisins **minoritaires** de x, x exclu ;
3. **interpolez** : tirez α uniformément dans [0, 1], et créez le point α x + (1 − α) z.

Renvoyez `(X_res, y_res)` : toutes les lignes d'origine, et les nouvelles.
""",
        en="""\
Add synthetic points, labelled 1, until minority count / majority count is `ratio` (this is not the
R of Figure 3). For each new point:

1. draw a starting point x uniformly among the original minority points;
2. draw z uniformly among the `k` nearest **minority** neighbours of x, leaving x out;
3. **interpolate**: draw α uniformly in [0, 1], and make the point α x + (1 − α) z.

Return `(X_res, y_res)`: every original row, and the new ones.
""",
        plot="smote, ratio=0.5, k=3, seed=0",
    ),
    details=details(
        fr="""\
Sont acceptés :

- un seul α par point (le segment), ou un α indépendant par coordonnée (la boîte de la figure 3) ;
- un α tiré au centième ;
- des points de départ pris à tour de rôle ;
- un nombre de nouveaux points juste à un près ;
- `SMOTE`, dans `imblearn.over_sampling`, si vous lui transmettez `ratio` et `k`.

Il y a toujours plus de `k` points minoritaires. On retrouve la paire et le α de chaque nouveau
point, sur des jeux qui vont jusqu'à 1 500 lignes, et on contrôle que les trois tirages sont
uniformes et refaits pour chaque point.
""",
        en="""\
These are accepted:

- a single α per point (the segment), or an independent α per coordinate (the box of Figure 3);
- an α drawn in hundredths;
- starting points taken in turn;
- a number of new points that is right give or take one;
- `SMOTE`, in `imblearn.over_sampling`, if you pass `ratio` and `k` on to it.

There are always more than `k` minority points. Each new point's pair and α are read back, on sets
of up to 1,500 rows, and the three draws are checked to be uniform and made afresh for each point.
""",
    ),
    cases=cases.smote_cases,
    small_cases=cases.small_cases(k=2),
    judge=_interpolates(points_are_interpolated),
)

BORDERLINE_SMOTE = _over_sampler(
    "borderline_smote(X, y, ratio, k, m, seed)",
    points=4,
    title=Text(fr="Borderline-SMOTE", en="Borderline-SMOTE"),
    statement=statement(
        fr="""\
Faites comme dans `smote`, en ne partant que des points minoritaires **retenus** : ceux dont les
`m` plus proches voisins, toutes classes confondues, sont pour plus de la moitié majoritaires. Le
partenaire reste l'un des `k` plus proches voisins minoritaires, et `ratio` porte toujours sur le
jeu entier, que vous renvoyez.
""",
        en="""\
Do as in `smote`, starting only from the **retained** minority points: those whose `m` nearest
neighbours, of any class, are more than half majority points. The partner is still one of the `k`
nearest minority neighbours, and `ratio` still applies to the whole set, which you return.
""",
        plot="borderline_smote, ratio=0.5, k=3, m=5, seed=0",
    ),
    details=details(
        fr="""\
Les variantes, les tolérances et les contrôles de `smote` valent ici. Deux autres variantes sont
acceptées, séparément ou ensemble :

- ne pas retenir les points dont les `m` voisins sont tous majoritaires (le bruit) ;
- chercher les `k` voisins parmi les seuls points retenus (tous les autres, s'il y en a `k` ou
  moins).

`m` est impair, au moins 3, et il reste toujours au moins deux points retenus. `BorderlineSMOTE`,
dans `imblearn.over_sampling`, est accepté si vous lui transmettez `ratio`, `k` et `m`.
""",
        en="""\
The variants, tolerances and controls of `smote` hold here. Two more variants are accepted, alone or
together:

- not retaining the points whose `m` neighbours are all majority points (noise);
- seeking the `k` neighbours among the retained points alone (all the others, if `k` or fewer).

`m` is odd and at least 3, and at least two points are always retained. `BorderlineSMOTE`, in
`imblearn.over_sampling`, is accepted if you pass `ratio`, `k` and `m` on to it.
""",
    ),
    cases=cases.borderline_smote_cases,
    small_cases=cases.small_cases(k=2, m=3),
    judge=_interpolates(points_are_interpolated),
)

SAFE_LEVEL_SMOTE = _over_sampler(
    "safe_level_smote(X, y, k, seed)",
    points=3,
    title=Text(fr="Safe-Level-SMOTE", en="Safe-Level-SMOTE"),
    statement=statement(
        fr="""\
Pour chaque point minoritaire, comptez le nombre s de points minoritaires parmi ses `k` plus
proches voisins, toutes classes confondues. Ce point engendre exactement `k` − s nouveaux points,
chacun interpolé comme dans `smote`, vers l'un de ses `k` plus proches voisins **minoritaires**.
Renvoyez `(X_res, y_res)` : toutes les lignes d'origine, et les nouvelles.
""",
        en="""\
For each minority point, count the number s of minority points among its `k` nearest neighbours,
of any class. That point yields exactly `k` − s new points, each interpolated as in `smote`,
towards one of its `k` nearest **minority** neighbours. Return `(X_res, y_res)`: every original
row, and the new ones.
""",
        plot="safe_level_smote, k=5, seed=0",
    ),
    details=details(
        fr="""\
Le nombre de nouveaux points de chaque point de départ est contrôlé, sans tolérance. Pour le
partenaire et pour α, les variantes et les contrôles de `smote` valent ici.

C'est la règle du TD : moins un point est sûr, plus il engendre. La méthode publiée sous ce nom
favorise au contraire les points sûrs, et n'est pas acceptée ici.
""",
        en="""\
Each starting point's number of new points is checked, with no tolerance. For the partner and for α,
the variants and controls of `smote` hold here.

This is the sheet's rule: the less safe a point, the more it yields. The method published under
this name favours safe points instead, and is not accepted here.
""",
    ),
    cases=cases.safe_level_smote_cases,
    small_cases=cases.small_cases(has_ratio=False, k=2),
    judge=_interpolates(partial(points_are_interpolated, exact=True)),
)

ADASYN = _over_sampler(
    "adasyn(X, y, ratio, k, seed)",
    points=4,
    title=Text(fr="ADASYN", en="ADASYN"),
    statement=statement(
        fr="""\
Répartissez entre les points minoritaires les nouveaux points qu'il faut pour atteindre `ratio`.
La part de chacun est proportionnelle au nombre de points majoritaires parmi ses `k` plus proches
voisins, toutes classes confondues. Chaque nouveau point est interpolé comme dans `smote`, vers
l'un des `k` plus proches voisins **minoritaires**. Renvoyez `(X_res, y_res)` : toutes les lignes
d'origine, et les nouvelles.
""",
        en="""\
Share out, among the minority points, the new points that it takes to reach `ratio`. Each one's
share is proportional to the number of majority points among its `k` nearest neighbours, of any
class. Each new point is interpolated as in `smote`, towards one of the `k` nearest **minority**
neighbours. Return `(X_res, y_res)`: every original row, and the new ones.
""",
        plot="adasyn, ratio=0.5, k=5, seed=0",
    ),
    details=details(
        fr="""\
Une part au moins est non nulle. Le total peut s'écarter de la cible, selon votre façon d'obtenir
des nombres entiers :

- arrondir chaque part (par défaut, par excès ou au plus proche), quitte à donner le reste à un ou
  plusieurs points de part non nulle ;
- tirer le départ de chaque nouveau point selon ces parts, ou chaque part autour de sa valeur (loi
  binomiale ou de Poisson).

On contrôle que chaque point reçoit sa part. Pour le partenaire et pour α, les variantes et les
contrôles de `smote` valent ici. `ADASYN`, dans `imblearn.over_sampling`, est accepté si vous lui
transmettez `ratio` et `k`.
""",
        en="""\
At least one share is above zero. The total may miss the target, depending on how you get whole
numbers:

- round each share (down, up or to the nearest) and, if you like, give what is left over to one or
  more points whose share is not zero;
- draw each new point's start according to the shares, or each share around its value (binomial or
  Poisson).

Each point is checked to get its share. For the partner and for α, the variants and controls of
`smote` hold here. `ADASYN`, in `imblearn.over_sampling`, is accepted if you pass `ratio` and `k` on
to it.
""",
    ),
    cases=cases.adasyn_cases,
    small_cases=cases.small_cases(k=2),
    judge=_interpolates(shares_are_rounded_or_drawn),
)
