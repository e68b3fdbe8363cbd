"""A random exercise and a plain one, with small cases, signs and a slip of format."""

from grader.author import Assignment, Close, Fault, Function, Rules, Text


def read(case, value):
    if isinstance(value, str):
        raise Fault(Text(en="Text."), "text", mend=lambda _, text: list(map(int, text.split())))
    return list(value)


def takes_half(trials):
    for trial in trials:
        if len(trial.given) != len(trial.args[0]) // 2:
            slugs = [slug for slug, size in trial.signs if size == len(trial.given)]
            message = Text(en="You take {count}.").fill(count=len(trial.given))
            raise Fault(message, trial=trial, possible=slugs)


def exercise(signature, judge):
    return Function(
        signature,
        title=Text(en="A list"),
        statement=Text(en="Return part of the list."),
        points=2,
        cases=lambda rng: [(rng.permutation(90).tolist(),)],
        small_cases=lambda rng: [([7],), ([4, 7, 2, 8, 6, 1],)],
        judge=judge,
    )


ASSIGNMENT = Assignment(
    title=Text(en="Draws"),
    sections={
        Text(en="Lists"): [
            exercise("half(items)", Rules([takes_half], read=read)),
            exercise("evens(items)", Close(read=read)),
        ]
    },
)
