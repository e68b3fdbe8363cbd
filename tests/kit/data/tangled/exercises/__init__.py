"""A small assignment whose reference reuses names across modules on purpose."""

from exercises.limits import LARGEST
from grader.author import Assignment, Choice, Function, Text, Value, Written


def numbers(rng):
    yield (4,)
    for _ in range(3):
        yield (int(rng.integers(5, 50)),)


def about(title):
    return {
        "title": Text(fr=title, en=title),
        "statement": Text(fr='Un énoncé\nsur "deux" lignes.', en='A statement\non "two" lines.'),
        "points": 2,
    }


ASSIGNMENT = Assignment(
    title=Text(fr="Nœuds", en="Tangles"),
    sections={
        Text(fr="Tout", en="All"): [
            Function("root_of_double(x)", cases=numbers, **about('The "root"')),
            Function("double(x)", cases=numbers, **about("Double")),
            Function("capped(x)", cases=numbers, **about(f"At most {LARGEST}")),
            Value("half", **about("Half")),
            Value("shares", **about("Shares")),
            Choice("even", options={"a": Text(fr="2", en="2"), "b": Text(fr="3", en="3")}, **about("Even")),
            Written("even_text", **about("Answer in words")),
        ]
    },
)
