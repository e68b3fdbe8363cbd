import re
import unicodedata
from datetime import datetime

import pytest
from openpyxl import Workbook

from grader.classroom.lists.roster import match, read_roster
from grader.errors import UserError
from tests.classroom.stored_class import record

CLEAN = "Nom,Prénom,Courriel\nL'Ébauche,Noé,noe@example.org\nFictif,Zoé,zoe@example.org\n"
SAVED = {
    "clean": CLEAN.encode(),
    "French Excel": CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "old Mac lines": CLEAN.replace("\n", "\r").encode("utf-8-sig"),
    "split accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "title": f"sep=,\nListe du M2; groupe 1\n,,\n{CLEAN}\n,,\n-----\n".encode(),
    "spaces": CLEAN.replace(",", " , ").encode(),
    "other case": CLEAN.replace("Nom,Prénom,Courriel", "NOM,prenom,E-mail").encode(),
    "Apogée": CLEAN.replace("Nom,", "Nom usuel,").encode(),
    "two pages": CLEAN.replace("Fictif", "Nom,Prénom,Courriel\nFictif").encode(),
}


@pytest.fixture
def people(tmp_path):
    def read(content):
        file = tmp_path / "list.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(file)

    return read


def matched(people, *records):
    return {person.row.line: student for person, student in match(people, records).items()}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(people, content):
    assert [(person.name, person.email) for person in people(content)] == [
        ("Noé L'Ébauche", "noe@example.org"),
        ("Zoé Fictif", "zoe@example.org"),
    ]


def test_a_workbook_is_read_from_the_tab_that_has_the_list(tmp_path):
    book = Workbook()
    book.active.append(["Notes de réunion"])
    tab = book.create_sheet()
    tab.append(["Name", "Student ID", "Submitted"])
    tab.append(["Zoé Fictif", 22001, datetime(2026, 3, 4, 18, 30)])
    book.save(tmp_path / "list.xlsx")
    (person,) = read_roster(tmp_path / "list.xlsx")
    assert (person.name, person.ids) == ("Zoé Fictif", ("22001",))
    assert person.submitted_at == datetime(2026, 3, 4, 18, 30)


def test_a_single_column_keeps_its_commas(people):
    assert [person.name for person in people("Name\nFictif,Zoé\n")] == ["Fictif,Zoé"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header row"),
        ("Zoé Fictif\nNoé Modèle\n", "no header row"),
        ("Name,Email\n", "lists no student"),
        ("Name,Email\nFictif, Zoé,z@example.org\n", "line 2: there are more cells"),
        ('Name,Email\na,b\n"Zoé,z@example.org\nNoé,n@example.org\n', "line 3: a quote"),
        (b"PK\x03\x04 cut short", "neither a readable"),
        ("Name" + ",x" * 3000 + "\nZoé" * 3000, "too large"),
    ],
    ids=range(7),
)
def test_an_unusable_list_names_its_cause(people, content, cause):
    with pytest.raises(UserError, match=re.escape(cause)):
        people(content)


def test_a_ligature_matches_its_two_letters(people):
    assert matched(people("Surname,Forename\nOEUF,Zoe\n"), record("Zoé Œuf")) == {2: "Zoé Œuf"}


def test_moodle_numbers_tell_namesakes_apart(people):
    sheet = people("Identifiant,Nom complet\nParticipant1,Zoé Fictif\nParticipant2,Zoé Fictif\n")
    work = record("Zoé Fictif", number=2)
    assert matched(sheet, work) == {3: "Zoé Fictif_2"}
    assert [person.platform_id for person in sheet if person not in match(sheet, [work])] == ["1"]
    assert matched(sheet[:1], work) == {}
    assert matched(sheet, record("Zoé Fictif")) == {}


def test_a_group_is_matched_by_its_name_and_never_by_its_number(people):
    sheet = people(
        "Identifier,Full name,Group\nParticipant 1,Zoé Fictif,L'équipe_A\n"
        "Participant 2,Noé Modèle,L'équipe_A\nParticipant 3,Léa Témoin,B\n"
    )
    groups = record("Léquipe A", number=3), record("Since renamed", number=3)
    assert matched(sheet, *groups) == {2: "Léquipe A_3", 3: "Léquipe A_3"}


@pytest.mark.parametrize("file", ["LE-GALL_zoe", "zoelegall", "22001", "td3-zlegall", "z.lg"])
def test_a_file_is_matched_by_name_number_login_or_email(people, file):
    sheet = people(
        "Name,Student ID,GitHub,Email\nZoé Le Gall,22001.0,zlegall,z.lg@example.org\nNoé Gall\n"
    )
    assert matched(sheet, record(file), record("td3")) == {2: file}


def test_an_exact_name_wins_over_one_that_contains_it(people):
    sheet = people("Name\nZoé Fictif\nZoé Fictif Modèle\n")
    assert matched(sheet, record("zoe_fictif_modele")) == {3: "zoe_fictif_modele"}
    assert matched(sheet, record("td_zoe_fictif_modele")) == {}
