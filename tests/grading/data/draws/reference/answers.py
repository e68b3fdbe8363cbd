import random

from grader.author import mistake, solution


@solution("half")
def half(items):
    return random.sample(items, len(items) // 2)


@mistake("half", en="That is a third.", signs=lambda items: len(items) // 3)
def third(items):
    return random.sample(items, len(items) // 3)


@mistake("half", en="Return a list.", slug="text", credit=0.5)
def half_as_text(items):
    return " ".join(map(str, half(items)))


@solution("evens")
def evens(items):
    return [item for item in items if item % 2 == 0]


@mistake("evens", en="Nothing is left out.", inferred=True)
def unchanged(items):
    return items


@mistake("evens", en="Return a list.", slug="text", credit=0.5)
def evens_as_text(items):
    return " ".join(map(str, evens(items)))
