import pandas as pd

from grader.author import mistake, solution


@solution("missing")
def missing():
    return pd.read_csv("data/rents.csv").isna().sum()


@mistake("missing", en="`count()` counts the values that are there. Sum `isna()` instead.")
def counts_present():
    return pd.read_csv("data/rents.csv").count()


@solution("clean")
def clean(flats):
    kept = flats.dropna(subset="rent")
    area = kept["area"].fillna(kept["area"].median())
    return kept.assign(area=area, town=kept["town"].str.strip().str.capitalize())


@mistake("clean", en="A bare `dropna()` also drops the flats that have no area: give it `subset`.")
def drops_any_missing(flats):
    return clean(flats.dropna())


@mistake("clean", en="The median is that of the flats that have a rent: drop the others first.")
def median_before_dropping(flats):
    return clean(flats.fillna({"area": flats["area"].median()}))


@mistake("clean", en="Each row keeps its index label: leave `reset_index` out.")
def index_reset(flats):
    return clean(flats).reset_index(drop=True)


@solution("by_town")
def by_town(flats):
    return flats.groupby("town")["rent"].agg(flats="size", mean_rent="mean")


@mistake(
    "by_town", en="The towns are the index, not a column: leave them where `groupby` puts them."
)
def towns_as_column(flats):
    return by_town(flats).reset_index()


@solution("bargains")
def bargains(flats, n):
    per_m2 = flats["rent"] / flats["area"]
    return flats.loc[per_m2.nsmallest(n).index, ["town", "area", "rent"]]


@mistake("bargains", en="A small flat is cheap without being a bargain: divide by the area.")
def lowest_rent(flats, n):
    return flats.nsmallest(n, "rent")[["town", "area", "rent"]]
