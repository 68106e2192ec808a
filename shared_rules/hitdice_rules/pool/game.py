"""The pool game, put together."""

from hitdice_rules import common, exact
from hitdice_rules.game import Game
from hitdice_rules.pool.experience import settle_title, standings
from hitdice_rules.pool.state import CLASS_DICE, HOUSE_RULES, PoolCreature, PoolTable

# These come after those that they need, so that a board does not have to read them twice.
from hitdice_rules.pool import chance, combat, powers, turns  # isort: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.action import Action
    from hitdice_rules.ledger import Move
    from hitdice_rules.pool.state import PoolPlay
    from hitdice_rules.table import Creature


class PoolGame(Game):
    name = "pool"
    revision = 2
    table = PoolTable
    creature = PoolCreature
    house_rules = HOUSE_RULES
    advanced = ("advanced",)
    everyday_parts = ("combat", "powers", "party")
    rare_parts = ("overrides",)
    menu_order = ("foe", "end", "retreat", "add", "loot", "day", "leave")
    helping = ("restore",)
    has_standings = True

    @property
    def bestiary(self) -> "tuple[tuple[Any, ...], ...]":
        from hitdice_rules.pool.bestiary import BESTIARY

        return BESTIARY

    def settle(self, play: "PoolPlay") -> None:
        if play.changes:
            settle_title(play)

    def fight_ends(self, play: "PoolPlay") -> None:
        for creature in play.table.creatures:
            play.set(creature, "fell", 0)

    def monster(self, monster: "Any") -> "dict[str, Any]":
        from hitdice_rules.pool import bestiary

        return bestiary.monster(monster)

    def suggest(self, table: PoolTable, moves: "list[Move]") -> "tuple[str, list[Any]] | None":
        return turns.suggest(table, moves)

    def likely_target(self, table: PoolTable, actor: PoolCreature, moves: "list[Move]") -> str:
        return turns.likely_target(table, actor, moves)

    def dice_of(self, creature: PoolCreature) -> str:
        return "%dd%d" % (creature.hit_dice, creature.die)

    def standings(self, table: PoolTable) -> "list[tuple[Creature, str]]":
        return [(p, "L%d  %d XP" % (p.level, exact.whole(p.xp))) for p in standings(table)]

    def player_row(self, table: PoolTable, player: PoolCreature, dice: str) -> tuple[str, str]:
        level = "L%d " % player.level if player.level > 1 else ""
        star = " ★" if player.id == table.master else ""
        return player.name + star, "%s%s  %s" % (level, player.kind, dice)

    def action_row(self, action: "Action", actor: PoolCreature) -> "tuple[str, str] | None":
        if action.verb != "fireball":
            return None
        return actor.spell[0].upper() + actor.spell[1:], "%d left" % actor.fireballs()

    def offer(self, table: PoolTable, verb: str, args: "list[Any]") -> tuple[str, str, str]:
        spell = table.get(args[0]).spell if verb == "fireball" else ""
        return spell, spell, ""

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
        aimed = verb in ("attack", "fireball", "scare") and len(answers) == 2
        return (answers[0], answers[1]) if aimed else None

    def chance(
        self, table: PoolTable, verb: str, answers: "list[Any]"
    ) -> "tuple[int, bool] | None":
        if not self.matchup(table, verb, answers):
            return None
        if verb == "fireball" and table.fireball == "literal":
            return 100, True
        attacker, target = answers
        sides = combat.FIREBALL_DIE if verb == "fireball" else attacker.die
        ties = table.ties == "attacker"
        return chance.to_hit(attacker.hit_dice, sides, target.hit_dice, target.die, ties)


GAME = PoolGame(combat.ACTIONS + powers.ACTIONS + common.ACTIONS)
