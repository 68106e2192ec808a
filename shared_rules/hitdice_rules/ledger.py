"""A campaign as of its newest record: the table, the head of the chain, and what can be undone."""

import json
from binascii import crc32
from collections import namedtuple

from hitdice_rules.game import load_game
from hitdice_rules.record import (
    FORMAT,
    FREE_ROLLS,
    MAX_RECORD_BYTES,
    REDO,
    UNDO,
    Record,
    dump,
    parse,
)
from hitdice_rules.refusal import Damaged, Refused, TooNew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    from hitdice_rules.dice import Dice
    from hitdice_rules.record import Args

    Fetch = Callable[[int], Record | None]

UNDO_DEPTH = 48

# An action that can be undone or redone. A fight's actions give the ids of who acted on whom.
Move = namedtuple("Move", "number code actor target")


class Ledger:
    """`perform`, `undo`, `redo` and `read` only make a record. Save it, then `append` it.

    `done` and `undone` are stacks of moves.
    """

    format = FORMAT  # of the snapshot that it was restored from

    def __init__(self, game: str, campaign: str, depth: int = UNDO_DEPTH) -> None:
        self.game = load_game(game)
        self.table = self.game.table(self.game)
        self.campaign = campaign
        self.head = 0
        self.chain = 0
        self.done: list[Move] = []
        self.undone: list[Move] = []
        self.depth = depth

    @classmethod
    def start(
        cls,
        game: str,
        campaign: str,
        house_rules: "dict[str, str] | None" = None,
        advanced: bool = False,
        depth: int = UNDO_DEPTH,
        usual: bool = False,
    ) -> "Ledger":
        """House rules that are not named are as in release 1.0, or else at their `usual` value."""
        ledger = cls(game, campaign, depth)
        chosen = {name: values[0] for name, values in ledger.game.house_rules if usual}
        chosen.update({name: "on" for name in ledger.game.advanced if advanced})
        # Checking a rule loads most of the game's actions, so a board's own choices skip that.
        for name, value in (house_rules or {}).items():
            chosen[name] = ledger.game.action("rule").answers(ledger.table, [name, value])[1]
        for name, value in chosen.items():
            setattr(ledger.table, name, value)
        ledger.chain = crc32(dump([game, campaign, ledger.table.row()]))
        return ledger

    def perform(
        self, verb: str, args: "Args | dict[str, Any]", dice: "Dice", laptop_id: str = ""
    ) -> Record:
        from hitdice_rules.play import perform  # a board shows its table before it loads this

        if isinstance(args, dict):
            args = self.game.action(verb).args_in_order(args)
        return self.seal(perform(self.table, self.head + 1, verb, args, dice, laptop_id))

    def seal(self, record: Record) -> Record:
        if len(record.seal(self.chain).line) > MAX_RECORD_BYTES:
            raise Refused("That is too much for one action", "Do it in parts.")
        return record

    def undo(self, fetch: "Fetch", laptop_id: str = "") -> Record:
        """`fetch` gives an earlier record by its number, or None if it is no longer kept."""
        return self._undo_or_redo(UNDO, fetch, laptop_id)

    def redo(self, fetch: "Fetch", laptop_id: str = "") -> Record:
        return self._undo_or_redo(REDO, fetch, laptop_id)

    def _undo_or_redo(self, code: int, fetch: "Fetch", laptop_id: str) -> Record:
        from hitdice_rules.undo import build_redo, build_undo

        args, changes = (build_undo if code == UNDO else build_redo)(self, fetch)
        return Record(self.head + 1, code, args, [], changes, 0, laptop_id).seal(self.chain)

    def read(self, line: bytes) -> Record:
        """Parse the record that follows the head, or raise Damaged."""
        record = parse(line, self.chain)
        if record.number != self.head + 1 or (record.code <= REDO and len(record.args) < 3):
            raise Damaged("a record is out of place")
        return record

    def append(self, record: Record) -> None:
        move = self._move(record)
        self.table.apply(record.changes)
        self.head = record.number
        self.chain = record.chain
        if record.code == UNDO:
            self._transfer_move(self.done, self.undone, record.args[1])
        elif record.code == REDO:
            self._transfer_move(self.undone, self.done, record.args[1])
        else:
            self.done.append(move)
            del self.done[: -self.depth]
            self.undone.clear()

    def _move(self, record: Record) -> Move:
        ids = ["", ""]
        _, named = self.game.fight_actions.get(record.code, ("", 0))
        creatures = self.table.creatures
        for at, arg in enumerate(record.args[:named]):
            seated = type(arg) is int and 0 <= arg < len(creatures)
            ids[at] = creatures[arg].id if seated else arg
        return Move(record.number, record.code, ids[0], ids[1])

    def _transfer_move(self, source: list[Move], to: list[Move], number: int) -> None:
        # A laptop can undo further back than a board's stacks reach.
        to.append(
            source.pop() if source and source[-1].number == number else Move(number, 0, "", "")
        )
        del to[: -self.depth]

    def is_blank(self) -> bool:
        """Whether nothing has been done in it, as far as it can tell. Rolls do not count."""
        moves = self.done + self.undone
        return not (self.table.peopled or [move for move in moves if move.code not in FREE_ROLLS])

    def state_hash(self) -> int:
        total = crc32(dump(self.table.row()))
        for creature in self.table.creatures:
            total = crc32(dump(creature.row()), total)
        for line in self.table.remembered:
            total = crc32(line, total)
        return total

    def snapshot(self, depth: int = 0) -> "Iterator[bytes]":
        """Lines without newlines. The last is a checksum of the others."""
        depth = depth or self.depth
        total = 0
        parts: list[Any] = [
            [FORMAT, self.game.name, self.campaign, self.head, self.chain],
            # MicroPython would not write a named tuple as JSON.
            [move[:] for move in self.done[-depth:]],
            [move[:] for move in self.undone[-depth:]],
            self.table,
        ]
        for part in parts + self.table.creatures + self.table.remembered:
            line = part if type(part) is bytes else dump(part if type(part) is list else part.row())
            total = crc32(line, total)
            yield line
        yield ("%08x" % total).encode()

    @classmethod
    def restore(cls, lines: "Iterable[bytes]", depth: int = UNDO_DEPTH) -> "Ledger":
        """Read a snapshot's lines, with or without newlines. Raises Damaged or TooNew."""
        total, ledger = 0, None
        parts: list[Any] = []  # the first four. A board has no room to hold the others together.
        try:
            for line in lines:
                line = line.rstrip(b"\n")
                if line == ("%08x" % total).encode():
                    if parts[0][0] > FORMAT:
                        raise TooNew("a later version of Hit Dice wrote this campaign")
                    if ledger:
                        return ledger
                total = crc32(line, total)
                if ledger and line[1:2].isdigit():
                    ledger.table.remembered = ledger.table.remembered + [line]
                elif ledger:
                    ledger.table.creatures.append(
                        ledger.table.creature_from_row(json.loads(line.decode()))
                    )
                elif not parts or parts[0][0] <= FORMAT:
                    parts.append(json.loads(line.decode()))
                    if parts[3:]:  # not a function of its own, as a board's stack is fullest here
                        format, game, campaign, head, chain = parts[0]
                        ledger = cls(game, campaign, depth)
                        ledger.format, ledger.head, ledger.chain = format, head, chain
                        ledger.done = [Move(*move) for move in parts[1][-depth:]]
                        ledger.undone = [Move(*move) for move in parts[2][-depth:]]
                        ledger.table.load_row(parts[3])
                        del parts[1:]
        except TooNew:
            raise
        except (ValueError, TypeError, IndexError, KeyError, RuntimeError, Refused):
            pass
        raise Damaged("a snapshot is damaged")
