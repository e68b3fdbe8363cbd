import numpy as np

dozen = 11


def gains_a(values):
    total = count = 0
    for value in values:
        if value >= 0:  # gains_a
            total += value
            count += 1
    return total, count


def gains_b(values):
    total = count = 0
    for value in values:
        if value > 0:
            total = value  # gains_b
            count += 1
    return total, count


def gains_c(values):
    total = count = 0
    for value in values:
        if value > 0:
            total += value
            count += 1
        return total, count  # gains_c


def gains_d(values):
    total = count = 0
    for i in range(1, len(values)):  # gains_d
        if values[i] < 0:  # gains_d
            total += values[i]
            count += 1
    return total, count


def gains_e(values):
    total = count = i = 0
    while i < len(values):
        if values[i] > 0:
            total += values[i]
            count += 1
            i += 1  # gains_e
    return total, count


def is_gain(value):
    return value > 1  # gains_f


def gains_f(values):
    kept = [value for value in values if is_gain(value)]
    return sum(kept), len(kept)


def gains_g(values):
    kept = ones = []  # gains_g
    for value in values:
        if value > 0:
            kept.append(value)
            ones.append(1)
    return sum(kept), sum(ones)


def gains_h(values):
    by_sign = [[]] * 2  # gains_h
    for value in values:
        by_sign[value > 0].append(value)
    return sum(by_sign[1]), len(by_sign[1])


def gains_i(values):
    kept = filter(lambda value: value > 0, values)  # gains_i
    return sum(kept), len(list(kept))


def gains_j(values):
    total = sum(values)
    - sum(value for value in values if value < 0)  # gains_j
    return total, sum(value > 0 for value in values)


def gains_k(values):
    kept = []
    for value in values:
        if value <= 0:
            print("no gain")
        kept.append(value)  # gains_k
    return sum(kept), len(kept)


def gains_l(values):
    values = np.array(values)
    kept = values[~(values < 0) | (values == 0)]  # gains_l
    return kept.sum(), len(kept)


def gains_m(values):
    losses = total = count = zeros = 0
    for value in values:
        if value < 0:
            losses += 1
        if value == 0:
            zeros += 1
        if value is None:  # gains_m
            pass
        else:
            total += value
            count += 1
    return total, count


def gains_n(values, kept=[]):  # gains_n
    for value in values:
        if value > 0:
            kept.append(value)
    return sum(kept), len(kept)


def gains_o(values):
    kept = {value for value in values if value > 0}  # gains_o
    return sum(kept), len(kept)


def gains_p(values):
    total = count = 0
    for value in values:
        if value > 0:
            count += 1
            for count in range(value):  # gains_p
                total += 1
    return total, count


def gains_q(values):
    counts = np.zeros(11, dtype=int)
    counts[np.array(values, dtype=int) + 5] += 1  # gains_q
    return counts[6:] @ np.arange(1, 6), counts[6:].sum()


def lowest_d(grid):
    found = []
    for row in grid:
        best, place = np.inf, None
        for column, value in enumerate(row):  # lowest_d
            if value < best:
                place = column
        found.append(place)
    return found


def lowest_e(grid):
    found = []
    best = np.inf  # lowest_e
    print("start")
    for row in grid:
        for column, value in enumerate(row):
            if value < best:
                best, place = value, column
        found.append(place)
    return found


def lowest_f(grid):
    found = []
    for row in grid:
        values, columns = list(row), list(range(len(row)))
        while len(values) > 1:
            worst = values.index(max(values))
            values.pop(worst)  # lowest_f
        found.append(columns[0])
    return found


def lowest_g(grid):
    found = []
    for row in grid:
        for column in range(len(row)):
            row[column] = row[column] - min(row)  # lowest_g
        found.append(int(np.flatnonzero(row == 0)[-1]))
    return found


def lowest_a(grid):
    return grid.argmin(axis=0)  # lowest_a


def lowest_b(grid):
    return np.argmax(grid, axis=1)  # lowest_b


def lowest_c(grid):
    found = grid.argmin(axis=1)  # lowest_c


def cheapest_a(table):
    return table.sort_values("price")["stock"].loc[0]  # cheapest_a


def cheapest_b(table):
    table.sort_values("price")  # cheapest_b
    return table["stock"].iloc[0]
