"""Mistakes in the draws, and in the new point itself."""

from grader.author import Text

DRAWS = {
    "majority-copied": Text(
        fr="Vous copiez aussi des lignes majoritaires. Tirez parmi les seules lignes où `y` vaut "
        "1 ; un indice tiré pour `X[y == 1]` ne désigne pas la même ligne dans `X`.",
        en="You copy majority rows too. Draw only among the rows where `y` is 1; an index drawn "
        "for `X[y == 1]` does not point to the same row in `X`.",
    ),
    "not-copies": Text(
        fr="Vos nouvelles lignes n'existent pas dans `X`. Cette méthode duplique des lignes "
        "entières, à l'identique : ni bruit, ni arrondi, ni interpolation.",
        en="Your new rows are not found in `X`. This method duplicates whole rows as they are: "
        "no noise, no rounding and no interpolation.",
    ),
    "one-row-repeated": Text(
        fr="Toutes vos copies viennent de la même ligne. Il faut un tirage par copie, avec un "
        "générateur créé une seule fois, avant la boucle.",
        en="All your copies come from the same row. Each copy needs its own draw, from a "
        "generator made once, before the loop.",
    ),
    "end-row-never-drawn": Text(
        fr="La première ou la dernière ligne minoritaire n'est jamais tirée. Les indices "
        "commencent à 0, et numpy exclut déjà la borne haute d'un tirage d'entiers.",
        en="The first or the last minority row is never drawn. Indices start at 0, and numpy "
        "already leaves out the upper bound when it draws integers.",
    ),
    "uneven-draws": Text(
        fr="Vos nouvelles lignes viennent de points permis, mais pas dans les proportions de "
        "l'énoncé : certains servent trop, d'autres trop peu, ce qui déforme la classe "
        "minoritaire.",
        en="Your new rows come from allowed points, but not in the statement's proportions: some "
        "are used too much and others too little, which distorts the minority class.",
    ),
    "only-copies": Text(
        fr="Tous vos nouveaux points sont des copies : rien n'est synthétisé. Il faut un "
        "partenaire distinct du point de départ, et un α réel, pas un entier.",
        en="All your new points are copies: nothing is synthesised. The partner must differ from "
        "the starting point, and α must be a real number, not an integer.",
    ),
    "alpha-not-redrawn": Text(
        fr="Les mêmes valeurs de α reviennent sans cesse, et vos points s'empilent aux mêmes "
        "endroits. Tirez un nouveau α réel pour chaque point, avec un générateur créé une "
        "seule fois, avant la boucle.",
        en="The same values of α keep coming back, so your points pile up in the same places. "
        "Draw a new real α for each point, from a generator made once, before the loop.",
    ),
    "alpha-not-uniform": Text(
        fr="Vos points ne couvrent pas régulièrement le chemin entre les deux voisins. Pour "
        "chaque coordonnée, α doit être uniforme sur tout l'intervalle [0, 1].",
        en="Your points do not cover the way between the two neighbours evenly. For every "
        "coordinate, α must be uniform over the whole of [0, 1].",
    ),
    "not-between-the-pair": Text(
        fr="Votre formule ne reste pas entre le point de départ et son voisin. Chaque coordonnée "
        "doit être une moyenne des leurs, avec deux poids compris entre 0 et 1, de somme 1.",
        en="Your formula does not stay between the starting point and its neighbour. Each "
        "coordinate must be an average of theirs, with two weights between 0 and 1 that add "
        "up to 1.",
    ),
    "away-from-the-neighbour": Text(
        fr="Vos points s'éloignent du voisin au lieu d'aller vers lui : la différence entre les "
        "deux points est prise dans le mauvais sens.",
        en="Your points move away from the neighbour instead of towards it: the difference "
        "between the two points is taken the wrong way round.",
    ),
    "absolute-difference": Text(
        fr="Vous prenez la valeur absolue de la différence : chaque coordonnée ne peut que "
        "croître, même si celle du voisin est plus petite. Gardez le signe.",
        en="You take the absolute value of the difference, so each coordinate can only grow, "
        "even when the neighbour's is smaller. Keep the sign.",
    ),
}
