"""All that a screen may know and do. It knows no screen, and nothing of the loop or the link."""

import json
import os

from hitdice_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hitdice_device.hardware import Hardware
    from hitdice_device.storage.journal import Journal
    from hitdice_rules.dice import Dice
    from hitdice_rules.game import Game
    from hitdice_rules.ledger import Ledger
    from hitdice_rules.story import Story
    from hitdice_rules.table import Table

MOST_NOTES = 20  # on a result: four pages
_DEEPEST = 16  # screens


class Ui:
    """After a MemoryError its attributes and the top screen's are put back, and the press is
    taken again. So a list that either holds is replaced, never altered."""

    def __init__(
        self, hardware: "Hardware", journal: "Journal", busy: "Callable[[], None]"
    ) -> None:
        self.journal = journal
        self.keys = hardware.keys
        self.folder = hardware.folder
        self.busy = busy  # shows that long work has begun
        self.settings = self._read_settings()
        self.now = hardware.system.now()
        self.hurry = False  # an animation wants the next turn soon
        self.screens: list[Any] = []  # home lies beneath them
        self.home: Any = None  # this and `upcoming` are made when needed, and kept until a change
        self.upcoming: Any = None
        self.stop = 0  # where home's cursor has been moved to
        self.toast = ""  # shown in place of the footer for a moment
        self.asking: tuple[str, list[Any], bool] | None = None
        self.acting: tuple[str, list[Any], Dice | None] | None = None
        self.showing: Story | None = None  # a result, until the loop has put it on show
        self._hardware = hardware
        self._rooms = (-1, False)

    @property
    def ledger(self) -> "Ledger":
        assert self.journal.ledger
        return self.journal.ledger

    @property
    def table(self) -> "Table":
        return self.ledger.table

    @property
    def game(self) -> "Game":
        return self.ledger.game

    def open(self, screen: "Any") -> None:
        screens = self.screens
        if len(screens) >= _DEEPEST:
            screens = screens[:1] + screens[2:]
        self.screens = screens + [screen]

    def tell(self, title: str, text: str) -> None:
        from hitdice_device.screens.page import Page

        self.open(Page(self, title, [text]))

    def close(self) -> None:
        self.screens = self.screens[:-1]

    def go_home(self) -> None:
        self.screens = []
        self.forget_table()

    def forget_table(self) -> None:
        self.home = self.upcoming = None
        self.stop = 0

    # The loop does these two once the screen has returned, when the stack is shallow.

    def ask(self, verb: str, args: "list[Any]", more: bool = False) -> None:
        """Take an action, after asking for what `args` leaves out. `more` asks for options too."""
        self.asking = (verb, args, more)

    def act(self, verb: str, args: "list[Any]", dice: "Dice | None" = None) -> None:
        """Take an action, or undo or redo one. It is saved, and then shown."""
        self.acting = (verb, args, dice)

    def has_rooms(self) -> bool:
        try:
            size = os.stat(self.folder + "/library")[6]
        except OSError:
            return False
        if size != self._rooms[0]:
            from hitdice_device import library

            self._rooms = (size, bool(library.places(self.folder, "room")))
        return self._rooms[1]

    def sound(self, cue: str) -> None:
        if cue and self.settings["sound"]:
            self._hardware.system.sound(cue)

    def toggle(self, setting: str) -> None:
        settings = self.settings.copy()
        settings[setting] = not settings[setting]
        path = self.folder + "/settings.json"
        self.journal.write(files.replace, path, json.dumps(settings).encode())
        self.settings = settings

    def _read_settings(self) -> "dict[str, Any]":
        settings = {"format": 1, "animation": True, "sound": True, "quick": False}
        try:
            with open(self.folder + "/settings.json") as file:
                settings.update(json.load(file))
        except (OSError, ValueError, TypeError):
            pass
        return settings
