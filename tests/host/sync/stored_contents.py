"""What a campaign file or a board holds, read by the documented formats and not by the host."""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from hitdice_rules.action import CREATURE
from hitdice_rules.game import load_game
from hitdice_rules.record import LOST_RECORD, parse


class Holding(NamedTuple):
    campaign: str = ""
    tip: tuple = (0, 0)  # (number, chain)
    agreed: tuple = (0, 0)
    first: int = 1  # of the last unbroken run of records
    log: tuple = ()  # the records that it has, in order
    shelf: tuple = ()  # (record, title, the reason it was set aside)
    rooms: frozenset = frozenset()  # (number, name)


def rooms_in(library):
    return frozenset(tuple(line[1:3]) for line in map(json.loads, library) if line[0] == "room")


class Lineage:
    """Every record that has been seen anywhere, so the true history of any table is known."""

    def __init__(self, game):
        self.game = load_game(game)
        self._records = {}  # by line
        self._before = {}  # (number, chain) -> (the same of the record before, the record)
        self._deeds = {}

    def _parse(self, line):
        if line not in self._records:
            self._records[line] = parse(line)
        return self._records[line]

    def _see(self, lines, chains):
        """`chains` has the chain before each unbroken run, by the number before it."""
        records = tuple(map(self._parse, lines))
        for record in records:
            before = record.number - 1, chains[record.number - 1]
            self._before[record.number, record.chain] = before, record
            chains[record.number] = record.chain
        return records

    def of_file(self, path):
        with closing(sqlite3.connect(path)) as file:
            if not file.execute("SELECT * FROM sqlite_master").fetchall():
                return Holding()  # a backup that its process was killed in the middle of
            facts = dict(file.execute("SELECT * FROM facts"))
            starts = file.execute("SELECT lines FROM snapshots WHERE kind = 'start'").fetchall()
            lines = file.execute("SELECT line FROM records ORDER BY number").fetchall()
            shelf = file.execute("SELECT line, title, reason FROM shelf").fetchall()
        chains = dict(json.loads(text.split("\n")[0])[3:] for (text,) in starts)
        first = max(chains) + 1
        log = self._see([line.encode() for (line,) in lines], chains)
        tips = [(number, chains[number]) for number in (max(chains), facts["agreed"])]
        shelf = tuple((parse(line.encode()), *words) for line, *words in shelf)
        rooms = rooms_in(facts.get("library", "").splitlines())
        return Holding(facts["campaign"], *tips, first, log, shelf, rooms)

    def of_board(self, table):
        library = Path(table.folder, "library")
        rooms = rooms_in(library.read_bytes().splitlines() if library.exists() else [])
        journal, ledger = table.journal, table.ledger
        if not ledger:
            return Holding(rooms=rooms)
        first, tip = journal.oldest, (ledger.head, ledger.chain)
        log = self._see(journal.lines(first), {first - 1: journal.chain_at(first - 1)})
        return Holding(ledger.campaign, tip, tip, first, log, (), rooms)

    def tips(self, tip):
        """This one, and all that led to it, newest first."""
        found = [tip]
        while found[-1][0]:
            found.append(self._before[found[-1]][0])
        return found

    def history(self, tip):
        """The records that made this table, oldest first, whether or not anyone still has them."""
        return [self._before[one][1] for one in self.tips(tip)[-2::-1]]

    def deed(self, record):
        """What a record is of. A merge changes its number and effect, and may change its id."""
        if record.line not in self._deeds:
            asks = self.game.find(record.code).asks
            args = [arg for ask, arg in zip(asks, record.args) if ask.kind != CREATURE]
            faces = [roll[2:] for roll in record.rolls]
            self._deeds[record.line] = f"{self.game.find(record.code).verb} {args} {faces}"
        return self._deeds[record.line]

    def deeds(self, records):
        return Counter(self.deed(record) for record in records if record.code != LOST_RECORD)
