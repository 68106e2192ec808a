"""Describing a record in words, for the board's display, the terminal and the log alike."""

from collections import namedtuple

from hitdice_rules import const
from hitdice_rules.record import (
    AMEND,
    LOST_RECORD,
    REDO,
    SUMMED,
    UNDO,
    Record,
    each_change,
    read_roll,
)
from hitdice_rules.table import (
    DEAD,
    DOORS,
    ROOMS,
    SECRET,
    TABLE,
    WHOLE_ROW,
    Creature,
    value_after_share,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hitdice_rules.action import AnswerName, Answers
    from hitdice_rules.exact import Exact
    from hitdice_rules.formula import Formula, RolledPools
    from hitdice_rules.record import Changes, Roll, Value
    from hitdice_rules.table import FieldValues, Row, Table

# The actions that `titles.narrate` puts into words, besides any that add a creature.
_TITLED = const((
    "absent", "real", "evening", "enter", "reveal", "wander", "condition", "give", "side",
    "retreat", "spring",
))  # fmt: skip

# One line about what an action led to. `who` is a creature's name. `parts` hold the rest of the
# text without that name, for a screen that lays them out separately. `kind` is empty, or one of:
# kill, death, victory, defeat, level, share, arrival, plan, change, roll, title (a new Master
# Player), lapse (a declared attack has no target left) and things (where gold or items went).
Note = namedtuple("Note", "text kind who parts")


class Throw:
    """Dice that were rolled together, ready for display. `roller` is a creature, or None."""

    marks: "list[int] | None" = None  # COUNTS, SUCCEEDS or DROPPED for each face. None: all count.

    def __init__(self, roller: "Creature | None", roll: "Roll", source: str) -> None:
        self.roller = roller
        # A roll that was given only as a total has its count packed into its sides.
        self.count = roll.sides // SUMMED or len(roll.faces)
        self.sides = roll.sides % SUMMED
        self.faces = roll.faces  # or just the total, if that is all that a player entered
        self.source = "real" if roll.is_real else source  # otherwise "device" or "laptop"

    def pool(self) -> str:
        """Return the dice as text, such as "2d6"."""
        return "%dd%d" % (self.count, self.sides)


class Story:
    """The description of one record: its title, dice, verdict and notes. `tell` creates it.

    The constructor reads the record's rolls and changes. `tell` and the game's `words.narrate` then
    fill in the words, mostly from `answer` and `after`, and by calling `note`.

    `table` and the creatures are the live objects, which must be as they were before the record.
    They change once the record is applied, so from then on rely only on the words.
    """

    _names: list[str] = []  # of the action's asks, in the order of `answers`
    max_notes = 1000
    omitted_notes = 0  # how many notes were dropped because of `max_notes`
    hurts_party = False  # whether a party member was hit. A board shows such a result inverted.
    symbol = ""  # the character that marks a fireball, a bomb or a restoration
    short_reason: list[str] = []  # for a small display: the reason in plain words, then its terms
    formula: "Formula | None" = None  # set for the `expression` action
    formula_dice: "list[RolledPools]" = []  # the formula's dice, for each repeat

    def __init__(self, record: "Record", table: "Table") -> None:
        self.record = record
        self.table = table
        self.verb = ""
        self.answers: Answers = []
        self.actor: Creature | None = None  # who acted, or the only creature that was added
        self.targets: Sequence[Creature] = []  # whom the actor attacked
        self.hits = 0  # how many of them were hit
        self.title = ""  # such as "Brand attacks Goblin"
        self.caption = ""  # replaces the title on a small display, which may break it at a newline
        self.totals: list[int] = []  # the numbers to show large, attacker first
        self.verdict = ""  # such as "HIT"
        self.terms: list[str] = []  # the parts of `reason`: "3", "+2 bite", "−1 helmet", "= 1–4"
        self.full_notes: list[Note] = []  # the consequences, the most important first
        self.is_routine = False  # whether the table's new state shows the result well enough
        self.cue = ""  # the name of the sound to play, such as "hit"
        source = "laptop" if record.laptop_id else "device"
        self.throws = [
            Throw(None if roll.roller == TABLE else table.creatures[roll.roller], roll, source)
            for roll in map(read_roll, record.rolls)
            if roll.roller != SECRET
        ]
        self.added: list[Creature] = []  # the creatures that the record adds to the table
        self.removed: list[Creature] = []  # and those that it removes
        self.share: Exact = 0  # what each creature gains when XP or gold is shared out
        self.changed: list[tuple[Any, FieldValues]] = []  # (owner as before, new values)
        self._read_changes(record.changes)

    @property
    def reason(self) -> str:
        """The explanation of the verdict, as one line."""
        return " ".join(self.terms)

    @property
    def notes(self) -> list[str]:
        """The text of each note."""
        return [note.text for note in self.full_notes]

    def answer(self, name: "AnswerName") -> "Any":
        """Return the answer to the action's ask of this name."""
        return self.answers[self._names.index(name)]

    def is_free_roll(self) -> bool:
        """Return whether the action only rolls dice, and affects nothing."""
        return self.verb in ("roll", "expression")

    def note(self, text: str, kind: str = "", who: str = "", *parts: str) -> None:
        """Add a Note, or only count it if there are already `max_notes`."""
        if len(self.full_notes) < self.max_notes:
            self.full_notes.append(Note(text, kind, who, parts))
        else:
            self.omitted_notes += 1

    def keep_only_words(self) -> None:
        """Free a board's RAM by dropping the table, and all changes but those of the newly dead."""
        self.changed = [entry for entry in self.changed if entry[1].get("state") == DEAD]
        self.record = Record(0, 0, self.record.args, [], [], 0, self.record.laptop_id)
        self.table = None  # type: ignore[assignment]

    def _read_changes(self, changes: "Changes") -> None:
        """Fill in `added`, `removed`, `share` and `changed`, without altering the table."""
        creatures = self.table.creatures[:]
        shares: dict[tuple[str, int], Exact] = {}  # several kills in one action each pay a share
        for slot, field, old, new in each_change(changes):
            if isinstance(slot, list):
                key = creatures[slot[0]].id, field
                self.share = shares[key] = value_after_share(shares.get(key, 0), 0, new)
                for index in slot:
                    name = creatures[index].FIELDS[field]
                    value = self.after(creatures[index]).get(name, getattr(creatures[index], name))
                    self._change(creatures[index], field, value_after_share(value, old, new))
            elif slot in (ROOMS, DOORS):
                continue
            elif field != WHOLE_ROW:
                self._change(self.table if slot == TABLE else creatures[slot], field, new)
            elif new:
                self.added.append(self.table.creature_from_row(new))
                creatures.insert(slot, self.added[-1])
            else:
                self.removed.append(creatures.pop(slot))

    def _change(self, owner: "Row", field: int, value: "Value") -> None:
        """Note in `changed` that the owner's field, named by its index, has this new value."""
        after = self.after(owner)
        if not after:
            self.changed.append((owner, after))
        after[owner.FIELDS[field]] = value

    def after(self, owner: "Row") -> "FieldValues":
        """Return the new values, by field name, of whatever changed in a creature or the table."""
        for other, fields in self.changed:
            if other is owner:
                return fields
        return {}


def answer_text(answer: object) -> str:
    """Return an answer as it appears in an action's title."""
    if isinstance(answer, Creature):
        return answer.name
    if not isinstance(answer, (list, tuple)):
        return str(answer)
    if answer and isinstance(answer[0], Creature):
        return ", ".join([creature.name for creature in answer])
    return str(answer[0]) if answer else ""  # a definition starts with its name


def tell(record: "Record", table: "Table", max_notes: int = 1000) -> Story:
    """Return the Story of a record. `table` must be the state just before the record.

    A board passes a small `max_notes`, since the notes on 36 creatures would take 6 KB.
    """
    story = Story(record, table)
    story.max_notes = max_notes
    if record.code in (UNDO, REDO):
        story.verb = "undo" if record.code == UNDO else "redo"
        title = record.args[2]  # of the action concerned
        story.title = ("Undone: " if record.code == UNDO else "Redone: ") + title
        return story
    if record.code == AMEND:
        story.verb = "amend"
        story.title = record.args[2]  # the laptop wrote it
        table.game.narrate(story)
        return story
    action = table.game.find(record.code)
    if not action:
        lost = record.code == LOST_RECORD
        story.title = "An action " + ("lost to damaged flash" if lost else "from a later version")
        return story
    story.verb = action.verb
    story.answers = answers = action.answers(table, record.args, strict=False)
    story._names = [ask.name for ask in action.asks]
    if answers and isinstance(answers[0], Creature):
        story.actor = answers[0]
    title, texts = action.title, [answer_text(answer) for answer in answers]
    if "others" in story._names and story.answer("others"):
        title = title.replace(" is ", " are ")
        texts[0] += ", " + texts[-1]
    story.title = title.format(*texts)
    if story.verb == "roll":
        count, sides, modifier = answers
        story.title = "Roll %dd%d" % (count, sides) + ("%+d" % modifier if modifier else "")
        story.totals = [sum(story.throws[0].faces) + modifier]
    elif story.verb == "expression":
        story.title = story.title.strip()
        story.totals = [story.answer("total")]
        pools = story.answer("pools")
        if pools and type(pools[0]) is int:  # in format 1, `pools` is not a formula
            from hitdice_rules.formula import Formula

            formula = story.formula = Formula(pools)
            throws = iter(story.throws)  # roll the formula again, with the recorded faces
            story.formula_dice = formula.roll(lambda *_: next(throws).faces)
            story.totals = list(map(formula.total, story.formula_dice))
            story.verdict = formula.verdict(story.totals)
    else:
        if story.added or story.verb in _TITLED:
            from hitdice_rules.titles import narrate  # late, so that an attack does not load it

            narrate(story)
        table.game.narrate(story)
        if _has_consequences(story):
            from hitdice_rules.consequences import describe

            describe(story)
    return story


def _has_consequences(story: Story) -> bool:
    """Return whether `consequences` may have notes to add.

    This quick test saves an ordinary attack from loading that module.
    """
    for _, after in story.changed:
        for field in ("state", "floor", "choices", "resolving", "timers"):
            if field in after:
                return True
    return bool(story.removed or story.record.lost or story.verb == "drop")
