"""The pool game's implementation of `Game`, which documents each attribute and method.

A board keeps this module in RAM, so methods import rarely needed modules only when called.
"""

# These methods take the pool game's own table, creature and play types, which are narrower than
# the types in `Game`.
# mypy: disable-error-code="override"

from hitdice_rules import exact
from hitdice_rules.game import Game
from hitdice_rules.pool.experience import standings, update_master
from hitdice_rules.pool.state import (
    CLASS_DICE,
    HOUSE_RULES,
    WALL_LEVEL,
    PoolCreature,
    PoolTable,
    pips,
)

# Import these after the modules that they depend on, since nested imports use up a board's stack.
from hitdice_rules.pool import chance, combat, turns  # isort: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hitdice_rules.action import Action, Answers
    from hitdice_rules.game import Option, Suggestion
    from hitdice_rules.ledger import Move
    from hitdice_rules.pool.state import PoolPlay
    from hitdice_rules.table import Creature, Definition, FieldValues, Monster


class PoolGame(Game):
    name = "pool"
    revision = 7
    table = PoolTable
    creature = PoolCreature
    house_rules = HOUSE_RULES
    advanced = ("advanced",)
    everyday_modules = ("combat", "powers", "party")
    attack_modules = ("options",)
    rare_modules = ("gear", "followers", "overrides")
    shared_modules = ("possessions", "followers")
    menu_order = ("foe", "end", "retreat", "add", "loot", "day", "leave")
    friendly_verbs = Game.friendly_verbs + ("restore",)
    ending_verbs = Game.ending_verbs + ("leave",)
    turn_card_verbs = ("attack",)
    repeatable_verbs = ("search",)
    has_standings = True
    # An action's code -> (its verb, how many of its first answers are creatures).
    fight_actions = {
        5: ("foe", 0), 6: ("flee", 1), 7: ("retreat", 0), 13: ("enter", 0), 14: ("wander", 0),
        24: ("custom", 0), 25: ("end", 0),
        30: ("search", 1), 31: ("scare", 2), 33: ("restore", 2), 35: ("wall", 1),
    }  # fmt: skip

    @property
    def bestiary(self) -> "Sequence[Definition]":
        from hitdice_rules.pool.bestiary import BESTIARY

        return BESTIARY

    def after_action(self, play: "PoolPlay") -> None:
        if play.changes:
            update_master(play)
        if play.table.in_fight():
            turns.track_turn(play, play.verb, play.answers)

    def fight_ends(self, play: "PoolPlay") -> None:
        for creature in play.table.creatures:
            play.set(creature, "fell", 0)
        turns.reset_order(play)

    def reset_for_fight(self, creature: PoolCreature, healed: bool) -> None:
        if healed:
            creature.hit_dice = creature.level
            creature.conditions = []

    def monster_fields(self, monster: "Monster") -> "FieldValues":
        from hitdice_rules.pool import bestiary

        return bestiary.monster_fields(monster)

    def suggest(self, table: PoolTable, moves: "list[Move]") -> "Suggestion | None":
        return turns.suggest(table, moves)

    def suggest_between_fights(self, table: PoolTable, last: str) -> "Suggestion | None":
        if last not in ("add", "day", "beseech", "restore", "end", "retreat", "loot"):
            return None
        from hitdice_rules.pool.options import suggest_between_fights

        return suggest_between_fights(table, last)

    def options(
        self, table: PoolTable, actor: PoolCreature, target: "PoolCreature | None"
    ) -> "list[Option]":
        from hitdice_rules.pool.options import options

        return options(table, actor, target)

    def uses_resource(self, table: PoolTable, verb: str, answers: "Answers") -> bool:
        return verb in ("fireball", "restore")

    def likely_target(self, table: PoolTable, actor: PoolCreature, moves: "list[Move]") -> str:
        return turns.likely_target(table, actor, moves)

    def dice_of(self, creature: PoolCreature) -> str:
        return "%dd%d" % (creature.hit_dice, creature.die)

    def standings(self, table: PoolTable) -> "list[tuple[Creature, str]]":
        rows: list[tuple[Creature, str]] = []
        for player in standings(table):
            star = "★ " if player.id == table.master else ""
            rows.append((player, "%sL%d  %d XP" % (star, player.level, exact.whole(player.xp))))
        return rows

    def status_texts(self, table: PoolTable, creature: PoolCreature) -> tuple[str, ...]:
        """Return the creature's Hit Dice and daily powers as symbols, in ever shorter forms.

        ● is a Hit Die, ♦ a fireball, ▦ an unused Spell Wall and ✚ a restoration. ○ and ◊ are Hit
        Dice lost and fireballs spent.
        """
        health, short_health = pips(creature.hit_dice, creature.level, "●", "○")
        powers = short_powers = shortest_powers = ""
        if creature.is_a("Spelly"):
            has_wall_power = table.advanced == "on" and creature.level >= WALL_LEVEL
            wall = "▦" if has_wall_power and not creature.walls_raised else ""
            fireballs = creature.fireballs()
            forms = pips(fireballs, 2 * creature.level, "♦", "◊") + ("♦%d" % fireballs,)
            powers, short_powers, shortest_powers = [" " + form + wall for form in forms]
        elif creature.answer == "granted" and not creature.side:
            powers = short_powers = shortest_powers = " ✚%d" % creature.restorations()
        return (
            health + powers,
            health + short_powers,
            short_health + short_powers,
            short_health + shortest_powers,
        )

    def rank(self, table: PoolTable, player: PoolCreature) -> str:
        if player.follower:
            return "Follower"
        star = "★ " if player.id == table.master else ""
        return "%sLevel %d %s" % (star, player.level, player.kind)

    def action_row(self, action: "Action", actor: PoolCreature) -> "tuple[str, str] | None":
        """Return the fireball's menu row, with the caster's own name for the spell."""
        if action.verb != "fireball":
            return None
        return actor.spell[0].upper() + actor.spell[1:], "%d left" % actor.fireballs()

    def shared_wealth(self, table: PoolTable) -> str:
        return "%d gold" % table.haul if table.haul else ""

    def word_hint(self, verb: str, answers: "Answers", word: "str | int") -> str:
        """Return a class's Hit Die, such as "d10", or "" if the word is not a class."""
        return "d%d" % CLASS_DICE[word] if word in CLASS_DICE else ""

    def card(self, table: PoolTable, creature: PoolCreature) -> list[str]:
        from hitdice_rules.pool.card import card

        return card(table, creature)

    def matchup(
        self, table: PoolTable, verb: str, answers: "Answers"
    ) -> "tuple[Creature, Creature] | None":
        if verb not in ("attack", "fireball", "scare") or len(answers) < 2:
            return None
        attacker = answers[0]
        target = answers[1]
        return attacker, target

    def chance(self, table: PoolTable, verb: str, answers: "Answers") -> "tuple[int, bool] | None":
        if not self.matchup(table, verb, answers):
            return None
        if verb == "fireball" and table.fireball == "literal":
            return 100, True
        attacker, target = answers[:2]
        sides = combat.FIREBALL_DIE if verb == "fireball" else attacker.die
        attacker_wins_ties = table.ties == "attacker"
        return chance.to_hit(
            attacker.hit_dice, sides, target.hit_dice, target.die, attacker_wins_ties
        )


GAME = PoolGame(combat.ACTIONS)
