"""What an action did, in a form that stays true when the table moves on."""

from typing import TYPE_CHECKING, Any, NamedTuple

from hitdice.campaign import shelf
from hitdice.campaign.history import AmendmentArgs, story_of
from hitdice.campaign.shelf import Shelved
from hitdice.campaign.store import Campaign
from hitdice.core.dice.rolling import working
from hitdice.words import counted, styled
from hitdice_rules import exact
from hitdice_rules.record import COUNTS, read_roll
from hitdice_rules.story import Note, Story, Throw
from hitdice_rules.table import PARTY, SECRET, SIDES, STATES, Table

if TYPE_CHECKING:
    from hitdice.rerun.amend import Amendment

_VERDICT_STYLES = {
    "bold red": ("KILL", "DEAD", "DOWN", "FAILED", "REFUSED", "FAILURE"),
    "bold yellow": ("HIT", "BREAKS", "FLEES"),
    "bold green": ("SAFE", "PASSED", "HEALS", "FOUND", "OPENED", "CLIMBED", "GRANTED", "SUCCESS"),
}


class RollSummary(NamedTuple):
    roller: str | None
    die: int
    faces: list[int]  # none, for real dice of which only the total was given
    source: str
    dice: int
    total: int

    @classmethod
    def of(cls, throw: Throw) -> "RollSummary":
        faces = throw.faces if len(throw.faces) == throw.count else []
        roller = throw.roller.name if throw.roller else None
        return cls(roller, throw.sides, faces, throw.source, throw.count, sum(throw.faces))

    @classmethod
    def by_nobody(cls, roll: list[int], source: str) -> "RollSummary":
        """Of a roll as a record holds it."""
        return cls.of(Throw(None, read_roll(roll), source))

    def as_json(self) -> dict[str, Any]:
        known = {"roller": self.roller, "die": self.die, "faces": self.faces, "source": self.source}
        return known if self.faces else self._asdict()

    def __str__(self) -> str:
        """Brand: 2d10 [7 3] (real)."""
        faces = " ".join(map(str, self.faces)) or f"{self.total} in all"
        text = f"{self.dice}d{self.die} [{faces}]"
        return f"{self.roller}: " * bool(self.roller) + text + " (real)" * (self.source == "real")


class DiceGroup(NamedTuple):
    """Dice to draw together: a throw, or one repeat of a formula."""

    roller: str | None
    dice: list[tuple[int, int, int]]  # sides (0 for a Fate die), face, and a story's mark


class ActionSummary(NamedTuple):
    number: int
    id: str
    action: str
    source: str
    title: str
    rolls: list[RollSummary]
    totals: list[int]
    verdict: str | None
    reason: str | None
    notes: list[str]
    added: list[dict[str, str]]
    # These are not in the JSON.
    gist: str  # the first note less the name, if the title says who it is about
    expression: str  # what to type for the same free roll again
    working: list[str]  # of a roll that has a formula, for each repeat
    why: str  # the reason, led by plain words where the game has them
    actor: str | None
    party: list[str]  # the names on that side at the time
    typed_notes: list[Note]
    dice_groups: list[DiceGroup]
    undone: bool = False

    @property
    def score(self) -> str:
        return (", " if self.working else " vs ").join(map(str, self.totals))

    def dice(self) -> list[str]:
        """A few words for each roll."""
        real = " (real)" * any(roll.source == "real" for roll in self.rolls)
        return [line + real for line in self.working] or [str(roll) for roll in self.rolls]

    def as_json(self) -> dict[str, Any]:
        public = dict(zip(self._fields[: self._fields.index("gist")], self, strict=False))
        return public | {"rolls": [roll.as_json() for roll in self.rolls]}


def summarize(story: Story) -> ActionSummary:
    record, verdict = story.record, story.verdict
    style = next((style for style, words in _VERDICT_STYLES.items() if verdict in words), "bold")
    gist = expression = ""
    for note in story.typed_notes[:1]:
        if note.kind in ("arrival", "plan") and story.actor and note.who == story.actor.name:
            gist = note.parts[0]
    if story.verb == "roll":
        expression = "{}d{}{:+}".format(*story.answers).removesuffix("+0")
    elif story.verb == "expression":
        expression = " # ".join(filter(None, [story.answer("expression"), story.answer("label")]))
    formula, source = story.formula, "laptop" if record.laptop_id else "device"
    treasure = [
        RollSummary.by_nobody(one, source)
        for one in record.rolls
        if read_roll(one).roller == SECRET
    ]
    return ActionSummary(
        record.number,
        record.id,
        story.verb,
        source,
        story.title,
        [RollSummary.of(throw) for throw in story.throws] + treasure,
        story.totals,
        styled(verdict, style) or None,
        story.reason or None,
        story.notes + _for_the_dm(story),
        [{"name": c.name, "side": SIDES[c.side], "state": STATES[c.state]} for c in story.added],
        gist,
        expression,
        ["".join(working(formula, landed)) for landed in story.formula_dice] if formula else [],
        ": ".join(filter(None, [*story.short_reason[:1], " ".join(story.short_reason[1:])]))
        or story.reason,
        story.actor.name if story.actor else None,
        [one.name for one in story.table.creatures + story.added if one.side == PARTY],
        story.typed_notes,
        _dice_groups(story),
    )


def secrets_of(
    campaign: Campaign, table: Table, after: int = 0
) -> list[tuple[Shelved, ActionSummary]]:
    kept = [one for one in shelf.secrets(campaign) if one.after >= after]
    return [(one, summarize(story_of(one.record, _table_of(one, table)))) for one in kept]


def _table_of(secret: Shelved, now: Table) -> Table:
    table = now.game.table(now.game)
    table.creatures = [table.creature_from_row(row) for row in secret.context.get("creatures", ())]
    return table


def amendment_lines(amendment: "Amendment", story: Story) -> list[str]:
    """What goes differently, what no longer fits, and what that does to the table."""
    from hitdice.rerun.effects import effects, in_words

    lost = [f'No longer fits: {n}, "{title}". {why}.' for n, title, why in amendment.misfits]
    now = [f"Now: {in_words([effect], story)}" for effect in effects(story)]
    return [*amendment.notes, *lost, *(now or ["The table stays as it is."])]


def _for_the_dm(story: Story) -> list[str]:
    """Notes that neither a board nor the table screen shows."""
    if story.verb == "amend":
        lost = len(AmendmentArgs(*story.record.args).misfit_ids)
        return [f"{counted(lost, 'later action')} no longer fitted"] * bool(lost)
    if story.verb not in ("enter", "wander", "foe"):
        return []
    notes = [f"{one.name} carries {exact.text(one.gold)} gold" for one in story.added if one.gold]
    gold = story.after(story.table).get("treasure", story.table.treasure)
    unknown = story.verb == "enter" and (
        not story.added or isinstance(story.answer("treasure"), list)
    )
    return notes + [f"Treasure: {gold} gold"] * bool(gold and unknown)


def _dice_groups(story: Story) -> list[DiceGroup]:
    """Real dice of which only the total is known have no faces to draw."""
    if story.formula:
        return [
            DiceGroup(None, list(story.formula.marked_faces(landed)))
            for landed in story.formula_dice
        ]
    found = []
    for throw in story.throws:
        roll = RollSummary.of(throw)
        marked = zip(roll.faces, throw.marks or [COUNTS] * roll.dice, strict=False)
        found.append(DiceGroup(roll.roller, [(roll.die, face, mark) for face, mark in marked]))
    return found
