"""Lays a chronicle out as one HTML page that needs no other file and runs no script."""

from fractions import Fraction
from typing import Any

from markupsafe import Markup

from hitdice.campaign.evenings import Evening
from hitdice.core.chronicle import Chronicle, Death, Hero
from hitdice.core.recap import sentence
from hitdice.core.views import unusual_rules, view_of
from hitdice.web.templates import render
from hitdice_rules.table import DEAD, PARTY

GENERATOR = Markup('<meta name="generator" content="Hit Dice">')
MAX_FIGHTS = 40
MAX_DEATHS = 30
MAX_EVENINGS, MAX_EVENTS = 5, 60


def page(story: Chronicle, title: str, evenings: list[Evening], everything: bool = False) -> str:
    table, heroes = story.table, _ranked(story)
    fights, deaths = story.fights, story.deaths
    chapters = _chapters(story, evenings, everything)
    if not everything:
        hardest = sorted(fights, key=lambda fight: (-fight.wounds, -fight.attacks))[:MAX_FIGHTS]
        greatest = sorted(deaths, key=lambda death: -death.hero.kills)[:MAX_DEATHS]
        fights = sorted(hardest, key=lambda fight: fight.number)
        deaths = sorted(greatest, key=lambda death: death.action)
    return render(
        "report.html",
        generator=GENERATOR,
        title=title,
        story=story,
        days=sorted({story.days[0][1], story.days[-1][1]}),
        heroes=heroes,
        standings=[_standing(story, hero) for hero in heroes],
        view=lambda hero: view_of(table, hero.creature),
        chart=story.statistics.chart(table) if story.heroes and story.steps else None,
        chapters=chapters[0 if everything else -MAX_EVENINGS :],
        untold=0 if everything else max(0, len(chapters) - MAX_EVENINGS),
        fights=fights,
        deaths=deaths,
        rules=unusual_rules(table),
    )


def _chapters(story: Chronicle, evenings: list[Evening], everything: bool) -> list[tuple[str, Any]]:
    """Each evening's heading and sentences. Of a very long one, the notes and deaths are told."""
    chapters = []
    for evening in evenings:
        events = [one for one in story.events if evening.first <= one.action <= evening.last]
        if not everything and events[MAX_EVENTS:]:
            deaths = [one for one in events if isinstance(one.what, Death)][:MAX_DEATHS]
            events = [one for one in events if one.noted or one in deaths]
        if events:
            chapters.append((evening.heading(), [(sentence(one), one.noted) for one in events]))
    return chapters


def _ranked(story: Chronicle) -> list[Hero]:
    """The living. A game with no standings goes by foes felled."""
    table = story.table
    if table.game.has_standings:
        return [story.heroes[player.id] for player, _ in table.game.standings(table)]
    living = [story.heroes[p.id] for p in table.side(PARTY) if p.state != DEAD and not p.follower]
    return sorted(living, key=lambda hero: (-hero.kills, -hero.hits))


def _standing(story: Chronicle, hero: Hero) -> dict[str, Any]:
    """A row's cells by heading. A number is (sign, whole part, what is left)."""
    cells: dict[str, Any] = story.statistics.standing(hero.creature)
    if any(other.gained for other in _ranked(story)):
        cells["Earned"] = ("+", *divmod(hero.gained, 1)) if hero.gained else ()
    cells |= {
        "Hits": (f"{hero.hits:,} of ", hero.attacks, 0),
        "Felled": hero.kills,
        "Wounds": hero.wounds,
    }
    return {
        head: ("", *divmod(cell, 1)) if isinstance(cell, int | Fraction) else cell
        for head, cell in cells.items()
    }
