"""Files as students save, name and pack them."""

import io
import json
import stat
import zipfile

import pytest

from tests.answers import ALL_PASSED, CLEAN, F_MEASURE, H1_SCORES, ONLY, RATIO, code, notebook

ACCENTED = f"# Réponses d'Élodie\n{CLEAN}"
PLOT = {"output_type": "display_data", "metadata": {}, "data": {"image/png": "A" * 20_000_000}}
FORMAT_3 = {
    "nbformat": 3,
    "nbformat_minor": 0,
    "metadata": {"name": ""},
    "worksheets": [
        {"cells": [{"cell_type": "code", "input": CLEAN, "language": "python", "outputs": []}]}
    ],
}


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def scrambled(method):
    """A zip whose listing is sound, and whose one member is not."""
    content = zipped({"td.py": CLEAN}, method)
    return content[:39] + b"\xff" * 16 + content[55:]


WITH_HELPER = {
    "td/outils.py": F_MEASURE,
    "td/main.py": f"from outils import *\n{H1_SCORES}ratio_20_80 = open('ratio.txt').read()",
    "td/ratio.txt": "0,25",
    "td/.ipynb_checkpoints/main.py": CLEAN + "ratio_20_80 = ba_all_negative = 3",
    "__MACOSX/td/._main.py": "\0",
}
GRADED = {
    "Réponses 🙂.py": lambda: b"\xef\xbb\xbf" + f"# 🙂\n{ACCENTED}".replace("\n", "\r\n").encode(),
    "TD.PY": lambda: f"# -*- coding: latin-1 -*-\n{ACCENTED}".encode("latin-1"),
    "random.py": lambda: f"import random\nrandom.random()\n{CLEAN}".encode(),
    "TD3 (1).ipynb": lambda: notebook(code(CLEAN.splitlines(True)), nbformat_minor=0).encode(),
    "td.ipynb.json": lambda: notebook(
        code(CLEAN, id="a", outputs=[PLOT]), nbformat_minor=4
    ).encode(),
    "td.ipynb.txt": lambda: notebook(ACCENTED, metadata={"kernelspec": {"name": "x"}}).encode(
        "utf-16"
    ),
    "old.ipynb": lambda: json.dumps(FORMAT_3).encode(),
    "renamed.py": lambda: notebook(CLEAN).encode(),
    "module.ipynb": lambda: notebook(
        f"%%writefile outils.py\n{F_MEASURE}", "from outils import f_measure", H1_SCORES, RATIO
    ).encode(),
    "td.zip": lambda: zipped(WITH_HELPER),
    "messy-module.zip": lambda: zipped(
        {
            "outils.py": f"open('C:/x.csv')\ninput()\ndef broken(:\n    pass\n{F_MEASURE}",
            "td.ipynb": notebook("%run outils.py", H1_SCORES, RATIO),
        }
    ),
    "scratch.zip": lambda: zipped(
        {"answers.py": f"{CLEAN}f_measure = 3", "test.py": "from answers import *\nprint(1)"}
    ),
    "nested.zip": lambda: zipped({"inner.zip": zipped({"a\\td.py": CLEAN}), "notes.pdf": "%PDF"}),
}


@pytest.mark.parametrize("name", GRADED)
def test_it_is_graded_even_in_the_c_locale(check, tmp_path, name):
    (tmp_path / name).write_bytes(GRADED[name]())
    assert check(tmp_path / name, *ONLY, env={"LC_ALL": "C"}).statuses == ALL_PASSED


def test_the_file_with_most_answers_is_chosen_and_named(check, tmp_path):
    (tmp_path / "draft.py").write_text(RATIO)
    (tmp_path / "starter.py").write_text(
        "ratio_20_80 = ...\nh1_scores = ...\nba_all_negative = ..."
    )
    (tmp_path / "final.ipynb").write_text(notebook(CLEAN))
    checked = check(tmp_path, *ONLY)
    assert checked.statuses == ALL_PASSED
    assert "`final.ipynb` is graded" in checked.process.stdout


