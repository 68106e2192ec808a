"""Summaries of what actions did, for front ends to show.

A Story refers to a table and its creatures, which later actions change. A summary holds only plain
values, so it stays correct.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

from hitdice.campaign import shelf
from hitdice.campaign.history import AmendmentArgs, story_of
from hitdice.campaign.library import group_text
from hitdice.campaign.shelf import Shelved
from hitdice.campaign.store import Campaign
from hitdice.core.dice.rolling import working_pieces
from hitdice.words import counted, styled
from hitdice_rules import exact
from hitdice_rules.names import item_name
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
# The fields of an ActionSummary that are keys in its JSON.
_JSON_FIELDS = (
    "number", "id", "action", "source", "title", "rolls", "totals", "verdict", "reason", "notes",
    "added",
)  # fmt: skip


class RollSummary(NamedTuple):
    """One throw of dice that have the same number of sides."""

    roller: str | None
    die: int  # the number of sides
    faces: list[int]  # empty for real dice of which only the total was entered
    source: str  # "real", "device" or "laptop"
    dice: int  # how many were rolled
    total: int

    @classmethod
    def of(cls, throw: Throw) -> "RollSummary":
        faces = throw.faces if len(throw.faces) == throw.count else []
        roller = throw.roller.name if throw.roller else None
        return cls(roller, throw.sides, faces, throw.source, throw.count, sum(throw.faces))

    @classmethod
    def from_stored_roll(cls, roll: list[int], source: str) -> "RollSummary":
        """Summarise a roll in the form that a record stores, without naming a roller."""
        return cls.of(Throw(None, read_roll(roll), source))

    def as_json(self) -> dict[str, Any]:
        """Return the roll as JSON data, with `dice` and `total` only if the faces are unknown."""
        short_form = {
            "roller": self.roller,
            "die": self.die,
            "faces": self.faces,
            "source": self.source,
        }
        return short_form if self.faces else self._asdict()

    def __str__(self) -> str:
        """Return text such as `Brand: 2d10 [7 3] (real)`."""
        faces = " ".join(map(str, self.faces)) or f"{self.total} in all"
        text = f"{self.dice}d{self.die} [{faces}]"
        if self.roller:
            text = f"{self.roller}: {text}"
        if self.source == "real":
            text += " (real)"
        return text


class DiceGroup(NamedTuple):
    """Dice that are drawn together on a screen: one throw, or one repeat of a formula."""

    roller: str | None
    # (sides, face, mark). A Fate die has 0 sides. The mark is COUNTS, DROPPED or SUCCEEDS.
    dice: list[tuple[int, int, int]]


class ActionSummary(NamedTuple):
    """What one action did, as plain values."""

    number: int  # of its record
    id: str
    action: str  # the verb
    source: str  # where the action was taken: "device" or "laptop"
    title: str
    rolls: list[RollSummary]
    totals: list[int]
    verdict: str | None  # such as HIT
    reason: str | None  # the numbers behind the verdict
    notes: list[str]
    added: list[dict[str, str]]  # the name, side and state of each creature that arrived
    # The remaining fields are not in the JSON.
    gist: str  # the first note without its creature's name, if the title has that name
    expression: str  # for a free roll, what to type to roll the same dice again
    working: list[str]  # for a roll with a formula, the dice and arithmetic of each repeat
    why: str  # the reason, preceded by plain words if the game provides them
    actor: str | None
    party: list[str]  # the names of the party's members at the time
    full_notes: list[Note]  # the story's notes, each with its kind and its creature
    dice_groups: list[DiceGroup]
    undone: bool = False

    @property
    def score(self) -> str:
        """Return the totals as text: `7 vs 3`, or `12, 9` for the repeats of a formula."""
        return (", " if self.working else " vs ").join(map(str, self.totals))

    def dice(self) -> list[str]:
        """Return a short line of text for each roll."""
        real = " (real)" if any(roll.source == "real" for roll in self.rolls) else ""
        return [line + real for line in self.working] or [str(roll) for roll in self.rolls]

    def as_json(self) -> dict[str, Any]:
        public = {name: getattr(self, name) for name in _JSON_FIELDS}
        return public | {"rolls": [roll.as_json() for roll in self.rolls]}


def summarize(story: Story) -> ActionSummary:
    record = story.record
    verdict = story.verdict
    style = next((style for style, words in _VERDICT_STYLES.items() if verdict in words), "bold")
    gist = expression = ""
    if story.full_notes:
        note = story.full_notes[0]
        if note.kind in ("arrival", "plan") and story.actor and note.who == story.actor.name:
            gist = note.parts[0]
    if story.verb == "roll":
        expression = "{}d{}{:+}".format(*story.answers).removesuffix("+0")
    elif story.verb == "expression":
        expression = " # ".join(filter(None, [story.answer("expression"), story.answer("label")]))
    formula = story.formula
    source = "laptop" if record.laptop_id else "device"
    # A story leaves out secret rolls, which decide a room's treasure.
    treasure_rolls = [
        RollSummary.from_stored_roll(roll, source)
        for roll in record.rolls
        if read_roll(roll).roller == SECRET
    ]
    return ActionSummary(
        record.number,
        record.id,
        story.verb,
        source,
        story.title,
        [RollSummary.of(throw) for throw in story.throws] + treasure_rolls,
        story.totals,
        styled(verdict, style) or None,
        story.reason or None,
        story.notes + _dm_only_notes(story),
        [{"name": c.name, "side": SIDES[c.side], "state": STATES[c.state]} for c in story.added],
        gist,
        expression,
        ["".join(working_pieces(formula, landed)) for landed in story.formula_dice]
        if formula
        else [],
        _short_reason(story) or story.reason,
        story.actor.name if story.actor else None,
        [c.name for c in story.table.creatures + story.added if c.side == PARTY],
        story.full_notes,
        _dice_groups(story),
    )


def _short_reason(story: Story) -> str:
    """Return the game's short reason as "plain words: terms", or "" if there is none."""
    if not story.short_reason:
        return ""
    plain_words, *terms = story.short_reason
    return ": ".join(filter(None, [plain_words, " ".join(terms)]))


