"""The step game's creatures and table, as the laptop shows them."""

from typing import Any

from hitdice.core.views import Cell, CreatureView, Views, item_data
from hitdice.words import signed, styled
from hitdice_rules.step import equipment, rounds, threat, words
from hitdice_rules.step.equipment import Item
from hitdice_rules.step.rests import can_rest
from hitdice_rules.step.state import DICE, FATES, SIZES, StepCreature, StepTable
from hitdice_rules.table import DOWN, UP


class StepViews(Views):
    numbers = ("Die", "Armour", "Gold")
    public = ("resolve", "sunder", "rout", "risk", "morale", "surrender", "tend", "rest", "loot")

    def describe(self, view: CreatureView, table: StepTable, one: StepCreature) -> None:
        items = [equipment.definition(item) for item in one.items]
        top = threat.top_of_range(threat.armour_parts(one))
        fallen = not view.left
        view.left, view.whole = (SIZES.index(one.die) + 1) * view.left, SIZES.index(one.size) + 1
        view.rank = f"Hit Die d{one.size}"
        view.wealth = [f"{one.gold:,} gold"] * bool(one.gold)
        view.gear = [] if fallen else [_marked(item, one) for item in items]
        view.marks += ["poisoned plain attack"] * (equipment.PLAIN.name in one.poisoned)
        view.marks += ["may rest"] * (can_rest(table, one) and not table.in_fight())
        view.data |= {
            "size": one.size,
            "armour": one.armour,
            "threat_range": top,
            "items": [item.name for item in items],
            "poisoned": one.poisoned,
            "conditions": one.conditions,
            "may_rest": can_rest(table, one),
            "gold": str(one.gold),
            "declared": None,
        }
        out = styled("†" if view.dead else "down", "red")
        view.cells = {
            "Hit Die": out if fallen else _die(one.die, one.size),
            "Skill": "",
            "Will": "",
        }
        view.cells["Threat"] = words.range_text(top) if one.state == UP else ""
        view.cells["Gold"] = f"{one.gold:,}" if one.gold else ""
        for die in table.dice_names(one)[1:]:
            sizes: dict[str, int] = {field: getattr(one, field) for field in DICE[die]}
            view.data |= sizes
            view.cells[die.title()] = _die(*sizes.values())
            view.brief += (
                [] if one.order else [f"{die.title()} {words.die_text(sizes[DICE[die][0]])}"]
            )
        if one.state == DOWN:
            view.state = view.data["fate"] = FATES[one.fate]
        if one.order:
            extra, roll = rounds.situation_of(one)
            adds = [f"threat {signed(extra)}"] * bool(extra)
            adds += [f"target rolls with {roll}"] * (roll != "plain")
            view.plan = [words.plan_text(table, one.plan), ", ".join(adds)]
            targets = [target.name for target in map(table.find, one.targets()) if target]
            declared = {
                "with": one.declaration(),
                "targets": targets,
                "threat": extra,
                "roll": roll,
            }
            view.data["declared"] = declared

    def facts(self, table: StepTable) -> list[str]:
        return [f"round {table.round}" + ", being resolved" * table.resolving] * table.in_fight()

    def data(self, table: StepTable) -> dict[str, Any]:
        return {"round": table.round, "resolving": bool(table.resolving)}

    def monster(self, foe: StepCreature, homebrew: bool) -> tuple[dict[str, Any], dict[str, Cell]]:
        items = [equipment.definition(item) for item in foe.items]
        attacks = [
            f"{item.name} {signed(item.modifier)}" + f" ({', '.join(item.tags)})" * bool(item.tags)
            for item in items
        ]
        facts = {"armour": foe.armour, "items": list(map(item_data, items)), "traits": foe.traits}
        return facts, {
            "Die": f"d{foe.die}",
            "Armour": signed(foe.armour) if foe.armour else "",
            "Attacks": "; ".join(filter(None, [", ".join(attacks), ", ".join(foe.traits)])),
        }


def _die(now: int, full: int) -> str:
    style = "green" if now == full else "red" if now <= 4 else "yellow"
    return styled(words.die_text(now) + ("" if now == full else f" of d{full}"), style)


def _marked(item: Item, creature: StepCreature) -> str:
    marks = ["silver"] * ("silver" in item.tags) + ["poisoned"] * (item.name in creature.poisoned)
    return f"{item.name} ({', '.join(marks)})" if marks else str(item.name)
