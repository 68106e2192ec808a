"""A record in words, for the display, the terminal and the log alike."""

from collections import namedtuple

from hitdice_rules.record import AMEND, LOST, REDO, SUMMED, UNDO, Record, each_change, read_roll
from hitdice_rules.table import (
    DEAD,
    FLED,
    FOE,
    PARTY,
    ROOMS,
    SECRET,
    SIDES,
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

_TOGGLE_WORDS = {"absent": ("present", "absent"), "real": ("digital dice", "real dice")}

# `kind` is one of kill, death, victory, defeat, level, title, share, arrival, plan, change, roll,
# lapse and things, or empty. `who` is a name. `parts` say the rest without the name, for a screen
# that sets them apart.
Note = namedtuple("Note", "text kind who parts")


class Throw:
    """Dice rolled together. `roller` is a creature, or None."""

    marks: "list[int] | None" = None  # for each face, unless they all just count

    def __init__(self, roller: "Creature | None", roll: "Roll", source: str) -> None:
        """`source` is where the action was taken: device or laptop."""
        self.roller = roller
        self.count = roll.sides // SUMMED or len(roll.faces)
        self.sides = roll.sides % SUMMED
        self.faces = roll.faces  # or their total alone, if no more is known of real dice
        self.source = "real" if roll.is_real else source

    def pool(self) -> str:
        return "%dd%d" % (self.count, self.sides)


class Story:
    """It refers to the table that it was told from, so keep only its words."""

    _names: list[str] = []  # of the action's asks, in the order of `answers`
    max_notes = 1000
    omitted_notes = 0  # notes beyond those
    hurts_party = False  # for the party
    symbol = ""  # of a fireball, a bomb or a restoration
    short_reason: list[str] = []  # for a small display: the reason in plain words, then its terms
    formula: "Formula | None" = None  # of an expression
    formula_dice: "list[RolledPools]" = []  # its dice, for each repeat

    def __init__(self, record: "Record", table: "Table") -> None:
        self.record = record
        self.table = table
        self.verb = ""
        self.answers: Answers = []
        self.actor: Creature | None = None  # who acted, or who arrived alone
        self.targets: Sequence[Creature] = []  # whom the actor attacked
        self.hits = 0  # how many of them were hit
        self.title = ""  # Brand attacks Goblin
        self.caption = ""  # if a small display should say it otherwise; it may break at a newline
        self.totals: list[int] = []  # the numbers to show large, attacker first
        self.verdict = ""  # HIT
        self.terms: list[str] = []  # of the reason: 3, +2 bite, −1 helmet, = 1–4
        self.typed_notes: list[Note] = []  # what came of it, the weightiest first
        self.is_routine = False  # the table itself shows what came of it
        self.cue = ""  # a sound
        source = "laptop" if record.laptop_id else "device"
        self.throws = [
            Throw(None if roll.roller == TABLE else table.creatures[roll.roller], roll, source)
            for roll in map(read_roll, record.rolls)
            if roll.roller != SECRET
        ]
        self.added: list[Creature] = []
        self.removed: list[Creature] = []
        self.share: Exact = 0  # the exact amount that each sharer gains
        self.changed: list[tuple[Any, FieldValues]] = []  # (owner as before, new values)
        self._read_changes(record.changes)

    @property
    def reason(self) -> str:
        return " ".join(self.terms)

    @property
    def notes(self) -> list[str]:
        return [note.text for note in self.typed_notes]

    def answer(self, name: "AnswerName") -> "Any":
        """The answer to the action's ask of this name."""
        return self.answers[self._names.index(name)]

    def is_free_roll(self) -> bool:
        return self.verb in ("roll", "expression")

    def note(self, text: str, kind: str = "", who: str = "", *parts: str) -> None:
        if len(self.typed_notes) < self.max_notes:
            self.typed_notes.append(Note(text, kind, who, parts))
        else:
            self.omitted_notes += 1

    def keep_only_words(self) -> None:
        """Drop the table, and the changes of all but the dead, to free a board's RAM."""
        self.changed = [one for one in self.changed if one[1].get("state") == DEAD]
        self.record = Record(0, 0, self.record.args, [], [], 0, self.record.laptop_id)
        self.table = None  # type: ignore[assignment]

    def _read_changes(self, changes: "Changes") -> None:
        seats = self.table.creatures[:]
        for slot, field, old, new in each_change(changes):
            if isinstance(slot, list):
                self.share = new
                for one in slot:
                    name = seats[one].FIELDS[field]
                    value = self.after(seats[one]).get(name, getattr(seats[one], name))
                    self._change(seats[one], field, value_after_share(value, old, new))
            elif slot == ROOMS:
                continue
            elif field != WHOLE_ROW:
                self._change(self.table if slot == TABLE else seats[slot], field, new)
            elif new:
                self.added.append(self.table.creature_from_row(new))
                seats.insert(slot, self.added[-1])
            else:
                self.removed.append(seats.pop(slot))

    def _change(self, owner: "Row", field: int, value: "Value") -> None:
        after = self.after(owner)
        if not after:
            self.changed.append((owner, after))
        after[owner.FIELDS[field]] = value

    def after(self, owner: "Row") -> "FieldValues":
        """The fields of a creature or the table that changed, with their new values."""
        for other, fields in self.changed:
            if other is owner:
                return fields
        return {}


def answer_text(answer: object) -> str:
    if isinstance(answer, Creature):
        return answer.name
    if not isinstance(answer, (list, tuple)):
        return str(answer)
    if answer and isinstance(answer[0], Creature):
        return ", ".join([creature.name for creature in answer])
    return str(answer[0]) if answer else ""  # a definition starts with its name


def follower_text(creature: Creature) -> str:
    return "Follower, %s share" % ("no", "half a", "a full")[creature.half_shares()]


def tell(record: "Record", table: "Table", max_notes: int = 1000) -> Story:
    """Put a record into words. `table` is the state just before it.

    A board asks for few notes, since those on 36 creatures would take 6 KB.
    """
    story = Story(record, table)
    story.max_notes = max_notes
    if record.code in (UNDO, REDO):
        story.verb = "undo" if record.code == UNDO else "redo"
        story.title = ("Undone: " if record.code == UNDO else "Redone: ") + record.args[2]
        return story
    if record.code == AMEND:
        story.verb, story.title = "amend", record.args[2]
        table.game.narrate(story)
        return story
    action = table.game.find(record.code)
    if not action:
        lost = record.code == LOST
        story.title = "An action " + ("lost to damaged memory" if lost else "from a later version")
        return story
    story.verb = action.verb
    story.answers = answers = action.answers(table, record.args, False)
    story._names = [ask.name for ask in action.asks]
    if answers and isinstance(answers[0], Creature):
        story.actor = answers[0]
    story.title = action.title.format(*[answer_text(answer) for answer in answers])
    if story.verb == "roll":
        count, sides, modifier = answers
        story.title = "Roll %dd%d" % (count, sides) + ("%+d" % modifier if modifier else "")
        story.totals = [sum(story.throws[0].faces) + modifier]
    elif story.verb == "expression":
        story.title = story.title.strip()
        story.totals = [story.answer("total")]
        pools = story.answer("pools")
        if pools and type(pools[0]) is int:  # in format 1 it is no formula
            from hitdice_rules.formula import Formula

            formula = story.formula = Formula(pools)
            throws = iter(story.throws)
            story.formula_dice = formula.roll(lambda *_: next(throws).faces)
            story.totals = list(map(formula.total, story.formula_dice))
            story.verdict = formula.verdict(story.totals)
    elif story.verb in _TOGGLE_WORDS:
        _, setting = answers
        when_off, when_on = _TOGGLE_WORDS[story.verb]
        story.title += when_on if setting == "yes" else when_off
    else:
        _narrate_shared(story)
        table.game.narrate(story)
        if _has_consequences(story):
            from hitdice_rules.consequences import describe

            describe(story)
    return story


def _has_consequences(story: Story) -> bool:
    """A quick test, so that an ordinary attack does not load `consequences`."""
    for _, after in story.changed:
        if "state" in after or "floor" in after or "choices" in after or "resolving" in after:
            return True
    return bool(story.removed or story.record.lost or story.verb == "drop")


def _narrate_shared(story: Story) -> None:
    came, table = story.added, story.table
    if story.verb == "evening":
        story.title = story.title.rstrip(": ")
    elif story.verb == "give" and story.answer("gold"):
        giver, receiver, _, gold = story.answers
        story.title = "%s gives %d gold to %s" % (giver.name, gold, receiver.name)
    elif story.verb == "side":
        joined = "foes" if story.answer("side") == SIDES[FOE] else "party"
        story.title, came = "%s joins the %s" % (story.answer("creature").name, joined), []
    elif story.verb == "retreat" and not table.anyone_stands(PARTY):
        has_fled = FLED in [one.state for one in table.side(PARTY)]
        story.title = "The party gets away" if has_fled else "The fight ends"
    if story.verb in ("add", "hire", "replace", "foe", "custom"):
        story.is_routine = True
        story.actor = came[0] if len(came) == 1 else None
    if story.verb in ("foe", "custom"):
        many = len(came) > 1
        story.title = "%d × %s appear" % (len(came), came[0].kind) if many else ""
        story.title = story.title or came[0].name + " appears"
    elif story.verb == "wander" and not came:
        story.note("Nothing comes")
    for creature in came:
        dice = story.table.game.dice_of(creature)
        story.note("%s, %s" % (creature.name, dice), "arrival", creature.name, dice)