def secrets_of(
    campaign: Campaign, table: Table, after: int = 0
) -> list[tuple[Shelved, ActionSummary]]:
    """Return each secret action taken since record number `after`, with its summary."""
    secrets = [secret for secret in shelf.secrets(campaign) if secret.after >= after]
    return [
        (secret, summarize(story_of(secret.record, _table_at_secret(secret, table))))
        for secret in secrets
    ]


def _table_at_secret(secret: Shelved, current_table: Table) -> Table:
    """Return a table that holds only the creatures that were stored with a secret action."""
    table = current_table.game.table(current_table.game)
    table.creatures = [table.creature_from_row(row) for row in secret.context.get("creatures", ())]
    return table


def amendment_lines(amendment: "Amendment", story: Story) -> list[str]:
    """Return lines on what an amendment alters, what no longer fits, and how the table changes."""
    from hitdice.rerun.effects import describe_effects, effects

    misfits = [
        f'No longer fits: {number}, "{title}". {why}.' for number, title, why in amendment.misfits
    ]
    changes = [f"Now: {describe_effects([effect], story)}" for effect in effects(story)]
    return [*amendment.notes, *misfits, *(changes or ["The table stays as it is."])]


def _dm_only_notes(story: Story) -> list[str]:
    """Return extra notes for the DM, which neither a board nor the table screen shows."""
    if story.verb == "amend":
        misfit_count = len(AmendmentArgs(*story.record.args).misfit_ids)
        return [f"{counted(misfit_count, 'later action')} no longer fitted"] if misfit_count else []
    if story.verb not in ("enter", "reveal", "wander", "foe"):
        return []
    notes = [f"{foe.name} carries {exact.text(foe.gold)} gold" for foe in story.added if foe.gold]
    gold = story.after(story.table).get("treasure", story.table.treasure)
    # Name the treasure if the room has no foes, or if its amount was rolled.
    shows_treasure = story.verb == "enter" and (
        not story.added or isinstance(story.answer("treasure"), list)
    )
    if gold and shows_treasure:
        notes.append(f"Treasure: {gold} gold")
    if story.verb == "enter":
        after = story.after(story.table)
        if floor := after.get("floor"):
            notes.append(f"On the floor: {', '.join(map(item_name, floor))}")
        if waiting := after.get("waiting"):
            notes.append(f"Waiting: {', '.join(map(group_text, waiting))}")
    return notes


def _dice_groups(story: Story) -> list[DiceGroup]:
    """Return the dice to draw. Real dice of which only the total is known have no faces."""
    if story.formula:
        return [
            DiceGroup(None, list(story.formula.marked_faces(landed)))
            for landed in story.formula_dice
        ]
    groups = []
    for throw in story.throws:
        roll = RollSummary.of(throw)
        marked = zip(roll.faces, throw.marks or [COUNTS] * roll.dice, strict=False)
        groups.append(DiceGroup(roll.roller, [(roll.die, face, mark) for face, mark in marked]))
    return groups
