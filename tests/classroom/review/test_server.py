"""The command and its routes, without a browser."""

import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from grader.classroom.marks import WHOLE, Mark, Marks
from tests.classroom.review.reviewing import TEXT, ask, feedback, give, grades, on_screen, reviewing
from tests.classroom.stored_class import record, stored

RELEASE = Path(__file__).parents[2] / "compatibility" / "data" / "class.zip"
NAMES = ("anais", "loic", "noe", "zoe")


@pytest.fixture
def store(tmp_path):
    records = (record(name, 4, written=f"By {name}.", files_digest=name) for name in NAMES)
    return stored(tmp_path / "out", *records)


def mark(store, student, share, marker="Ada", comment=""):
    marks, given = Marks(store.folder), store.record(student)
    old = marks.of(student).get(TEXT, Mark())
    new = replace(old, share=share, marker=marker, comment=comment)
    marks.save(student, TEXT, new.given_to(given, given.result[TEXT]))


def test_only_the_printed_address_is_served(store, grader):
    with reviewing(store.folder) as (address, process):
        url = urlsplit(address)
        sockets = psutil.Process(process.pid).net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        assert "script-src 'self';" in ask(address)[2]["Content-Security-Policy"]
        assert ask(f"{address}review.js")[0] == 200

        change, route = on_screen(address, "zoe") | {"share": 1}, f"{address}mark"
        for path in ("/", "/review.js", f"/{'0' * 32}/", f"{url.path[:-2]}/", "/%C3%A9/"):
            assert ask(f"http://{url.netloc}{path}")[0] == 403
        assert ask(address, Host=f"example.org:{url.port}")[0] == 403
        assert ask(route, change, Origin="http://example.org")[0] == 403
        nowhere = f"file?id={change['student']}&file=../../settings.json"
        for path in ("student?id=nobody", "question?id=nothing", nowhere):
            assert ask(address + path)[0] == 404
        for wrong in ({"share": 2}, {"share": "1"}, {"comment": "x" * 5001}):
            assert ask(route, change | wrong)[0] == 400
        assert ask(route, change | {"exercise": "smote"})[0] == 404
        assert ask(route, change | {"points": "3"})[:2] == (422, "Give a number between 0 and 2.")
        assert ask(route, "x" * 100_001)[0] == 413
        assert not (store.private / "marks.sqlite3").exists()

        assert give(address, "zoe", points="0,5") == {
            "share": 0.25,
            "stale": False,
            "waiting": False,
        }
        assert give(address, "zoe", comment="Short.")["share"] == 0.25
        assert give(address, "zoe", points="")["waiting"]
        mark(store, "zoe", 0.5, "Grace")
        status, both, _ = ask(route, change)
        assert (status, '"marker":"Grace"' in both, '"share": 1' in both) == (409, True, True)

        second = grader("review", store.folder, "--port", url.port)
        assert (second.returncode, "is not available" in second.stderr) == (2, True)


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_bytes(b"")])
def test_a_lost_file_of_marks_is_refused_and_restored(store, grader, damage):
    mark(store, "noe", 0.5)
    mark(store, "zoe", 1)
    damage(store.private / "marks.sqlite3")
    for command in ("review", "export"):
        refused = grader(command, store.folder)
        assert (refused.returncode, "--restore-marks" in refused.stderr) == (2, True)
    assert "with 2 mark(s)" in grader("review", store.folder, "--restore-marks").stdout
    assert grades(store.folder, TEXT).items() >= {"noe": "1", "zoe": "2"}.items()


def test_marks_lost_with_their_backup_are_reset_only_on_request(store, grader):
    mark(store, "zoe", 1)
    grader("review", store.folder, "--restore-marks")
    for file in store.private.glob("marks*"):
        file.unlink()
    refused = grader("review", store.folder)
    assert (refused.returncode, "--reset-marks" in refused.stderr) == (2, True)
    assert grader("review", store.folder, "--reset-marks").returncode == 0
    assert "Marked by your instructor" not in feedback(store.folder, "zoe")


def test_a_colleagues_marks_are_imported_unless_they_disagree(store, grader, tmp_path):
    mark(store, "anais", 1)
    theirs = stored(shutil.copytree(store.folder, tmp_path / "copy"), record("ines", written="Hi"))
    mark(store, "loic", 0.5)
    for student, share in (("loic", 1), ("noe", 0), ("noe", 0.5), ("zoe", 1), ("ines", 1)):
        mark(theirs, student, share, "Grace", "Good.\x1b[2J")
    store.save(record("zoe", written="Rewritten.", files_digest="new"))
    before = (theirs.private / "marks.sqlite3").read_bytes()

    said = grader("review", store.folder, "--import-marks", theirs.folder).stdout
    assert "2 mark(s) imported, 1 already here, 1 in disagreement" in said
    assert re.search(rf'loic, {TEXT}. Ours: 1 / 2 \(Ada, .*Theirs: 2 / 2 "Good." \(Grace, ', said)
    assert f"look at it again: zoe, {TEXT}" in said
    assert f"that exercise: ines, {TEXT}" in said
    assert grades(store.folder, TEXT) == {"anais": "2", "loic": "1", "noe": "1", "zoe": "2"}
    history = Marks(store.folder).histories()["noe", TEXT]
    assert [(each.marker, each.share) for each in history] == [("Grace", 0), ("Grace", 0.5)]
    assert "Good." in feedback(store.folder, "noe")

    again = grader("review", store.folder, "--import-marks", theirs.folder).stdout
    assert "0 mark(s) imported, 3 already here, 1 in disagreement" in again
    assert (theirs.private / "marks.sqlite3").read_bytes() == before
    assert grader("review", store.folder, "--import-marks", tmp_path).returncode == 2


def test_the_marks_of_the_release_migrate_whole(tmp_path):
    shutil.unpack_archive(RELEASE, tmp_path)
    out = tmp_path / "out"
    with closing(sqlite3.connect(out / "private" / "marks.sqlite3")) as old:
        rows = old.execute("SELECT student, exercise, share, comment FROM marks").fetchall()
    with reviewing(out) as (address, _):
        attention = re.search(r'id="attention".*?</table>', ask(address)[1], re.DOTALL)[0]
        assert re.findall("<bdi>(.*?)</bdi>", attention) == ["noe"]
    now = Marks(out).everyone()
    assert now.pop("pdf")[WHOLE].settles
    migrated = {(s, e, m.share, m.comment) for s, marks in now.items() for e, m in marks.items()}
    assert migrated == {row for row in rows if row[0] != "pdf"}
    assert (out / "private" / "marks.format-1.sqlite3").exists()
