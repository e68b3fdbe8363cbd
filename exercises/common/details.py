"""The folded details that several exercises share."""

from grader.author import Text

# An assignment that changes an exercise's tolerance fills `{tolerance}` again.
NUMBER_DETAILS = Text(
    fr="""\
Tolérance : {tolerance}. Un décimal (`0.12`), un calcul (`3 / 25`) ou un pourcentage entre
guillemets (`"12 %"`) conviennent. Les décimales suivent un point, pas une virgule.""",
    en="""\
Tolerance: {tolerance}. A decimal (`0.12`), a calculation (`3 / 25`) or a percentage in quotes
(`"12%"`) will do.""",
).fill(tolerance=0.005)

CHOICE_DETAILS = Text(
    fr="""\
Donnez les lettres entre guillemets, dans n'importe quel ordre. Les affirmations vraies se
partagent les points. Les fausses se partagent autant de points en moins, sans que la note descende
sous zéro : tout cocher ne rapporte rien.""",
    en="""\
Give the letters in quotes, in any order. The true statements share the points. The false ones share
as many points off, down to zero at worst: ticking them all earns nothing.""",
)

MEASURE_DETAILS = Text(
    fr="""\
{cases} Le résultat est un nombre non arrondi, juste à {tolerance} près. Une fonction qui ne se
trompe que sur des cas limites, ou par son format, garde la moitié des points, sauf en notation
stricte.""",
    en="""\
{cases} The result is an unrounded number, right within {tolerance}. A function that is wrong on
edge cases alone, or in its format, keeps half of the points, unless grading is strict.""",
).fill(tolerance=0.0001)
