"""Renders a campaign's chronicle as one HTML page that needs no other file and runs no script."""

from fractions import Fraction
from typing import Any

from markupsafe import Markup

from hitdice.campaign.evenings import Evening
from hitdice.core.chronicle import Chronicle, Death, Hero
from hitdice.core.recap import sentence
from hitdice.core.views import unusual_rules, view_of
from hitdice.web.templates import render
from hitdice_rules.table import DEAD, PARTY

# Marks a file as one of our reports, which a new report may replace without asking.
GENERATOR = Markup('<meta name="generator" content="Hit Dice">')
MAX_FIGHTS = 40
MAX_DEATHS = 30
MAX_EVENINGS = 5
MAX_EVENTS = 60  # in one evening, beyond which only its notes and deaths are listed


def page(
    chronicle: Chronicle, title: str, evenings: list[Evening], everything: bool = False
) -> str:
    """Return the report's HTML. Long lists are shortened unless `everything` is set."""
    table = chronicle.table
    heroes = _ranked(chronicle)
    fights, deaths = chronicle.fights, chronicle.deaths
    chapters = _chapters(chronicle, evenings, everything)
    if not everything:
        hardest = sorted(fights, key=lambda fight: (-fight.wounds, -fight.attacks))[:MAX_FIGHTS]
        greatest = sorted(deaths, key=lambda death: -death.hero.kills)[:MAX_DEATHS]
        fights = sorted(hardest, key=lambda fight: fight.number)
        deaths = sorted(greatest, key=lambda death: death.action)
    _, first_day = chronicle.days[0]  # of the game, not of the calendar
    _, last_day = chronicle.days[-1]
    return render(
        "report.html",
        generator=GENERATOR,
        title=title,
        story=chronicle,
        days=sorted({first_day, last_day}),
        heroes=heroes,
        standings=[_standing(chronicle, hero) for hero in heroes],
        view=lambda hero: view_of(table, hero.creature),
        chart=chronicle.statistics.chart(table) if chronicle.heroes and chronicle.steps else None,
        chapters=chapters if everything else chapters[-MAX_EVENINGS:],
        omitted_evenings=0 if everything else max(0, len(chapters) - MAX_EVENINGS),
        fights=fights,
        deaths=deaths,
        rules=unusual_rules(table),
    )


def _chapters(
    chronicle: Chronicle, evenings: list[Evening], everything: bool
) -> list[tuple[str, Any]]:
    """Return each evening's heading and sentences. A very long one keeps only notes and deaths."""
    chapters = []
    for evening in evenings:
        events = [
            event for event in chronicle.events if evening.first <= event.action <= evening.last
        ]
        if not everything and len(events) > MAX_EVENTS:
            deaths = [event for event in events if isinstance(event.what, Death)][:MAX_DEATHS]
            events = [event for event in events if event.is_dm_note or event in deaths]
        if events:
            chapters.append(
                (evening.heading(), [(sentence(event), event.is_dm_note) for event in events])
            )
    return chapters


def _ranked(chronicle: Chronicle) -> list[Hero]:
    """Return the living heroes, best first: by the game's standings, or else by foes felled."""
    table = chronicle.table
    if table.game.has_standings:
        return [chronicle.heroes[player.id] for player, _ in table.game.standings(table)]
    living = [
        chronicle.heroes[p.id] for p in table.side(PARTY) if p.state != DEAD and not p.follower
    ]
    return sorted(living, key=lambda hero: (-hero.kills, -hero.hits))


def _standing(chronicle: Chronicle, hero: Hero) -> dict[str, Any]:
    """Return a hero's row of the standings, as cells keyed by column heading.

    A numeric cell is a tuple: a prefix such as "+", the whole part, and the remaining fraction.
    """
    cells: dict[str, Any] = chronicle.statistics.standings_cells(hero.creature)
    if any(other.gained for other in _ranked(chronicle)):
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
