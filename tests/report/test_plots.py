import math
import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model.figures import Plot
from grader.report import plots
from grader.text import Text

LABEL = Text(en="label")


def drawn(points, equal_axes=False, lang="en"):
    plot = Plot(LABEL, equal_axes=equal_axes).add("secondary", LABEL, points)
    drawing = plots.draw(plot, lang)
    paths = "".join(path for _, path in drawing.paths)
    return drawing, [(int(x), int(y)) for x, y in re.findall(r"M(-?\d+) (-?\d+)", paths)]


def test_points_lie_on_their_ticks():
    drawing, points = drawn([[-1, 0], [0, 0.2], [3, 1]], lang="fr")
    x, y = ({label: at for at, label in ticks} for ticks in (drawing.x_ticks, drawing.y_ticks))
    assert points == [(x["−1"], y["0"]), (x["0"], y["0,2"]), (x["3"], y["1"])]
    assert y["1"] < y["0"]


@pytest.mark.parametrize("far", [(9, 0), (0, 9)])
def test_equal_axes_keep_distances_true(far):
    _, (origin, right, up, _) = drawn([(0, 0), (1, 0), (0, 1), far], equal_axes=True)
    assert math.dist(origin, right) == pytest.approx(math.dist(origin, up), abs=1)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.floats(), st.floats()), max_size=4), st.booleans())
def test_any_points_fall_within_the_frame(points, equal_axes):
    drawing, placed = drawn(points, equal_axes)
    assert len(placed) == sum(math.isfinite(x) and math.isfinite(y) for x, y in points)
    for x, y in placed:
        assert plots.LEFT <= x <= plots.RIGHT
        assert plots.TOP <= y <= drawing.bottom
    assert 1 <= len(drawing.x_ticks) <= 10


def test_a_huge_series_is_thinned():
    _, placed = drawn([(n, n) for n in range(100_000)])
    assert len(placed) == 5000


def test_long_tick_labels_and_names_are_drawn_whole_and_apart(browser):
    from grader.report.html import _macros

    close_together = [(-20000, 0), (-19900, 50), (-19950, -50)]
    plot = Plot(LABEL, y_label=LABEL).add("secondary", LABEL, [(-60000, -30000), (0, 9000)])
    plot = plot.name([3, 14, "<b>", 7], [*close_together, (0, 9000)])
    page = browser.new_page()
    figure = _macros("plot", "en").figure(plot, plots.draw(plot, "en"))
    page.set_content(
        f"<style>text {{ font: 36px sans-serif }} .name {{ text-anchor: middle }}</style>{figure}"
    )
    texts = page.locator("svg[role=img] text").all()
    assert {"−10000", "14", "<b>"} <= {text.text_content() for text in texts}
    rectangle = "element => element.getBoundingClientRect().toJSON()"
    frame = page.locator("svg[role=img]").evaluate(rectangle)
    boxes = [text.evaluate(rectangle) for text in texts]
    assert all(frame["left"] <= box["left"] and box["right"] <= frame["right"] for box in boxes)
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) <= 0
