"""A campaign as of its newest record: the table, the head, the chain, and what can be undone."""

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

    # Returns an earlier record by its number, or None if that record is no longer kept.
    Fetch = Callable[[int], Record | None]

UNDO_DEPTH = 48  # how many actions can be undone, by default

# An action that can be undone or redone: its record's number and its code. For an action in
# `Game.fight_actions`, `actor` and `target` are the ids of any creatures involved. Otherwise "".
Move = namedtuple("Move", "number code actor target")


class Ledger:
    """A campaign's current state, and the means to make and apply its next record.

    Create a ledger with `start` or `restore`. `perform`, `undo`, `redo` and `read` each return a
    record and change nothing. Save that record, and then pass it to `append`, which applies it.

    A laptop passes a `laptop_id` for each record that it makes, and a board passes none. See
    `Record.id`.
    """

    format = FORMAT  # the format of the snapshot that the ledger was restored from

    def __init__(self, game: str, campaign: str, depth: int = UNDO_DEPTH) -> None:
        self.game = load_game(game)
        self.table = self.game.table(self.game)
        self.campaign = campaign  # the campaign's id
        self.head = 0  # the newest record's number
        self.chain = 0  # the newest record's checksum, which covers all history before it
        self.done: list[Move] = []  # the undo stack, newest last
        self.undone: list[Move] = []  # the redo stack, most recently undone last
        self.depth = depth  # the most moves that each stack keeps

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
        """Return the ledger of a new campaign.

        A house rule that `house_rules` does not name has its value from release 1.0, or with
        `usual` its current default. `advanced` turns on the rules in `Game.advanced`.
        """
        ledger = cls(game, campaign, depth)
        chosen = {name: values[0] for name, values in ledger.game.house_rules if usual}
        chosen.update({name: "on" for name in ledger.game.advanced if advanced})
        # Validating a house rule loads most of the game's actions, so the values above, which are
        # all that a board uses, are not validated.
        for name, value in (house_rules or {}).items():
            chosen[name] = ledger.game.action("rule").answers(ledger.table, [name, value])[1]
        for name, value in chosen.items():
            setattr(ledger.table, name, value)
        ledger.chain = crc32(dump([game, campaign, ledger.table.row()]))
        return ledger

    def perform(
        self, verb: str, args: "Args | dict[str, Any]", dice: "Dice", laptop_id: str = ""
    ) -> Record:
        """Run an action and return its record, or raise Refused. The table is left unchanged.

        `args` is a list in the order of the action's asks, or a dict keyed by their names.
        """
        from hitdice_rules.play import perform  # late, so that a board draws its table sooner

        if isinstance(args, dict):
            args = self.game.action(verb).args_in_order(args)
        return self.seal(perform(self.table, self.head + 1, verb, args, dice, laptop_id))

    def seal(self, record: Record) -> Record:
        """Set and return the record with its line and chain. Raise Refused if it is too long."""
        if len(record.seal(self.chain).line) > MAX_RECORD_BYTES:
            raise Refused("That is too much for one action", "Do it in parts.")
        return record

    def undo(self, fetch: "Fetch", laptop_id: str = "") -> Record:
        """Return a record that reverses the newest action, or raise Refused.

        `fetch` returns an earlier record by its number, or None if that record is no longer kept.
        """
        return self._undo_or_redo(UNDO, fetch, laptop_id)

    def redo(self, fetch: "Fetch", laptop_id: str = "") -> Record:
        """Return a record that restores the action that was last undone, or raise Refused."""
        return self._undo_or_redo(REDO, fetch, laptop_id)

    def _undo_or_redo(self, code: int, fetch: "Fetch", laptop_id: str) -> Record:
        from hitdice_rules.undo import build_redo, build_undo

        args, changes = build_undo(self, fetch) if code == UNDO else build_redo(self, fetch)
        return Record(self.head + 1, code, args, [], changes, 0, laptop_id).seal(self.chain)

    def read(self, line: bytes) -> Record:
        """Parse the record that follows the head, or raise Damaged."""
        record = parse(line, self.chain)
        if record.number != self.head + 1 or (record.code <= REDO and len(record.args) < 3):
            raise Damaged("a record is out of place")
        return record

    def append(self, record: Record) -> None:
        """Apply a record's changes, make it the head, and update the undo and redo stacks."""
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
        """Return the Move for a record. Call it before the record's changes can alter any slots."""
        ids = ["", ""]
        _, creature_count = self.game.fight_actions.get(record.code, ("", 0))
        creatures = self.table.creatures
        for index, arg in enumerate(record.args[:creature_count]):
            is_slot = type(arg) is int and 0 <= arg < len(creatures)
            ids[index] = creatures[arg].id if is_slot else arg
        return Move(record.number, record.code, ids[0], ids[1])

    def _transfer_move(self, source: list[Move], to: list[Move], number: int) -> None:
        """Pop the move with this record number from one stack, and push it on the other."""
        if source and source[-1].number == number:
            to.append(source.pop())
        else:  # a laptop can undo further back than a board's stacks reach, so use a placeholder
            to.append(Move(number, 0, "", ""))
        del to[: -self.depth]

    def is_blank(self) -> bool:
        """Return whether the campaign has never had a creature, and its stacks hold only rolls."""
        moves = self.done + self.undone
        return not (self.table.peopled or [move for move in moves if move.code not in FREE_ROLLS])

    def state_hash(self) -> int:
        """Return a checksum of the table, its creatures and its remembered rooms."""
        total = crc32(dump(self.table.row()))
        for creature in self.table.creatures:
            total = crc32(dump(creature.row()), total)
        for line in self.table.remembered:
            total = crc32(line, total)
        return total

    def snapshot(self, depth: int = 0) -> "Iterator[bytes]":
        """Yield the ledger as lines without newlines, for `restore`.

        The lines are a header, the two stacks, the table's row, each creature's row, each
        remembered room, and a checksum of all those. `depth`, if it is not 0, limits the moves of
        each stack.
        """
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
            if type(part) is bytes:  # a remembered room, which is JSON already
                line = part
            elif type(part) is list:
                line = dump(part)
            else:
                line = dump(part.row())
            total = crc32(line, total)
            yield line
        yield ("%08x" % total).encode()

    @classmethod
    def restore(cls, lines: "Iterable[bytes]", depth: int = UNDO_DEPTH) -> "Ledger":
        """Return the ledger in a snapshot's lines, or raise Damaged or TooNew.

        The lines may end with newlines.
        """
        total = 0
        ledger = None
        # Only the first four lines are collected. A board lacks the RAM to hold all of the others.
        parts: list[Any] = []
        try:
            for line in lines:
                line = line.rstrip(b"\n")
                if line == ("%08x" % total).encode():  # the last line
                    if parts[0][0] > FORMAT:
                        raise TooNew("a later version of Hit Dice wrote this campaign")
                    if ledger:
                        return ledger
                total = crc32(line, total)
                if ledger and line[1:2].isdigit():  # a room starts with a number, a creature an id
                    ledger.table.remembered = ledger.table.remembered + [line]
                elif ledger:
                    ledger.table.creatures.append(
                        ledger.table.creature_from_row(json.loads(line.decode()))
                    )
                elif not parts or parts[0][0] <= FORMAT:
                    parts.append(json.loads(line.decode()))
                    # This block is not a function, since a board's stack is at its fullest here.
                    if len(parts) > 3:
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
