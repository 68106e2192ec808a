"""Finds short names for the firmware's own, so that many of them can share one.

A name gets an alias only if every use of it can be seen: it is a parameter, a module's own, or a
private attribute of `self`. Two names share an alias only if no module, and no family of classes,
has both.
"""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator

_ENTRY_POINTS = {"main", "run", "VERSION"}  # for /main.py, stand-ins for the app, and people


def aliases(trees: dict[str, ast.Module]) -> dict[str, str]:
    fixed, own = set(dir(builtins)) | _ENTRY_POINTS, set()
    modules: dict[str, set[str]] = defaultdict(set)
    families = _families(trees)
    for module, tree in trees.items():
        own |= set(_bound(tree.body))
        for name, how in _uses(tree, trees):
            modules[name] |= families[module] if how == "private" else {module}
            (fixed if how == "fixed" else own if how != "used" else set()).add(name)
    taken: dict[str, set[str]] = {}
    found = {}
    for name in sorted(own - fixed):
        if not name.startswith("__"):
            sharers = (alias for alias, users in taken.items() if not users & modules[name])
            found[name] = alias = next(sharers, f"_{len(taken)}")
            taken[alias] = taken.get(alias, set()) | modules[name]
    return found


def imported_modules(tree: ast.Module, trees: dict[str, ast.Module]) -> dict[str, str]:
    """Local name -> module, for each `from package import module` of the firmware's own."""
    return {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if f"{node.module}.{alias.name}" in trees
    }


def _uses(tree: ast.Module, trees: dict[str, ast.Module]) -> Iterator[tuple[str, str]]:
    """Each name with how it is used: fixed, private, parameter, or just used."""
    modules = imported_modules(tree, trees)
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Name(owner), name) if owner in modules:
                yield name, "used"
            case ast.Attribute(ast.Name("self" | "cls"), name) if name.startswith("_"):
                yield name, "private"
            case ast.ImportFrom(source, names):
                for alias in names:
                    ours = source in trees and (alias.asname or alias.name) not in modules
                    yield alias.name, "used" if ours and not alias.asname else "fixed"
                    yield from [(alias.asname, "fixed")] if alias.asname else []
            case ast.Import(names):
                yield from ((alias.asname or alias.name, "fixed") for alias in names)
            case ast.ClassDef(name, bases):
                # A crash report should say which exception it was.
                raised = {"Exception", "ValueError", "Refused"} & set(map(ast.unparse, bases))
                yield name, "fixed" if raised else "used"
                for member in _bound(node.body):
                    yield member, "private" if member.startswith("_") else "fixed"
            case ast.Global(names) | ast.Nonlocal(names):
                yield from ((name, "fixed") for name in names)
            case ast.JoinedStr():
                yield from ((n.id, "fixed") for n in ast.walk(node) if isinstance(n, ast.Name))
            case ast.Name(name) | ast.FunctionDef(name):
                yield name, "used"
            case ast.arg(name):
                yield name, "parameter"
            case (
                ast.Attribute(_, name)
                | ast.keyword(str(name))
                | ast.Constant(str(name))
                | ast.ExceptHandler(_, str(name))
            ):
                yield name, "fixed"


def _families(trees: dict[str, ast.Module]) -> dict[str, set[str]]:
    """For each module, all those that it is joined to by inheritance."""
    families = {module: {module} for module in trees}
    for module, tree in trees.items():
        nodes = list(ast.walk(tree))
        bases = {ast.unparse(b) for n in nodes if isinstance(n, ast.ClassDef) for b in n.bases}
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and bases & {alias.name for alias in node.names}:
                joined = families[module] | families.get(node.module or "", set())
                families |= dict.fromkeys(joined, joined)
    return families


def _bound(body: list[ast.stmt]) -> Iterator[str]:
    """The names that these statements bind in their own scope."""
    waiting: list[ast.AST] = list(body)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        else:
            waiting += ast.iter_child_nodes(node)
