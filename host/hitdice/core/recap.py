"""Turns an evening's chronicle into sentences to read aloud.

A recap contains nothing that the players do not already know.
"""

import re

from hitdice.campaign.evenings import Evening, evening_by_number, evenings_of
from hitdice.campaign.store import Campaign
from hitdice.core.chronicle import Chronicle, Death, Event, Fight
from hitdice.core.rooms import current_contents
from hitdice.core.views import view_of
from hitdice.errors import Problem
from hitdice.words import list_text
from hitdice_rules.rooms import read_entry
from hitdice_rules.table import DEAD, FOE, PARTY, Creature, Table

_OUTCOMES = {"Won": "and wins", "Lost": "and is beaten", "Fled": "and flees"}
_OUTCOMES |= {"Broken off": "until the fight is broken off", "Unfinished": ""}
# (pattern, replacement) to make a name plural. The first pattern that matches is used.
_PLURALS = (
    (r"\b(M|m|Wom|wom)an$", r"\1en"),
    ("([^aeiou])y$", r"\1ies"),
    ("(?<=l)f$", "ves"),
    ("(s|x|ch|sh)$", r"\1es"),
    ("$", "s"),
)


def _count_and_kind(count: int, kind: str) -> str:
    """Return text such as "the Goblin" or "2 Mummies"."""
    if count == 1:
        return f"the {kind}"
    ending, plural = next(pair for pair in _PLURALS if re.search(pair[0], kind))
    return f"{count} {re.sub(ending, plural, kind)}"


def _describe_fight(fight: Fight) -> str:
    foes = list_text([_count_and_kind(count, kind) for kind, count in fight.foes.items()], "and")
    room, _, name = fight.place.partition(": ")
    if room.startswith("Room"):
        opening = f"In {room.lower()}, {name}, the" if name else f"In {room.lower()}, the"
    elif room:
        opening = "On the way, the"
    else:
        opening = "The"
    gains = []
    if fight.xp:
        gains.append(f"{fight.xp:,} XP")
    if fight.gold:
        gains.append(f"{fight.gold:,} gold")
    text = f"{opening} party fights {foes} {_OUTCOMES[fight.outcome]}".rstrip()
    if gains:
        text += f", with {list_text(gains, 'and')} to show for it"
    return text


def sentence(event: Event) -> str:
    """Return an event as a sentence, adding a full stop if it needs one."""
    what = event.what
    if isinstance(what, Death):
        text = f"{what.hero.creature.name} dies"
        if what.cause:
            text += f", slain by {what.cause}"
    elif isinstance(what, Fight):
        text = _describe_fight(what)
    else:
        text = what
    return text if re.search(r"[.!?…。！？]['\"”’)]*$", text) else text + "."


def _name_with_state(table: Table, creature: Creature) -> str:
    """Return text such as "Pip (wounded, hidden)"."""
    view = view_of(table, creature)
    state = view.state
    if not state and view.pips_left < view.pips_total:
        state = "wounded"
    remarks = ", ".join(filter(None, [state, *creature.conditions]))
    return f"{creature.name} ({remarks})" if remarks else creature.name


def _closing_sentences(chronicle: Chronicle) -> list[str]:
    """Return sentences on where things stand at the end of a chronicle."""
    table = chronicle.table
    party = [
        _name_with_state(table, creature)
        for creature in table.side(PARTY)
        if creature.state != DEAD
    ]
    where = f", in room {table.room}" if table.room else ""
    sentences = [f"It is day {table.day}{where}."]
    sentences.append(f"The party is {list_text(party, 'and')}." if party else "Nobody is left.")
    if wealth := table.game.shared_wealth(table):
        sentences.append(f"It has {wealth} yet to share.")
    if foes := [_name_with_state(table, creature) for creature in table.standing(FOE)]:
        sentences.append(f"It is fighting {list_text(foes, 'and')}.")
    numbers = sorted(read_entry(line).number for line in table.remembered)
    occupied = [
        number
        for number in numbers
        if (contents := current_contents(table, number)) and contents.foes
    ]
    if occupied:
        noun = "rooms" if len(occupied) > 1 else "room"
        sentences.append(f"Foes still hold {noun} {list_text(occupied, 'and')}.")
    return sentences


def recap_of(campaign: Campaign, number: int | None = None) -> tuple[Evening, str]:
    """Return the evening with this number, and its recap.

    With no number, use the last evening, or the one before it if the last has no events or rolls.
    """
    evenings = evenings_of(campaign)
    if number is None and not evenings:
        raise Problem("Nothing has happened yet.", "`hitdice note` begins the story.")
    candidates = evenings[-2:] if number is None else [evening_by_number(evenings, number)]
    for evening in reversed(candidates):
        chronicle = Chronicle(campaign, evening.first, evening.last)
        if chronicle.events or chronicle.dice:
            break
    return evening, " ".join([*map(sentence, chronicle.events), *_closing_sentences(chronicle)])
