"""Describes the pool game's creatures and table for the laptop's displays and JSON output."""

from typing import Any

from hitdice.core.views import Cell, CreatureView, Supply, Views
from hitdice.words import counted, dim, styled
from hitdice_rules import exact
from hitdice_rules.pool.card import ancestry_and_class
from hitdice_rules.pool.experience import standings, xp_to_go
from hitdice_rules.pool.state import PoolCreature, PoolTable
from hitdice_rules.table import FOE


class PoolViews(Views):
    right_aligned = ("Level", "XP", "Gold", "Worth", "Pool")
    public_verbs = (
        "fireball", "trap", "search", "scare", "beseech", "restore", "spell", "wall", "dismiss",
        "touch", "loot",
    )  # fmt: skip

    def describe(self, view: CreatureView, table: PoolTable, creature: PoolCreature) -> None:
        view.pips_left = creature.hit_dice
        view.pips_total = creature.level
        view.data |= {
            "hd": creature.hit_dice,
            "level": creature.level,
            "undead": bool(creature.undead),
        }
        if creature.hit_dice == 1 and creature.level > 1:
            view.marks.append(styled("last Hit Die", "red"))
        view.gear = list(creature.items)
        gold = exact.mixed_number(creature.gold) if creature.gold else ""
        view.data |= {
            "items": creature.items,
            "conditions": creature.conditions,
            "gold": exact.text(creature.gold),
        }
        dice: Cell = dim(view.dice) if view.dead else [view.dice + " ", view.pips()]
        if creature.side == FOE:
            kind = "" if creature.name.startswith(creature.kind) else creature.kind
            worth = f"{creature.xp_value():,} XP"
            view.cells = {"Kind": kind, "Hit Dice": dice, "Worth": worth, "Gold": gold}
            view.brief = [worth]
            if creature.undead:
                view.marks.append("undead")
            view.data["worth"] = creature.xp_value()
            return
        xp = exact.mixed_number(creature.xp)
        view.rank = f"Level {creature.level} {ancestry_and_class(creature)}"
        view.brief = [creature.kind]
        view.title = "Master Player" if table.master == creature.id else ""
        view.wealth = [f"{xp} XP"]
        if gold:
            view.wealth.append(f"{gold} gold")
        view.cells = {
            "Class": ancestry_and_class(creature),
            "Level": str(creature.level),
            "Hit Dice": dice,
        }
        view.cells |= {"XP": xp, "Gold": gold}
        view.data |= {
            "class": creature.kind,
            "ancestry": creature.ancestry,
            "xp": exact.text(creature.xp),
            "xp_to_next": exact.text(xp_to_go(creature)),
        }
        today = []  # marks for the class's daily powers
        if creature.follower:
            view.rank = "Follower"
            view.brief = []
            view.wealth = view.wealth[1:]  # a follower has no XP
            view.cells |= {"Class": "", "Level": "", "XP": ""}
            view.data |= {"class": None, "xp_to_next": None}
        elif creature.kind == "Spelly":
            view.data |= {
                "fireballs": creature.fireballs(),
                "spell": creature.spell,
                "wall": creature.wall or None,
            }
            today = [counted(creature.fireballs(), creature.spell)]
            if creature.wall:
                today.append(f"wall of {creature.wall}")
            view.supplies = [
                Supply(creature.spell, creature.fireballs(), 2 * creature.level, "flame")
            ]
        elif creature.kind == "Holy":
            view.data |= {
                "beseeched": creature.answer or None,
                "restorations": creature.restorations(),
            }
            if creature.answer == "":
                today = ["may beseech"]
            elif creature.answer == "granted":
                today = [counted(creature.restorations(), "restoration")]
                view.supplies = [
                    Supply("restoration", creature.restorations(), creature.level, "cross")
                ]
        if not view.dead:
            view.marks += today

    def facts(self, table: PoolTable) -> list[str]:
        facts = [f"round {table.round}"] if table.in_fight() else []
        if table.haul:
            facts.append(f"haul {table.haul:,} gold")
        return facts

    def data(self, table: PoolTable) -> dict[str, Any]:
        master = table.find(table.master)
        ranked = [player.name for player in standings(table)]
        return {
            "round": table.round,
            "haul": table.haul,
            "master": master.name if master else None,
            "standings": ranked,
        }

    def monster(self, foe: PoolCreature, homebrew: bool) -> tuple[dict[str, Any], dict[str, Cell]]:
        undead = bool(foe.undead)
        # The rule book names its undead but has no numbers for them, so this project chose some.
        has_our_numbers = undead and not homebrew
        remark = "undead" if undead else ""
        if has_our_numbers:
            remark += " (our numbers)"
        cells: dict[str, Cell] = {
            "Pool": self.game.dice_of(foe),
            "Worth": f"{foe.xp_value():,} XP",
        }
        facts = {
            "hd": foe.level,
            "worth": foe.xp_value(),
            "undead": undead,
            "ours": has_our_numbers,
        }
        return facts, cells | {"": remark}
