"""A record in words, for the display, the terminal and the log alike."""

from collections import namedtuple

from hitdice_rules.record import AMEND, LOST, REDO, SUMMED, UNDO, Record
from hitdice_rules.table import DEAD, FLED, HIDDEN, PARTY, SIDES, TABLE, WHOLE, Creature, gained

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.formula import Formula, Landed
    from hitdice_rules.table import Table

_SWITCHES = {"absent": ("present", "absent"), "real": ("digital dice", "real dice")}

# `kind` is one of kill, death, victory, defeat, level, title, share, arrival, plan, change, roll,
# lapse and things, or empty. `who` is a name. `parts` say the rest without the name, for a screen
# that sets them apart.
Note = namedtuple("Note", "text kind who parts")


class Throw:
    """Dice rolled together. `roller` is a creature, or None."""

    marks: "list[int] | None" = None  # for each face, unless they all just count

    def __init__(
        self, roller: "Creature | None", sides: int, faces: list[int], source: str
    ) -> None:
        self.roller = roller
        self.count = sides // SUMMED or len(faces)
        self.sides = sides % SUMMED
        self.faces = faces  # or their total alone, if no more is known of real dice
        self.source = source  # device, laptop or real

    def pool(self) -> str:
        return "%dd%d" % (self.count, self.sides)


class Story:
    """It refers to the table that it was told from, so keep only its words."""

    most_notes = 1000
    left_out = 0  # notes beyond those
    bad = False  # for the party
    sign = ""  # of a fireball, a bomb or a restoration
    gist: list[str] = []  # for a small display: the reason in plain words, then its terms
    formula: "Formula | None" = None  # of an expression
    landed: "list[Landed]" = []  # its dice, for each repeat

    def __init__(self, record: "Record", table: "Table") -> None:
        self.record = record
        self.table = table
        self.verb = ""
        self.answers: list[Any] = []
        self.actor: Creature | None = None  # who acted, or who arrived alone
        self.targets: list[Any] = []  # whom the actor attacked
        self.hits = 0  # how many of them were hit
        self.title = ""  # Brand attacks Goblin
        self.caption = ""  # if a small display should say it otherwise; it may break at a newline
        self.totals: list[int] = []  # the numbers to show large, attacker first
        self.verdict = ""  # HIT
        self.terms: list[str] = []  # of the reason: 3, +2 bite, −1 helmet, = 1–4
        self.typed_notes: list[Note] = []  # what came of it, the weightiest first
        self.routine = False  # the table itself shows what came of it
        self.cue = ""  # a sound
        source = "laptop" if record.laptop_id else "device"
        self.throws = [
            Throw(
                None if roll[0] == TABLE else table.creatures[roll[0]],
                abs(roll[1]),
                roll[2:],
                "real" if roll[1] < 0 else source,
            )
            for roll in record.rolls
            if roll[0] != HIDDEN
        ]
        self.came: list[Creature] = []
        self.went: list[Creature] = []
        self.share: Any = 0  # the exact amount that each sharer gains
        self.changed: list[tuple[Any, dict[str, Any]]] = []  # (owner as before, new values)
        self._sort(record.changes)

    @property
    def reason(self) -> str:
        return " ".join(self.terms)

    @property
    def notes(self) -> list[str]:
        return [note.text for note in self.typed_notes]

    def is_free_roll(self) -> bool:
        return self.verb in ("roll", "expression")

    def note(self, text: str, kind: str = "", who: str = "", *parts: str) -> None:
        if len(self.typed_notes) < self.most_notes:
            self.typed_notes.append(Note(text, kind, who, parts))
        else:
            self.left_out += 1

    def keep_only_words(self) -> None:
        """Drop the table, and the changes of all but the dead, to free a board's RAM."""
        self.changed = [one for one in self.changed if one[1].get("state") == DEAD]
        self.record = Record(0, 0, self.record.args, [], [], 0, self.record.laptop_id)
        self.table = None  # type: ignore[assignment]

    def _sort(self, changes: "list[Any]") -> None:
        seats = self.table.creatures[:]
        for at in range(0, len(changes), 4):
            slot, field, old, new = changes[at : at + 4]
            if isinstance(slot, list):
                self.share = new
                for one in slot:
                    name = seats[one].FIELDS[field]
                    value = self.after(seats[one]).get(name, getattr(seats[one], name))
                    self._change(seats[one], field, gained(value, old, new))
            elif slot == HIDDEN:
                continue
            elif field != WHOLE:
                self._change(self.table if slot == TABLE else seats[slot], field, new)
            elif new:
                self.came.append(self.table.seat(new))
                seats.insert(slot, self.came[-1])
            else:
                self.went.append(seats.pop(slot))

    def _change(self, owner: "Any", field: int, value: "Any") -> None:
        after = self.after(owner)
        if not after:
            self.changed.append((owner, after))
        after[owner.FIELDS[field]] = value

    def after(self, owner: "Any") -> "dict[str, Any]":
        """The fields of a creature or the table that changed, with their new values."""
        for other, fields in self.changed:
            if other is owner:
                return fields
        return {}


def shown(answer: "Any") -> str:
    if isinstance(answer, Creature):
        return answer.name
    if not isinstance(answer, (list, tuple)):
        return str(answer)
    if answer and isinstance(answer[0], Creature):
        return ", ".join([creature.name for creature in answer])
    return str(answer[0]) if answer else ""  # a definition starts with its name


def following(creature: Creature) -> str:
    return "Follower, %s share" % ("no", "half a", "a full")[creature.share()]


def tell(record: "Record", table: "Table", most_notes: int = 1000) -> Story:
    """Put a record into words. `table` is the state just before it.

    A board asks for few notes, since those on 36 creatures would take 6 KB.
    """
    story = Story(record, table)
    story.most_notes = most_notes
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
    if answers and isinstance(answers[0], Creature):
        story.actor = answers[0]
    story.title = action.says.format(*[shown(answer) for answer in answers])
    if story.verb == "roll":
        count, sides, modifier = answers
        story.title = "Roll %dd%d" % (count, sides) + ("%+d" % modifier if modifier else "")
        story.totals = [sum(story.throws[0].faces) + modifier]
    elif story.verb == "expression":
        story.title = story.title.strip()
        story.totals = [answers[2]]
        if answers[3] and type(answers[3][0]) is int:
            from hitdice_rules.formula import Formula

            formula = story.formula = Formula(answers[3])
            throws = iter(story.throws)
            story.landed = formula.roll(lambda *_: next(throws).faces)
            story.totals = list(map(formula.total, story.landed))
            story.verdict = formula.verdict(story.totals)
    elif story.verb in _SWITCHES:
        story.title += _SWITCHES[story.verb][answers[1] == "yes"]
    else:
        _in_any_game(story)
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
    return bool(story.went or story.record.lost or story.verb == "drop")


def _in_any_game(story: Story) -> None:
    came, table, answers = story.came, story.table, story.answers
    if story.verb == "evening":
        story.title = story.title.rstrip(": ")
    elif story.verb == "give" and answers[3]:
        story.title = "%s gives %d gold to %s" % (answers[0].name, answers[3], answers[1].name)
    elif story.verb == "side":
        joined = "foes" if answers[1] == SIDES[1] else "party"
        story.title, came = "%s joins the %s" % (answers[0].name, joined), []
    elif story.verb == "retreat" and not table.anyone_stands(PARTY):
        has_fled = FLED in [one.state for one in table.side(PARTY)]
        story.title = "The party gets away" if has_fled else "The fight ends"
    if story.verb in ("add", "hire", "replace", "foe", "custom"):
        story.routine = True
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
