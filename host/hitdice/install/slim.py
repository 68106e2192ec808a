"""Takes out of the device's source what would cost a Pico RAM and do nothing there.

MicroPython keeps every name and message of every loaded module in RAM, and searches the names
one by one. A Pico W has no room for them all, and the source should not have to be terse. So
before it is compiled:

- small constants are written where they are used, and TYPE_CHECKING blocks go;
- names that only the firmware itself uses become a few shared aliases;
- refusals lose their remedies, which only the laptop prints.

Every line keeps its number, so a traceback from a board still points at the right place.
"""

import ast
import re
from collections.abc import Iterator

from hitdice.install.aliases import aliases, imported_modules

Constants = dict[str, int | str]
Edit = tuple[ast.expr | ast.stmt | ast.arg, str]  # a node, and the text to put in its place

_REFUSALS = {"Refused", "Unfit", "Waiting"}
_LONGEST_SHARED = 10  # MicroPython keeps one copy of a string up to this length


def slim(sources: dict[str, str]) -> dict[str, str]:
    """Module name -> source, for the whole firmware at once."""
    trees = {module: ast.parse(source, module) for module, source in sources.items()}
    constants = {module: _constants(tree) for module, tree in trees.items()}
    short = aliases(trees)
    slimmed = {}
    for name, tree in trees.items():
        module = _Module(name, tree, imported_modules(tree, trees), constants, short)
        slimmed[name] = _edited(sources[name], list(module.edits(tree)))
    return slimmed


def _constants(tree: ast.Module) -> Constants:
    found: Constants = {}
    for statement in tree.body:
        found |= _defined_by(statement)
    return found


def _defined_by(statement: ast.AST) -> Constants:
    """What NAME = 1 or A, B = 1, 2 defines, if all of its values are small."""
    if not isinstance(statement, ast.Assign) or len(statement.targets) > 1:
        return {}
    names = ast.unparse(statement.targets[0]).strip("()").split(", ")
    try:
        values = ast.literal_eval(statement.value)
    except ValueError:
        return {}
    values = values if len(names) > 1 else [values]
    named = all(re.fullmatch("_?[A-Z][A-Z_]+", name) and name != "VERSION" for name in names)
    small = all(type(v) is int or (type(v) is str and len(v) <= _LONGEST_SHARED) for v in values)
    return dict(zip(names, values, strict=True)) if named and small else {}


class _Module:
    def __init__(
        self,
        name: str,
        tree: ast.Module,
        imported: dict[str, str],
        constants: dict[str, Constants],
        short: dict[str, str],
    ) -> None:
        self.short = short
        self.definitions = [statement for statement in tree.body if _defined_by(statement)]
        self.values = dict(constants[name])  # also by imported name, and as module.NAME
        for local, module in imported.items():
            self.values |= {f"{local}.{name}": value for name, value in constants[module].items()}
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                offered = constants.get(node.module or "", {})
                for alias in node.names:
                    if alias.name in offered:
                        self.values[alias.asname or alias.name] = offered[alias.name]

    def edits(self, node: ast.AST) -> Iterator[Edit]:
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.stmt) and (node in self.definitions or _is_for_typing(node)):
            yield node, "pass"
            return
        if isinstance(node, ast.ImportFrom):
            node.names = [a for a in node.names if (a.asname or a.name) not in self.values]
            for alias in node.names:
                alias.name = self.short.get(alias.name, alias.name)
            yield node, ast.unparse(node) if node.names else "pass"
        elif isinstance(node, ast.expr) and _dotted(node) in self.values:
            yield node, f"({self.values[_dotted(node)]!r})"
            return
        elif isinstance(node, ast.Name) and node.id in self.short:
            yield node, self.short[node.id]
        elif isinstance(node, ast.arg):
            yield node, self.short.get(node.arg, node.arg)  # without its annotation
            return
        elif isinstance(node, ast.Attribute) and node.attr in self.short:
            yield _name_in(node), self.short[node.attr]
        elif isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in self.short:
            yield _name_in(node), self.short[node.name]
        elif isinstance(node, ast.Call) and _dotted(node.func) in _REFUSALS:
            for remedy in node.args[1:]:
                children.remove(remedy)
                yield remedy, '""'
        for child in children:
            yield from self.edits(child)


def _is_for_typing(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If):
        return _dotted(statement.test) == "TYPE_CHECKING" and not statement.orelse
    return isinstance(statement, ast.Assign) and _dotted(statement.targets[0]) == "TYPE_CHECKING"


def _dotted(node: ast.expr) -> str:
    """The text of `name` or `name.name`, and nothing for any other expression."""
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return f"{node.value.id}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _name_in(node: ast.Attribute | ast.FunctionDef | ast.ClassDef) -> ast.Name:
    """Where the name stands, which the tree does not say."""
    if isinstance(node, ast.Attribute):
        name, line = node.attr, node.end_lineno or 0
        start = (node.end_col_offset or 0) - len(name)
    else:
        name, line = node.name, node.lineno
        start = node.col_offset + len("def " if isinstance(node, ast.FunctionDef) else "class ")
    end = start + len(name)
    return ast.Name(name, lineno=line, end_lineno=line, col_offset=start, end_col_offset=end)


def _edited(source: str, edits: list[Edit]) -> str:
    text = source.encode()  # the columns count bytes
    starts = [0, *(match.end() for match in re.finditer(b"\n", text))]
    for node, new in sorted(edits, key=lambda edit: (-edit[0].lineno, -edit[0].col_offset)):
        last = node.end_lineno or node.lineno
        start = starts[node.lineno - 1] + node.col_offset
        end = starts[last - 1] + (node.end_col_offset or 0)
        text = text[:start] + new.encode() + b"\n" * (last - node.lineno) + text[end:]
    return text.decode()
