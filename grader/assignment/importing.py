"""Import an assignment's packages, whose names every assignment shares."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from grader.errors import UserError, summary_of
from grader.model.editions import in_edition
from grader.text import Text

_PACKAGES = ("exercises", "reference")

_RAISED = Text(
    fr="{file}, ligne {line} : {error}. Corrigez cette ligne du sujet.",
    en="{file}, line {line}: {error}. Fix that line of the assignment.",
)


def import_package(folder: Path, package: str, edition: int | None) -> list[ModuleType]:
    """The package, then each of its modules. None of them stays in `sys.modules`.

    Of `exercises`, only the modules that it imports: another one may be a file for the students.
    """
    root = folder / package
    paths = sorted(path.relative_to(folder).with_suffix("") for path in root.rglob("*.py"))
    names = [".".join(path.parts).removesuffix(".__init__") for path in paths]
    with _own_modules(folder, edition), in_edition(edition):
        try:
            for name in _PACKAGES[: _PACKAGES.index(package) + 1]:
                if name not in sys.modules:
                    _import_root(folder / name)
            if package == "exercises":
                names = [name for name in names if name in sys.modules]
            return [import_module(name) for name in dict.fromkeys([package, *names])]
        except Exception as error:
            raise authors_error(error, folder) from error


def authors_error(error: Exception, folder: Path) -> UserError:
    """Point at the innermost line of the assignment that the exception went through."""
    places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [p for p in places if any(Path(p[0]).is_relative_to(folder / n) for n in _PACKAGES)]
    file, line = own[-1] if own else (str(folder), None)
    described = summary_of(error).rstrip(".")
    return UserError(_RAISED.fill(file=file, line=line or "?", error=described))


def _import_root(root: Path) -> None:
    spec = ModuleSpec(root.name, None, is_package=True)
    if (root / "__init__.py").is_file():
        spec = spec_from_file_location(root.name, root / "__init__.py") or spec
    spec.submodule_search_locations = [str(root)]
    loader = spec.loader
    sys.modules[root.name] = module = module_from_spec(spec)
    if loader:
        try:
            loader.exec_module(module)
        except BaseException:
            del sys.modules[root.name]
            raise


@cache
def modules_of(folder: Path, edition: int | None) -> dict[str, ModuleType]:
    """Those imported so far, by name."""
    return {}


@contextmanager
def _own_modules(folder: Path, edition: int | None) -> Iterator[None]:
    def take_out() -> dict[str, ModuleType]:
        names = [name for name in sys.modules if name.partition(".")[0] in _PACKAGES]
        return {name: sys.modules.pop(name) for name in names}

    others = take_out()
    sys.modules.update(modules_of(folder, edition))
    try:
        yield
    finally:
        modules_of(folder, edition).update(take_out())
        sys.modules.update(others)
