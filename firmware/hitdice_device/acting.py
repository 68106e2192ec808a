"""Takes an action: rolls it, puts it into words, and saves it."""

from hitdice_device import heap, memory
from hitdice_device.storage.log import INLINE
from hitdice_device.ui import MOST_NOTES
from hitdice_rules.dice import Dice, NeedFaces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hitdice_device.ui import Ui
    from hitdice_rules.record import Record
    from hitdice_rules.story import Story


_FILE = 1400  # bytes in one piece, for an open file


class Attempt:
    """One action on its way. However often `run` is cut short, it rolls once and saves once."""

    def __init__(self, ui: "Ui", verb: str, args: "list[Any]", dice: "Dice | None") -> None:
        self._ui, self._verb, self._args = ui, verb, args
        self._dice = dice
        self._rewind: Callable[[], None] | None = None
        self.record: Record | None = None
        self._pieces: list[bytes] = []
        self._story: Story | None = None

    def run(self) -> "Story | None":
        """None if real dice must be asked for first."""
        ui = self._ui
        if self.record and not self.record.line:
            self._seal_again(self.record)
        record = self.record = self.record or self._play()
        ui.journal.midway = False
        if not record:
            return None
        self._dice = self._rewind = None
        if not record.line:
            ui.ledger.seal(record)
        # Words can fill a small heap, and to run short while saving costs a reading of the flash.
        spare = [None] * (_FILE // 4 * heap.small)
        story = self._story
        if not story:
            from hitdice_rules.story import tell

            story = tell(record, ui.table, MOST_NOTES)
            story.keep_only_words()
            self._story = story
        if ui.ledger.head < record.number:
            if len(record.line) > INLINE:
                memory.make_room(heap.AMPLE)
            spare.clear()
            ui.journal.append(record)
            ui.journal.midway = False
        ui.go_home()
        return story

    def _seal_again(self, record: "Record") -> None:
        """Its changes were made among the rule's modules, and may split every long free stretch."""
        ledger = self._ui.ledger
        self._pieces = self._pieces or record.pieces(ledger.chain)
        record.changes = []
        self.record, self._pieces = ledger.read(b"".join(self._pieces)), []

    def _play(self) -> "Record | None":
        ui, verb, args = self._ui, self._verb, self._args
        ui.journal.midway = True  # a rule changes the table, and then changes it back
        if verb in ("undo", "redo"):
            retrace = ui.ledger.undo if verb == "undo" else ui.ledger.redo
            return retrace(ui.journal.fetch)
        from hitdice_rules.play import perform

        self._dice = self._dice or Dice(ui.journal.generator())
        if self._rewind:
            self._rewind()
        elif self._dice.generator:
            self._rewind = memory.remember(self._dice.generator)
        dice = self._dice.copy()
        try:
            return perform(ui.table, ui.ledger.head + 1, verb, args, dice)
        except NeedFaces as need:
            from hitdice_device.screens.real_dice import RealDice

            ui.open(RealDice(ui, need, lambda faces: ui.act(verb, args, dice.copy(faces))))
            return None
