"""The options that several commands share."""

from pathlib import Path

import click

from grader.text import LANGUAGES, Language, locale_language


def language_of(ctx: click.Context) -> Language:
    """The language that the running command was given, for its error message."""
    return ctx.meta.get("lang") or locale_language()


def _remember_language(ctx: click.Context, _: click.Parameter, value: str | None) -> Language:
    ctx.meta["lang"] = value
    return language_of(ctx)


def split_ids(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> list[str] | None:
    return ",".join(values).replace(",", " ").split() or None


lang = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    callback=_remember_language,
    is_eager=True,
    help="Language of the output. Default: the locale's.",
)
assignment = click.option(
    "--assignment",
    "assignment_folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Another assignment than the built-in one.",
)
only = click.option(
    "--only",
    multiple=True,
    callback=split_ids,
    metavar="ID[,ID...]",
    help="These exercises alone, by id or by the name of a set, such as `core`.",
)
seed = click.option("--seed", type=int, metavar="N", help="Seed of the generated cases.")
timeout = click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    metavar="SECONDS",
    help="CPU time for one exercise, and for one top-level statement.",
)
from_scratch = click.option(
    "--from-scratch",
    is_flag=True,
    help="Fail an answer that calls the library which does the work for it.",
)
strict = click.option(
    "--strict", is_flag=True, help="Give a near miss no share of the points. It is still named."
)
