"""Renders a campaign's chronicle as one HTML page that needs no other file and runs no script."""

from fractions import Fraction
from typing import Any

from markupsafe import Markup

from hitdice.core.players.chronicle import Chronicle, Hero
from hitdice.core.recap import Sentence, paragraphs
from hitdice.web.templates import render

# Marks a file as one of our reports, which a new report may replace without asking. The DM's
# version has its own mark, so that it never replaces a page that is meant for the players.
GENERATOR = Markup('<meta name="generator" content="Hit Dice">')
DM_GENERATOR = Markup('<meta name="generator" content="Hit Dice, for the DM">')
MAX_FIGHTS = 40
MAX_DEATHS = 30
MAX_EVENINGS = 5
MAX_EVENTS = 120  # in one evening, beyond which only its notes and deaths are told


def generator_of(chronicle: Chronicle) -> Markup:
    return DM_GENERATOR if chronicle.for_dm else GENERATOR


def page(chronicle: Chronicle, title: str, everything: bool = False) -> str:
    """Return the report's HTML. Long lists are shortened unless `everything` is set."""
    fights, deaths = chronicle.fights, chronicle.deaths
    chapters = _chapters(chronicle, everything)
    if not everything:
        hardest = sorted(fights, key=lambda fight: (-fight.wounds, -fight.attacks))[:MAX_FIGHTS]
        greatest = sorted(deaths, key=lambda death: -death.hero.kills)[:MAX_DEATHS]
        fights = sorted(hardest, key=lambda fight: fight.number)
        deaths = sorted(greatest, key=lambda death: death.action)
    _, first_day = chronicle.days[0]  # of the game, not of the calendar
    _, last_day = chronicle.days[-1]
    return render(
        "report.html",
        generator=generator_of(chronicle),
        title=title,
        story=chronicle,
        days=sorted({first_day, last_day}),
        standings=[_standing(chronicle, hero) for hero in chronicle.ranked],
        chapters=chapters if everything else chapters[-MAX_EVENINGS:],
        omitted_evenings=0 if everything else max(0, len(chapters) - MAX_EVENINGS),
        fights=fights,
        deaths=deaths,
    )


def _chapters(chronicle: Chronicle, everything: bool) -> list[tuple[str, list[list[Sentence]]]]:
    """Return each evening's heading and paragraphs. A very long one keeps only notes and deaths."""
    chapters = []
    for evening in chronicle.evenings:
        events = [
            event for event in chronicle.events if evening.first <= event.action <= evening.last
        ]
        if not everything and len(events) > MAX_EVENTS:
            deaths = [event for event in events if event.kind == "death"][:MAX_DEATHS]
            events = [one for one in events if one.kind in ("note", "secret") or one in deaths]
        if events:
            chapters.append((evening.heading(), paragraphs(events)))
    return chapters


def _standing(chronicle: Chronicle, hero: Hero) -> dict[str, Any]:
    """Return a hero's row of the standings, as cells keyed by column heading.

    A numeric cell is a tuple: a prefix such as "+", the whole part, and the remaining fraction.
    """
    cells: dict[str, Any] = dict(hero.standing)
    if any(other.gained for other in chronicle.ranked):
        cells["Earned"] = ("+", *divmod(hero.gained, 1)) if hero.gained else ()
    cells |= {
        "Hits": (f"{hero.hits:,} of ", hero.attacks, 0),
        "Felled": hero.kills,
        "Wounds": hero.wounds,
    }
    return {
        heading: ("", *divmod(cell, 1)) if isinstance(cell, int | Fraction) else cell
        for heading, cell in cells.items()
    }
