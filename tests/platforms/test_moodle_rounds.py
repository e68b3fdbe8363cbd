"""Two rounds of download, export and upload, with PHP reading the dates and stripping the tags.

It needs `php`, and the ordinary suite leaves it out: pytest tests/platforms/test_moodle_rounds.py
"""

import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.classroom.made_up_class import zipped

MOODLE = Path(__file__).with_name("moodle.php")
RIGHT, HALF = "ba_all_negative = 0.5\nratio_balanced = 1\n", "ratio_balanced = 1\n"
# Annotate PDF, or an upload of feedback files, gives a date to work that has no grade.
OPENED_AT = 1_773_426_600


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_two_rounds_leave_one_grade_and_one_summary(grader, tmp_path, lang):
    state, given = tmp_path / "site.json", tmp_path / "worksheet.csv"
    users = {
        "1": {"grade": None, "modified": OPENED_AT, "comment": "<p>Seen in class.</p>"},
        "2": {"grade": None, "modified": OPENED_AT, "comment": ""},
        "3": {"grade": 11, "modified": OPENED_AT, "comment": "Sent by email."},
    }
    state.write_text(json.dumps({"lang": lang, "users": users}))

    def moodle(*arguments):
        subprocess.run(["php", MOODLE, state, *arguments], check=True)
        return list(json.loads(state.read_text())["users"].values())

    def one_round(ada, bob):
        names = (f"{owner}_assignsubmission_file/td.py" for owner in ("Ada_1", "Bob_2"))
        (tmp_path / "in.zip").write_bytes(zipped(dict(zip(names, (ada, bob), strict=True))))
        only = ("--only", "ba_all_negative,ratio_balanced", "--lang", lang)
        assert grader("batch", "in.zip", "--out", "out", *only, cwd=tmp_path).returncode == 0
        before = moodle("download", given)
        advice = grader("export", tmp_path / "out", "--moodle", given).stderr
        filled = tmp_path / "out" / "export" / "moodle-worksheet.csv"
        after = moodle("upload", filled)
        # The box is asked for exactly when every row would be skipped without it.
        assert ('tick the box "' in advice) == (after == before) == (lang == "fr")
        return moodle("upload", filled, "overwrite") if lang == "fr" else after

    first = [user["grade"] for user in one_round(HALF, RIGHT)]
    assert first[0] < 20 and first[1:] == [20, 11]
    ada, bob, absent = one_round(RIGHT, HALF)
    assert [ada["grade"], bob["grade"], absent["grade"]] == [20, first[0], 11]
    for user in (ada, bob):
        (told,) = re.findall(r"([\d.,]+) / 20", user["comment"])
        assert float(told.replace(",", ".")) == user["grade"]
    assert ada["comment"].startswith("Seen in class.") and absent["comment"] == "Sent by email."
