"""The list of commands.

The command line's own commands are in this package's modules. A game's commands come from
`core.catalog`, and may differ from one game to another.
"""

from importlib import import_module

from hitdice.addons import games
from hitdice.core.command import Command, commands_in

GAME = None  # in place of a module: each game has its own version of the command
_LAST_SHARED_AREA = "Every game"  # the help lists each game's other commands after this area
# The help's heading -> a command's name -> its module, which is imported only when it is needed.
_AREAS: dict[str, dict[str, str | None]] = {
    "Campaign": {
        "new": "campaigns",
        "status": "status",
        "log": "log",
        "undo": "undo",
        "redo": "undo",
        "amend": "amend",
        "set": "overrides",
        "absent": GAME,
        "rename": GAME,
        "remove": GAME,
        "day": GAME,
        "campaigns": "campaigns",
        "use": "campaigns",
    },
    "Creatures": {
        "add": GAME,
        "foe": GAME,
        "card": "status",
        "replace": GAME,
        "equip": GAME,
        "give": GAME,
        "take": GAME,
        "condition": GAME,
        "bestiary": "homebrew",
    },
    "Every game": {
        "attack": GAME,
        "pass": GAME,
        "roll": "roll",
        "harm": GAME,
        "flee": GAME,
        "end": GAME,
        "next": GAME,
        "loot": GAME,
        "leave": GAME,
    },
    "Story": {
        "note": "story",
        "evening": "story",
        "recap": "story",
    },
    "Odds": {
        "odds": "odds",
        "balance": "fights",
    },
    "DM": {
        "watch": "screens",
        "table": "table",
        "room": "room",
        "dungeon": "dungeon",
        "map": "map",
        "random": "random",
        "rolls": "roll",
        "homebrew": "homebrew",
        "import": "transfer",
        "export": "transfer",
        "report": "report",
        "luck": "luck",
        "verify": "sync",
    },
    "Board": {
        "sync": "sync",
        "ports": "boards",
        "boards": "boards",
        "flash": "flash",
        "uf2": "flash",
        "doctor": "flash",
    },
    "No board": {
        "demo": "screens",
        "sim": "screens",
        "examples": "examples",
        "completion": "completion",
    },
}
_MODULES = {name: module for area in _AREAS.values() for name, module in area.items()}

# One command's versions, by the name of the game that defines each. One of the command line's own
# commands has a single version, under "".
Versions = dict[str, Command]


def find(name: str) -> Versions:
    """Return the versions of the command with this name, or {} if there is no such command."""
    if module := _MODULES.get(name):
        return {"": commands_in(import_module(f"{__name__}.{module}"))[name]}
    return _games_commands().get(name, {})


def _games_commands() -> dict[str, Versions]:
    """Return the versions of every command that a game defines, by the command's name."""
    from hitdice.core.catalog import commands_of

    found: dict[str, Versions] = {}
    for game in games():
        for name, command in commands_of(game).items():
            found.setdefault(name, {})[game.name] = command
    return found


def briefs() -> dict[str, str]:
    """Return a short description of each command, by its name.

    This imports every command module, so those modules import slow libraries inside functions.
    """
    found = _games_commands() | {name: find(name) for name, module in _MODULES.items() if module}
    return {name: next(iter(versions.values())).brief for name, versions in found.items()}


def by_area() -> dict[str, list[str]]:
    """Return the commands' names under each heading of the help, in order."""
    areas: dict[str, list[str]] = {}
    for heading, commands in _AREAS.items():
        areas[heading] = list(commands)
        if heading == _LAST_SHARED_AREA:
            areas |= _unlisted_by_game()
    return areas


def _unlisted_by_game() -> dict[str, list[str]]:
    """Return the names of the games' commands that `_AREAS` omits, under a heading per game."""
    areas: dict[str, list[str]] = {}
    for name, versions in _games_commands().items():
        if name not in _MODULES:
            for game in versions:
                areas.setdefault(f"{game.title()} game", []).append(name)
    return areas


def names() -> list[str]:
    """Return every command's name once, in the order of the help."""
    return list(dict.fromkeys(name for area in by_area().values() for name in area))
