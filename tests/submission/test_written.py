"""All that a student puts between a written question and the next one reaches the marker."""

import json
from base64 import b64decode

import pytest

from grader.assignment import load_assignment
from grader.grading import Grader
from grader.kit.sheet import render_sheet
from grader.report.html import render_feedback
from grader.submission import from_files
from tests.answers import RATIO, code, markdown, notebook

QUESTION = "beta_role_text"
HEADING = f"**Answer `{QUESTION}`**"
PNG = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlE"
    "QVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
SVG = '<svg width="9" height="9"><circle r="4"/></svg>'


def shown(**data):
    bundle = {kind.replace("_", "/"): value for kind, value in data.items()}
    return {"output_type": "display_data", "metadata": {}, "data": bundle}


@pytest.fixture(scope="module")
def assignment():
    return load_assignment(None)


@pytest.fixture(scope="module")
def grade(assignment):
    with Grader(assignment, only=[QUESTION]) as grader:

        def grade(source, **beside):
            files = {"td.ipynb" if source.startswith("{") else "td.py": source.encode(), **beside}
            return grader.grade_submission(from_files(files, assignment))

        yield grade


@pytest.fixture(scope="module")
def starter(assignment, tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter")
    return {s: render_sheet(folder / f"td.{s}", assignment, "en").decode() for s in ("py", "ipynb")}


def filled(starter, *cells, metadata=True):
    """The starter, with these cells in place of its answer cell."""
    sheet = json.loads(starter["ipynb"])["cells"]
    at = next(n for n, cell in enumerate(sheet) if "".join(cell["source"]).startswith(HEADING))
    sheet[at : at + 1] = cells
    return notebook(*(c if metadata or isinstance(c, str) else c | {"metadata": {}} for c in sheet))


def exported(source, by_colab):
    parts = []
    for cell in json.loads(source)["cells"]:
        text = "".join(cell["source"])
        if cell["cell_type"] == "code":
            parts.append(text if by_colab else f"# In[1]:\n\n\n{text}")
        else:
            parts.append(f'"""{text}"""' if by_colab else "# " + text.replace("\n", "\n# "))
    return "\n\n".join(parts)


WHOLE = [
    markdown("Before the cell."),
    markdown(f"Above the line.\n\n{HEADING} **Bold** first,\ta tab."),
    code("share = 7 / 20"),
    markdown("## My own title\n\n$\\underline{x} \\times \\nu$ after the code."),
    {"cell_type": "raw", "source": "In a raw cell.", "metadata": {}},
]
WHOLE_TEXT = """\
Before the cell.

Above the line.

**Bold** first,\ta tab.

```python
share = 7 / 20
```

## My own title

$\\underline{x} \\times \\nu$ after the code.

In a raw cell."""


@pytest.mark.parametrize("form", ["notebook", "no metadata", "Jupyter's export", "Colab's export"])
def test_all_between_two_questions_is_kept_and_nothing_else(starter, assignment, form):
    source = filled(starter, *WHOLE, metadata=form != "no metadata")
    if "export" in form:
        source = exported(source, "Colab" in form)
    written = from_files({"td.py": source.encode()}, assignment).written
    assert {name: answer.text for name, answer in written.items()} == {QUESTION: WHOLE_TEXT}


def test_an_untouched_starter_has_no_written_answer(starter, assignment):
    exports = [exported(starter["ipynb"], by_colab) for by_colab in (False, True)]
    for source in (*starter.values(), *exports):
        assert from_files({"td.py": source.encode()}, assignment).written == {}


def test_a_script_keeps_what_follows_the_string(starter, grade):
    blank = f'{QUESTION} = """..."""'
    answer = f'{QUESTION} = """a\\times b\tand a tab"""\n# One more thought.'
    result = grade(starter["py"].replace(blank, answer))[QUESTION]
    assert result.written == "a\\times b\tand a tab\n\nOne more thought."


def test_without_statements_the_next_answer_ends_it(grade):
    cells = [markdown(f"{HEADING}\n\nOne."), "x = 1", markdown("Two."), RATIO, markdown("Three.")]
    assert grade(notebook(*cells))[QUESTION].written == "One.\n\n```python\nx = 1\n```\n\nTwo."


PICTURES = {
    "attached": markdown("![my plot](attachment:my%20plot.png)")
    | {"attachments": {"my plot.png": {"image/png": PNG}}},
    "pasted": markdown(f"![](data:image/png;base64,{PNG})"),
    "in a tag": markdown(f'<img width=300 src="data:image/png;base64,{PNG}">'),
    "handed in beside": markdown('![](./Plot (1).PNG "title")'),
    "an inline SVG": markdown(SVG),
    "saved below a cell": code("plot()", outputs=[shown(image_png=PNG, text_plain="<Figure>")]),
    "not saved": code("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_reaches_the_page(grade, assignment, kind):
    source = notebook(markdown(HEADING), PICTURES[kind], markdown("After it."))
    result = grade(source, **{"plot (1).png": b64decode(PNG)})
    answer = result[QUESTION]
    assert (answer.status, len(answer.drawn), answer.notes) == ("review", 1, ())
    assert "After it." in answer.written
    card = render_feedback(result, assignment, "en").partition("<main>")[2]
    assert card.count('<img src="data:image/') == 1


LEFT_OUT = {
    "over 50000 characters": markdown("word " * 20_000),
    "`plot.png` is left out": markdown("![](plot.png)"),
    "`https://example.org/a.png` is left out": markdown("![](https://example.org/a.png)"),
    "not a readable PNG": markdown("![](data:image/png;base64,AAAA)"),
    "room for 20": markdown("".join(SVG.replace("4", str(n)) for n in range(21))),
    "cut after 4000": code("x", outputs=[{"output_type": "stream", "text": "line\n" * 1000}]),
    "neither text nor a picture": code("x", outputs=[shown(text_html="<div id=plot></div>")]),
    "A figure is left out": code("plt.plot(absent)"),
    "only a `<!-- -->` comment": markdown("<!-- mine -->"),
}


@pytest.mark.parametrize("said", LEFT_OUT)
def test_what_is_left_out_is_said(grade, said):
    (note,) = grade(notebook(markdown(HEADING), LEFT_OUT[said]))[QUESTION].notes
    assert said in note.render("en")
