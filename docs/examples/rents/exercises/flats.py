"""Made-up flats to let. The course's CSV is `untidy(numpy.random.default_rng(0), 120)`."""

import numpy as np
import pandas as pd

RENT_PER_M2 = {"Lyon": 17, "Nantes": 13, "Roanne": 8}
SIZES = (6, 15, 60)


def tidy(rng, count):
    towns = rng.permutation(np.resize(list(RENT_PER_M2), count))
    area = rng.uniform(15, 95, count).round(1)
    rooms = (area // 25 + rng.integers(1, 3, count)).astype(int)
    rent = 150 + area * [RENT_PER_M2[town] for town in towns] + rng.normal(0, 40, count)
    columns = {"town": towns, "rooms": rooms, "area": area, "rent": rent.round()}
    # An index with gaps shows the answers that take a label for a position.
    return pd.DataFrame(columns, index=np.sort(rng.choice(3 * count, count, replace=False)))


def untidy(rng, count):
    flats = tidy(rng, count)
    spoiled = np.array_split(rng.permutation(flats.index), 6)
    flats.loc[spoiled[0], "rent"] = np.nan
    flats.loc[spoiled[1], "area"] = np.nan
    flats.loc[spoiled[2], "town"] = flats["town"].str.upper()
    flats.loc[spoiled[3], "town"] = " " + flats["town"].str.lower()
    return flats


def tidy_tables(rng):
    return [(tidy(rng, count),) for count in SIZES]


def untidy_tables(rng):
    return [(untidy(rng, count),) for count in SIZES]
