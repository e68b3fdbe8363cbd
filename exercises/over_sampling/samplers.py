"""The five over-samplers."""

from functools import partial

from exercises.common.labels import SAMPLER_MINUS_ONE
from exercises.over_sampling import cases, copies
from exercises.over_sampling.added import new_rows_are_minority, originals_are_kept, read_added
from exercises.over_sampling.interpolation import (
    points_are_interpolated,
    shares_are_rounded_or_drawn,
)
from exercises.over_sampling.pictures import added_points
from grader.author import Function, Rules, Text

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
_INTERPOLATES = Rules(
    [originals_are_kept, points_are_interpolated, new_rows_are_minority], read=read_added
)

RANDOM_OVER_SAMPLE = _over_sampler(
    "random_over_sample(X, y, ratio, seed)",
    points=2,
    title=Text(fr="Sur-échantillonnage aléatoire", en="Random over-sampling"),
    statement=Text(
        fr="""\
Ajoutez des copies de lignes minoritaires jusqu'à ce que effectif minoritaire / effectif
majoritaire vaille `ratio`, à une ligne près. Tirez-les uniformément avec remise, ou prenez-les à
tour de rôle. Renvoyez `(X_res, y_res)` : toutes les lignes d'origine, et les copies.

Le paragraphe du TD parle de retirer des exemples : il répète par erreur celui du
sous-échantillonnage. `RandomOverSampler`, dans `imblearn.over_sampling`, est accepté.
""",
        en="""\
Add copies of minority rows until minority count / majority count is `ratio`, give or take one
row. Draw them uniformly with replacement, or take them in turn. Return `(X_res, y_res)`: every
original row, and the copies.

The sheet's paragraph speaks of removing examples: it repeats the one on under-sampling by
mistake. `RandomOverSampler`, in `imblearn.over_sampling`, is accepted.
""",
    ),
    cases=cases.random_over_sample_cases,
    judge=Rules(
        [
            originals_are_kept,
            copies.count_is_right,
            copies.new_rows_are_copies,
            new_rows_are_minority,
            copies.copies_are_uniform,
        ],
        read=read_added,
    ),
)

SMOTE = _over_sampler(
    "smote(X, y, ratio, k, seed)",
    sheet="2.2 Figure 3",
    points=5,
    title=Text(fr="SMOTE", en="SMOTE"),
    statement=Text(
        fr="""\
Ajoutez des points synthétiques, étiquetés 1, jusqu'à ce que effectif minoritaire / effectif
majoritaire vaille `ratio`, à une ligne près (ce n'est pas le R de la figure 3). Renvoyez
`(X_res, y_res)` : toutes les lignes d'origine, et les nouvelles.

Pour chaque nouveau point, prenez un point de départ x parmi tous les points minoritaires
d'origine, uniformément ou à tour de rôle, puis **interpolez** :

1. tirez uniformément z parmi les `k` plus proches voisins **minoritaires** de x, x exclu ;
2. tirez α uniformément dans [0, 1], et créez le point α x + (1 − α) z.

Vous pouvez tirer un α par coordonnée (la boîte de la figure 3) ou un seul par point (le segment).
Il y a toujours plus de `k` points minoritaires. `SMOTE`, dans `imblearn.over_sampling`, est
accepté si vous lui transmettez `ratio` et `k`.
""",
        en="""\
Add synthetic points, labelled 1, until minority count / majority count is `ratio`, give or take
one row (this is not the R of Figure 3). Return `(X_res, y_res)`: every original row, and the new
ones.

For each new point, take a starting point x among all the original minority points, uniformly or
in turn, then **interpolate**:

1. draw z uniformly among the `k` nearest **minority** neighbours of x, leaving x out;
2. draw α uniformly in [0, 1], and make the point α x + (1 − α) z.

You may draw one α per coordinate (the box of Figure 3) or a single one per point (the segment).
There are always more than `k` minority points. `SMOTE`, in `imblearn.over_sampling`, is accepted
if you pass `ratio` and `k` on to it.
""",
    ),
    cases=cases.smote_cases,
    judge=_INTERPOLATES,
)

