"""The firmware's loop: keys to screens, actions to the journal, and the link in between."""

import json
import os

from hitdice_device import library, memory
from hitdice_device.hardware import BRIGHT, OFF, elapsed
from hitdice_device.link import Link
from hitdice_device.screens.home import Home
from hitdice_device.screens.screen import FOOT, Page
from hitdice_device.storage import files, seed
from hitdice_device.storage.journal import Journal, NotSaved
from hitdice_device.text import SMALL
from hitdice_device.upkeep import LULL, UNTIDY, Upkeep
from hitdice_device.view import CENTRE, INVERSE, View
from hitdice_rules.dice import Dice, NeedFaces
from hitdice_rules.refusal import Refused
from hitdice_rules.story import tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.hardware import Hardware
    from hitdice_device.screens.screen import Screen
    from hitdice_rules.dice import Generator
    from hitdice_rules.game import Game
    from hitdice_rules.ledger import Ledger
    from hitdice_rules.record import Record
    from hitdice_rules.story import Story

TOAST = 1500  # milliseconds
STARTLE = 500  # for this long after the laptop changes the screen, an OK was meant for the old one
DEEPEST = 16  # screens


class App:
    def __init__(self, hardware: "Hardware", notice: str = "") -> None:
        self.hardware = hardware
        self.view = View(hardware.display)
        self.journal = Journal(hardware)
        self.link = Link(hardware, self.journal, self)
        self.settings = self._read_settings()
        self.screens: list[Screen] = []  # Home lies beneath them
        self.pool = [1, 20, 0]  # the last free roll
        self.hurry = False  # an animation wants the next turn soon
        self.now = hardware.system.now()
        self.upkeep = Upkeep(self)
        self._generator: Generator | None = None
        self._home: Home | None = None
        self._rooms: tuple[object, bool] = (None, False)
        self._toast = ""
        self._toasted = 0
        self._startled = False
        self._stale = True
        self.replaced(welcome=True)
        for text in (self.journal.locked, notice):
            if text:
                self.open(Page(self, "Sorry", [text]))

    @property
    def ledger(self) -> "Ledger":
        assert self.journal.ledger
        return self.journal.ledger

    @property
    def table(self) -> "Any":
        return self.ledger.table

    @property
    def game(self) -> "Game":
        return self.ledger.game

    def generator(self) -> "Generator":
        # Made at the first roll, so that the moment of a human press is part of the seed.
        if not self._generator:
            self._generator = seed.generator(self.hardware)
        return self._generator

    def has_rooms(self) -> bool:
        try:
            stamp = os.stat(self.hardware.folder + "/library")[6]  # its size
        except OSError:
            return False
        if stamp != self._rooms[0]:
            self._rooms = (stamp, bool(library.places(self.hardware.folder, "room")))
        return self._rooms[1]

    # The stack of screens.

    def home(self) -> Home:
        if not self._home:
            self._home = Home(self)
        return self._home

    def screen(self) -> "Screen":
        return self.screens[-1] if self.screens else self.home()

    def open(self, screen: "Screen") -> None:
        self.screens.append(screen)
        self.upkeep.litter += UNTIDY
        if len(self.screens) > DEEPEST:
            del self.screens[1]
        self._stale = True

    def close(self) -> None:
        self.screens.pop()

    def go_home(self) -> None:
        self.screens.clear()
        self._home = None
        self._stale = True
        self.upkeep.litter += UNTIDY

    def toast(self, text: str) -> None:
        """Show a line in place of the footer for a moment."""
        self._toast, self._toasted, self._stale = text, self.now, True

    # Actions. Each is saved before it is shown.

    def begin(self, verb: str, args: "list[Any]", more: bool = False) -> None:
        from hitdice_device.screens.asking import begin

        begin(self, verb, args, more)

    def act(self, verb: str, args: "list[Any]", dice: "Dice | None" = None) -> None:
        given = dice or Dice(self.generator())
        try:
            record = self.ledger.perform(verb, args, given)
        except NeedFaces as need:
            from hitdice_device.screens.real_dice import RealDice

            def with_faces(faces: list[int]) -> None:
                given.supply(faces)
                self.act(verb, args, given)

            self.open(RealDice(self, need, with_faces))
            return
        story = tell(record, self.table)
        self.journal.append(record)
        if verb == "roll":
            # Back then returns to where the roll came from, such as the pool's own screen.
            self.screens = [screen for screen in self.screens if not screen.is_result]
        else:
            self.go_home()
        self._show(story)

    def _show(self, story: "Story") -> None:
        self.sound(story.cue or ("roll" if story.throws else ""))
        brief = story.verb in ("add", "replace", "foe", "custom", "declare")
        if story.throws or story.moments or story.verdict or (story.notes and not brief):
            from hitdice_device.screens.result import Result

            self.open(Result(self, story))
        elif story.record.laptop_id or not brief:
            if SMALL.width(story.title) < 128:
                self.toast(story.title)
            else:
                self.open(Page(self, "Done", [story.title]))

    def undo(self) -> None:
        self._retrace(self.ledger.undo(self.journal.fetch), "Undone")

    def redo(self) -> None:
        self._retrace(self.ledger.redo(self.journal.fetch), "Redone")

    def _retrace(self, record: "Record", title: str) -> None:
        self.journal.append(record)
        self.go_home()
        self.open(Page(self, title, [record.args[2]]))

    def start(self, ledger: "Ledger") -> None:
        self.journal.start(ledger)
        self._home = None

    def sound(self, cue: str) -> None:
        if cue and self.settings["sound"]:
            self.hardware.system.sound(cue)

    def _read_settings(self) -> "dict[str, Any]":
        settings = {"format": 1, "animation": True, "sound": True}
        try:
            with open(self.hardware.folder + "/settings.json") as file:
                settings.update(json.load(file))
        except (OSError, ValueError, TypeError):
            pass
        return settings

    def toggle(self, setting: str) -> None:
        self.settings[setting] = not self.settings[setting]
        path = self.hardware.folder + "/settings.json"
        self.journal.write(files.replace, path, json.dumps(self.settings).encode())

    # What the link calls.

    def arriving(self, record: "Record") -> None:
        story = tell(record, self.table)
        self.replaced()
        self._show(story)

    def replaced(self, welcome: bool = False) -> None:
        self._startled = not welcome
        self.upkeep.wake()
        self.go_home()
        ledger = self.journal.ledger
        if not ledger or (welcome and not ledger.table.peopled):
            from hitdice_device.screens.welcome import open_welcome

            open_welcome(self)

    def progress(self, done: int, total: int) -> None:
        self.upkeep.litter += 1
        self.toast("Syncing %d%%" % (done * 10 // max(1, total) * 10) if done < total else "Synced")

    def holding(self) -> bool:
        return self.upkeep.light == BRIGHT and bool(self.screens) and self.screens[-1].holds_pushes

    # The loop.

    def step(self) -> bool:
        """One turn, without sleeping. False if there was nothing to do."""
        self.now = self.hardware.system.now()
        self.hurry = False
        event = self.hardware.keys.take()
        if event:
            self._key(event)
        busy = bool(event) or self.link.poll()
        if self.screens and self.screens[-1].tick():
            self._stale = True
        if self._toast and elapsed(self.now, self._toasted) > TOAST:
            self.toast("")
        if self._stale:
            self._paint()
            return True
        return busy or self._housekeep()

    def _key(self, event: str) -> None:
        asleep = self.upkeep.light == OFF
        startled = self._startled and elapsed(self.now, self.upkeep.stirred) < STARTLE
        self._startled = False
        self.upkeep.wake()
        self.toast("")
        if asleep:
            self.hardware.keys.forget()
        elif not (startled and event == "ok"):
            try:
                self._dispatch(event)
            except Refused as refusal:
                title = "Not saved" if isinstance(refusal, NotSaved) else "Not now"
                self._refuse(title, refusal.reason)

    def _dispatch(self, event: str) -> None:
        if event in ("up", "down", "ok", "back"):
            self.screen().key(event)
        elif event in ("undo", "redo"):
            if not self.journal.ledger:
                raise Refused("Nothing to " + event)
            getattr(self, event)()
        else:
            if not self.journal.ledger:
                from hitdice_device.screens.welcome import start

                start(self, "pool")
            if event != "roll":
                self.pool = [1, int(event[1:]), 0]
            self.act("roll", self.pool[:])

    def _refuse(self, title: str, reason: str) -> None:
        self.sound("refused")
        if self.screens and getattr(self.screens[-1], "title", "") == title:
            self.close()
        self.open(Page(self, title, [reason]))

    def _paint(self) -> None:
        cells = self.screen().cells()
        if self._toast:
            cells[-1] = (0, FOOT, 128, 8, SMALL, self._toast, "", CENTRE | INVERSE)
        self.view.paint(cells)
        self._stale = False

    def _housekeep(self) -> bool:
        quiet = elapsed(self.now, self.upkeep.stirred)
        if quiet < LULL and self.upkeep.light == BRIGHT or self.hurry:
            return False
        if self.journal.notices and not self.screen().is_result:
            self.open(Page(self, "Please note", [self.journal.notices.pop(0)]))
            return True
        return self.upkeep.step(quiet)


def resume(hardware: "Hardware", error: Exception) -> App:
    """Save the error, and start again from the journal. Let go of the old App first."""
    hardware.port.shield(False)
    memory.let_go(None, True, False)  # in case it was memory that ran out
    hardware.system.tidy()
    from hitdice_device import crash

    crash.save(hardware, error)
    return App(hardware, crash.NO_MEMORY if isinstance(error, MemoryError) else crash.MESSAGE)


def run(hardware: "Hardware") -> None:
    app: App | None = App(hardware)
    while True:
        try:
            assert app
            if not app.step():
                hardware.system.nap(15 if app.hurry else 100)
        except Exception as error:
            app = None
            app = resume(hardware, error)
