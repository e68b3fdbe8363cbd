"""Figure 3: how SMOTE makes a point."""

from grader.author import Note, Text

_FORMULAS = r"""
$$
\begin{align*}
u_j &= \alpha_j \, x_j + (1 - \alpha_j) \, z_j \\
v &= \alpha \, x + (1 - \alpha) \, z
\end{align*}
$$
"""

FIGURE_3 = Note(
    Text(
        fr="""\
![Figure 3 : les points que SMOTE crée entre un positif et ses voisins](figures/smote.png)

**Figure 3.** SMOTE part d'un positif x et de l'un de ses k = 3 plus proches voisins positifs, z.
Avec un α par coordonnée j, le nouveau point u (losange) tombe dans leur boîte, à gauche. Avec un
seul α, le point v tombe sur leur segment, à droite. Le TD note R le nombre de points créés par
exemple minoritaire.
"""
        + _FORMULAS,
        en="""\
![Figure 3: the points that SMOTE makes between a positive and its neighbours](figures/smote.png)

**Figure 3.** SMOTE starts from a positive x and one of its k = 3 nearest positive neighbours, z.
With one α per coordinate j, the new point u (a diamond) falls in their box, on the left. With a
single α, the point v falls on their segment, on the right. The sheet writes R for the number of
points made per minority example.
"""
        + _FORMULAS,
    ),
    about=["smote", "borderline_smote", "safe_level_smote", "adasyn"],
)
