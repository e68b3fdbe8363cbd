"""Placeholders are filled in prose and in maths, and LaTeX keeps its own braces."""

import pytest

from grader.report import markup
from grader.text import Text


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        (r"{n} rows: $\frac{n}{2}$", r"12 rows: $\frac{n}{2}$"),
        (r"\frac{n}{2} of {n}", r"\frac{n}{2} of 12"),
        (r"$\frac{\sqrt{n}}{n} + \sqrt[3]{n}$", r"$\frac{\sqrt{n}}{n} + \sqrt[3]{n}$"),
        (r"$x^{n} + x_{n}$ in file_{n}", r"$x^{n} + x_{n}$ in file_12"),
        (r"$n = {n}$, $$2 \times {n}$$", r"$n = 12$, $$2 \times 12$$"),
        (r"$\frac{{n}}{{n} + 1} x^{{n}}$", r"$\frac{12}{12 + 1} x^{12}$"),
        (r"\begin{align}x_{n} &= {n}\end{align}", r"\begin{align}x_{n} &= 12\end{align}"),
        ("{n}{n} {other}", "1212 {other}"),
        (r"`$a_{n}` and `$b`, \$ x_{n} \$", r"`$a_12` and `$b`, \$ x_12 \$"),
    ],
)
def test_which_braces_are_filled(template, expected):
    assert Text(en=template).fill(n=12).render("en") == expected


def test_maths_is_filled_in_html():
    text = Text(fr=r"Pour **{n}** : $p = {p}$ et $\frac{n}{{n}}$").fill(n=12, p=0.35)
    assert "$p = 0{,}35$" in text.render("fr")
    for html in (markup.inline(text, "fr"), markup.block(text, "fr")):
        assert "<strong>12</strong>" in html
        assert "<mn>35</mn>" in html
        assert "<mfrac><mrow><mi>n</mi></mrow><mrow><mn>12</mn></mrow></mfrac>" in html


def test_a_value_in_maths_stays_text():
    text = Text(en=r"$\text{{word}}$ {n}").fill(word="}$ <b>{n}</b> \\href", n=12)
    html = markup.inline(text, "en")
    assert "<b>" not in html
    assert (html.count("<math"), html.count("12")) == (1, 1)
