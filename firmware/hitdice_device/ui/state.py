"""The state that screens share, and their way to open screens and to take actions."""

import json
import os

from hitdice_device.storage import files
from hitdice_rules import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hitdice_device.hardware import Hardware
    from hitdice_device.storage.journal import Journal
    from hitdice_rules.dice import Dice
    from hitdice_rules.game import Game
    from hitdice_rules.ledger import Ledger
    from hitdice_rules.record import Args
    from hitdice_rules.story import Story
    from hitdice_rules.table import Table

MAX_NOTES = 20  # on a result: four pages
_DEEPEST = const(16)  # screens


class Ui:
    def __init__(
        self, hardware: "Hardware", journal: "Journal", busy: "Callable[[], None]"
    ) -> None:
        self.journal = journal
        self.keys = hardware.keys
        self.folder = hardware.folder
        self.busy = busy  # shows that long work has begun
        self.settings = self._read_settings()
        self.now = hardware.system.now()
        self.animating = False  # the loop must not sleep for long
        self.screens: list[Any] = []  # home lies beneath them
        self.home: Any = None  # this and `suggestion` are made when needed, and kept until a change
        self.suggestion: Any = None
        self.home_cursor = 0  # where home's cursor has been moved to
        self.wants_welcome = False  # the loop is to open the choice of game
        self.toast = ""  # shown in place of the footer for a moment
        # Work for the loop: see `ask` and `act`.
        self.asking: tuple[str, list[Any], bool] | None = None
        self.acting: tuple[str, list[Any], Dice | None] | None = None
        self.showing: Story | None = None  # a saved action whose result has no screen yet
        self._hardware = hardware
        self._rooms = (-1, False)  # the library's size, and whether it has rooms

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
        if len(self.screens) >= _DEEPEST:
            del self.screens[1]
        self.screens.append(screen)

    def close(self) -> None:
        del self.screens[-1:]

    def go_home(self) -> None:
        self.screens = []
        self.forget_table()

    def forget_table(self) -> None:
        """Have the home screen and the suggestion made again from the table."""
        self.home = self.suggestion = None
        self.home_cursor = 0

    def ask(self, verb: str, args: "Args", more: bool = False) -> None:
        """Take an action, after asking for what `args` leaves out. `more` asks for options too."""
        self.asking = (verb, args, more)

    def act(self, verb: str, args: "Args", dice: "Dice | None" = None) -> None:
        """Take an action, or undo or redo one. It is saved, and then shown."""
        self.acting = (verb, args, dice)

    def has_rooms(self) -> bool:
        try:
            size = os.stat(self.folder + "/library")[6]
        except OSError:
            return False
        if size != self._rooms[0]:
            from hitdice_device.storage import library

            self._rooms = (size, bool(library.places(self.folder, "room")))
        return self._rooms[1]

    def sound(self, cue: str) -> None:
        if cue and self.settings["sound"]:
            self._hardware.system.sound(cue)

    def toggle(self, setting: str) -> None:
        settings = self.settings.copy()  # the setting changes only if it can be saved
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
