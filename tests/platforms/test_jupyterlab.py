"""`grader.check` in a real JupyterLab, in Chromium.

It needs `pip install jupyterlab`, and the ordinary suite leaves it out:
pytest tests/platforms/test_jupyterlab.py
"""

import json
import os
import secrets
import subprocess
import sys
import time

import pytest

from tests.answers import F_MEASURE, markdown, notebook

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
CARDS = ".jp-NotebookPanel .grader-feedback"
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
    homes = ("CONFIG", "DATA", "RUNTIME")
    own = {f"JUPYTER_{name}_DIR": str(folder / f".{name}") for name in homes}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--expose-app-in-browser",
        f"--IdentityProvider.token={secrets.token_hex()}",
        # It would otherwise ask the network for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=folder, env=os.environ | own) as server:
        try:
            page = browser.new_page(viewport={"width": 1200, "height": 4000})
            page.set_default_timeout(30_000)
            page.goto(address_of(server, folder / ".RUNTIME"))
            page.wait_for_function("window.jupyterapp")
            page.evaluate("jupyterapp.restored")
            run(page, "docmanager:open", path="trusted.ipynb")
            page.evaluate("jupyterapp.shell.currentWidget.sessionContext.ready")
            run(page, "notebook:run-all-cells")
            page.locator(CARDS).nth(len(CHECKS) - 1).wait_for()
            page.evaluate("jupyterapp.shell.currentWidget.context.save()")
            # One more character, and it is no longer the notebook that this user signed.
            saved = (folder / "trusted.ipynb").read_text("utf-8")
            (folder / "untrusted.ipynb").write_text(saved.replace("# The", "#  The"), "utf-8")
            yield page
        finally:
            server.terminate()


def address_of(server, runtime):
    while server.poll() is None:
        time.sleep(0.5)
        for file in runtime.glob("jpserver-*.json"):
            if text := file.read_text():
                return "{url}lab?token={token}".format_map(json.loads(text))
    pytest.fail("JupyterLab did not start")


def run(page, command, **arguments):
    page.evaluate(
        "async call => void await jupyterapp.commands.execute(...call)",
        [command, arguments],
    )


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
