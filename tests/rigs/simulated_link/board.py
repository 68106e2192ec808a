"""The firmware's journal and link with no screens, played by calls. Runs on MicroPython too."""

import os

from tests.rigs.virtual_board.bench import MemoryPort  # isort: skip
from hitdice.virtual.parts import Panel, VirtualSystem
from hitdice_device.drivers.keys import Keys
from hitdice_device.hardware import Hardware
from hitdice_device.link.connection import Link
from hitdice_device.storage import fill
from hitdice_device.storage.journal import Journal
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.ledger import Ledger
from hitdice_rules.story import tell


class HeadlessBoard:
    def __init__(self, folder, game=None, campaign="theirs"):
        self.folder = str(folder)
        try:
            os.mkdir(self.folder)
        except OSError:
            pass
        self.port = MemoryPort()
        self.system = VirtualSystem(self.folder, 0)
        self.generator = Generator(b"table")
        self.typing = False
        self.shown = []
        self.reset()
        if game:
            fill.start(self.journal, Ledger.start(game, campaign))

    def reset(self):
        keys = Keys(("up", "down", "ok", "back"), self.system.now)
        hardware = Hardware("pico", Panel(), keys, self.port, self.system, self.folder)
        self.journal = Journal(hardware)
        self.link = Link(hardware, self.journal, self)

    @property
    def ledger(self):
        return self.journal.ledger

    def settle(self):
        while self.link.poll():
            pass

    @staticmethod
    def by_id(table, args):
        ids = {"@" + creature.name: creature.id for creature in table.creatures}
        return [ids[arg] if isinstance(arg, str) and arg[:1] == "@" else arg for arg in args]

    def do(self, verb, *args, faces=None):
        ledger = self.ledger
        if verb in ("undo", "redo"):
            record = getattr(ledger, verb)(self.journal.fetch)
        else:
            dice = Dice(None, faces) if faces else Dice(self.generator)
            record = ledger.perform(verb, self.by_id(ledger.table, args), dice)
        self.journal.append(record)
        while self.journal.do_upkeep():
            pass
        return record

    def show_record(self, record):
        self.shown = [tell(record, self.ledger.table).title]

    def close_screens(self):
        self.shown = []

    def show_progress(self, done, total):
        self.synced = (done, total)

    def is_player_typing(self):
        return self.typing
