"""What the players know of one action."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from hitdice.campaign.store import Campaign
from hitdice.core.action_summary import ActionSummary, summarize
from hitdice.core.phrases import Phrases
from hitdice.core.players.creatures import is_or_was_foe, names_text
from hitdice.core.players.history import KnownHistory
from hitdice.core.views import Views
from hitdice.words import list_text
from hitdice_rules.endings import outcome
from hitdice_rules.record import COUNTS, DROPPED, SUCCEEDS
from hitdice_rules.story import Note, Story
from hitdice_rules.table import DEAD, FOE, Creature

# The verbs that players see in any game. A game adds its own in `Views.public_verbs`.
PUBLIC_VERBS = (
    "roll", "expression", "add", "replace", "hire", "side", "attack", "pass", "harm", "spring",
    "flee", "retreat", "end", "leave", "day", "evening",
)  # fmt: skip
# The verbs that they see only if a member of the party, other than a former foe, takes part.
PARTY_VERBS = ("give", "take", "equip", "drop")
# The verbs that bring in foes. The players see who appears, but not the dice that decided it.
ARRIVAL_VERBS = ("foe", "custom", "wander", "enter", "reveal")

# The kinds of note that are announced, even if their action is hidden, and the heading of each.
MOMENT_HEADINGS = {
    "kill": "Felled", "death": "Dead", "level": "Level up", "title": "Master Player",
    "victory": "Victory", "defeat": "Defeat",
}  # fmt: skip
# The kinds of note that they see in a public action. "" is a plain remark on the action.
PUBLIC_NOTE_KINDS = (*MOMENT_HEADINGS, "", "change", "share", "roll", "lapse")

_MARKS = {COUNTS: "", SUCCEEDS: "success", DROPPED: "dropped"}
_ENDING_TITLES = {"victory": "The fight is won", "defeat": "The fight is lost"}


class Die(NamedTuple):
    sides: int  # 0 for a Fate die
    face: int
    mark: str  # "success", "dropped" or nothing


class Roll(NamedTuple):
    roller: str
    dice: list[Die]  # none, if they are hidden or only their total is known


class Moment(NamedTuple):
    """A kill, a death, a level, a title or the outcome of a fight, to be announced once."""

    key: str  # the same for as long as the moment is in the history
    kind: str  # a key of MOMENT_HEADINGS
    heading: str  # such as "Level 3"
    who: str  # a name, or "" for the outcome of a fight
    text: str  # a whole sentence, such as "Brand reaches level 3"


class KnownAction(NamedTuple):
    """An action as the players know it."""

    number: int
    verb: str  # "" if the action is hidden, and only its moments are known
    title: str
    rolls: list[Roll] = []
    score: str = ""  # such as "7 vs 3"
    verdict: str = ""
    tone: str = ""  # the verdict's colour
    reason: str = ""
    notes: list[str] = []
    moments: list[Moment] = []
    # For an action with a roll by each of several creatures: (a name, what came of its rolls).
    results: list[tuple[str, str]] = []
    details: list[str] = []  # the notes for a screen, without what the results already say
    successors: dict[str, str] = {}  # by a dead character's id, that of the one who replaces them

    def as_json(self) -> dict[str, Any]:
        keys = ("number", "title", "score", "verdict", "tone", "reason", "notes")
        return {key: getattr(self, key) for key in keys} | {
            "rolls": [
                {"roller": roll.roller, "dice": [die._asdict() for die in roll.dice]}
                for roll in self.rolls
            ],
            "moments": [
                {"kind": kind, "words": list_text(texts, "and")}
                for kind in MOMENT_HEADINGS
                if (texts := [moment.text for moment in self.moments if moment.kind == kind])
            ],
        }


def is_public(story: Story) -> bool:
    """Return whether the players see this action's title, dice and result."""
    views = Views.of(story.table.game)
    if story.verb == "expression" and story.answer("amount"):
        return False  # the amount may be for a hidden action, such as setting a foe's gold
    if story.verb in PARTY_VERBS or story.verb in views.party_verbs:
        creatures = [answer for answer in story.answers if isinstance(answer, Creature)]
        return not all(map(is_or_was_foe, creatures))
    return story.verb in PUBLIC_VERBS or story.verb in views.public_verbs


