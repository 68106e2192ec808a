"""Lays a chronicle out as one HTML page that needs no other file and runs no script."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from importlib.resources import files
from typing import Any

from hitdice.output import counted
from hitdice.report import charts
from hitdice.report.chronicle import Chronicle, Death, Fight, Hero
from hitdice.report.markup import Markup, named, tag
from hitdice_rules import exact
from hitdice_rules.pool.experience import standings
from hitdice_rules.table import DEAD, PARTY

GENERATOR = tag("meta", name="generator", content="Hit Dice")
MOST_FIGHTS = 40
MOST_DEATHS = 30
_NOTHING_ELSE = "default-src 'none'; style-src 'unsafe-inline'"


def page(story: Chronicle, title: str, subtitle: str, everything: bool = False) -> str:
    game = story.table.game
    style = files(__package__).joinpath("report.css").read_text("utf-8")
    head = [
        tag("meta", charset="utf-8"),
        GENERATOR,
        tag("meta", http_equiv="Content-Security-Policy", content=_NOTHING_ELSE),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Markup(style)),
    ]
    dice = tag("div.dice", map(charts.die_shape, (4, 6, 8, 10, 12)), aria_hidden="true")
    body = [
        tag("header", dice, tag("h1", title), tag("p", f"{game.title} · {subtitle}")),
        _figures(story),
        _standings(story),
        _chart(story),
        _fights(story, everything),
        _deaths(story, everything),
        _cards(story),
        _footer(story),
    ]
    document = tag("html", tag("head", head), tag("body", tag("main", body)), lang="en")
    return f"<!DOCTYPE html>\n{document}\n"


def _section(name: str, heading: str, *parts: object) -> Markup:
    return tag(f"section.{name}", tag("h2", heading), parts)


def _table(heads: Sequence[str], align: str, rows: Iterable[Sequence[object]]) -> Markup:
    """`align` has < or > for each column. One with nothing in it is left out."""
    rows = list(rows)
    used = [at for at in range(len(heads)) if any(row[at] for row in rows)]

    def line(cell: str, row: Sequence[object]) -> Markup:
        return tag("tr", (tag(cell + ".number" * (align[at] == ">"), row[at]) for at in used))

    grid = tag(
        "table", tag("thead", line("th", heads)), tag("tbody", (line("td", r) for r in rows))
    )
    return tag("div.scroll", grid)


def _amount(value: Fraction) -> list[object]:
    """Exact, with any fraction in small figures."""
    whole, rest = divmod(value, 1)
    return [f"{whole:,}", tag("small.fraction", f" {rest}") if rest else None]


def _figures(story: Chronicle) -> Markup:
    figures = [
        (len(story.fights), "fight", "fights"),
        (story.kills, "foe felled", "foes felled"),
        (len(story.deaths), "hero lost", "heroes lost"),
        *[(story.gold, "gold found", "gold found")] * bool(story.gold),
        (story.dice, "die rolled", "dice rolled"),
    ]
    return tag(
        "ul.figures",
        (tag("li", tag("b", f"{n:,}"), one if n == 1 else many) for n, one, many in figures),
    )


def _ranked(story: Chronicle) -> list[Hero]:
    """The living. The step game has no ranks, so it goes by foes felled."""
    table = story.table
    if table.game.name == "pool":
        return [story.heroes[player.id] for player in standings(table)]
    living = [story.heroes[one.id] for one in table.side(PARTY) if one.state != DEAD]
    return sorted(living, key=lambda hero: (-hero.kills, -hero.hits))


def _standings(story: Chronicle) -> Markup | None:
    heroes = _ranked(story)
    if not heroes:
        return None
    is_pool = story.table.game.name == "pool"
    rows = []
    for hero in heroes:
        player = hero.creature
        deeds = [f"{hero.hits:,} of {hero.attacks:,}", f"{hero.kills:,}", f"{hero.wounds:,}"]
        name = tag("b", named(player.name))
        if is_pool:
            title = tag("span.title", "★ Master Player") if story.table.master == player.id else ""
            gained = ["+", _amount(hero.gained)] if hero.gained else ""
            shown = [player.kind, player.level, _amount(Fraction(*exact.parts(player.xp))), gained]
            rows.append([[name, " ", title], *shown, *deeds])
        else:
            rows.append([name, f"d{player.die} of d{player.size}", *deeds])
    if is_pool:
        heads, align = ["Character", "Class", "Level", "XP", "Earned"], "<<>>>>>>"
    else:
        heads, align = ["Character", "Hit Die"], "<<>>>"
    grid = _table([*heads, "Hits", "Felled", "Wounds"], align, rows)
    return _section("standings", "Standings", grid)


def _chart(story: Chronicle) -> Markup | None:
    if not story.heroes or not story.steps:
        return None
    crosses = " † marks a death." if story.deaths else ""
    if story.table.game.name == "pool":
        many = len([hero for hero in story.heroes.values() if hero.left]) > charts.MOST_GONE
        crosses += f" Of those who are gone, the {charts.MOST_GONE} with the most XP." * many
        note = tag("p.note", "Action by action. Those with the same XP share a line." + crosses)
        return _section("figure", "XP over time", charts.xp_chart(story), note)
    key = [
        tag("span", tag("i", style=f"background:{shade}"), f"d{size}" if size else "down")
        for size, shade in charts.SHADES.items()
    ]
    shared = len(story.heroes) > charts.MOST_STRIPS
    more = " A newcomer carries on a strip that has ended." * shared
    note = tag("p.note.key", key, crosses, more)
    return _section("figure", "Hit Dice over time", charts.die_chart(story), note)


def _fights(story: Chronicle, everything: bool) -> Markup:
    fights, note = story.fights, ""
    if not fights:
        return _section("fights", "Fights", tag("p.note", "Not a blow was struck."))
    if len(fights) > MOST_FIGHTS and not everything:
        hardest = sorted(fights, key=lambda fight: (-fight.wounds, -fight.attacks))[:MOST_FIGHTS]
        fights = sorted(hardest, key=lambda fight: fight.number)
        won = len([fight for fight in story.fights if fight.outcome == "Won"])
        note = f"The party won {won:,} of {len(story.fights):,}. These {MOST_FIGHTS} cost the most."
    heads = ["No.", "Day", "Foes", "Outcome", "Attacks", "Wounds", "XP", "Gold"]
    grid = _table(heads, ">><<>>>>", map(_fight_row, fights))
    return _section("fights", "Fights", tag("p.note", note) if note else None, grid)


def _fight_row(fight: Fight) -> list[object]:
    foes = [[f"{n} × " * (n > 1), named(kind)] for kind, n in fight.foes.items()]
    fallen = ["Fell: ", _listed(map(named, fight.fallen))] if fight.fallen else None
    about = [tag("small", named(fight.place)) if fight.place else None]
    about.append(tag("small.fell", fallen) if fallen else None)
    outcome = tag("span.outcome." + fight.outcome.split()[0].lower(), fight.outcome)
    counts = [f"{n:,}" if n else "" for n in (fight.attacks, fight.wounds, fight.xp, fight.gold)]
    return [fight.number, fight.day, [tag("div", _listed(foes)), about], outcome, *counts]


def _listed(parts: Iterable[object]) -> list[object]:
    return [piece for part in parts for piece in (", ", part)][1:]


def _deaths(story: Chronicle, everything: bool) -> Markup | None:
    deaths, note = story.deaths, None
    if not deaths:
        return None
    if len(deaths) > MOST_DEATHS and not everything:
        greatest = sorted(deaths, key=lambda death: -death.hero.kills)[:MOST_DEATHS]
        note = tag("p.note", f"Of {len(deaths):,}, the {MOST_DEATHS} who felled the most.")
        deaths = sorted(greatest, key=lambda death: death.action)
    return _section("deaths", "The fallen", note, tag("ul.stones", map(_stone, deaths)))


def _rank(player: Any) -> str:
    if not hasattr(player, "level"):
        return f"Hit Die d{player.size}"
    ancestry = "" if player.ancestry == "Human" else player.ancestry + " "
    return f"Level {player.level} {ancestry}{player.kind}"


def _stone(death: Death) -> Markup:
    hero = death.hero
    cause = ["Slain by ", named(death.cause)] if death.cause else "Died"
    return tag(
        "li",
        tag("b", "† ", named(hero.creature.name)),
        tag("span", _rank(hero.creature), f", felled {hero.kills:,}" * bool(hero.kills)),
        tag("span", cause, f" on\xa0day\xa0{death.day:,}"),
        tag("small", named(death.place)) if death.place else None,
    )


def _cards(story: Chronicle) -> Markup | None:
    cards = [_card(story.table, hero.creature) for hero in _ranked(story)]
    return _section("cards", "Characters", tag("div.deck", cards)) if cards else None


def _card(table: Any, player: Any) -> Markup:
    rank = _rank(player)
    lines = [line for line in table.game.card(table, player) if line != rank]
    heading = [tag("h3", named(player.name))]
    if table.game.name == "pool":
        heading.append(tag("p", rank))
    top = tag("div.top", charts.die_shape(player.die), tag("div", heading))
    return tag("article", top, tag("ul", (tag("li", line) for line in lines)))


def _footer(story: Chronicle) -> Markup:
    table = story.table
    rules = [
        f"{name}={getattr(table, name)}"
        for name, values in table.game.house_rules
        if getattr(table, name) != values[0]
    ]
    sentences = [f"From {counted(story.steps, 'action')}."]
    if story.undone:
        sentences.append(f"Left out as undone: {story.undone:,}.")
    if story.missing:
        sentences.append(f"Not in this laptop's history: {counted(story.missing, 'action')}.")
    if rules:
        sentences.append(f"House rules: {', '.join(rules)}.")
    return tag("footer", " ".join(sentences), " Kept by Hit Dice.")
