"""The pool game's creatures and table, as the laptop shows them."""

from typing import Any

from hitdice.core.views import Cell, CreatureView, Supply, Views
from hitdice.words import counted, dim, styled
from hitdice_rules import exact
from hitdice_rules.pool.card import _ancestry_and_class
from hitdice_rules.pool.experience import standings, xp_to_go
from hitdice_rules.pool.state import PoolCreature, PoolTable
from hitdice_rules.table import FOE


class PoolViews(Views):
    numbers = ("Level", "XP", "Gold", "Worth", "Pool")
    public = (
        "fireball", "trap", "search", "scare", "beseech", "restore", "spell", "wall", "dismiss",
        "touch", "loot", "leave", "master",
    )  # fmt: skip

    def describe(self, view: CreatureView, table: PoolTable, one: PoolCreature) -> None:
        view.left, view.whole = one.hit_dice, one.level
        view.data |= {"hd": one.hit_dice, "level": one.level, "undead": bool(one.undead)}
        view.marks += [styled("last Hit Die", "red")] * (one.hit_dice == 1 < one.level)
        view.gear, purse = list(one.items), exact.mixed_number(one.gold) if one.gold else ""
        view.data |= {
            "items": one.items,
            "conditions": one.conditions,
            "gold": exact.text(one.gold),
        }
        dice: Cell = dim(view.dice) if view.dead else [view.dice + " ", view.pips()]
        if one.side == FOE:
            kind, worth = "" if one.name.startswith(one.kind) else one.kind, f"{one.worth():,} XP"
            view.cells, view.brief = {"Kind": kind, "Hit Dice": dice, "Worth": worth}, [worth]
            view.cells["Gold"] = purse
            view.marks += ["undead"] * one.undead
            view.data["worth"] = one.worth()
            return
        xp, gold = exact.mixed_number(one.xp), purse
        view.rank, view.brief = f"Level {one.level} {_ancestry_and_class(one)}", [one.kind]
        view.title = "Master Player" if table.master == one.id else ""
        view.wealth = [f"{xp} XP"] + [f"{gold} gold"] * bool(gold)
        view.cells = {"Class": _ancestry_and_class(one), "Level": str(one.level), "Hit Dice": dice}
        view.cells |= {"XP": xp, "Gold": gold}
        view.data |= {
            "class": one.kind,
            "ancestry": one.ancestry,
            "xp": exact.text(one.xp),
            "xp_to_next": exact.text(xp_to_go(one)),
        }
        today = []
        if one.follower:
            view.rank, view.brief, view.wealth = "Follower", [], view.wealth[1:]
            view.cells |= {"Class": "", "Level": "", "XP": ""}
            view.data |= {"class": None, "xp_to_next": None}
        elif one.kind == "Spelly":
            view.data |= {
                "fireballs": one.fireballs(),
                "spell": one.spell,
                "wall": one.wall or None,
            }
            today = [counted(one.fireballs(), one.spell)] + [f"wall of {one.wall}"] * bool(one.wall)
            view.supplies = [Supply(one.spell, one.fireballs(), 2 * one.level, "flame")]
        elif one.kind == "Holy":
            view.data |= {"beseeched": one.answer or None, "restorations": one.restorations()}
            left = counted(one.restorations(), "restoration")
            today = {"": ["may beseech"], "granted": [left]}.get(one.answer, [])
            if one.answer == "granted":
                view.supplies = [Supply("restoration", one.restorations(), one.level, "cross")]
        view.marks += [] if view.dead else today

    def facts(self, table: PoolTable) -> list[str]:
        facts = [f"round {table.round}"] if table.in_fight() else []
        return facts + ([f"haul {table.haul:,} gold"] if table.haul else [])

    def data(self, table: PoolTable) -> dict[str, Any]:
        master = table.find(table.master)
        ranked = [player.name for player in standings(table)]
        return {
            "round": table.round,
            "haul": table.haul,
            "master": master and master.name,
            "standings": ranked,
        }

    def monster(self, foe: PoolCreature, homebrew: bool) -> tuple[dict[str, Any], dict[str, Cell]]:
        undead = bool(foe.undead)
        ours = undead and not homebrew  # the game names its undead without numbers
        remark = "undead" * undead + " (our numbers)" * ours
        cells: dict[str, Cell] = {
            "Pool": self.game.dice_of(foe),
            "Worth": f"{foe.worth():,} XP",
        }
        facts = {"hd": foe.level, "worth": foe.worth(), "undead": undead, "ours": ours}
        return facts, cells | {"": remark}
