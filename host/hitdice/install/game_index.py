"""Precomputes each game's fingerprint and index of actions, which would take a board a second."""

import json
import subprocess
import sys
from pathlib import Path

from hitdice.errors import Problem
from hitdice.install.source import sources

# This runs in a process of its own, since the rules to install may be a checkout's.
_SCRIPT = """
import json, sys
sys.path.insert(0, sys.argv[1])
from hitdice_rules.game import GAMES, load_game
from hitdice_rules.wire import fingerprint
found = {}
for name, _ in GAMES:
    game = load_game(name)
    modules = game.action_modules(False) + game.action_modules(True)
    index = {module: game.action_index(module) for module in modules}
    found[name] = f"GAME.known_fingerprint, GAME.index = {fingerprint(game)}, {index!r}"
print(json.dumps(found))
"""


def game_indexes(checkout: Path | None) -> dict[str, bytes]:
    """Return a line of Python to append to each game's `game.py`, keyed by that file's path."""
    folder = sources(checkout)["hitdice_rules/__init__.py"].parents[1]
    command = [sys.executable, "-I", "-B", "-X", "utf8", "-c", _SCRIPT, str(folder)]
    process = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if process.returncode:
        error_text = "\n".join(process.stderr.splitlines()[-4:])
        raise Problem(
            f"The rules in {folder} do not load:\n{error_text}", "Mend them, or reinstall hitdice."
        )
    lines = json.loads(process.stdout.splitlines()[-1])
    return {f"hitdice_rules/{game}/game.py": f"\n{line}\n".encode() for game, line in lines.items()}
