"""The pool game, put together."""

from hitdice_rules import common
from hitdice_rules.game import Game
from hitdice_rules.pool.experience import settle_title
from hitdice_rules.pool.state import CLASS_DICE, HOUSE_RULES, PoolCreature, PoolTable

# These come after those that they need, so that a board does not have to read them twice.
from hitdice_rules.pool import chance, combat, powers, turns  # isort: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.play import Play


class PoolGame(Game):
    name = "pool"
    revision = 1
    table = PoolTable
    creature = PoolCreature
    house_rules = HOUSE_RULES
    advanced = ("advanced",)
    everyday_parts = ("pool.combat", "pool.powers", "pool.party", "common")
    rare_parts = ("pool.hand",)

    @property
    def bestiary(self) -> "tuple[tuple[Any, ...], ...]":
        from hitdice_rules.pool.bestiary import BESTIARY

        return BESTIARY

    def settle(self, play: "Play") -> None:
        if play.changes:
            settle_title(play)

    def fight_ends(self, play: "Play") -> None:
        for creature in play.table.creatures:
            play.set(creature, "fell", 0)

    def monster(self, monster: "Any") -> "dict[str, Any]":
        from hitdice_rules.pool import bestiary

        return bestiary.monster(monster)

    def suggest(self, table: PoolTable, moves: "list[list[Any]]") -> "tuple[str, list[Any]] | None":
        return turns.suggest(table, moves)

    def likely_target(self, table: PoolTable, actor: PoolCreature, moves: "list[list[Any]]") -> str:
        return turns.likely_target(table, actor, moves)

    def dice_of(self, creature: PoolCreature) -> str:
        return "%dd%d" % (creature.hit_dice, creature.die)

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
