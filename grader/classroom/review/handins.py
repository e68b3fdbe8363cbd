"""A student's own files, shown so that nothing in them runs."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple

from charset_normalizer import from_bytes
from flask import Response, abort, request, send_file
from markupsafe import Markup

from grader.classroom.review.answers import shown_name
from grader.classroom.review.pdf import without_scripts
from grader.classroom.review.session import Review
from grader.classroom.storage.store import Record
from grader.errors import UserError
from grader.report.highlight import highlight
from grader.report.safety import one_line, shorten, visible
from grader.report.templating import environment
from grader.report.written import image_html, typeset
from grader.submission.cells import Cell, read_cells
from grader.submission.files import is_code
from grader.submission.written.outputs import saved_outputs
from grader.submission.written.pictures import (
    address_of,
    content_of_address,
    content_of_bundle,
    image_of,
)

_NO_SCRIPT = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
_PASTED = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=]+")
_CITED = re.compile(rf"attachment:[^)\"\n]+|{_PASTED.pattern}")
_LONGEST_TEXT = 500_000
_LONGEST_OUTPUT = 20_000
_LONGEST_SUFFIX = 8
# A PDF may start anywhere in its first kilobyte.
_PDF_START = 1024


class Listed(NamedTuple):
    id: str
    label: str
    # As the student gave it.
    name: str


def listed_files(record: Record, anonymous: bool) -> list[Listed]:
    """The graded file comes first. A name often holds the student's, so it is hidden with it."""
    files = sorted(record.files, key=lambda file: (file[0] != record.result.file, file[0]))
    listed = []
    for number, (name, checksum) in enumerate(files, 1):
        path = PurePosixPath(one_line(name))
        suffix = path.suffix if len(path.suffix) <= _LONGEST_SUFFIX else ""
        listed.append(Listed(checksum, f"#{number}{suffix}" if anonymous else path.name, name))
    return listed


def response(review: Review, record: Record, wanted: str, anonymous: bool) -> Response:
    file = next((each for each in listed_files(record, anonymous) if each.id == wanted), None)
    copy = file and review.store.handed_in(record.student).get(file.name)
    if not (file and copy):
        abort(404)
    content = copy.read_bytes()
    is_pdf = b"%PDF-" in content[:_PDF_START] and not is_code(file.name)
    if "download" in request.args:
        kind = "application/octet-stream"
        sent = send_file(BytesIO(content), kind, as_attachment=True, download_name=file.label)
    elif is_pdf and (harmless := without_scripts(content)):
        sent = send_file(BytesIO(harmless), "application/pdf", download_name=file.label)
    else:
        page = environment(review.lang).get_template("review/file.html")
        sent = Response(
            page.render(
                label=file.label,
                name=shown_name(review.store, record, anonymous),
                blocks=[] if is_pdf else _blocks(file.name, content),
                download=f"?{request.query_string.decode()}&download",
            )
        )
    sent.headers["Content-Security-Policy"] = _NO_SCRIPT
    return sent


def _blocks(name: str, content: bytes) -> list[Markup]:
    """Empty for a kind of file that cannot be shown."""
    if picture := image_of(content):
        return [image_html(picture)]
    with suppress(UserError):
        cells = read_cells(name, content)
        if cells and cells[0].number is not None:
            return [block for cell in cells for block in _cell(cell)]
    decoded = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None or "\0" in (text := str(decoded)):
        return []
    if name.lower().endswith(".md"):
        return [_markdown(text, {})]
    text = shorten(text, _LONGEST_TEXT)
    return [Markup("<pre>{}</pre>").format(highlight(text) if is_code(name) else visible(text))]


def _cell(cell: Cell) -> Iterator[Markup]:
    if not cell.is_code:
        yield _markdown(cell.source, cell.attachments)
        return
    yield Markup("<pre>{}</pre>").format(highlight(shorten(cell.source, _LONGEST_TEXT)))
    for output in saved_outputs(cell.outputs):
        match output:
            case bytes() if picture := image_of(output):
                yield image_html(picture)
            case ("markdown", str(text)):
                yield _markdown(text, {})
            case ("printed", str(text)):
                shown = shorten(visible(text), _LONGEST_OUTPUT)
                yield Markup('<pre class="output">{}</pre>').format(shown)


def _markdown(source: str, attachments: Mapping[str, object]) -> Markup:
    contents = {
        f"attachment:{name}": content_of_bundle(bundle) or b""
        for name, bundle in attachments.items()
        if isinstance(bundle, dict)
    }
    contents |= {address: content_of_address(address) for address in _PASTED.findall(source)}
    pictures = {address: p for address, content in contents.items() if (p := image_of(content))}
    source = _CITED.sub(lambda m: address_of(pictures[m[0]]) if m[0] in pictures else m[0], source)
    return typeset(shorten(source, _LONGEST_TEXT), list(pictures.values()))