def known_action(story: Story, foe_dice: bool = True) -> KnownAction | None:
    """Return what the players know of an action, or None if they know nothing of it."""
    number = story.record.number
    if story.verb in ARRIVAL_VERBS:
        title = _arrival_title(story)
        return KnownAction(number, story.verb, title) if title else None
    moments = _moments(story)
    if not is_public(story):
        texts = _revivals(story) + [moment.text for moment in moments]
        if not texts:
            return None
        title, *details = _with_levels_joined(texts, moments)
        return KnownAction(number, "", title, notes=texts, moments=moments, details=details)

    summary = summarize(story)
    # The names of those whose dice are hidden.
    hidden = {one.name for one in story.table.creatures if not foe_dice and is_or_was_foe(one)}
    notes = _known_notes(story, hidden)
    results = [] if story.totals else _results(notes)
    score, shows_all_totals = _score(story, summary, hidden)
    return KnownAction(
        number,
        story.verb,
        _title(story),
        [
            Roll(group.roller or "", [] if group.roller in hidden else _dice(group.dice))
            for group in summary.dice_groups
        ],
        score=score,
        verdict=summary.verdict or "",
        tone=getattr(summary.verdict, "style", "").removeprefix("bold").strip(),
        # The reason for an opposed roll repeats both totals.
        reason=summary.why if shows_all_totals or len(story.totals) == 1 else "",
        notes=[note.text for note in notes],
        moments=moments,
        results=results,
        details=_details(story, notes, moments, bool(results)),
        successors={story.answer("creature").id: story.added[-1].id}
        if story.verb == "replace"
        else {},
    )


def known_log(campaign: Campaign) -> Iterator[KnownAction]:
    """Yield all that the players know of each action, with the DM's open notes, oldest first."""
    for _, story in KnownHistory(campaign, campaign.ledger().table).entries():
        if story and story.verb == "note":
            yield KnownAction(story.record.number, story.verb, story.title)
        elif story and (action := known_action(story)):
            yield action


def _title(story: Story) -> str:
    if story.formula:
        return f"Roll {story.formula.text(in_words=True)} {story.answer('label')}".strip()
    if story.verb == "end":
        return _ENDING_TITLES.get(outcome(story.table), story.title)
    if len(story.targets) > 3 and story.actor:
        return f"{story.actor.name} attacks {len(story.targets)} targets"
    if story.verb == "spring":
        victims = names_text(story.answer("targets"), "victims")
        return f"{story.answer('trap')[0]}: a trap for {victims}"
    return story.title


def _arrival_title(story: Story) -> str:
    """Return a title that says only which room was entered, if any, and which foes appeared."""
    foes = [creature for creature in story.added if creature.side == FOE]
    sentences = []
    if story.verb == "enter":
        sentences.append(room_title(story.answer("room"), story.answer("name")))
    if foes:
        sentences.append(f"{names_text(foes)} {'appears' if len(foes) == 1 else 'appear'}")
    return ". ".join(sentences)


def room_title(number: int, name: str) -> str:
    """Return text such as "Room 3: Pantry", or "Room 3" if it has no name."""
    return f"Room {number}: {name}" if name else f"Room {number}"


def _dice(marked_faces: list[tuple[int, int, int]]) -> list[Die]:
    return [Die(sides, face, _MARKS[mark]) for sides, face, mark in marked_faces]


