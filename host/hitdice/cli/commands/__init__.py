"""The command line's own commands. A game's are in `hitdice.games`, or come from its catalog."""

from importlib import import_module
from pathlib import Path

from hitdice.addons import games
from hitdice.core.command import Command, brief, commands_in

_ALONE = "log amend room report odds luck table examples completion"  # each in its own module
# The command line's own, by the module that holds them, which is imported only to run one.
_MODULES = {
    "campaigns": "new campaigns use",
    "status": "status card",
    "undo": "undo redo",
    "roll": "roll rolls",
    "story": "note evening recap",
    "overrides": "set",
    "homebrew": "bestiary homebrew",
    "fights": "balance",
    "screens": "watch demo sim",
    "transfer": "import export",
    "sync": "sync verify",
    "boards": "ports boards",
    "flash": "flash uf2 doctor",
} | {name: name for name in _ALONE.split()}
# The order of the help. The games' other commands go after "Every game", under their game's name.
AREAS = {
    "Campaign": "new status log undo redo amend set absent rename remove day campaigns use",
    "Creatures": "add foe card replace equip give take condition bestiary",
    "Every game": "attack pass roll harm flee end next loot",
    "Story": "note evening recap",
    "Odds": "odds balance",
    "DM": "watch table room rolls homebrew import export report luck verify",
    "Board": "sync ports boards flash uf2 doctor",
    "No board": "demo sim examples completion",
}

Versions = dict[str, Command]  # by game, or under "" if it is the command line's own


def find(name: str) -> Versions:
    for module, names in _MODULES.items():
        if name in names.split():
            return {"": commands_in(import_module(f"{__name__}.{module}"))[name]}
    return _games_commands().get(name, {})


def _games_commands() -> dict[str, Versions]:
    from hitdice.core.catalog import commands_of

    found: dict[str, Versions] = {}
    for game in games():
        for name, command in commands_of(game).items():
            found.setdefault(name, {})[game.name] = command
    return found


def briefs() -> dict[str, str]:
    """What each command does. The source is read, since importing it all would take 0.3 s."""
    import ast

    found = {name: [*versions.values()][0].brief for name, versions in _games_commands().items()}
    for module, names in _MODULES.items():
        for node in ast.parse(Path(__file__).with_name(f"{module}.py").read_bytes()).body:
            if isinstance(node, ast.FunctionDef) and node.name.rstrip("_") in names.split():
                found[node.name.rstrip("_")] = brief(ast.get_docstring(node) or node.name)
    return found


def by_area() -> dict[str, list[str]]:
    areas = [(area, names.split()) for area, names in AREAS.items()]
    placed = " ".join(AREAS.values()).split()
    own: dict[str, list[str]] = {}
    for name, versions in _games_commands().items():
        for game in versions if name not in placed else ():
            own.setdefault(f"{game.title()} game", []).append(name)
    return dict(areas[:3]) | own | dict(areas[3:])


def names() -> list[str]:
    return list(dict.fromkeys(name for area in by_area().values() for name in area))
