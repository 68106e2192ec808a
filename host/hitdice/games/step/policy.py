"""What everyone does in a round of the step game.

It is what the rules suggest, except that nobody repeats a deed that cannot hurt. Everyone has a
plain attack and a 1 always hits, so no fight goes on for ever.
"""

from typing import TYPE_CHECKING, Any

from hitdice_rules.step import declarations, risks, rounds

if TYPE_CHECKING:
    from hitdice_rules.step.state import StepPlay


def aim(last: Any, enemies: list[Any], place: int, blast: bool) -> list[Any]:
    """Whom to attack, given last round's targets and one's place on one's own side."""
    if blast:
        return enemies
    return [target for target in last if target in enemies][:1] or [enemies[place % len(enemies)]]


def choose(play: "StepPlay") -> None:
    """Answer open choices. A shield goes at the first hit: a larger die is harder to hit again."""
    table = play.table
    while table.choices:
        creature_id, kind, _ = table.choices[0]
        creature = table.get(creature_id)
        if kind == "shield":
            risks.sunder(play, creature, "yes")
        else:
            risks.rout(play, creature, "flees")
        table.game.after_action(play)


def declare(play: "StepPlay") -> None:
    """For all who have not yet declared. What has been declared stands."""
    table = play.table
    for creature in () if table.resolving else declarations.undeclared(table):
        if enemies := table.standing(1 - creature.side):
            what = declarations.likely_declaration(table, creature, to_harm=True)
            targets = aim(
                map(table.find, creature.targets()),
                enemies,
                table.side(creature.side).index(creature),
                rounds.is_blast(rounds.weapons_in(creature, what)),
            )
            declarations.declare(play, creature, what, targets, 0, "plain")