def _score(story: Story, summary: ActionSummary, hidden: set[str]) -> tuple[str, bool]:
    """Return the totals as text, with "?" for a hidden one, and whether none is hidden."""
    is_hidden = [
        bool(throw.roller and throw.roller.name in hidden)
        for throw in story.throws[: len(story.totals)]
    ]
    if not any(is_hidden):
        return summary.score, True
    if all(is_hidden):
        return "", False
    totals = zip(story.totals, is_hidden, strict=True)
    return " vs ".join("?" if hide else str(total) for total, hide in totals), False


def _known_notes(story: Story, hidden: set[str]) -> list[Note]:
    """Return the notes that the players see, without the faces and dice of those in `hidden`."""
    # The note that opens a choice is soon out of date. A screen shows the choice while it is open.
    phrases = Phrases.of(story.table.game)
    choices = [
        f"{creature.name} {phrases.question(kind)}"
        for creature_id, kind, _ in story.after(story.table).get("choices", ())
        if (creature := story.table.find(creature_id))
    ]
    notes = []
    for note in story.full_notes:
        if note.kind not in PUBLIC_NOTE_KINDS or note.text in choices:
            continue
        if note.who not in hidden or note.kind not in ("change", "roll"):
            notes.append(note)
        elif note.kind == "roll":  # its part is such as "rolls 7: SAFE", or "rolls 7 vs 3"
            _, _, verdict = note.parts[0].partition(": ")
            if verdict:
                notes.append(note._replace(text=f"{note.who}: {verdict}", parts=(verdict,)))
    return notes


def _results(notes: list[Note]) -> list[tuple[str, str]]:
    """Return each roller's name and what came of its rolls, such as "3: HIT, 5: HOLDS"."""
    by_name: dict[str, list[str]] = {}
    for note in notes:
        if note.kind == "roll":
            by_name.setdefault(note.who, []).append(note.parts[0].removeprefix("rolls "))
    return [(name, ", ".join(texts)) for name, texts in by_name.items()]


def _details(
    story: Story, notes: list[Note], moments: list[Moment], has_results: bool
) -> list[str]:
    """Return the notes to show under a result, without those that a screen shows elsewhere."""
    # A screen shows the outcome until the foes leave the table.
    left_out = set() if story.removed else {"victory", "defeat"}
    if has_results:
        left_out |= {"roll", "kill"}
    if sum(note.kind == "change" for note in notes) > 4:
        left_out.add("change")
    if sum(note.kind == "lapse" for note in notes) > 1:
        left_out.add("lapse")
    return _with_levels_joined([note.text for note in notes if note.kind not in left_out], moments)


def _with_levels_joined(texts: list[str], moments: list[Moment]) -> list[str]:
    """Return the texts, with one sentence for all of those who reach the same level."""
    levels = sorted((m for m in moments if m.kind == "level"), key=lambda moment: moment.heading)
    replacements: dict[str, str] = {}
    for heading, alike in groupby(levels, lambda moment: moment.heading):
        first, *others = alike
        if others:
            names = list_text([moment.who for moment in (first, *others)], "and")
            replacements |= {moment.text: "" for moment in others}
            replacements[first.text] = f"{names} reach {heading.lower()}"
    return [new for text in texts if (new := replacements.get(text, text))]


def _moments(story: Story) -> list[Moment]:
    notes = [note for note in story.full_notes if note.kind in MOMENT_HEADINGS]
    ids = {creature.name: creature.id for creature in story.table.creatures} if notes else {}
    moments = []
    for note in notes:
        heading = MOMENT_HEADINGS[note.kind]
        if note.kind == "level":
            heading = note.parts[0].capitalize()
        elif note.kind == "death" and note.parts:  # which hold the fate of one who is not yet dead
            heading = "Down"
        key = f"{story.record.id} {note.kind} {ids.get(note.who, '')}"
        moments.append(Moment(key, note.kind, heading, note.who, note.text))
    return moments


def _revivals(story: Story) -> list[str]:
    """Return a sentence for each creature that the action brings back to life."""
    return [
        f"{creature.name} lives again"
        for creature, changes in story.changed
        if isinstance(creature, Creature) and creature.state == DEAD and "state" in changes
    ]
