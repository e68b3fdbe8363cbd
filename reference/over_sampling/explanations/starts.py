"""Mistakes in the choice of starting points."""

from grader.author import Text

STARTS = {
    "votes-for-itself": Text(
        fr="Le vote ne porte que sur `m` − 1 vrais voisins, ce qui arrive quand le point se "
        "compte lui-même. Des points de la frontière passent alors pour sûrs. Cherchez `m` + "
        "1 voisins, et écartez le premier.",
        en="Only `m` − 1 real neighbours vote, as happens when the point counts itself. Some "
        "border points then pass for safe. Look for `m` + 1 neighbours, and drop the first.",
    ),
    "vote-too-strict": Text(
        fr="Les points mal classés à une voix près ne sont pas retenus. Plus de la moitié des "
        "`m` voisins suffit, et le point lui-même ne vote pas.",
        en="The points that are misclassified by a single vote are not retained. More than half "
        "of the `m` neighbours is enough, and the point itself has no vote.",
    ),
    "vote-too-lenient": Text(
        fr="Vous retenez aussi les points bien classés à une voix près. Il faut plus de la "
        "moitié des `m` voisins ; `m // 2` est en dessous de la moitié, car `m` est impair.",
        en="You also retain the points that are rightly classified by a single vote. It takes "
        "more than half of the `m` neighbours; `m // 2` is below half, since `m` is odd.",
    ),
    "any-majority-neighbour": Text(
        fr="Un seul voisin majoritaire vous suffit pour retenir un point. Il n'est à la "
        "frontière que si le vote de ses `m` voisins le classe mal.",
        en="A single majority neighbour is enough for you to retain a point. It is on the border "
        "only if the vote of its `m` neighbours misclassifies it.",
    ),
    "m-ignored": Text(
        fr="Le vote porte sur un nombre fixe de voisins, quel que soit `m`. Avec "
        "imbalanced-learn, `m` se transmet par `m_neighbors`.",
        en="A fixed number of neighbours vote, whatever `m` is. With imbalanced-learn, pass `m` "
        "as `m_neighbors`.",
    ),
    "votes-with-k": Text(
        fr="Vous faites voter `k` voisins. `m` sert au vote, et `k` au choix du partenaire.",
        en="You take the vote of `k` neighbours. `m` is for the vote, and `k` for choosing the "
        "partner.",
    ),
    "place-among-retained": Text(
        fr="Vous tirez une position dans la liste des points retenus, puis la lisez dans le "
        "tableau de tous les points minoritaires, où elle désigne un autre point.",
        en="You draw a place in the list of retained points, then look it up in the array of all "
        "the minority points, where it is another point.",
    ),
    "plain-smote": Text(
        fr="Vous partez de tous les points minoritaires : c'est SMOTE. Borderline-SMOTE ne part "
        "que de ceux que le vote de leurs `m` voisins classe mal.",
        en="You start from every minority point, which is SMOTE. Borderline-SMOTE starts only "
        "from those that the vote of their `m` neighbours misclassifies.",
    ),
    "safe-points-retained": Text(
        fr="Vous retenez les points que le vote classe bien. Ce sont les autres, à la frontière, "
        "qu'il faut renforcer.",
        en="You retain the points that the vote classifies rightly. It is the others, on the "
        "border, that need reinforcing.",
    ),
    "only-noise-retained": Text(
        fr="Vous ne retenez que les points dont tous les voisins sont majoritaires, c'est-à-dire "
        "le bruit. Plus de la moitié des `m` voisins suffit.",
        en="You retain only the points whose neighbours are all majority points, that is, noise. "
        "More than half of the `m` neighbours is enough.",
    ),
    "counts-itself": Text(
        fr="Vos points paraissent plus sûrs qu'ils ne sont, d'un voisin : c'est ce qui arrive "
        "quand un point se compte parmi ses `k` voisins. Cherchez-en `k` + 1, et écartez le "
        "premier.",
        en="Your points look safer than they are, by one neighbour, as happens when a point "
        "counts itself among its `k` neighbours. Look for `k` + 1, and drop the first.",
    ),
    "counts-one-too-many": Text(
        fr="Vous comptez les points majoritaires parmi `k` + 1 voisins. N'en demandez un de plus "
        "que si vous écartez ensuite le point lui-même.",
        en="You count the majority points among `k` + 1 neighbours. Ask for one more only if you "
        "then drop the point itself.",
    ),
    "counts-around-another-row": Text(
        fr="Vous comptez les voisins des premières lignes de `X`, et non ceux des points "
        "minoritaires : un indice de `X[y == 1]` ne désigne pas la même ligne dans `X`.",
        en="You count the neighbours of the first rows of `X`, not those of the minority points: "
        "an index of `X[y == 1]` does not point to the same row in `X`.",
    ),
    "safe-points-favoured": Text(
        fr="Vos points engendrent d'autant plus qu'ils ont de voisins minoritaires. C'est "
        "l'inverse : ce sont les voisins majoritaires qui rendent un point difficile.",
        en="The more minority neighbours your points have, the more they yield. It is the other "
        "way round: majority neighbours are what make a point difficult.",
    ),
    "same-for-every-exposed-point": Text(
        fr="Tous les points qui ont un voisin majoritaire engendrent autant. Un point qui en a "
        "deux fois plus doit engendrer deux fois plus.",
        en="All the points that have a majority neighbour yield as much. A point that has twice "
        "as many must yield twice as much.",
    ),
    "same-for-every-point": Text(
        fr="Tous les points minoritaires engendrent autant, comme dans SMOTE. Ici, cela dépend "
        "de leurs voisins majoritaires, à chercher dans le jeu entier.",
        en="Every minority point yields as much, as in SMOTE. Here it depends on their majority "
        "neighbours, which are to be sought in the whole set.",
    ),
    "noise-skipped": Text(
        fr="Les points qui n'ont que des voisins majoritaires n'engendrent rien. Dans cette "
        "méthode, ce sont eux qui engendrent le plus ; leurs partenaires se cherchent dans la "
        "minorité, même loin.",
        en="The points with only majority neighbours yield nothing. In this method they yield "
        "the most; their partners are sought in the minority, however far.",
    ),
    "safe-points-yield-too": Text(
        fr="Un point sans voisin majoritaire engendre quand même un point. Le compte est "
        "exactement `k` − s, et peut valoir 0.",
        en="A point with no majority neighbour still yields a point. The count is exactly `k` − "
        "s, and it can be 0.",
    ),
    "level-as-a-fraction": Text(
        fr="Vous retranchez de `k` une proportion. Ici, s est un nombre de voisins, entre 0 et "
        "`k`.",
        en="You take a proportion away from `k`. Here s is a number of neighbours, between 0 and "
        "`k`.",
    ),
}
