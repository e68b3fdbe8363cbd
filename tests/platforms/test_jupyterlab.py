"""`grader.check` in a real JupyterLab, in Chromium.

It needs `pip install jupyterlab`, and the ordinary suite leaves it out:
pytest tests/platforms/test_jupyterlab.py
"""

import json
import sys

import pytest

from tests.answers import F_MEASURE, markdown, notebook
from tests.platforms.jupyter import CARDS, jupyterlab, run, save

WRONG = """\
import grader
import numpy as np

def precision_at_k(y_true, scores, k):
    return np.mean(np.asarray(y_true)[np.argsort(scores)[:k]])  # The lowest scores.

def tomek_links(X, y):
    return X, y

ba_all_negative = 0.5
"""
CHECKED = ("precision_at_k", "tomek_links", "ba_all_negative", "f_measure")
CHECKS = [f"grader.check('{name}', lang='fr')" for name in CHECKED]
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
# WCAG's level AA, for text of ordinary size.
LEAST_CONTRAST = 4.5

# Each text, with its contrast. A canvas blends the layers, whatever way their colours are written.
CONTRASTS = """cards => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
  const painted = colours => {
    for (const colour of colours) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(value => value / 255)
      .map(value => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const layers = element => element
    ? [...layers(element.parentElement), getComputedStyle(element).backgroundColor] : ["white"];
  cards.forEach(card => card.querySelectorAll("details").forEach(fold => fold.open = true));
  return cards.flatMap(card => [...card.querySelectorAll(":not(style)")]).flatMap(element => {
    const text = [...element.childNodes].map(node => node.nodeValue ?? "").join("").trim();
    const back = painted(layers(element)), front = painted([getComputedStyle(element).color]);
    return text ? [[element.localName, text, Math.max(back / front, front / back)]] : [];
  });
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def lab(browser, folder):
    """A page of a server of our own, which has run the notebook and saved it."""
    cells = json.loads(notebook(WRONG, markdown(F_MEASURE), *CHECKS, metadata=KERNEL))
    for number, cell in enumerate(cells["cells"]):
        cell |= {"id": str(number)} | ({"execution_count": None} if "outputs" in cell else {})
    (folder / "trusted.ipynb").write_text(json.dumps(cells))
    with jupyterlab(browser, sys.executable, folder, "trusted.ipynb") as page:
        run(page, "notebook:run-all-cells")
        page.locator(CARDS).nth(len(CHECKS) - 1).wait_for()
        save(page)
        # One more character, and it is no longer the notebook that this user signed.
        saved = (folder / "trusted.ipynb").read_text("utf-8")
        (folder / "untrusted.ipynb").write_text(saved.replace("# The", "#  The"), "utf-8")
        yield page


def opened(page, trust):
    # A trusted notebook in another tab would lend this one its styles.
    page.evaluate("[...jupyterapp.shell.widgets('main')].forEach(tab => tab.dispose())")
    run(page, "docmanager:open", path=f"{trust}.ipynb")
    page.wait_for_function(f"jupyterapp.shell.currentWidget.title.label == '{trust}.ipynb'")
    cards = page.locator(CARDS)
    cards.nth(len(CHECKS) - 1).wait_for()
    assert bool(cards.locator("style").count()) == (trust == "trusted")
    return cards


@pytest.mark.parametrize("trust", ["trusted", "untrusted"])
@pytest.mark.parametrize("system", ["dark", "light"])
@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_every_text_is_readable(lab, folder, theme, system, trust):
    lab.emulate_media(color_scheme=system)
    run(lab, "apputils:change-theme", theme=f"JupyterLab {theme}")
    lab.wait_for_selector(f"body[data-jp-theme-name='JupyterLab {theme}']", state="attached")
    lab.wait_for_selector("#jupyterlab-splash", state="detached")
    contrasts = opened(lab, trust).evaluate_all(CONTRASTS)
    lab.screenshot(path=folder / f"{theme}-{system}-{trust}.png")
    assert {"code", "th", "td", "pre", "summary"} <= {tag for tag, _, _ in contrasts}
    assert [found for found in contrasts if found[2] < LEAST_CONTRAST] == []


@pytest.mark.parametrize("trust", ["trusted", "untrusted"])
def test_a_plot_stays_a_picture(lab, trust):
    plot = opened(lab, trust).nth(CHECKED.index("tomek_links")).locator("figure").first
    sizes = plot.locator("img").evaluate_all(
        "images => Promise.all(images.map(image => image.decode().then(() => image.width)))"
    )
    assert sizes[0] > 300
    assert len(sizes) == 1 + plot.locator("li").count() > 1
    # The ticks' numbers are in the picture, and not loose beside it.
    words = [plot.locator("figcaption").inner_text(), *plot.locator("li").all_inner_texts()]
    assert plot.inner_text().split() == " ".join(words).split()


def test_the_kernel_finds_a_function_in_a_markdown_cell(lab):
    card = opened(lab, "trusted").nth(CHECKED.index("f_measure"))
    assert "cellule 2, qui est une cellule Markdown" in card.inner_text()
