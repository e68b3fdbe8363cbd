"""Mistakes in what is returned, and in how many rows."""

from grader.author import Text

RESULT = {
    "only-new-rows": Text(
        fr="Vous ne renvoyez que les nouvelles lignes. Le modèle s'entraînera sur votre résultat "
        ": il lui faut le jeu entier, `X` et `y` compris.",
        en="You return only the new rows. The model will be trained on your result, so it needs "
        "the whole set, `X` and `y` included.",
    ),
    "majority-lost": Text(
        fr="Vous ne renvoyez que la classe minoritaire. Sur-échantillonner ne retire rien : les "
        "lignes majoritaires font aussi partie du résultat.",
        en="You return the minority class alone. Over-sampling removes nothing: the majority "
        "rows belong in the result too.",
    ),
    "minority-lost": Text(
        fr="Des lignes minoritaires d'origine ont disparu ou ont été modifiées. Les nouvelles "
        "lignes s'y ajoutent, sans les remplacer : retirer au sort toute la classe en perd, "
        "et `x += ...` sur une ligne de `X` l'écrase.",
        en="Some original minority rows are gone, or were changed. New rows come on top of them, "
        "not in their place: redrawing the whole class loses some, and `x += ...` on a row "
        "of `X` overwrites it.",
    ),
    "labels-misaligned": Text(
        fr="Les étiquettes ne correspondent plus à leurs lignes. Assemblez ou mélangez `X_res` "
        "et `y_res` dans le même ordre.",
        en="The labels no longer match their rows. Stack or shuffle `X_res` and `y_res` in the "
        "same order.",
    ),
    "new-rows-mislabelled": Text(
        fr="Les nouvelles lignes sont bien placées, mais doivent porter l'étiquette 1 : c'est la "
        "classe minoritaire qu'elles renforcent.",
        en="The new rows are in the right places, but need the label 1: it is the minority class "
        "that they add to.",
    ),
    "nothing-added": Text(
        fr="Votre fonction renvoie toujours le jeu tel quel. Vérifiez que le nombre de lignes à "
        "créer est positif, et que vous renvoyez bien les tableaux agrandis.",
        en="Your function always returns the set as it came. Check that the number of rows to "
        "make is positive, and that you return the enlarged arrays.",
    ),
    "ratio-as-share": Text(
        fr="Vous lisez `ratio` comme une part du total. Il compare la minorité à la seule "
        "majorité.",
        en="You read `ratio` as a share of the total. It compares the minority with the majority "
        "alone.",
    ),
    "ratio-per-minority-point": Text(
        fr="Vous lisez `ratio` comme le R de la figure 3, un nombre de nouveaux points par point "
        "minoritaire. Ici, il fixe l'effectif minoritaire final par rapport à l'effectif "
        "majoritaire.",
        en="You read `ratio` as the R of Figure 3, a number of new points per minority point. "
        "Here it sets the final minority count against the majority count.",
    ),
    "ratio-inverted": Text(
        fr="Votre rapport est à l'envers : `ratio` vaut effectif minoritaire / effectif "
        "majoritaire.",
        en="Your ratio is upside down: `ratio` is minority count / majority count.",
    ),
    "ratio-ignored": Text(
        fr="Vous égalisez toujours les deux classes, quel que soit `ratio`. Avec "
        "imbalanced-learn, il se transmet par `sampling_strategy`.",
        en="You always make the two classes equal, whatever `ratio` is. With imbalanced-learn, "
        "pass it as `sampling_strategy`.",
    ),
    "ratio-of-the-gap": Text(
        fr="Vous appliquez `ratio` à l'écart entre les deux classes, comme le β de l'article "
        "d'ADASYN. Ici, il fixe l'effectif minoritaire final par rapport à l'effectif "
        "majoritaire.",
        en="You apply `ratio` to the gap between the two classes, like the β of the ADASYN "
        "paper. Here it sets the final minority count against the majority count.",
    ),
    "existing-rows-not-counted": Text(
        fr="Vous ajoutez autant de lignes que la minorité doit en compter à la fin. Celles "
        "qu'elle a déjà comptent aussi.",
        en="You add as many rows as the minority should have in the end. Those that it already "
        "has count too.",
    ),
    "ratio-of-retained-points": Text(
        fr="Vous calculez le nombre de lignes à ajouter comme si la minorité se réduisait aux "
        "points retenus. `ratio` porte sur toute la classe minoritaire.",
        en="You work out the number of rows to add as if the minority were the retained points "
        "alone. `ratio` applies to the whole minority class.",
    ),
    "shares-not-normalised": Text(
        fr="La somme de vos parts ne vaut pas 1, et le total manque donc la cible. Divisez chaque "
        "poids par la somme de tous les poids.",
        en="Your shares do not add up to 1, so the total misses the target. Divide each weight by "
        "the sum of all the weights.",
    ),
    "whole-rounds-only": Text(
        fr="Chaque point minoritaire fournit le même nombre entier de lignes, et le total manque "
        "donc la cible. Le reste de la division doit être réparti, lui aussi.",
        en="Every minority point gives the same whole number of rows, so the total misses the "
        "target. The remainder of the division has to be shared out too.",
    ),
}
