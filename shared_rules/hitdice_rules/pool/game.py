"""The pool game, put together."""

from hitdice_rules import exact
from hitdice_rules.game import Game
from hitdice_rules.pool.experience import settle_title, standings
from hitdice_rules.pool.state import (
    CLASS_DICE,
    HOUSE_RULES,
    WALL_LEVEL,
    PoolCreature,
    PoolTable,
    pips,
)

# These come after those that they import, since nested imports use up a board's stack.
from hitdice_rules.pool import chance, combat, turns  # isort: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.action import Action
    from hitdice_rules.game import Option
    from hitdice_rules.ledger import Move
    from hitdice_rules.pool.state import PoolPlay
    from hitdice_rules.table import Creature


class PoolGame(Game):
    name = "pool"
    revision = 4
    table = PoolTable
    creature = PoolCreature
    house_rules = HOUSE_RULES
    advanced = ("advanced",)
    everyday_parts = ("combat", "powers", "party")
    turn_parts = ("options",)
    rare_parts = ("gear", "followers", "overrides")
    shared_parts = ("things", "followers")
    menu_order = ("foe", "end", "retreat", "add", "loot", "day", "leave")
    helping = Game.helping + ("restore",)
    endings = Game.endings + ("leave",)
    chosen = ("attack",)
    repeated = ("search",)
    has_standings = True
    moves = {
        5: ("foe", 0), 6: ("flee", 1), 7: ("retreat", 0), 13: ("enter", 0), 14: ("wander", 0),
        24: ("custom", 0), 25: ("end", 0),
        30: ("search", 1), 31: ("scare", 2), 33: ("restore", 2), 35: ("wall", 1),
    }  # fmt: skip

    @property
    def bestiary(self) -> "tuple[tuple[Any, ...], ...]":
        from hitdice_rules.pool.bestiary import BESTIARY

        return BESTIARY

    def settle(self, play: "PoolPlay") -> None:
        if play.changes:
            settle_title(play)
        if play.table.in_fight():
            turns.keep_order(play, play.verb, play.answers)

    def fight_ends(self, play: "PoolPlay") -> None:
        for creature in play.table.creatures:
            play.set(creature, "fell", 0)
        turns.reset_order(play)

    def rest(self, creature: PoolCreature, healed: bool) -> None:
        if healed:
            creature.hit_dice, creature.conditions = creature.level, []

    def monster(self, monster: "Any") -> "dict[str, Any]":
        from hitdice_rules.pool import bestiary

        return bestiary.monster(monster)

    def suggest(self, table: PoolTable, moves: "list[Move]") -> "tuple[str, list[Any]] | None":
        return turns.suggest(table, moves)

    def chore(self, table: PoolTable, last: str) -> "tuple[str, list[Any]] | None":
        if last not in ("add", "day", "beseech", "restore", "end", "retreat", "loot"):
            return None
        from hitdice_rules.pool.options import chore

        return chore(table, last)

    def options(self, table: PoolTable, actor: PoolCreature, target: "Any") -> "list[Option]":
        from hitdice_rules.pool.options import options

        return options(table, actor, target)

    def spends(self, table: PoolTable, verb: str, answers: "list[Any]") -> bool:
        return verb in ("fireball", "restore")

    def likely_target(self, table: PoolTable, actor: PoolCreature, moves: "list[Move]") -> str:
        return turns.likely_target(table, actor, moves)

    def dice_of(self, creature: PoolCreature) -> str:
        return "%dd%d" % (creature.hit_dice, creature.die)

    def standings(self, table: PoolTable) -> "list[tuple[Creature, str]]":
        return [
            (p, "%sL%d  %d XP" % ("★ " * (p.id == table.master), p.level, exact.whole(p.xp)))
            for p in standings(table)
        ]

    def marks(self, table: PoolTable, one: PoolCreature) -> tuple[str, ...]:
        health, short = pips(one.hit_dice, one.level, "●", "○")
        more = brief = least = ""
        if one.is_a("Spelly"):
            ready = table.advanced == "on" and one.level >= WALL_LEVEL
            wall = "▦" * (ready and not one.walls_raised)
            forms = pips(one.fireballs(), 2 * one.level, "♦", "◊") + ("♦%d" % one.fireballs(),)
            more, brief, least = [" " + form + wall for form in forms]
        elif one.answer == "granted" and not one.side:
            more = brief = least = " ✚%d" % one.restorations()
        return health + more, health + brief, short + brief, short + least

    def rank(self, table: PoolTable, player: PoolCreature) -> str:
        if player.follower:
            return "Follower"
        return "%sLevel %d %s" % ("★ " * (player.id == table.master), player.level, player.kind)

    def action_row(self, action: "Action", actor: PoolCreature) -> "tuple[str, str] | None":
        if action.verb != "fireball":
            return None
        return actor.spell[0].upper() + actor.spell[1:], "%d left" % actor.fireballs()

    def wealth(self, table: PoolTable) -> str:
        return "%d gold" % table.haul if table.haul else ""

    def gloss(self, verb: str, answers: "list[Any]", word: "Any") -> str:
        return "d%d" % CLASS_DICE[word] if word in CLASS_DICE else ""

    def card(self, table: PoolTable, creature: PoolCreature) -> list[str]:
        from hitdice_rules.pool.card import card

        return card(table, creature)

    def matchup(
        self, table: PoolTable, verb: str, answers: "list[Any]"
    ) -> "tuple[Any, Any] | None":
        aimed = verb in ("attack", "fireball", "scare") and len(answers) > 1
        return (answers[0], answers[1]) if aimed else None

    def chance(
        self, table: PoolTable, verb: str, answers: "list[Any]"
    ) -> "tuple[int, bool] | None":
        if not self.matchup(table, verb, answers):
            return None
        if verb == "fireball" and table.fireball == "literal":
            return 100, True
        attacker, target = answers[:2]
        sides = combat.FIREBALL_DIE if verb == "fireball" else attacker.die
        ties = table.ties == "attacker"
        return chance.to_hit(attacker.hit_dice, sides, target.hit_dice, target.die, ties)


GAME = PoolGame(combat.ACTIONS)
