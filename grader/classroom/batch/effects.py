"""What an assignment's module does to a library as it is imported, which no exercise holds."""

import ast
import warnings

_TRACED_PACKAGES = ("exercises", "reference", "grader")


def library_settings(source: bytes) -> list[str]:
    """Its top-level statements such as `np.random.seed(3)` or `pd.options.mode.x = 1`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(source).body
    except (SyntaxError, ValueError):  # A file for the students, which is never imported.
        return []
    libraries = {name for statement in statements for name in _library_names(statement)}
    return [ast.unparse(statement) for statement in statements if _acted_on(statement) & libraries]


def _library_names(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.Import(aliases):
            found = [(alias.name, alias) for alias in aliases]
        case ast.ImportFrom(str(module), aliases, 0):
            found = [(module, alias) for alias in aliases]
        case _:
            return []
    return [
        alias.asname or alias.name.partition(".")[0]
        for module, alias in found
        if module.partition(".")[0] not in _TRACED_PACKAGES
    ]


def _acted_on(statement: ast.stmt) -> set[str]:
    """The names in what the statement calls or assigns to."""
    match statement:
        case ast.Expr(ast.Call(target)) | ast.Assign([target, *_]) | ast.AugAssign(target):
            return {node.id for node in ast.walk(target) if isinstance(node, ast.Name)}
    return set()
