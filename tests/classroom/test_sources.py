"""Who is found in a source, and with which files. `test_batch.py` grades such sources."""

import io
import os
import stat
import unicodedata
import zipfile

import pytest

from grader.assignment import load_assignment
from grader.classroom.batch.names import assign_folders
from grader.classroom.sources import open_source
from grader.errors import UserError
from tests.classroom.made_up_class import zipped

RIGHT, WRONG = b"ba_all_negative = 0.5\n", b"ba_all_negative = 0.65\n"
FILE = "_assignsubmission_file"


def as_folder(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    return root


def as_zip(root, files):
    root.with_suffix(".zip").write_bytes(zipped(files))
    return root.with_suffix(".zip")


def enclosed(files):
    junk = {"__MACOSX/TD/._a.py": b"\0", "TD/.DS_Store": b"\0", "TD/.ipynb_checkpoints/a.py": WRONG}
    return {f"TD/{name}": content for name, content in files.items()} | junk


PACKINGS = {
    "folder": as_folder,
    "zip": as_zip,
    "enclosed": lambda root, files: as_folder(root, enclosed(files)),
    "enclosed zip": lambda root, files: as_zip(root, enclosed(files)),
    "zip in a zip": lambda root, files: as_zip(root, {"inner.zip": zipped(files)}),
    "zip and worksheet": lambda root, files: as_folder(
        root, {"download.zip": zipped(enclosed(files)), "notes.csv": b"Identifiant"}
    ),
}
LAYOUTS = {
    "files": (
        {"ada.py": RIGHT, "ada.pdf": b"%PDF", "bob.ipynb.txt": b"{", "cy.v2.PY": WRONG},
        {"ada": ["ada.py"], "bob": ["bob.ipynb.txt"], "cy.v2": ["cy.v2.PY"]},
    ),
    "folders and repositories": (
        {
            "ada/td.py": RIGHT,
            "ada/lib/tools.py": b"",
            "td-bob/td.py": WRONG,
            "td-bob/.git/HEAD": b"",
            "cy.zip": zipped({"TD/td.py": RIGHT}),
        },
        {"ada": ["lib/tools.py", "td.py"], "td-bob": ["td.py"], "cy": ["cy/TD/td.py"]},
    ),
    "moodle": (
        {
            f"Zoé Fictif_11{FILE}/td.py": RIGHT,
            "Zoé Fictif_11_assignsubmission_onlinetext/texteenligne.html": b"<p>",
            f"Zoé Fictif_12{FILE}_/code/td.py": WRONG,
            f". Noé_13{FILE}/td.py": WRONG,
        },
        {"Zoé Fictif_11": ["td.py"], "Zoé Fictif_12": ["code/td.py"], "Noé_13": ["td.py"]},
    ),
    "flat moodle": (
        {f"Ada_1{FILE}_td_3.py": RIGHT, f"Ada_1{FILE}_tools.py": b"", f"Bob_2{FILE}_a.py": RIGHT},
        {"Ada_1": ["td_3.py", "tools.py"], "Bob_2": ["a.py"]},
    ),
    "moodle groups": (
        {f"Binôme 1_5{FILE}/td.py": RIGHT, f"Groupe par défaut{FILE}/td.py": RIGHT},
        {"Binôme 1_5": ["td.py"], "Groupe par défaut": ["td.py"]},
    ),
    "anonymous moodle": (
        {f"Participant_7{FILE}/td.py": RIGHT, f"Participant_8{FILE}/td.py": RIGHT},
        {"Participant 7": ["td.py"], "Participant 8": ["td.py"]},
    ),
    "canvas": (
        {
            "fictifzoé_41_900_td.py": RIGHT,
            "fictifzoé_41_901_tools-1.py": b"",
            "fictifzoé_LATE_42_902_3_td.py": RIGHT,
            "anon_aB3xZ_903_td.py": RIGHT,
        },
        {
            "fictifzoé_41": ["td.py", "tools.py"],
            "fictifzoé_42": ["3_td.py"],
            "anon aB3xZ": ["td.py"],
        },
    ),
    "dated files": (
        {"ada_2026_3_td.py": RIGHT, "bob_2026_4_td.py": RIGHT},
        {"ada_2026_3_td": ["ada_2026_3_td.py"], "bob_2026_4_td": ["bob_2026_4_td.py"]},
    ),
}


@pytest.fixture(scope="module")
def assignment():
    return load_assignment()


@pytest.fixture
def found(assignment, tmp_path):
    """By folder name, each hand-in with its files, or the English cause of their absence."""

    def read(handin):
        try:
            return handin.read()
        except UserError as error:
            return str(error)

    def find(source):
        with open_source(source, assignment) as handins:
            folders = assign_folders(handins, tmp_path / "names.json")
            return {name: (h, read(h)) for name, h in zip(folders, handins, strict=True)}

    return find


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_is_read_however_it_is_packed(layout, packing, found, tmp_path):
    files, expected = LAYOUTS[layout]
    students = found(PACKINGS[packing](tmp_path / "source", files))
    assert {name: sorted(content) for name, (_, content) in students.items()} == expected


def test_one_students_folder_is_not_taken_for_a_class(found, tmp_path):
    files = {"ada/td.py": RIGHT, "ada/td.py.txt": RIGHT, "ada/more.py": b"best_hypothesis = 'h2'"}
    assert list(found(as_folder(tmp_path / "source", files))) == ["ada"]


def test_results_kept_inside_the_source_are_no_submission(assignment, tmp_path):
    files = {"ada.py": RIGHT, "old/private/settings.json": b"{}", "results/td/index.html": b""}
    source = as_folder(tmp_path, files)
    with open_source(source, assignment, [source / "results" / "td"]) as handins:
        assert [handin.name for handin in handins] == ["ada"]


def test_a_canvas_user_s_files_were_handed_in_together(found, tmp_path):
    files = {
        "ada_LATE_1_99_td-2.py": WRONG,
        "ada_LATE_1_100_td-1.py": RIGHT,
        "bob_2_10_answers.py": RIGHT,
        "bob_2_11_draft.py": WRONG,
        "cy_3_text.html": b"<p>",
    }
    (ada, her_files), (bob, his_files), (_, cause) = found(as_zip(tmp_path / "s", files)).values()
    assert her_files == {"td-1.py": RIGHT, "td-2.py": WRONG}
    assert his_files == {"answers.py": RIGHT, "draft.py": WRONG}
    assert (ada.late, bob.late, ada.notes) == (True, False, ())
    assert "only text or a link" in cause


def test_of_two_canvas_downloads_the_later_counts(found, tmp_path):
    files = {"submissions/ada_1_10_td.py": WRONG, "submissions (1)/ada_1_12_td-1.py": RIGHT}
    ((ada, content),) = found(as_folder(tmp_path / "source", files)).values()
    assert content == {"td.py": RIGHT}
    assert "latest attempt was graded (td-1.py), not td.py" in ada.notes[0].render("en")


def test_of_two_moodle_downloads_the_later_counts(found, tmp_path):
    files = {f"z-old/Ada_1{FILE}/td.py": WRONG, f"new/Ada_1{FILE}/td.py": RIGHT}
    source = as_folder(tmp_path / "source", files | {f"z-old/Bob_2{FILE}/td.py": WRONG})
    os.utime(source / next(iter(files)), (0, 0))
    (ada, content), (bob, _) = found(source).values()
    assert (content, bob.notes) == ({"td.py": RIGHT}, ())
    assert "2 attempts" in ada.notes[0].render("en")


def test_hostile_and_colliding_names_get_safe_folders_of_their_own(found, tmp_path):
    decomposed = unicodedata.normalize("NFD", "zoé.py")
    names = ["ada.py", "Ada.py", "ada.ipynb", "zoé.py", decomposed, "../../up.py", "/root.py"]
    names += ["CON.py", "nul.x.py", ".ada.py", 'a<b>:"|?*.py', "end. .py", "é" * 200 + ".py"]
    names += ["é" * 201 + ".py", "line\nbreak\x1b[31m\u202e.py", "C:\\drive.py"]
    students = found(as_zip(tmp_path / "source", dict.fromkeys(names, RIGHT)))
    assert len({name.casefold() for name in students}) == len(names)
    assert {"up", "root", "_CON", "_nul.x", "end", "zoé", "zoé-2"} <= students.keys()
    for name, (_, content) in students.items():
        assert name.isprintable() and name == name.strip(". ") and len(name.encode()) < 110
        assert not set(name) & set('<>:"/\\|?*')
        assert list(content.values()) == [RIGHT] and not next(iter(content)).startswith((".", "/"))


def test_a_folder_name_never_passes_to_a_newcomer(found, tmp_path):
    def owners(*names):
        students = found(as_zip(tmp_path / "source", dict.fromkeys(names, RIGHT)))
        return {next(iter(content)): name for name, (_, content) in students.items()}

    assert owners("roy.py", "ada.pdf") == {"roy.py": "roy", "ada.pdf": "ada"}
    assert owners("Roy.py", "ada.py") == {"Roy.py": "Roy-2", "ada.py": "ada"}
    assert owners("roy.py", "roy.ipynb") == {"roy.py": "roy", "roy.ipynb": "roy-3"}


def test_two_spellings_of_one_accent_stay_two_students(found, tmp_path):
    found(as_zip(tmp_path / "source", {"zoé.py": RIGHT}))
    files = {unicodedata.normalize("NFD", "zoé.py"): WRONG, "zoé.py": RIGHT}
    assert found(as_zip(tmp_path / "source", files))["zoé"][1] == {"zoé.py": RIGHT}


def test_lifting_anonymity_keeps_the_folder(found, tmp_path):
    found(as_zip(tmp_path / "source", {f"Participant_7{FILE}/td.py": RIGHT}))
    students = found(as_zip(tmp_path / "source", {f"Ada_7{FILE}/td.py": RIGHT}))
    assert students["Participant 7"][0].name == "Ada"


def test_accents_survive_a_zip_that_does_not_declare_utf8(found, tmp_path):
    source = as_zip(tmp_path / "source", {"zo##.py": RIGHT, "no#.py": RIGHT})
    content = source.read_bytes().replace(b"zo##", "zoé".encode())
    source.write_bytes(content.replace(b"no#", "noé".encode("cp850")))
    assert list(found(source)) == ["noé", "zoé"]


def test_no_link_is_followed(found, tmp_path):
    (secret := tmp_path / "secret.py").write_bytes(b"secret")
    source = as_folder(tmp_path / "source", {"ada/td.py": RIGHT})
    for link, target in {"ada/tools.py": secret, "ada/up": tmp_path, "bob.py": secret}.items():
        (source / link).symlink_to(target)
    with zipfile.ZipFile(tmp_path / "links.zip", "w") as archive:
        (link := zipfile.ZipInfo("cy.py")).external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, str(secret))
    students = found(source) | found(tmp_path / "links.zip")
    assert students["ada"][1] == {"td.py": RIGHT}
    assert "never followed" in students["bob"][1] and "never followed" in students["cy"][1]


def test_a_bomb_or_a_damaged_entry_costs_that_student_alone(found, tmp_path):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("ada.py", RIGHT)
        archive.writestr("bomb.py", bytes(101 * 2**20), zipfile.ZIP_DEFLATED, 1)
        archive.writestr("cut.zip", zipped({"td.py": RIGHT})[:-9])
        archive.writestr("flipped.py", WRONG)
    (source := tmp_path / "source.zip").write_bytes(buffer.getvalue().replace(b"0.65", b"0.66"))
    ada, bomb, cut, flipped = (content for _, content in found(source).values())
    assert ada == {"ada.py": RIGHT} and "100 MB" in bomb
    assert "damaged" in cut and "damaged" in flipped


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("td.py", RIGHT, "use `grader check`"),
        ("cut.zip", b"PK\3\4", "damaged"),
        ("empty.zip", zipped({"__MACOSX/._x": b""}), "no submission"),
    ],
    ids=["a file", "cut off", "empty"],
)
def test_an_unusable_source_is_refused_with_its_cause(name, content, cause, found, tmp_path):
    with pytest.raises(UserError, match=cause):
        found(as_folder(tmp_path, {name: content}) / name)