@pytest.mark.parametrize("spare", ["td_old.py", "td-Copy1.py", "td - Copie.py"])
def test_between_equals_a_spare_copy_loses_and_the_tie_is_said(check, tmp_path, spare):
    (tmp_path / "td.py").write_text(CLEAN)
    (tmp_path / spare).write_text(CLEAN.replace("20 / 80", "4"))
    checked = check(tmp_path, *ONLY)
    assert checked.statuses == ALL_PASSED
    assert f"`{spare}` defines as many" in checked.process.stdout


def test_an_error_in_a_module_costs_its_answer_and_shows_its_line(check_twice, tmp_path):
    module = "def sampling_ratio(share):\n    return share.value\n" + F_MEASURE.replace(":", "")
    (tmp_path / "outils.py").write_text(module)
    (tmp_path / "td.py").write_text(f"from outils import f_measure, sampling_ratio\n{RATIO}")
    checked = check_twice(tmp_path, "--only", "f_measure,ratio_20_80,sampling_ratio")
    assert list(checked.statuses.values()) == ["error", "passed", "error"]
    assert "SyntaxError" in checked["f_measure"]["message"]
    assert "outils.py, line 2" in checked.html


def test_saved_outputs_are_not_answers(check):
    output = {"output_type": "stream", "name": "stdout", "text": RATIO}
    checked = check(notebook(code(F_MEASURE, outputs=[output])), *ONLY, name="td.ipynb")
    assert checked["ratio_20_80"]["status"] == "missing"


def test_another_assignments_file_is_said_to_be_one(check):
    checked = check("def gradient_descent(x):\n    return x", *ONLY)
    assert "none of the expected answers" in checked.process.stdout
    assert checked.process.returncode == 1


def test_no_link_or_entry_leads_outside(check, tmp_path):
    (tmp_path / "classmate.py").write_text(CLEAN)
    (folder := tmp_path / "mine").mkdir()
    (folder / "link.py").symlink_to(tmp_path / "classmate.py")
    link = zipfile.ZipInfo("zip_link.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    entries = {"../escaped.py": CLEAN, link: "../classmate.py", "own.py": RATIO}
    (folder / "td.zip").write_bytes(zipped(entries))
    assert check(folder, *ONLY)["f_measure"]["status"] == "missing"
    assert not list(tmp_path.rglob("escaped.py"))


REFUSED = {
    "latin.py": (lambda: ACCENTED.encode("latin-1"), "not UTF-8"),
    "wide.py": (lambda: CLEAN.encode("utf-16-le"), "not UTF-8"),
    "cut.ipynb": (lambda: notebook(CLEAN).encode()[:-20], "cut off"),
    "other.ipynb": (lambda: b'{"a": 1}', "not a Jupyter notebook"),
    "td.pdf": (lambda: b"%PDF-1.7\n\xe2", "PDF"),
    "page.ipynb": (lambda: b"<!DOCTYPE html><html>", "HTML"),
    "td.tar.gz": (lambda: b"\x1f\x8b\x08\x00", "gzip"),
    "empty.py": (lambda: b"", "is empty"),
    "long.py": (lambda: b"x = 1\n" * 400_000, "characters of code"),
    "lines.py": (lambda: b"x = 1\n" * 10_001, "top-level statements"),
    "cut.zip": (lambda: zipped({"td.py": CLEAN})[:-30], "damaged"),
    "deflate.zip": (lambda: scrambled(zipfile.ZIP_DEFLATED), "damaged"),
    "lzma.zip": (lambda: scrambled(zipfile.ZIP_LZMA), "damaged"),
    "photos.zip": (lambda: zipped({"a.png": "", "b.png": ""}), "no .py or .ipynb"),
    "bomb.zip": (lambda: zipped({"td.py": bytes(101 * 2**20)}), "over 100 MB"),
    "many.zip": (lambda: zipped({f"{n}.txt": "" for n in range(20_001)}), "more than 20000 files"),
    "deep.zip": (
        lambda: zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"td.py": CLEAN})})})}),
        "inside one another",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unusable_file_gets_one_line_that_names_the_cause(grader, tmp_path, name):
    content, cause = REFUSED[name]
    (tmp_path / name).write_bytes(content())
    process = grader("check", tmp_path / name)
    assert process.returncode == 2
    assert cause in process.stderr
    assert len(process.stderr.splitlines()) == 1
