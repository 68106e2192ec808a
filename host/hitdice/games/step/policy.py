"""The choices that the odds assume each creature makes in a fight in the step game.

They are what the rules suggest, except that nobody repeats a declaration that can do no harm.
Everyone has a plain attack and a 1 always hits, so no fight goes on for ever.
"""

from typing import TYPE_CHECKING, Any

from hitdice_rules.step import declarations, risks, rounds

if TYPE_CHECKING:
    from hitdice_rules.step.state import StepPlay


def choose_targets(
    last_targets: Any, enemies: list[Any], index_in_side: int, blast: bool
) -> list[Any]:
    """Return the targets of an attack.

    A blast targets every enemy. Any other attack keeps the first of last round's targets that is
    still among the enemies, or else takes the enemy opposite the attacker.
    """
    if blast:
        return enemies
    for target in last_targets:
        if target in enemies:
            return [target]
    return [enemies[index_in_side % len(enemies)]]


def answer_choices(play: "StepPlay") -> None:
    """Answer every open choice: sunder a shield, or flee when morale breaks.

    A shield is sundered at the first hit, since keeping the larger die makes later hits less
    likely.
    """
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
    """Declare an attack for each creature that has not declared. Earlier declarations stand."""
    table = play.table
    if table.resolving:
        return
    for creature in declarations.undeclared(table):
        if enemies := table.standing(1 - creature.side):
            declaration = declarations.likely_declaration(table, creature, to_harm=True)
            targets = choose_targets(
                map(table.find, creature.targets()),
                enemies,
                table.side(creature.side).index(creature),
                rounds.is_blast(rounds.weapons_in(creature, declaration)),
            )
            declarations.declare(play, creature, declaration, targets, 0, "plain")
