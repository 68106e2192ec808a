"""`status` and `card`: the table, and one creature at it."""

import argparse
from typing import Any

from hitdice import matching, output
from hitdice.acting import looking, print_next
from hitdice.arguments import add_creature, examples
from hitdice.campaign import shelf
from hitdice.output import bold, dim, styled
from hitdice.session import Session
from hitdice.suggesting import aimed
from hitdice.summary import creature_data, situation_text, summary
from hitdice_rules import exact
from hitdice_rules.table import DEAD, DOWN, FOE, PARTY, STATES, UP

_MOST_PIPS = 6


def configure_status(parser: argparse.ArgumentParser) -> None:
    examples(parser, "status", "status --json", notes="`hitdice card NAME` has more on one.")


def run_status(args: argparse.Namespace) -> None:
    show_table(args)


def show_table(args: argparse.Namespace, game: str = "") -> None:
    with looking(args, game) as session:
        if args.json:
            output.print_json(summary(session))
            return
        table = session.table
        _print_heading(table)
        (_print_pool if table.game.name == "pool" else _print_step)(table)
        _print_footing(session)


def _print_heading(table: Any) -> None:
    facts = [f"day {table.day}"]
    if table.room:
        facts.append(f"room {table.room}")
    if table.game.name == "step" and table.in_fight():
        facts.append(f"round {table.round}" + (", being resolved" if table.resolving else ""))
    if getattr(table, "haul", 0):
        facts.append(f"haul {table.haul:,} gold")
    output.say(bold(table.game.title), " · ", " · ".join(facts))
    changed = [
        f"{rule}={getattr(table, rule)}"
        for rule, values in table.game.house_rules
        if getattr(table, rule) != values[0]
    ]
    if changed:
        output.say(dim("House rules: " + ", ".join(changed)))


def _print_footing(session: Session) -> None:
    table, campaign = session.table, session.campaign
    lines = []
    if not table.side(PARTY):
        how = "--class Fighty" if table.game.name == "pool" else "--die d8"
        lines.append(aimed(f"The party is empty: `hitdice add NAME {how}`."))
    # With no board ever seen, every action is unsent, and saying so would only be noise.
    if campaign.agreed and (unsent := campaign.unsent()):
        lines.append(f"Not yet on the board: {output.counted(unsent, 'action')}.")
    if aside := len(shelf.set_aside(campaign)):
        count = output.counted(aside, "action")
        lines.append(aimed(f"Set aside: {count} (`hitdice log --set-aside`)."))
    if choice := table.game.choice(table):
        question = "may sunder the shield" if choice[0] == "shield" else "flees or surrenders"
        lines.append(styled(f"Waiting: {choice[1].name} {question}.", "bold yellow"))
    if lines or table.game.suggest(table, session.ledger.done):
        output.say()
    for line in lines:
        output.say(line)
    print_next(session.ledger)


def _name(creature: Any) -> str:
    return bold(creature.name) if creature.standing() else dim(creature.name)


def _marks(creature: Any, *more: str) -> list[str]:
    marks = [
        styled(STATES[creature.state], "red") if creature.state not in (UP, DOWN) else "",
        "absent" if creature.absent else "",
        *more,
        "real dice" if creature.real_dice else "",
    ]
    return [part for mark in marks if mark for part in (", ", mark)][1:]


def _print_side(rows: list[list[Any]], heads: list[str], align: str = "") -> None:
    if rows:
        output.say()
        output.table(rows, heads, align)


def _pool_cell(creature: Any) -> list[str]:
    now, level = creature.hit_dice, creature.level
    if creature.state == DEAD:
        return [dim(f"0d{creature.die}")]
    style = "green" if now == level else "red" if now <= 1 else "yellow"
    pips = "●" * now + "○" * (level - now)
    if level > _MOST_PIPS:
        pips = "full" if now == level else f"({level - now} lost)"
    return [f"{now}d{creature.die} ", styled(pips, style)]


def _today(player: Any) -> list[str]:
    if player.state == DEAD:
        return []
    if player.kind == "Spelly":
        wall = f"wall of {player.wall}" if player.wall else ""
        return [output.counted(player.fireballs(), player.spell), wall]
    if player.kind == "Holy" and player.answer != "refused":
        left = output.counted(player.restorations(), "restoration")
        return [left if player.answer else "may beseech"]
    return []


