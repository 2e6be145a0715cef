"""Finds the first use of a forbidden module or name. It is run as a solution is, so the names
that a solution gets without an import are among its builtins.
"""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Iterator
from contextlib import suppress

Scope = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
Comprehension = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def bound_in(scope: ast.AST) -> set[str]:
    """The names that get a value in this very scope, or are declared to get one from here."""
    names: set[str] = set()
    unseen = list(ast.iter_child_nodes(scope))
    while unseen:
        node = unseen.pop()
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.split(".")[0])
        elif isinstance(getattr(node, "name", None), str):
            names.add(vars(node)["name"])
        if not isinstance(node, Scope + Comprehension):
            unseen.extend(ast.iter_child_nodes(node))
    return names


def origins(name: str, forbidden: list[str]) -> Iterator[str]:
    """The dotted paths that a name stands for, if the solution has not defined it."""
    value = getattr(builtins, name, None)
    yield name
    for module in {path.split(".")[0] for path in forbidden}:
        is_ready_made = value is not None and getattr(value, "__module__", "") != "builtins"
        if is_ready_made and getattr(sys.modules.get(module), name, None) is value:
            yield f"{module}.{name}"


def uses(tree: ast.Module, own: set[str], forbidden: list[str]) -> Iterator[tuple[int, str]]:
    """Each line with the dotted path of something that it imports or takes from a module."""
    modules = {
        alias.asname or alias.name: alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.Import)
        for alias in node.names
    }
    starred = [
        node.module
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    ]
    own = (own if starred else set()) | bound_in(tree)
    own |= {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
    # A method does not see its class's names, so each node also has those that its functions see.
    unseen: list[tuple[ast.AST, set[str], set[str]]] = [(tree, own, own)]
    while unseen:
        node, bound, inherited = unseen.pop()
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.lineno, f"{node.module}.{alias.name}") for alias in node.names)
        elif isinstance(node, ast.Name) and node.id not in bound:
            yield from ((node.lineno, path) for path in origins(node.id, forbidden))
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            owner = node.value.id
            if owner in modules or owner not in bound:
                yield node.lineno, f"{modules.get(owner, owner)}.{node.attr}"
        elif isinstance(node, (ast.Call, ast.Subscript)):
            yield from ((node.lineno, name) for name in imported_by_name(node))
        if isinstance(node, ast.ClassDef):
            bound = inherited | bound_in(node)
        elif isinstance(node, Scope + Comprehension):
            bound = inherited = inherited | bound_in(node)
        unseen.extend((child, bound, inherited) for child in ast.iter_child_nodes(node))


def imported_by_name(node: ast.Call | ast.Subscript) -> list[str]:
    """As by `__import__("a")`, `importlib.import_module("a")` or `sys.modules["a"]`."""
    owner, keys = (
        (node.func, node.args) if isinstance(node, ast.Call) else (node.value, [node.slice])
    )
    is_lookup = getattr(owner, "id", getattr(owner, "attr", "")) in (
        "__import__",
        "import_module",
        "modules",
    )
    return [str(key.value) for key in keys[:1] if is_lookup and isinstance(key, ast.Constant)]


def first_use(sources: list[str], forbidden: list[str]) -> list[str]:
    """The position of the file, the line and what is used. Empty if nothing forbidden is."""
    trees = {}
    for position, source in enumerate(sources):
        # A file that cannot be parsed will not run either.
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            trees[position] = ast.parse(source)
    own = {name for tree in trees.values() for name in bound_in(tree)}
    for position, tree in trees.items():
        for line, path in sorted(uses(tree, own, forbidden)):
            if any(f"{path}.".startswith(f"{name}.") for name in forbidden):
                return [str(position), str(line), path.removesuffix(".*")]
    return []
