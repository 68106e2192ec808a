"""Connects the step game to the odds commands: its fight model, simulation and line-ups."""

from typing import Any

from hitdice.core import matching
from hitdice.core.parsing import Pool
from hitdice.errors import Problem
from hitdice.games.step import policy
from hitdice.games.step.markov import StepFight
from hitdice.odds.game_odds import GameOdds
from hitdice.odds.lineup import LineUp
from hitdice_rules.ledger import Move
from hitdice_rules.step import rounds
from hitdice_rules.step.state import StepCreature, StepTable
from hitdice_rules.table import FOE, PARTY


class StepOdds(GameOdds):
    policy = (
        "Everyone attacks each round with last round's weapon and target, or else their first. "
        "Shields are sundered at the first hit, and blasts catch every enemy."
    )
    simulated_actions = 7_000
    has_downs = True
    non_combat_rules = ("three_dice", "rooms")
    dice_example = "d8 or d8:Shield"

    def model(self, table: StepTable, moves: list[Move]) -> StepFight:
        return StepFight(table)

    def play_out(self, play: Any, moves: list[Move]) -> tuple[int, int]:
        """Play one fight by the policy, and return its counts of rounds and actions."""
        table: StepTable = play.table
        policy.answer_choices(play)
        rounds_played = actions = 0
        while rounds_played == 0 or (table.standing(PARTY) and table.standing(FOE)):
            rounds_played += 1
            policy.declare(play)
            this_round = table.round
            while table.round == this_round:
                play.outcome = 0
                rounds.resolve(play)
                self.game.after_action(play)
                policy.answer_choices(play)
                actions += 1
        return rounds_played, actions

    def foe_of(self, pool: Pool, extras: list[str], line_up: LineUp) -> list[Any]:
        """Return the definition of a foe with one die, carrying the items named in `extras`."""
        if pool[0] != 1:
            raise Problem(
                "A creature in the step game has one die, not {}d{}.".format(*pool),
                "Write d8 for one, and 2xd8 for two of them.",
            )
        items = [matching.item(self.game, item, line_up.library.items) for item in extras]
        return [f"d{pool[1]}", pool[1], 0, items, []]

    def seat(self, pool: Any, extras: list[str], line_up: LineUp) -> bool:
        """Add a player with one die to the line-up, carrying the items named in `extras`."""
        name, die, _, items, _ = self.foe_of(pool, extras, line_up)
        line_up.do("add", die, line_up.unused_name(name), items)
        return True

    def dies_untended(self, player: StepCreature) -> bool:
        return player.is_bleeding()
