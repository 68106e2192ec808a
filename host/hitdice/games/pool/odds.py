"""Connects the pool game to the odds commands: its fight model, simulation and line-ups."""

from typing import Any

from hitdice.core import parsing
from hitdice.core.parsing import Pool
from hitdice.games.pool.markov import PoolFight
from hitdice.odds.game_odds import GameOdds
from hitdice.odds.lineup import LineUp
from hitdice_rules.ledger import UNDO_DEPTH, Move
from hitdice_rules.pool.state import CLASSES, PoolCreature, PoolTable
from hitdice_rules.pool.turns import track_turn
from hitdice_rules.table import DEAD, FOE, PARTY


class PoolOdds(GameOdds):
    policy = (
        "Turns and targets go as the board suggests, and a Spelly casts while fireballs last. "
        "Nobody flees, restores or scares."
    )
    simulated_actions = 14_000
    non_combat_rules = ("restore", "overnight", "advanced", "rooms")
    classes = CLASSES
    dice_example = "3d10, or a class"
    opposed = True

    def model(self, table: PoolTable, moves: list[Move]) -> PoolFight:
        return PoolFight(table, moves)

    def play_out(self, play: Any, moves: list[Move]) -> tuple[int, int]:
        """Play one fight by the rules' suggestions, and return its counts of rounds and actions."""
        table: PoolTable = play.table
        creatures = {creature.id: creature for creature in table.creatures}
        moves = list(moves)
        first_round = table.round
        actions = 0
        while suggestion := self.game.suggest(table, moves):
            verb, ids = suggestion
            actor, target = creatures[ids[0]], creatures[ids[1]]
            action = self.game.action(verb)
            action.rule(play, actor, target)
            track_turn(play, verb, [actor, target])
            moves.append(Move(0, action.code, *ids))
            del moves[:-UNDO_DEPTH]
            actions += 1
            if target.state == DEAD and not (table.standing(PARTY) and table.standing(FOE)):
                break
        return table.round - first_round + 1, actions

    def foe_of(self, pool: Pool, extras: list[str], line_up: LineUp) -> list[Any] | None:
        """Return the definition of a foe with this pool, or None if there are any extras."""
        return None if extras else ["{}d{}".format(*pool), *pool, 0]

    def seat(self, class_or_pool: Pool | str, extras: list[str], line_up: LineUp) -> bool:
        """Add a player to the line-up, by class or by pool. Return False if `extras` is invalid.

        The only extra is a level, after a class.
        """
        if isinstance(class_or_pool, str):
            level = parsing.try_parse(parsing.number, ":".join(extras) or 1)
            if level is not None:
                line_up.do("add", class_or_pool, line_up.unused_name(class_or_pool), level)
            return level is not None
        line_up.do(
            "add", CLASSES[0], line_up.unused_name("{}d{}".format(*class_or_pool)), class_or_pool[0]
        )
        line_up.do("set", line_up.table.side(PARTY)[-1].id, "die", class_or_pool[1])
        return not extras

    def pool_of(self, creature: PoolCreature) -> Pool:
        return creature.hit_dice, creature.die

    def attacker_wins_ties(self, table: PoolTable) -> bool:
        return table.ties == "attacker"
