"""The pictures of a written answer: pasted, attached, handed in beside it, or drawn by a cell."""

import binascii
import re
from collections.abc import Mapping
from hashlib import sha256
from urllib.parse import unquote_to_bytes

from grader.model.figures import Image

# What a picture is comes from its bytes, never from what the student calls it.
_SIGNATURES = {
    "image/png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/gif": re.compile(rb"GIF8[79]a"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
}
_SVG = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:<[?!][^>]*+>\s*+){0,10}<svg\b([^>]*+)")


def address_of(image: Image) -> str:
    """What an answer's Markdown calls a picture. Two answers' texts differ if their pictures do."""
    return f"picture:{sha256(image.content).hexdigest()[:12]}"


def image_of(content: bytes) -> Image | None:
    """The picture, if it is of a kind that browsers show."""
    for media_type, signature in _SIGNATURES.items():
        if signature.match(content):
            return Image(media_type, content)
    # Entities that expand to one another would freeze the marker's browser.
    if (svg := _SVG.match(content)) and b"<!ENTITY" not in content:
        # Within a page an SVG needs no namespace, but on its own it does.
        namespace = b"" if b"xmlns=" in svg[1] else b' xmlns="http://www.w3.org/2000/svg"'
        return Image("image/svg+xml", content[: svg.start(1)] + namespace + content[svg.start(1) :])
    return None


def content_of_address(address: str) -> bytes:
    """What a `data:` address holds."""
    header, _, data = address.partition(",")
    return _decoded(data) if header.endswith("base64") else unquote_to_bytes(data)


def content_of_bundle(bundle: Mapping[str, object]) -> bytes | None:
    """The picture in a notebook's output or attachment, which holds a value by media type."""
    for media_type in sorted(bundle, key=lambda name: name not in _SIGNATURES):
        if media_type.startswith("image/"):
            text = text_of(bundle[media_type])
            return text.encode() if "<svg" in text else _decoded(text)
    return None


def text_of(value: object) -> str:
    """A notebook stores a text whole, or as a list of lines."""
    lines = value if isinstance(value, list) else [value]
    text = "".join(line for line in lines if isinstance(line, str))
    return text.encode(errors="replace").decode()


def _decoded(base64: str) -> bytes:
    try:
        # Spare padding is ignored, and a missing one is common.
        return binascii.a2b_base64(f"{base64}==")
    except ValueError:
        return b""