BORDERLINE_SMOTE = _over_sampler(
    "borderline_smote(X, y, ratio, k, m, seed)",
    points=4,
    title=Text(fr="Borderline-SMOTE", en="Borderline-SMOTE"),
    statement=Text(
        fr="""\
Faites comme dans `smote`, en ne partant que des points minoritaires **retenus** : ceux dont les
`m` plus proches voisins, toutes classes confondues, sont pour plus de la moitié majoritaires (`m`
est impair, au moins 3). Le partenaire reste l'un des `k` plus proches voisins minoritaires, et
`ratio` porte toujours sur le jeu entier, que vous renvoyez.

Deux variantes sont acceptées, séparément ou ensemble :

- ne pas retenir les points dont les `m` voisins sont tous majoritaires (le bruit) ;
- chercher les `k` voisins parmi les seuls points retenus (tous les autres, s'il y en a `k` ou
  moins).

Il reste toujours au moins deux points retenus. `BorderlineSMOTE`, dans `imblearn.over_sampling`,
est accepté si vous lui transmettez `ratio`, `k` et `m`.
""",
        en="""\
Do as in `smote`, starting only from the **retained** minority points: those whose `m` nearest
neighbours, of any class, are more than half majority points (`m` is odd, and at least 3). The
partner is still one of the `k` nearest minority neighbours, and `ratio` still applies to the whole
set, which you return.

Two variants are accepted, alone or together:

- not retaining the points whose `m` neighbours are all majority points (noise);
- seeking the `k` neighbours among the retained points alone (all the others, if `k` or fewer).

At least two points are always retained. `BorderlineSMOTE`, in `imblearn.over_sampling`, is
accepted if you pass `ratio`, `k` and `m` on to it.
""",
    ),
    cases=cases.borderline_smote_cases,
    judge=_INTERPOLATES,
)

SAFE_LEVEL_SMOTE = _over_sampler(
    "safe_level_smote(X, y, k, seed)",
    points=3,
    title=Text(fr="Safe-Level-SMOTE", en="Safe-Level-SMOTE"),
    statement=Text(
        fr="""\
Pour chaque point minoritaire, comptez le nombre s de points minoritaires parmi ses `k` plus
proches voisins, toutes classes confondues. Ce point engendre exactement `k` − s nouveaux points,
chacun interpolé comme dans `smote`, vers l'un de ses `k` plus proches voisins **minoritaires**.
Renvoyez `(X_res, y_res)` : toutes les lignes d'origine, et les nouvelles.

C'est la règle du TD : moins un point est sûr, plus il engendre. La méthode publiée sous ce nom
favorise au contraire les points sûrs, et n'est pas acceptée ici.
""",
        en="""\
For each minority point, count the number s of minority points among its `k` nearest neighbours,
of any class. That point yields exactly `k` − s new points, each interpolated as in `smote`,
towards one of its `k` nearest **minority** neighbours. Return `(X_res, y_res)`: every original
row, and the new ones.

This is the sheet's rule: the less safe a point, the more it yields. The method published under
this name favours safe points instead, and is not accepted here.
""",
    ),
    cases=cases.safe_level_smote_cases,
    judge=Rules(
        [originals_are_kept, partial(points_are_interpolated, exact=True), new_rows_are_minority],
        read=read_added,
    ),
)

ADASYN = _over_sampler(
    "adasyn(X, y, ratio, k, seed)",
    points=4,
    title=Text(fr="ADASYN", en="ADASYN"),
    statement=Text(
        fr="""\
Répartissez entre les points minoritaires les nouveaux points qu'il faut pour atteindre `ratio`.
La part de chacun est proportionnelle au nombre de points majoritaires parmi ses `k` plus proches
voisins, toutes classes confondues ; une part au moins est non nulle. Chaque nouveau point est
interpolé comme dans `smote`, vers l'un des `k` plus proches voisins **minoritaires**. Renvoyez
`(X_res, y_res)` : toutes les lignes d'origine, et les nouvelles.

Le total peut s'écarter de la cible, selon votre façon d'obtenir des nombres entiers :

- arrondir chaque part (par défaut, par excès ou au plus proche), quitte à donner le reste à un ou
  plusieurs points de part non nulle ;
- tirer le départ de chaque nouveau point selon ces parts, ou chaque part autour de sa valeur (loi
  binomiale ou de Poisson).

`ADASYN`, dans `imblearn.over_sampling`, est accepté si vous lui transmettez `ratio` et `k`.
""",
        en="""\
Share out, among the minority points, the new points that it takes to reach `ratio`. Each one's
share is proportional to the number of majority points among its `k` nearest neighbours, of any
class; at least one share is above zero. Each new point is interpolated as in `smote`, towards one
of the `k` nearest **minority** neighbours. Return `(X_res, y_res)`: every original row, and the
new ones.

The total may miss the target, depending on how you get whole numbers:

- round each share (down, up or to the nearest) and, if you like, give what is left over to one or
  more points whose share is not zero;
- draw each new point's start according to the shares, or each share around its value (binomial or
  Poisson).

`ADASYN`, in `imblearn.over_sampling`, is accepted if you pass `ratio` and `k` on to it.
""",
    ),
    cases=cases.adasyn_cases,
    judge=Rules(
        [originals_are_kept, shares_are_rounded_or_drawn, new_rows_are_minority], read=read_added
    ),
)
