"""A board and laptops joined by a cable that can misbehave, with no threads and no real time."""

from pathlib import Path

from hitdice.campaign import history, shelf
from hitdice.campaign.store import Campaign
from hitdice.campaign.verify import verify
from hitdice.core.session import Target, create_campaign, open_session
from hitdice.sync.exchange import Exchange
from hitdice.sync.report import Report
from hitdice.transport.client import BoardClient
from hitdice_device.storage import trimming
from hitdice_rules.dice import Dice
from tests.rigs.simulated_link.board import Table


class Cable:
    """The `Line` to a table. `meddle(index, to_board, frame)` gives what arrives in its place."""

    def __init__(self, table, meddle=None):
        self.table = table
        self.meddle = meddle or (lambda index, to_board, frame: frame)
        self.frames = 0
        self.clock = 0.0

    def _carry(self, to_board, frame):
        self.frames += 1
        return self.meddle(self.frames - 1, to_board, frame)

    def send(self, data):
        data = self._carry(True, data)
        self.table.port.send(data)

    def receive(self):
        self.table.settle()
        data = self.table.port.receive()
        self.clock += 0.001 if data else 0.1
        return self._carry(False, data) if data else b""

    def now(self):
        return self.clock

    def close(self):
        pass


class Laptop:
    def __init__(self, path, game=None, **rules):
        self.path = Path(path)
        self.args = Target(campaign=str(path), port=None, offline=True)
        if game:
            create_campaign(self.args, game, rules).close()

    def session(self):
        return open_session(self.args)

    def do(self, verb, *args, faces=None):
        """Creatures are named as "@Brand"."""
        with self.session() as session:
            if verb in ("undo", "redo"):
                return getattr(session, verb)()
            dice = Dice(None, faces) if faces else None
            return session.do(verb, Table.by_id(session.table, args), dice)

    def sync(self, table, use="", meddle=None):
        report = Report()
        self.cable = Cable(table, meddle)
        Exchange(BoardClient(self.cable, "cable"), self.path, report).run(use, greeted=True)
        return report

    def read(self, reader):
        with Campaign.open(self.path) as campaign:
            return reader(campaign)

    @property
    def ledger(self):
        return self.read(Campaign.ledger)

    def names(self):
        return [creature.name for creature in self.ledger.table.creatures]

    def titles(self):
        return self.read(lambda c: [entry.story().title for entry in history.forwards(c)])

    def ids(self):
        return self.read(lambda c: [entry.record.id for entry in history.forwards(c)])

    def set_aside(self):
        return self.read(shelf.set_aside)


def pair(folder, game="pool"):
    """A table and a laptop in step: Brand and Mira face a foe."""
    table, laptop = Table(folder / "flash", game), Laptop(folder / "dm.hitdice")
    table.do("add")
    table.do("add")
    table.do("foe", "Owlbear" if game == "pool" else "Goblin Guard")
    laptop.sync(table)
    return table, laptop


def assert_in_step(table, laptop):
    ours, theirs = laptop.ledger, table.ledger
    assert list(ours.snapshot())[3:-1] == list(theirs.snapshot())[3:-1]
    assert (ours.campaign, ours.head, ours.chain) == (theirs.campaign, theirs.head, theirs.chain)
    assert laptop.read(Campaign.unsent) == 0
    findings = laptop.read(lambda campaign: verify(campaign, lambda *_: None))
    assert findings.faults == []


def play(table, count):
    for _ in range(count):
        table.do("roll", 20, 20)


def trim(table):
    while trimming._drop_segment(table.journal, 0):
        pass
    assert table.journal.oldest > 10


def library_of(table):
    """Its lines, less the last, which says what edition it is."""
    path = Path(table.folder, "library")
    return path.read_bytes().splitlines()[:-1] if path.exists() else None


def flash_of(table):
    return {path: path.read_bytes() for path in Path(table.folder).rglob("*") if path.is_file()}
