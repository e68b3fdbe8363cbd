"""Make a teacher's few lines and the built-in assignment one."""

import math
import re
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from grader.errors import UserError
from grader.model.exercises import Assignment, Exercise, Note
from grader.model.judges import Close
from grader.text import Text, format_number

# The keys of `change` that are not fields of the exercise.
WITHIN, FORGET = "within", "forget"
_NUMBER = re.compile(r"(?<![\w.])\d+(?:[.,]\d+)?")

_NO_FIELD = Text(
    fr="dans `change`, `{name}` n'a pas de `{field}`. On peut changer : {known}.",
    en="in `change`, `{name}` has no `{field}`. What can be changed: {known}.",
)
_TOLERANCE_WANTED = Text(
    fr="dans `change`, le `within` de `{name}` doit être un nombre positif ou nul, ou un "
    "dictionnaire de tels nombres par clé de la réponse.",
    en="in `change`, the `within` of `{name}` must be a number, zero or more, or a dict of such "
    "numbers by key of the answer.",
)
_STALE_NUMBER = Text(
    fr="le nouvel énoncé de `{name}` contient {number}, que cette édition remplace. Écrivez "
    "{placeholder} à la place.",
    en="the new statement of `{name}` holds {number}, which this edition replaces. Write "
    "{placeholder} in its place.",
)
_NO_PLACEHOLDER = Text(
    fr="dans `change`, rien ne remplit `{{unknown}}` pour `{name}`, qui propose : {known}. Pour de "
    "vraies accolades, mettez-les entre accents graves.",
    en="in `change`, nothing fills `{{unknown}}` for `{name}`, which offers: {known}. For real "
    "braces, put them in backticks.",
)
_TOLERANCE = Text(
    fr="Tolérance de cet exercice : {tolerance}. Elle remplace toute autre.",
    en="This exercise's tolerance: {tolerance}. It replaces any other.",
)


def extended(base: Assignment, own: Assignment, dropped: list[str]) -> Assignment:
    """An exercise with a built-in one's id takes its place, or its own if that one is `dropped`."""
    replaced = own.exercises.keys() & base.exercises.keys()
    in_place = replaced.difference(dropped)

    def section(title: Text) -> list[Exercise | Note]:
        inherited = [
            item if isinstance(item, Note) else own.exercises.get(item.id, item)
            for item in base.sections.get(title, ())
            if isinstance(item, Note) or item.id in in_place or item.id not in replaced
        ]
        added = own.sections.get(title, ())
        return inherited + [i for i in added if isinstance(i, Note) or i.id not in in_place]

    sections = {title: section(title) for title in (*base.sections, *own.sections)}
    return replace(
        own,
        sections={title: part for title, part in sections.items() if part},
        introduction=own.introduction or base.introduction,
        credit=own.credit or base.credit,
        imports="\n".join(dict.fromkeys(f"{base.imports}\n{own.imports}".splitlines())),
        preload=(*base.preload, *own.preload),
        files=tuple(dict.fromkeys((*base.files, *own.files))),
        not_in_exams=(*base.not_in_exams, *own.not_in_exams),
        sets={**base.sets, **own.sets},
        folders=(*base.folders, *own.folders),
        replaced=frozenset(replaced),
    )


def changed(exercise: Exercise, changes: Mapping[str, Any]) -> Exercise:
    known = [field.name for field in fields(exercise) if field.name not in ("id", "signature")]
    judge: Any = changes.get("judge", getattr(exercise, "judge", None))
    known += [WITHIN, FORGET] if isinstance(judge, Close) else [FORGET]
    for field in changes:
        if field not in known:
            raise UserError(_NO_FIELD.fill(name=exercise.id, field=field, known=", ".join(known)))
    new = {field: value for field, value in changes.items() if field not in (WITHIN, FORGET)}
    # New words keep the old ones' placeholders, which hold the edition's numbers.
    inherited = (*exercise.statement.fields, *(exercise.details or Text()).fields)
    for field, value in new.items():
        if isinstance(value, Text):
            new[field] = replace(value, fields=(*inherited, *value.fields))
            if inherited and (unknown := new[field].unfilled()):
                offered = ", ".join(f"{{{name}}}" for name in dict(inherited))
                raise UserError(
                    _NO_PLACEHOLDER.fill(name=exercise.id, unknown=unknown[0], known=offered)
                )
    if WITHIN in changes:
        new["judge"] = judge = _with_bounds(judge, changes[WITHIN], exercise.id)
    before = getattr(getattr(exercise, "judge", None), "within", None)
    if isinstance(judge, Close) and "judge" in new and judge.within != before:
        details = new.get("details", exercise.details)
        if isinstance(details, Text | None):
            new["details"] = _with_tolerance(details, judge.within)
    return replace(exercise, **new)


def _with_bounds(judge: Close, within: Any, name: str) -> Close:
    if isinstance(within, Mapping) and isinstance(judge.within, Mapping):
        if not within.keys() <= judge.within.keys():
            raise UserError(_TOLERANCE_WANTED.fill(name=name))
        within = {**judge.within, **within}
    bounds = within.values() if isinstance(within, Mapping) else [within]
    if not all(type(bound) in (int, float) and 0 <= bound < math.inf for bound in bounds):
        raise UserError(_TOLERANCE_WANTED.fill(name=name))
    return replace(judge, within=within)


def refuse_stale_numbers(exercise: Exercise, without_edition: Exercise) -> None:
    """A new statement that spells out the sheet's number would be judged on the edition's."""
    statement, usual = exercise.statement, dict(without_edition.statement.fields)
    words = statement.fr + "\n" + statement.en
    for name, value in statement.fields:
        placeholder, old = f"{{{name}}}", usual.get(name, value)
        gone = _numbers_in(old) - _numbers_in(value)
        if gone and gone <= _numbers_in(words) and placeholder not in words:
            stale = _STALE_NUMBER.fill(name=exercise.id, number=old, placeholder=placeholder)
            raise UserError(stale)


def _numbers_in(words: object) -> set[float]:
    spelled = words.render("en") if isinstance(words, Text) else str(words)
    return {float(number.replace(",", ".")) for number in _NUMBER.findall(spelled)}


def _with_tolerance(details: Text | None, within: float | Mapping[str, float]) -> Text:
    """Details that have a `{tolerance}` get the new one there. Others get a last sentence."""

    def spelled(lang: Any) -> str:
        if isinstance(within, Mapping):
            return ", ".join(f"{format_number(v, lang)} (`{k}`)" for k, v in within.items())
        return format_number(within, lang)

    tolerance = Text(fr=spelled("fr"), en=spelled("en"))
    if details and "{tolerance}" in details.fr + details.en:
        return details.fill(tolerance=tolerance)
    before = details or Text()
    return Text(
        fr=f"{before.template('fr')}\n\n{_TOLERANCE.fr}".strip(),
        en=f"{before.template('en')}\n\n{_TOLERANCE.en}".strip(),
        fields=before.fields,
    ).fill(tolerance=tolerance)
