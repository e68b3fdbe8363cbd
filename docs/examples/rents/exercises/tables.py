"""Cleaning, grouping and sorting with pandas."""

from exercises.flats import SIZES, tidy, tidy_tables, untidy_tables
from grader.author import Close, Function, Text, Value

MISSING = Value(
    "missing",
    title=Text(en="Missing values"),
    statement=Text(en="Set `missing` to the number of missing values in each column of `rents`."),
    points=1,
)

CLEAN = Function(
    "clean(flats)",
    title=Text(en="Cleaning"),
    statement=Text(
        en="""\
`flats` has the columns of `rents`. Return it cleaned, with each row under the index label it had:

1. drop the flats that have no `rent`;
2. then replace each missing `area` with the median area of the flats that are left;
3. write each `town` as in `"Lyon"`: one capital, and no space around it."""
    ),
    points=3,
    cases=untidy_tables,
)

BY_TOWN = Function(
    "by_town(flats)",
    title=Text(en="Rents by town"),
    statement=Text(
        en="From a clean table, return a DataFrame indexed by `town`, with two columns: `flats`, "
        "the number of flats, and `mean_rent`."
    ),
    points=2,
    cases=tidy_tables,
)

BARGAINS = Function(
    "bargains(flats, n)",
    title=Text(en="The best bargains"),
    statement=Text(
        en="From a clean table, return the `n` flats with the lowest rent per m², lowest first. "
        "Keep the columns `town`, `area` and `rent`. Any index will do."
    ),
    points=2,
    cases=lambda rng: [(tidy(rng, count), count // 2) for count in SIZES],
    judge=Close(ordered=True, index=False),
    tied=lambda flats, n: (flats["rent"] / flats["area"]).round(9).duplicated().any(),
)
