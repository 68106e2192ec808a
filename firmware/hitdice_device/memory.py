"""Which code stays in RAM. What is rarely used is let go, and is imported again when needed."""

import sys

from hitdice_device import text
from hitdice_rules.game import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.game import Game

_SCREENS = "hitdice_device.screens."
# Loaded in the first pause after power-on, so that neither the start nor a press waits for them.
SOON = ("result", "asking", "main_menu")
_RARE_SCREENS = "welcome pickers free_dice real_dice speller history standings rooms settings"
_MENUS = "main_menu creature asking menu number"
_RARE_STORAGE = "fill folders recovery salvage bridging trimming"


def load_one() -> bool:
    """False if all of SOON is loaded."""
    for name in SOON:
        if _SCREENS + name not in sys.modules:
            __import__(_SCREENS + name)
            return True
    return False


def let_go(game: "Game | None", cramped: bool, linked: bool) -> None:
    """A `cramped` heap also gives up the menus and the glyphs, which makes it slower."""
    if sys.implementation.name != "micropython":  # a laptop has room
        return
    rare = ["hitdice_device." + name for name in ("crash", "selftest")]
    rare += [_SCREENS + name for name in _RARE_SCREENS.split()]
    rare += ["hitdice_device.storage." + name for name in _RARE_STORAGE.split()]
    if not linked:
        rare += ("hitdice_device.requests", "hitdice_device.uploads", "hitdice_rules.wire")
    unplayed = []
    if game:
        rare += game.rare + ["hitdice_rules.%s.card" % game.name]
        unplayed = [name for name, _ in GAMES if name != game.name]
    if cramped:
        rare += [_SCREENS + name for name in _MENUS.split()]
        for font in (text.SMALL, text.NORMAL, text.BIG):
            font.forget()
    for name in list(sys.modules):
        parts = name.split(".")
        if name in rare or (parts[0] == "hitdice_rules" and parts[1:] and parts[1] in unplayed):
            del sys.modules[name]
            package = sys.modules.get(".".join(parts[:-1]))
            if hasattr(package, parts[-1]):
                delattr(package, parts[-1])
