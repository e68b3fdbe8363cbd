"""Rewrite IPython's syntax as plain Python, keeping every line where it is.

IPython's own transformer moves lines, hides a timed answer in a string, and is slow to import.
"""

import ast
import re
from textwrap import dedent

# These magics run the code that they are given, so an answer may stand under one.
_WRAPPERS = ("time", "timeit", "capture", "prun")

_CELL_MAGIC = re.compile(r"\A((?:[ \t]*+(?:#.*+)?\n)*+)[ \t]*%%(\w+)(.*)")
_TIMED = re.compile(r"^([ \t]*+(?:\w++ *+= *+)?)%time +", re.MULTILINE)
_RUN = re.compile(r"""^%run (?:-i )?["']?(?:\./)?([^\W\d]\w*)(?:\.py)?["']? *$""", re.MULTILINE)
_ESCAPE = re.compile(
    r"^([ \t]*+)(?:(?:[\w, ]++= *)?(?:![^=\n]|%%?[A-Za-z])(?:.*\\\n)*.*|\?.*|[\w.*]+\?\?? *"
    r"|(?:pip3?|conda|cd|ls) [\w./-].*)$",
    re.MULTILINE,
)
_COLAB_COMMENT = re.compile(
    r"^(# Commented out IPython magic.*\n)(# %%(?:time|capture).*\n(?:#.*\n?)*)", re.MULTILINE
)


def python_of_cell(source: str) -> str:
    """The cell's Python: none under a magic such as `%%bash`."""
    source = _COLAB_COMMENT.sub(lambda m: m[1] + re.sub(r"(?m)^# ?", "", m[2]), source)
    source = re.sub(r"(?m)^# (?=%time )", "", source) if "# Commented out" in source else source
    for _ in _WRAPPERS:
        if not (magic := _CELL_MAGIC.match(source)):
            break
        if magic[2] not in _WRAPPERS:
            return ""
        source = magic[1] + source[magic.end() :]
    return dedent(source) if re.match(r"\n*[ \t]", source) else source


def written_file(source: str) -> tuple[str, str] | None:
    """The name and text of the module that a `%%writefile` cell saves."""
    magic = _CELL_MAGIC.match(source)
    if magic and magic[2] == "writefile" and re.fullmatch(r"\w+\.py", magic[3].strip()):
        return magic[3].strip(), source[magic.end() + 1 :]
    return None


def without_escapes(source: str) -> str:
    """For code that did not parse: line magics, shell commands and `f?` become `pass`.

    `%run` of a file beside this one becomes an import.
    """
    source = _RUN.sub(r"from \1 import *", _TIMED.sub(r"\1", source))
    return _ESCAPE.sub(lambda m: f"{m[1]}pass" + "\n" * m[0].count("\n"), source)


def exported_code(node: ast.stmt) -> str | None:
    """The code inside `get_ipython().run_cell_magic("time", ...)`, as Jupyter exports it."""
    match node:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_cell_magic" | "run_line_magic"),
                [ast.Constant(magic), *_, ast.Constant(str(code))],
            )
        ) if magic in _WRAPPERS and (magic != "timeit" or "\n" in code):
            return code
    return None
