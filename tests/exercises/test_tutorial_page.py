import re
from pathlib import Path

from grader.assignment import load_assignment
from grader.paths import bundled_folder

ROW = re.compile(r"^\| [^|]+ \| `(\w+)` \| [^|]+ \| ([\d.]+) \|(?: `(\w+)`)? \|$", re.MULTILINE)


def test_the_page_lists_every_exercise_in_order_with_its_points():
    page = (Path(__file__).parents[2] / "docs/tutorial.md").read_text(encoding="utf-8")
    listed = []
    for name, points, written in ROW.findall(page.replace(" ★", "")):
        listed += [(name, float(points))] + [(written, 1)] * bool(written)
    assignment = load_assignment(bundled_folder())
    exercises = assignment.exercises
    assert listed == [(name, exercise.points) for name, exercise in exercises.items()]
    starred = re.findall(r"`(\w+)` ★", page)
    assert set(starred) == set(assignment.paths["core"])
