import matplotlib.pyplot as plt

from grader.author import mistake, solution


@solution("Mean")
class Mean:
    def fit(self, values):
        self.mean = sum(values) / len(values)
        return self

    def predict(self, count):
        return [self.mean] * count


@mistake("Mean", en="Divide by the count.")
class NotDivided(Mean):
    def fit(self, values):
        self.mean = sum(values)
        return self


@solution("twice")
def twice(f, x):
    return f(f(x))


@solution("largest")
def largest(values):
    if not values:
        raise ValueError("empty")
    best = values[0]
    for value in values:
        best = value if value > best else best
    return best


@solution("show")
def show(values):
    print(*values)


@solution("draw")
def draw(values):
    plt.plot(values)


@solution("model")
def model():
    return lambda x: 2 * x + 1


@solution("mean")
def mean(values):
    return sum(values) / len(values) if values else 0.0


@mistake("mean", en="Keep the decimals.", credit=0.25)
def floored(values):
    return sum(values) // len(values) if values else 0


@solution("centred")
def centred(values):
    return [value - sum(values) / len(values) for value in values]


@solution("first_large")
def first_large(values):
    return next((value for value in values if value > 40), None)


@solution("pick")
def pick(values):
    return values[:2]


@mistake("pick", en="Leave the list whole.")
def pops(values):
    return [values.pop(), values.pop()]


@mistake("pick", en="Two, not three.", credit=0.5)
def three_items(values):
    return values[:3]


@mistake("pick", en="Items, not positions.")
def positions(values):
    return [-1, -2]


@mistake("pick", en="Keep the signs.")
def negated(values):
    return [-1 - value for value in values[:2]]


@solution("is_list")
def is_list(values):
    return True
