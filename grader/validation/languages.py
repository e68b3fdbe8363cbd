"""Find the texts that lack one of the assignment's languages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass

from grader.text import Language, Text

_UNTRANSLATED = Text(
    fr="Dans exercises/ ou reference/, il manque `{lang}=` au texte « {start} ».",
    en="In exercises/ or reference/, the text “{start}” lacks `{lang}=`.",
)


def untranslated(thing: object, languages: Sequence[Language]) -> Iterator[Text]:
    for text in dict.fromkeys(_texts_in(thing)):
        for lang in languages:
            if not getattr(text, lang):
                yield _UNTRANSLATED.fill(lang=lang, start=text.template(lang)[:50])


def _texts_in(thing: object) -> Iterator[Text]:
    if isinstance(thing, Text):
        yield thing
    parts: Iterable[object] = ()
    if is_dataclass(thing) and not isinstance(thing, type):
        parts = [getattr(thing, field.name) for field in fields(thing)]
    elif isinstance(thing, Mapping):
        parts = thing.items()
    elif isinstance(thing, list | tuple):
        parts = thing
    for part in parts:
        if not isinstance(part, str | float | int):
            yield from _texts_in(part)
