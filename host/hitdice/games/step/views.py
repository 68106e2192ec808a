"""Describes the step game's creatures and table for the laptop's displays and JSON output."""

from typing import Any

from hitdice.core.views import Cell, CreatureView, Views, item_data
from hitdice.words import signed, styled
from hitdice_rules.step import equipment, rounds, threat, words
from hitdice_rules.step.equipment import Item
from hitdice_rules.step.rests import can_rest
from hitdice_rules.step.state import DIE_FIELDS, DOWN_TEXTS, SIZES, StepCreature, StepTable
from hitdice_rules.table import DOWN, UP


class StepViews(Views):
    right_aligned = ("Die", "Armour", "Gold")
    public_verbs = (
        "resolve", "sunder", "rout", "risk", "morale", "surrender", "tend", "rest", "loot",
    )  # fmt: skip
    party_verbs = ("poison",)
    turn_words = {
        "foes": "The foes choose their attacks",
        "again": "What does everyone do?",
        "resolve": "The round is played out",
    }

    def describe(self, view: CreatureView, table: StepTable, creature: StepCreature) -> None:
        items = [equipment.definition(item) for item in creature.items]
        threat_range = threat.top_of_range(threat.armour_parts(creature))
        fallen = not view.pips_left
        view.pips_left = 0 if fallen else SIZES.index(creature.die) + 1
        view.pips_total = SIZES.index(creature.size) + 1
        view.rank = f"Hit Die d{creature.size}"
        if not view.dead:  # as the first line of its card has it
            view.rank = f"Hit Die d{creature.die} of d{creature.size}"
        view.wealth = [f"{creature.gold:,} gold"] if creature.gold else []
        view.gear = [] if fallen else [_item_label(item, creature) for item in items]
        if equipment.PLAIN_ATTACK.name in creature.poisoned:
            view.marks.append("poisoned plain attack")
        if can_rest(table, creature) and not table.in_fight():
            view.marks.append("may rest")
        view.data |= {
            "size": creature.size,
            "armour": creature.armour,
            "threat_range": threat_range,
            "items": [item.name for item in items],
            "poisoned": creature.poisoned,
            "conditions": creature.conditions,
            "may_rest": can_rest(table, creature),
            "gold": str(creature.gold),
            "declared": None,
        }
        fallen_cell = styled("†" if view.dead else "down", "red")
        view.cells = {
            "Hit Die": fallen_cell if fallen else _styled_die(creature.die, creature.size),
            # Every creature needs every column, even if it is empty.
            "Skill": "",
            "Will": "",
        }
        view.cells["Threat"] = words.range_text(threat_range) if creature.state == UP else ""
        view.cells["Gold"] = f"{creature.gold:,}" if creature.gold else ""
        for die in table.dice_names(creature)[1:]:
            sizes: dict[str, int] = {field: getattr(creature, field) for field in DIE_FIELDS[die]}
            view.data |= sizes
            view.cells[die.title()] = _styled_die(*sizes.values())
            if not creature.order:
                current_size = sizes[DIE_FIELDS[die][0]]
                view.brief.append(f"{die.title()} {words.die_text(current_size)}")
        if creature.state == DOWN:
            view.state = view.data["fate"] = DOWN_TEXTS[creature.fate]
        if creature.order:  # the creature has declared in this round
            extra_threat, roll = rounds.situation_of(creature)
            modifiers = []
            if extra_threat:
                modifiers.append(f"threat {signed(extra_threat)}")
            if roll != "plain":
                modifiers.append(f"target rolls with {roll}")
            view.plan = [words.plan_text(table, creature.plan), ", ".join(modifiers)]
            targets = [target.name for target in map(table.find, creature.targets()) if target]
            view.plan_targets = targets
            if not targets or creature.declaration() != equipment.PLAIN_ATTACK.name:
                view.plan_with = creature.declaration()
            declared = {
                "with": creature.declaration(),
                "targets": targets,
                "threat": extra_threat,
                "roll": roll,
            }
            view.data["declared"] = declared

    def facts(self, table: StepTable) -> list[str]:
        if not table.in_fight():
            return []
        suffix = ", being resolved" if table.resolving else ""
        return [f"round {table.round}{suffix}"]

    def data(self, table: StepTable) -> dict[str, Any]:
        return {"round": table.round, "resolving": bool(table.resolving)}

    def monster(self, foe: StepCreature, homebrew: bool) -> tuple[dict[str, Any], dict[str, Cell]]:
        items = [equipment.definition(item) for item in foe.items]
        attacks = []
        for item in items:
            tags = f" ({', '.join(item.tags)})" if item.tags else ""
            attacks.append(f"{item.name} {signed(item.modifier)}{tags}")
        facts = {"armour": foe.armour, "items": list(map(item_data, items)), "traits": foe.traits}
        return facts, {
            "Die": f"d{foe.die}",
            "Armour": signed(foe.armour) if foe.armour else "",
            "Attacks": "; ".join(filter(None, [", ".join(attacks), ", ".join(foe.traits)])),
        }


def _styled_die(current: int, full: int) -> str:
    """Return a die as text such as "d6 of d10", coloured by how far it has stepped down."""
    if current == full:
        return styled(words.die_text(current), "green")
    return styled(f"{words.die_text(current)} of d{full}", "red" if current <= 4 else "yellow")


def _item_label(item: Item, creature: StepCreature) -> str:
    """Return the item's name, followed by whether it is silver or poisoned."""
    marks = []
    if "silver" in item.tags:
        marks.append("silver")
    if item.name in creature.poisoned:
        marks.append("poisoned")
    return f"{item.name} ({', '.join(marks)})" if marks else str(item.name)
