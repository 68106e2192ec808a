"""The table as JSON data, and the rules' suggestion as a command to type."""

from __future__ import annotations

from hitdice import suggesting
from hitdice.suggesting import quoted
from hitdice_rules import exact
from hitdice_rules.table import DOWN, PARTY, SIDES, STATES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice.session import Session
    from hitdice_rules.ledger import Ledger


def summary(session: Session) -> dict[str, Any]:
    ledger, campaign = session.ledger, session.campaign
    table, game = ledger.table, ledger.game
    choice = game.choice(table)
    command = next_command(ledger)
    data = {
        "campaign": ledger.campaign,
        "file": str(campaign.path.absolute()),
        "game": game.name,
        "rules": {rule: getattr(table, rule) for rule, _ in game.house_rules},
        "day": table.day,
        "room": table.room or None,
        "fight": table.in_fight(),
        "head": ledger.head,
        "unsynced": campaign.unsent(),
        "pending": choice and {"kind": choice[0], "creature": choice[1].name},
        "next": suggesting.command(command) if command else None,
        "creatures": [creature_data(table, creature) for creature in table.creatures],
    }
    if game.name == "step":
        return data | {"round": table.round, "resolving": bool(table.resolving)}
    from hitdice_rules.pool.experience import standings

    master = table.find(table.master)
    ranked = [player.name for player in standings(table)]
    return data | {"haul": table.haul, "master": master and master.name, "standings": ranked}


def creature_data(table: Any, creature: Any) -> dict[str, Any]:
    data = {
        "id": creature.id,
        "name": creature.name,
        "side": SIDES[creature.side],
        "state": STATES[creature.state],
        "die": creature.die,
        "absent": bool(creature.absent),
        "real_dice": bool(creature.real_dice),
    }
    if creature.side != PARTY:
        data["kind"] = creature.kind
    return data | (_pool_data if table.game.name == "pool" else _step_data)(table, creature)


def _pool_data(table: Any, creature: Any) -> dict[str, Any]:
    from hitdice_rules.pool.experience import xp_to_go

    data = {"hd": creature.hit_dice, "level": creature.level, "undead": bool(creature.undead)}
    if creature.side != PARTY:
        return data | {"worth": creature.worth()}
    data |= {
        "class": creature.kind,
        "ancestry": creature.ancestry,
        "xp": exact.text(creature.xp),
        "xp_to_next": exact.text(xp_to_go(creature)),
        "gold": exact.text(creature.gold),
    }
    if creature.kind == "Spelly":
        data |= {"fireballs": creature.fireballs(), "spell": creature.spell}
        data["wall"] = creature.wall or None
    if creature.kind == "Holy":
        data |= {"beseeched": creature.answer or None, "restorations": creature.restorations()}
    return data


def _step_data(table: Any, creature: Any) -> dict[str, Any]:
    from hitdice_rules.step import armoury, rounds, threat
    from hitdice_rules.step.state import DICE, FATES

    data = {
        "size": creature.size,
        "armour": creature.armour,
        "threat_range": threat.top_of_range(threat.armour_parts(creature)),
        "items": [armoury.definition(item)[0] for item in creature.items],
        "poisoned": creature.poisoned,
        "conditions": creature.conditions,
        "may_rest": bool(creature.harmed),
        "declared": None,
    }
    if creature.order:
        targets = [target.name for target in map(table.find, creature.plan[1]) if target]
        data["declared"] = {"with": creature.plan[0], "targets": targets}
        data["declared"] |= zip(("threat", "roll"), rounds.situation_of(creature), strict=True)
    if creature.state == DOWN:
        data["fate"] = FATES[creature.fate]
    for die in table.dice_names(creature)[1:]:
        data |= {field: getattr(creature, field) for field in DICE[die]}
    return data


def situation_text(creature: Any) -> str:
    """What a step-game declaration adds to its rolls, if anything."""
    from hitdice_rules.step.rounds import situation_of

    threat, roll = situation_of(creature)
    parts = [f"threat {threat:+}".replace("-", "−")] if threat else []
    return ", ".join(parts + ([f"target rolls with {roll}"] if roll != "plain" else []))


def next_command(ledger: Ledger) -> str:
    """Without the leading `hitdice`. Empty if the rules suggest nothing."""
    table = ledger.table
    suggestion = ledger.game.suggest(table, ledger.done)
    if not suggestion:
        return ""
    verb, args = suggestion
    words = {"retreat": "flee --party", "again": "declare --again", "rout": "flee"}.get(verb, verb)
    ids, options = args, ""
    if verb == "declare" and len(args) > 2:
        ids = [args[0], *args[2]]
        usual = ledger.game.action(verb).asks[1].options(table, [table.find(args[0])])[0]
        options = "" if args[1] == usual else f" --with {quoted(args[1])}"
    names = [table.find(one).name for one in ids if table.find(one)]
    divider = ["--"] if any(name.startswith("-") for name in names) else []
    if divider:
        words, options = words + options, ""
    return " ".join([words, *divider, *map(quoted, names)]) + options
