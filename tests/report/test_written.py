"""A student's Markdown is typeset, and stays a text."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.report.written import typeset
from grader.submission.written.pictures import address_of, image_of

SQUARE = image_of(b'<svg width="9" height="9"><script>alert(1)</script></svg>')


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        ("**Le rappel** compte", "<strong>Le rappel</strong>"),
        (r"$\frac{a*b}{c*d}$", "<mfrac>"),
        (r"\(\beta\) et \[x^2\]", '<math display="block"><mrow><msup>'),
        ("Donc\n$$\na\n+ b\n$$ et voilà", "</math> et voilà"),
        (r"$$\begin{aligned}a&=b\\c&=d\end{aligned}$$", '<mtd columnalign="right">'),
        ("\\begin{align}\na&=b\\\\\nc&=d\n\\end{align}", "<mtable"),
        ("$50% des x$", "<mi>x</mi>"),
        ("| p |\n|---|\n| $|x|$ |", "<td><math"),
        ("| a |\n|---|\n| b | spare |", "spare"),
        ("> " * 40 + "deep", "deep"),
        ("[1]: https://example.org/source", "https://example.org/source"),
        ("![graph](https://example.org/a.png)", "<code>![graph](https://example.org/a.png)"),
        ("```python\nprice = '$a' + 'b$'\n```", "'$a'"),
        ("F<sub>1</sub><br>x <y and z> 0", "F<sub>1</sub><br>x &lt;y and z&gt; 0"),
        (r"$\def\a{\a\a}\a$", r"<code>\def\a{\a\a}\a</code>"),
        (r"$\frac{a$", "a"),
        (f"![mine]({address_of(SQUARE)})", 'alt="mine"'),
    ],
)
def test_what_was_typed_shows(markdown, shown):
    page = typeset(markdown, [SQUARE])
    assert shown in page
    assert page.count("<img") == 1


class Tags(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert re.fullmatch(
            r"m[a-z]+|div|p|h5|hr|br|[biusx]|em|strong|su[bp]|code|pre|span|[ou]l|li|blockquote|img"
            r"|table|thead|tbody|t[rhd]",
            tag,
        )
        assert tag not in ("meta", "maction", "mglyph", "marquee")
        for name, value in attributes:
            assert not re.match("on|href|id$|xlink", name)
            assert name != "src" or value.startswith("data:image/svg+xml;base64,")
            assert name != "style" or value.startswith("text-align:")
            assert name != "width" or float(value.rstrip("emptx")) < 5


PIECES = [
    *'$`*|>[](){}\n\\"',
    *["$$", "```", "\n\n", "![", f"]({address_of(SQUARE)})", "](//example.org/a)", "<b>", "</b>"],
    *[
        "<script>",
        "<img src=x onerror=f()>",
        "&lt;script&gt;",
        "&#xFFFE;9&#xFFFE;",
        "\ufffe9\ufffe",
    ],
    r"$\text{</math><script>f()</script>}$",
    r"$\text{&lt;script&gt;}$",
    r"$\href{javascript:f()}{x}$",
    r"$\style{position:fixed}{x}\class{notice}{x}$",
    r'$\color{red" onclick="f()}{x}$',
    r"$\hspace{9999em}\includegraphics{//example.org/a}$",
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_gives_a_tag_that_acts(markdown):
    Tags().feed(typeset(markdown, [SQUARE]))
