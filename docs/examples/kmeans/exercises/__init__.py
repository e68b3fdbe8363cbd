"""The public half of the k-means assignment. Students get this folder, so it holds no answer."""

from exercises.lloyd import ASSIGN, ONE_ITERATION, UPDATE_CENTRES
from exercises.seeding import KMEANS_PLUS_PLUS
from exercises.validation import CHOOSING_K, INERTIA, SILHOUETTE, TWO_RINGS
from grader.author import Assignment, Text

ASSIGNMENT = Assignment(
    title=Text(en="k-means and its validation"),
    introduction=Text(
        en="`X` and `centres` are numpy arrays with one point per row. Distances are Euclidean. "
        "Clusters are numbered from 0."
    ),
    sections={
        Text(en="Find clusters"): [ONE_ITERATION, ASSIGN, UPDATE_CENTRES, KMEANS_PLUS_PLUS],
        Text(en="Judge them"): [INERTIA, SILHOUETTE, CHOOSING_K, TWO_RINGS],
    },
)
