"""Put an answer's passages together as one Markdown text, and say what could not be kept."""

import html
import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from urllib.parse import unquote

from grader.model.figures import Image
from grader.submission.cells import Cell
from grader.submission.statements import Statement
from grader.submission.written.outputs import saved_outputs
from grader.submission.written.passages import Passage
from grader.submission.written.pictures import (
    address_of,
    content_of_address,
    content_of_bundle,
    image_of,
)
from grader.text import Text

MAX_CHARACTERS = 50_000
MAX_PRINTED_CHARACTERS = 4_000
MAX_PICTURES = 20
MAX_PICTURES_MB = 20

_MOST_NOTES = 10
_LONGEST_NAME = 80
# Code is matched only to be passed over. No branch scans a stretch of text twice.
_PICTURE = re.compile(
    r"^```.*?(?:^```|\Z)|`[^`\n]{1,200}+`"
    r"|!\[(?P<description>[^][\n]{0,300}+)\]\((?P<address>(?:[^()]++|\([^()]*+\))*+)\)"
    r"|^\[(?P<label>[^][\n]{1,80}+)\]: *+<?(?P<defined>(?:data|attachment):[^\s>]++)>?"
    r"|<img\b(?P<attributes>[^<>]*+)>|(?P<svg><svg\b.*?(?:</svg>|\Z))",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_SOURCE = re.compile(r"""\bsrc *+= *+(?:"([^"]*+)|'([^']*+)|(\S++))""", re.IGNORECASE)
_ONLY_COMMENTS = re.compile(r"(?><!--.*?-->\s*+)++", re.DOTALL)

_CUT = Text(
    fr="Cette réponse dépasse {limit} caractères : la suite n'est que dans le fichier rendu.",
    en="This answer is over {limit} characters: the rest is only in the file handed in.",
)
_PRINTED_CUT = Text(
    fr="Ce qu'affiche la cellule {cell} est coupé après {limit} caractères.",
    en="What cell {cell} prints is cut after {limit} characters.",
)
_OTHER_OUTPUT = Text(
    fr="Une sortie de la cellule {cell} est omise : ce n'est ni du texte ni une image.",
    en="An output of cell {cell} is left out: it is neither text nor a picture.",
)
_NOT_FOUND = Text(
    fr="L'image `{name}` est omise : elle n'est pas dans le rendu. Collez-la dans la cellule.",
    en="The picture `{name}` is left out: it is not in the submission. Paste it into the cell.",
)
_UNREADABLE = Text(
    fr="Une image est omise : ce n'est pas un fichier PNG, JPEG, GIF, WebP ou SVG lisible.",
    en="A picture is left out: it is not a readable PNG, JPEG, GIF, WebP or SVG file.",
)
_TOO_MANY = Text(
    fr="Des images sont omises : il en tient {count} par réponse, et {size} Mo par fichier.",
    en="Pictures are left out: there is room for {count} in an answer, and {size} MB in a file.",
)
_COMMENTED = Text(
    fr="Cette réponse ne contient qu'un commentaire `<!-- -->`, qui est omis.",
    en="This answer holds only a `<!-- -->` comment, which is left out.",
)


@dataclass(frozen=True)
class WrittenAnswer:
    text: str = ""
    pictures: tuple[Image, ...] = ()
    # What was left out.
    notes: tuple[Text, ...] = ()
    # The runs of code in it that have no saved figure. They may draw one while the file loads.
    sketches: tuple[tuple[Statement, ...], ...] = ()


@dataclass
class Album:
    """The files in which pictures are looked for, and how many bytes of them may still be kept."""

    files: Mapping[str, bytes]
    room: int = MAX_PICTURES_MB * 2**20

    def find(self, address: str, cell: Cell) -> bytes | None:
        if address.startswith("data:"):
            return content_of_address(address)
        if address.startswith("attachment:"):
            name = address.removeprefix("attachment:")
            bundle = cell.attachments.get(name) or cell.attachments.get(unquote(name))
            return content_of_bundle(bundle) if isinstance(bundle, dict) else None
        path = posixpath.join(posixpath.dirname(cell.file), unquote(address).replace("\\", "/"))
        return self._by_loose_name.get(_loose(posixpath.normpath(path)))

    @cached_property
    def _by_loose_name(self) -> dict[str, bytes]:
        return {_loose(name): content for name, content in self.files.items()}


def compose(passages: Sequence[Passage], album: Album) -> WrittenAnswer:
    draft = Draft(album)
    # A script's statements come one by one, and read as one block.
    for (is_code, cell), run in groupby(passages, lambda p: (p.is_code, p.cell)):
        together = list(run)
        if is_code:
            draft.add_code(together, cell)
        else:
            draft.add_markdown("\n\n".join(passage.text for passage in together), cell)
    return draft.finished()


@dataclass
class Draft:
    album: Album
    parts: list[str] = field(default_factory=list)
    pictures: dict[Image, None] = field(default_factory=dict)
    notes: dict[Text, None] = field(default_factory=dict)
    sketches: list[tuple[Statement, ...]] = field(default_factory=list)
    length: int = 0

    def finished(self) -> WrittenAnswer:
        text = "".join(self.parts).strip()
        if _ONLY_COMMENTS.fullmatch(text):
            return WrittenAnswer(notes=(_COMMENTED,))
        cut = [_CUT.fill(limit=MAX_CHARACTERS)] if len(text) > MAX_CHARACTERS else []
        notes = tuple(dict.fromkeys([*cut, *self.notes]))[:_MOST_NOTES]
        return WrittenAnswer(text[:MAX_CHARACTERS], (*self.pictures,), notes, (*self.sketches,))

    def add_markdown(self, text: str, cell: Cell) -> None:
        self._add(self._with_pictures(text, cell))

    def add_answer(self, answer: WrittenAnswer) -> None:
        self._add([answer.text])
        self.pictures |= dict.fromkeys(answer.pictures)
        self.notes |= dict.fromkeys(answer.notes)

    def add_picture(self, content: bytes) -> None:
        self._add([self._picture(content, "")])

    def add_code(self, passages: Sequence[Passage], cell: Cell) -> None:
        self._add([_fenced("python", "\n".join(passage.text for passage in passages))])
        outputs = list(saved_outputs(cell.outputs))
        statements = tuple(s for passage in passages for s in passage.statements if s.code)
        if statements and not any(isinstance(output, bytes) for output in outputs):
            self.sketches.append(statements)
        room = MAX_PRINTED_CHARACTERS
        for output in outputs:
            match output:
                case bytes():
                    self.add_picture(output)
                case "markdown", text:
                    self.add_markdown(text, cell)
                case "printed", text:
                    self._add([_fenced("output", text[: max(room, 0)])])
                    room -= len(text)
                case _:
                    self.notes[_OTHER_OUTPUT.fill(cell=cell.number or 1)] = None
        if room < 0:
            self.notes[_PRINTED_CUT.fill(cell=cell.number or 1, limit=MAX_PRINTED_CHARACTERS)] = (
                None
            )

    def _add(self, pieces: Iterable[str]) -> None:
        """Reading stops a little past the limit, which `finished` then sees to be passed."""
        start = self.length
        for piece in pieces:
            if self.length > 2 * MAX_CHARACTERS:
                return
            self.parts.append(piece)
            self.length += len(piece)
        if self.length > start:
            self.parts.append("\n\n")

    def _with_pictures(self, text: str, cell: Cell) -> Iterator[str]:
        position = 0
        for match in _PICTURE.finditer(text):
            yield text[position : match.start()]
            yield self._in_place_of(match, cell)
            position = match.end()
        yield text[position:]

    def _in_place_of(self, match: re.Match[str], cell: Cell) -> str:
        if svg := match["svg"]:
            return self._picture(svg.encode(), "") if svg.lower().endswith("</svg>") else svg
        if (address := _address(match)) is None:
            return match[0]
        if (content := self.album.find(address, cell)) is None:
            self.notes[_NOT_FOUND.fill(name=address[:_LONGEST_NAME])] = None
            return match[0]
        return self._picture(content, match["description"] or match["label"] or "")

    def _picture(self, content: bytes, description: str) -> str:
        image = image_of(content) if len(content) <= self.album.room else None
        if image and image not in self.pictures and len(self.pictures) < MAX_PICTURES:
            self.pictures[image] = None
            self.album.room -= len(content)
        if image in self.pictures:
            return f"![{description}]({address_of(image)})"
        is_too_much = image or len(content) > self.album.room
        note = _TOO_MANY.fill(count=MAX_PICTURES, size=MAX_PICTURES_MB)
        self.notes[note if is_too_much else _UNREADABLE] = None
        return f"![{description}]()"


def _address(match: re.Match[str]) -> str | None:
    if match["attributes"] is not None:
        source = _SOURCE.search(match["attributes"])
        return html.unescape("".join(source.groups(""))) if source else None
    address = match["address"] or match["defined"]
    # A title may follow it.
    return address and re.split(r""" ["']""", address.strip(), maxsplit=1)[0].strip("<> ")


def _fenced(language: str, text: str) -> str:
    text = text[: 2 * MAX_CHARACTERS].strip("\n").rstrip()
    fence = "`" * (1 + max(map(len, re.findall("``+", text)), default=2))
    return text and f"{fence}{language}\n{text}\n{fence}"


def _loose(name: str) -> str:
    """The student's own system may have ignored case, and how accents are stored."""
    return unicodedata.normalize("NFC", name).casefold()
