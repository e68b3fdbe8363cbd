"""Each sampler's statement ends with a line that plots its result, in the starter's own terms."""

import json
import re

import matplotlib.pyplot as plt
import pytest

from exercises.common.samplers import PLOT_SAMPLER
from grader.assignment import load_assignment, load_references


@pytest.fixture(scope="module")
def cells(grader, tmp_path_factory):
    path = tmp_path_factory.mktemp("starter") / "answers.ipynb"
    grader("starter", path, "--lang", "fr", "--only", ",".join(PLOT_SAMPLER.about))
    return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]


@pytest.mark.parametrize("name", PLOT_SAMPLER.about)
def test_the_line_in_the_statement_plots_what_changed(name, cells, monkeypatch):
    (definition,) = (cell for cell in cells if cell.startswith("def plot_sampler"))
    (line,) = re.findall(rf"`(plot_sampler\({name}\b.*?\))`", "\n".join(cells))
    right = load_references(load_assignment())[name].solutions[0].function
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: None)
    exec(f"{definition}\n{line}", {name: right})
    majority, minority, change = (text.get_text() for text in plt.gca().get_legend().get_texts())
    plt.close()
    kind, count = re.fullmatch(r"(\w+) \((\d+)\)", change).groups()
    if kind == "retirés":
        assert (majority, minority) == (f"y = 0: 80 → {80 - int(count)}", "y = 1: 16 → 16")
    else:
        assert kind == ("copiés" if name == "random_over_sample" else "nouveaux")
        added = 24 if kind == "copiés" else int(count)
        assert (majority, minority) == ("y = 0: 80 → 80", f"y = 1: 16 → {16 + added}")
