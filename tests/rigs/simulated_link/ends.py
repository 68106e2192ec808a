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
from tests.rigs.simulated_link.board import HeadlessBoard


class Cable:
    """The `Line` to a board. `meddle(index, to_board, frame)` gives what arrives in its place."""

    def __init__(self, board, meddle=None):
        self.board = board
        self.meddle = meddle or (lambda index, to_board, frame: frame)
        self.frames = 0
        self.clock = 0.0

    def _carry(self, to_board, frame):
        self.frames += 1
        return self.meddle(self.frames - 1, to_board, frame)

    def send(self, data):
        data = self._carry(True, data)
        self.board.port.send(data)

    def receive(self):
        self.board.settle()
        data = self.board.port.receive()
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
            return session.do(verb, HeadlessBoard.by_id(session.table, args), dice)

    def sync(self, board, use="", meddle=None):
        report = Report()
        self.cable = Cable(board, meddle)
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
        return self.read(shelf.set_aside_actions)


def pair(folder, game="pool"):
    """A board and a laptop in step: Brand and Mira face a foe."""
    board, laptop = HeadlessBoard(folder / "flash", game), Laptop(folder / "dm.hitdice")
    board.do("add")
    board.do("add")
    board.do("foe", "Owlbear" if game == "pool" else "Goblin Guard")
    laptop.sync(board)
    return board, laptop


def assert_in_step(board, laptop):
    ours, theirs = laptop.ledger, board.ledger
    assert list(ours.snapshot())[3:-1] == list(theirs.snapshot())[3:-1]
    assert (ours.campaign, ours.head, ours.chain) == (theirs.campaign, theirs.head, theirs.chain)
    assert laptop.read(Campaign.unsent_count) == 0
    findings = laptop.read(lambda campaign: verify(campaign, lambda *_: None))
    assert findings.faults == []


def play(board, count):
    for _ in range(count):
        board.do("roll", 20, 20)


def trim(board):
    while trimming._drop_segment(board.journal, 0):
        pass
    assert board.journal.oldest > 10


def library_of(board):
    """Its lines, less the last, which says what edition it is."""
    path = Path(board.folder, "library")
    return path.read_bytes().splitlines()[:-1] if path.exists() else None


def flash_of(board):
    return {path: path.read_bytes() for path in Path(board.folder).rglob("*") if path.is_file()}
