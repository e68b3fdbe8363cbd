"""Which names a statement binds, and which global names it mentions."""

import ast
from collections.abc import Iterator

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def bound_names(node: ast.AST) -> Iterator[str]:
    """The names that `node` binds in the scope where it stands."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name
            return
        case ast.Lambda() | ast.comprehension():
            return
        case ast.alias():
            yield node.asname or node.name.partition(".")[0]
        case ast.Name(id=name, ctx=ast.Store()) | ast.ExceptHandler(name=str(name)):
            yield name
        case ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
            yield name
    for child in ast.iter_child_nodes(node):
        yield from bound_names(child)


def dotted_name(node: ast.AST) -> list[ast.Name | ast.Attribute]:
    """For `a.b.c`, the nodes of `a`, `a.b` and `a.b.c`. For anything else, none."""
    if isinstance(node, ast.Attribute) and (start := dotted_name(node.value)):
        return [*start, node]
    return [node] if isinstance(node, ast.Name) else []


def global_mentions(
    node: ast.AST, local: frozenset[str] = frozenset()
) -> Iterator[tuple[list[ast.Name | ast.Attribute], frozenset[str]]]:
    """Each dotted name that starts with a global, and the local names around it."""
    match dotted_name(node):
        case [ast.Name(id=name), *_] as chain:
            if name not in local:
                yield chain, local
            return
    inner: list[ast.AST] = []
    own: set[str] = set()
    if isinstance(node, _FUNCTIONS):
        inner = [node.body] if isinstance(node, ast.Lambda) else [*node.body]
        own = {arg.arg for arg in ast.iter_child_nodes(node.args) if isinstance(arg, ast.arg)}
        own.update(*map(bound_names, inner))
    elif isinstance(node, ast.ClassDef):
        # A class's own names are not seen from inside its methods.
        inner = [child for child in node.body if not isinstance(child, _FUNCTIONS)]
        own.update(*map(bound_names, node.body))
    elif isinstance(node, _COMPREHENSIONS):
        inner = list(ast.iter_child_nodes(node))
        own.update(*(bound_names(loop.target) for loop in node.generators))
    for child in ast.iter_child_nodes(node):
        yield from global_mentions(child, local | own if child in inner else local)
