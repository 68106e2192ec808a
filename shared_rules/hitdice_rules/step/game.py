"""The step game, put together."""

from hitdice_rules.exact import percent
from hitdice_rules.game import Game
from hitdice_rules.refusal import Waiting
from hitdice_rules.step.state import HOUSE_RULES, StepCreature, StepTable

# Each comes after those that it needs, so that a board does not have to read it twice.
from hitdice_rules.step import armoury, threat, rounds, turns  # isort: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.play import Play

_DURING_A_CHOICE = (
    "sunder", "rout", "flee", "surrender", "roll", "expression", "set", "rename", "remove",
)  # fmt: skip


class StepGame(Game):
    name = "step"
    revision = 1
    table = StepTable
    creature = StepCreature
    house_rules = HOUSE_RULES
    advanced = ("death_table", "morale", "three_dice")
    items = armoury.ITEMS
    everyday_parts = ("step.rounds", "step.rests", "step.perils", "step.party", "common")
    rare_parts = ("step.gear", "step.hand")

    @property
    def bestiary(self) -> "tuple[tuple[Any, ...], ...]":
        from hitdice_rules.step.bestiary import BESTIARY

        return BESTIARY

    def guard(self, table: StepTable, verb: str) -> None:
        choice = self.choice(table)
        if choice and verb not in _DURING_A_CHOICE:
            name = choice[1].name
            if choice[0] == "shield":
                raise Waiting(name + " must choose first", "Sunder the shield, or keep it.")
            raise Waiting(name + " must flee or surrender first")

    def choice(self, table: StepTable) -> "tuple[str, Any] | None":
        return (table.choices[0][1], table.find(table.choices[0][0])) if table.choices else None

    def settle(self, play: "Play") -> None:
        if play.table.choices:
            threat.drop_stale_choices(play)
        rounds.close_round(play)

    def fight_starts(self, play: "Play") -> None:
        """S6. The chance of a short rest lapses."""
        for creature in play.table.creatures:
            play.set(creature, "harmed", 0)

    def fight_ends(self, play: "Play") -> None:
        rounds.clear_declarations(play)
        for creature in play.table.creatures:
            play.set(creature, "plan", [])
            play.set(creature, "fired", 0)
        play.set(play.table, "round", 1)

    def monster(self, monster: "Any") -> "dict[str, Any]":
        from hitdice_rules.step import bestiary

        return bestiary.monster(monster)

    def suggest(self, table: StepTable, moves: "list[list[Any]]") -> "tuple[str, list[Any]] | None":
        return turns.suggest(table)

    def likely_target(self, table: StepTable, actor: StepCreature, moves: "list[list[Any]]") -> str:
        return (rounds.likely_targets(table, actor, armoury.PLAIN[0]) + [""])[0]

    def dice_of(self, creature: StepCreature) -> str:
        return "d%d" % creature.die

    def gloss(self, verb: str, answers: "list[Any]", word: "Any") -> str:
        from hitdice_rules.step.words import signed

        if verb == "sunder":
            die = answers[0].die
            harm = "step down to d%d" % (die - 2) if die > 4 else "go down"
            return "lose it, stay d%d" % die if word == "yes" else harm
        armed = verb in ("attack", "declare") and len(answers) == 1
        weapons = rounds.attacks_in(answers[0], word) if armed else ()
        return " ".join([signed(weapon[2]) for weapon in weapons])

    def card(self, table: StepTable, creature: StepCreature) -> list[str]:
        from hitdice_rules.step.card import card

        return card(table, creature)

    def matchup(
        self, table: StepTable, verb: str, answers: "list[Any]"
    ) -> "tuple[Any, Any] | None":
        attack = rounds.attack_of(table, verb, answers)
        return (attack[0], attack[2][0]) if attack else None

    def chance(
        self, table: StepTable, verb: str, answers: "list[Any]"
    ) -> "tuple[int, bool] | None":
        attack = rounds.attack_of(table, verb, answers)
        if not attack:
            return None
        attacker, weapon, targets, situation, roll = attack
        target = targets[0]
        sides = target.die
        top = threat.top_of_range(threat.attack_parts(attacker, weapon, target, situation))
        inside = min(sides, top)
        ways = {
            "plain": inside * sides,
            "advantage": inside * inside,
            "disadvantage": sides * sides - (sides - inside) ** 2,
        }
        return percent(ways[threat.roll_against(weapon, target, roll)], sides * sides), True


GAME = StepGame(rounds.ACTIONS)
