"""Mistakes in the search for a partner."""

from grader.author import Text

PARTNERS = {
    "own-neighbour": Text(
        fr="Le point de départ figure parmi ses propres voisins, à distance nulle : quand il est "
        "tiré, le nouveau point n'est qu'une copie. Cherchez `k` + 1 voisins, et écartez le "
        "premier.",
        en="The starting point is among its own neighbours, at distance zero: when it is drawn, "
        "the new point is a mere copy. Look for `k` + 1 neighbours, and drop the first.",
    ),
    "one-neighbour-short": Text(
        fr="Vous n'utilisez que `k` − 1 voisins. Si la recherche renvoie le point lui-même, il "
        "faut lui en demander `k` + 1 ; et la borne haute d'une tranche ou d'un tirage numpy "
        "est exclue.",
        en="You use only `k` − 1 neighbours. If the search returns the point itself, ask it for "
        "`k` + 1; and the upper bound of a slice or of a numpy draw is left out.",
    ),
    "one-neighbour-too-many": Text(
        fr="Vous tirez le partenaire parmi `k` + 1 voisins. N'en demandez un de plus que si vous "
        "écartez ensuite le point lui-même, ce qu'imbalanced-learn fait déjà pour vous.",
        en="You draw the partner among `k` + 1 neighbours. Ask for one more only if you then "
        "drop the point itself, which imbalanced-learn already does for you.",
    ),
    "nearest-skipped": Text(
        fr="Le plus proche voisin n'est jamais choisi. Le point lui-même est déjà exclu : en "
        "écartant encore le premier de la liste, vous perdez un vrai voisin.",
        en="The nearest neighbour is never chosen. The point itself is already left out, so "
        "dropping the first of the list again loses a real neighbour.",
    ),
    "always-nearest": Text(
        fr="Le partenaire est toujours le plus proche voisin, et vos points s'entassent entre "
        "quelques paires. Tirez-le parmi les `k` plus proches.",
        en="The partner is always the nearest neighbour, so your points crowd between a few "
        "pairs. Draw it among the `k` nearest.",
    ),
    "k-ignored": Text(
        fr="Vous utilisez un nombre fixe de voisins, quel que soit `k`. Transmettez `k` à chaque "
        "recherche de voisins, ou à la classe d'imbalanced-learn.",
        en="You use a fixed number of neighbours, whatever `k` is. Pass `k` on to every "
        "neighbour search, or to imbalanced-learn's class.",
    ),
    "any-partner": Text(
        fr="Le partenaire est tiré sans tenir compte de la distance. Entre deux points éloignés, "
        "on traverse la classe majoritaire : limitez-vous aux `k` plus proches.",
        en="The partner is drawn with no regard to distance. The way between two distant points "
        "crosses the majority class: keep to the `k` nearest.",
    ),
    "partners-of-both-classes": Text(
        fr="Vous cherchez le partenaire dans les deux classes, et créez donc des points "
        "minoritaires en direction de points majoritaires. Cherchez-le parmi les seuls points "
        "minoritaires.",
        en="You seek the partner in both classes, and so make minority points on the way to "
        "majority points. Seek it among the minority points alone.",
    ),
    "partners-filtered-afterwards": Text(
        fr="Vous prenez les `k` plus proches voisins de toutes classes, puis gardez les "
        "minoritaires : il en reste souvent moins de `k`. Pour le partenaire, cherchez "
        "directement dans la minorité.",
        en="You take the `k` nearest neighbours of any class, then keep the minority ones, which "
        "often leaves fewer than `k`. For the partner, search the minority directly.",
    ),
    "farthest-neighbours": Text(
        fr="Vos partenaires sont les `k` points les plus éloignés. `argsort` trie par distance "
        "croissante : les plus proches sont au début.",
        en="Your partners are the `k` farthest points. `argsort` sorts by increasing distance: "
        "the nearest come first.",
    ),
    "indices-of-another-table": Text(
        fr="Vous trouvez les voisins dans le tableau des points minoritaires, puis lisez ces "
        "indices dans `X`, où ils désignent d'autres lignes.",
        en="You find the neighbours in the array of minority points, then look those indices up "
        "in `X`, where they point to other rows.",
    ),
    "not-euclidean": Text(
        fr="Vos voisins sont ceux de la distance de Manhattan. La distance euclidienne somme les "
        "carrés des écarts, pas leurs valeurs absolues.",
        en="Your neighbours are those of the Manhattan distance. The Euclidean distance sums the "
        "squares of the differences, not their absolute values.",
    ),
    "columns-rescaled": Text(
        fr="Vous standardisez les colonnes avant de chercher les voisins, ce qui les change. "
        "Ici, les distances portent sur les colonnes telles quelles.",
        en="You standardise the columns before seeking neighbours, which changes them. Here, "
        "distances are taken on the columns as they are.",
    ),
    "partners-with-m": Text(
        fr="Vous tirez le partenaire parmi `m` voisins. `m` sert au vote, et `k` au choix du "
        "partenaire.",
        en="You draw the partner among `m` neighbours. `m` is for the vote, and `k` for choosing "
        "the partner.",
    ),
}