def _print_pool(table: Any) -> None:
    from hitdice_rules.pool.experience import standings

    def last(creature: Any) -> str:
        return styled("last Hit Die", "red") if creature.hit_dice == 1 < creature.level else ""

    players = [
        [
            _name(player),
            player.kind if player.ancestry == "Human" else f"{player.ancestry} {player.kind}",
            str(player.level),
            _pool_cell(player),
            exact.mixed(player.xp),
            exact.mixed(player.gold) if player.gold else "",
            _marks(player, last(player), *_today(player)),
        ]
        for player in table.side(PARTY)
    ]
    _print_side(players, ["Party", "Class", "Level", "Hit Dice", "XP", "Gold"], "<<><>>")
    ranked = standings(table)
    if len({(player.level, exact.text(player.xp)) for player in ranked}) > 1 or table.master:
        names = [p.name + (" ★ Master Player" if p.id == table.master else "") for p in ranked]
        output.say(dim("Standings: "), ", ".join(names))
    foes = [
        [
            _name(foe),
            "" if foe.name.startswith(foe.kind) else foe.kind,
            _pool_cell(foe),
            f"{foe.worth()} XP",
            _marks(foe, last(foe), "undead" if foe.undead else ""),
        ]
        for foe in table.side(FOE)
    ]
    _print_side(foes, ["Foes", "Kind", "Hit Dice", "Worth"], "<<<>")


def _print_step(table: Any) -> None:
    from hitdice_rules.step import armoury, threat, words
    from hitdice_rules.step.state import DICE, FATES

    def die_cell(creature: Any, die: str) -> str:
        if die not in table.dice_names(creature):
            return ""
        if die == "hit" and creature.state in (DOWN, DEAD):
            return styled("down" if creature.state == DOWN else "†", "red")
        now, full = (getattr(creature, field) for field in DICE[die])
        style = "green" if now == full else "red" if now <= 4 else "yellow"
        return styled(words.size(now) + ("" if now == full else f" of d{full}"), style)

    def item_name(creature: Any, item: Any) -> str:
        marks = ["silver"] * ("silver" in item[3]) + ["poisoned"] * (item[0] in creature.poisoned)
        return f"{item[0]} ({', '.join(marks)})" if marks else str(item[0])

    def row(creature: Any) -> list[Any]:
        top = threat.top_of_range(threat.armour_parts(creature))
        fate = styled(FATES[creature.fate], "red") if creature.state == DOWN else ""
        poisoned = ["poisoned plain attack"] * (armoury.PLAIN[0] in creature.poisoned)
        resting = "may rest" if creature.harmed and not table.in_fight() else ""
        gear = [item_name(creature, armoury.definition(item)) for item in creature.items]
        marks = _marks(creature, fate, *creature.conditions, *poisoned, resting)
        carried = [dim(", ".join(gear))] if creature.state not in (DOWN, DEAD) else []
        return [
            _name(creature),
            *[die_cell(creature, die) for die in DICE],
            (f"1–{top}" if top > 1 else "1") if creature.state == UP else "",
            [*marks, " · " if marks and gear and carried else "", *carried],
        ]

    for side, title in ((PARTY, "Party"), (FOE, "Foes")):
        _print_side([*map(row, table.side(side))], [title, "Hit Die", "Skill", "Will", "Threat"])
    declared = sorted([one for one in table.creatures if one.order], key=lambda one: one.order)
    plans = [[one.name, words.plan_text(table, one.plan), situation_text(one)] for one in declared]
    _print_side(plans, ["Declared"])


def configure_card(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, nargs="*", help="default: the whole party")
    examples(parser, "card Mira", "card")


def run_card(args: argparse.Namespace) -> None:
    with looking(args) as session:
        table = session.table
    shown = matching.creatures(table, args.name) or table.side(PARTY)
    if args.json:
        cards = [creature_data(table, one) | {"card": table.game.card(table, one)} for one in shown]
        output.print_json({"creatures": cards})
        return
    for creature in shown:
        output.say("" if creature is shown[0] else "\n", bold(creature.name))
        for line in table.game.card(table, creature):
            output.say("  ", line)
    if not shown:
        output.say("The party is empty.")
