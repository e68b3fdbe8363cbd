import html
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.report.highlight import highlight
from grader.report.markup import block, inline, plain
from grader.text import Text


def test_the_template_is_markdown_and_its_values_are_not():
    text = Text(en="*Got* `{value}` for $x_{i}$").fill(value="<b>*a*</b> $x$ {value}")
    assert inline(text, "en").startswith("<em>Got</em> <code>&lt;b&gt;*a*&lt;/b&gt; $x$ {value}<")
    assert inline(text, "en").count("<math") == 1
    assert plain(text, "en") == "Got `<b>*a*</b> $x$ {value}` for x_{i}"


def test_a_text_within_a_text_stays_in_its_paragraph():
    inner = Text(en="`{name}`").fill(name="a<b")
    outer = Text(en="See {inner}.").fill(inner=inner)
    assert block(outer, "en") == "<p>See <code>a&lt;b</code>.</p>\n"


def test_french_punctuation_stays_with_its_word():
    assert inline(Text(fr="« a » : `b : c`"), "fr") == "«\xa0a\xa0»\xa0: <code>b : c</code>"


def test_broken_maths_shows_its_source():
    assert "<code>x^^</code>" in inline(Text(en="$x^^$"), "en")


def test_code_is_coloured_by_token():
    coloured = re.findall(r'"py-(\w+)">([^<]*)', highlight("if x1 == '#for': iffy = 2.5 # 'or"))
    assert coloured == [
        ("keyword", "if"),
        ("string", "'#for'"),
        ("numeral", "2.5"),
        ("comment", "# 'or"),
    ]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"'\"\\#\n <>&;1x", '"""', "def", "</span>"])).map("".join))
def test_colouring_changes_no_character_and_closes_its_tags_on_each_line(code):
    lines = str(highlight(code)).split("\n")
    bare = [re.sub(r'<span class="py-\w+">([^<]*)</span>', r"\1", line) for line in lines]
    assert "<" not in "".join(bare)
    assert html.unescape("\n".join(bare)) == code
