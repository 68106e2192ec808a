"""A chronicle as sentences to read aloud. It has nothing in it that the players do not know."""

import re

from hitdice.campaign.evenings import Evening, evening_number, evenings_of
from hitdice.campaign.store import Campaign
from hitdice.core.chronicle import Chronicle, Death, Event, Fight
from hitdice.core.rooms import present
from hitdice.core.views import view_of
from hitdice.errors import Problem
from hitdice.words import either
from hitdice_rules.rooms import read_entry
from hitdice_rules.table import DEAD, FOE, PARTY, Creature, Table

_OUTCOMES = {"Won": "and wins", "Lost": "and is beaten", "Fled": "and flees"}
_OUTCOMES |= {"Broken off": "until the fight is broken off", "Unfinished": ""}
_PLURALS = (
    (r"\b(M|m|Wom|wom)an$", r"\1en"),
    ("([^aeiou])y$", r"\1ies"),
    ("(?<=l)f$", "ves"),
    ("(s|x|ch|sh)$", r"\1es"),
    ("$", "s"),
)


def _so_many(count: int, kind: str) -> str:
    if count == 1:
        return f"the {kind}"
    ending, plural = next(pair for pair in _PLURALS if re.search(pair[0], kind))
    return f"{count} {re.sub(ending, plural, kind)}"


def _fight(fight: Fight) -> str:
    foes = either([_so_many(count, kind) for kind, count in fight.foes.items()], "and")
    room, _, name = fight.place.partition(": ")
    where = "On the way, the" if room else "The"
    if room.startswith("Room"):
        where = f"In {room.lower()}" + f", {name}" * bool(name) + ", the"
    gains = [f"{fight.xp:,} XP"] * bool(fight.xp) + [f"{fight.gold:,} gold"] * bool(fight.gold)
    said = f"{where} party fights {foes} {_OUTCOMES[fight.outcome]}".rstrip()
    return said + f", with {either(gains, 'and')} to show for it" * bool(gains)


def sentence(event: Event) -> str:
    what = event.what
    if isinstance(what, Death):
        what = f"{what.hero.creature.name} dies" + f", slain by {what.cause}" * bool(what.cause)
    text = _fight(what) if isinstance(what, Fight) else what
    return text if re.search(r"[.!?…。！？]['\"”’)]*$", text) else text + "."


def _state(table: Table, one: Creature) -> str:
    view = view_of(table, one)
    remarks = [view.state or "wounded" * (view.left < view.whole), *one.conditions]
    said = ", ".join(filter(None, remarks))
    return one.name + f" ({said})" * bool(said)


def _standing(story: Chronicle) -> list[str]:
    """Where things stand at its end."""
    table = story.table
    party = [_state(table, one) for one in table.side(PARTY) if one.state != DEAD]
    where = f", in room {table.room}" if table.room else ""
    said = [f"It is day {table.day}{where}."]
    said.append(f"The party is {either(party, 'and')}." if party else "Nobody is left.")
    if wealth := table.game.shared_wealth(table):
        said.append(f"It has {wealth} yet to share.")
    if foes := [_state(table, one) for one in table.standing(FOE)]:
        said.append(f"It is fighting {either(foes, 'and')}.")
    numbers = sorted(read_entry(line).number for line in table.remembered)
    held = [n for n in numbers if (left := present(table, n)) and left.foes]
    if held:
        said.append(f"Foes still hold room{'s' * bool(held[1:])} {either(held, 'and')}.")
    return said


def recap_of(campaign: Campaign, number: int | None = None) -> tuple[Evening, str]:
    """With no number, of the last evening that has anything to tell."""
    evenings = evenings_of(campaign)
    if number is None and not evenings:
        raise Problem("Nothing has happened yet.", "`hitdice note` begins the story.")
    candidates = evenings[-2:] if number is None else [evening_number(evenings, number)]
    for evening in reversed(candidates):
        story = Chronicle(campaign, evening.first, evening.last)
        if story.events or story.dice:
            break
    return evening, " ".join([*map(sentence, story.events), *_standing(story)])
