"""The step game's actions that declare what creatures do in a round, or attack at once (S1, S4).

A declaration is a weapon's name, ALL_ATTACKS or one of NON_ATTACKS. A creature's plan is its
declaration with its targets. rounds.py resolves the plans once they are declared. Codes such as S1
are the numbered rules in docs/rules.md.
"""

from hitdice_rules import checks
from hitdice_rules.action import CREATURE, CREATURES, PARTY_WIDE, TURN, WORD, Action, Ask, action
from hitdice_rules.refusal import Refused
from hitdice_rules.step import equipment, threat
from hitdice_rules.step.equipment import ALL_ATTACKS, NON_ATTACKS
from hitdice_rules.step.rounds import is_blast, weapons_in
from hitdice_rules.step.state import EVERY_ATTACK
from hitdice_rules.table import FOE, MAX_FOES, MAX_PLAYERS, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hitdice_rules.action import Answers
    from hitdice_rules.record import Args
    from hitdice_rules.step.state import StepCreature, StepPlay, StepTable

ACTIONS: list[Action] = []


def _distinct(creatures: "list[StepCreature]") -> "list[StepCreature]":
    """Return the creatures in order, without repeats."""
    return [
        creature for index, creature in enumerate(creatures) if creature not in creatures[:index]
    ]


def can_harm(creature: "StepCreature", declaration: str) -> bool:
    """Return whether the declaration includes an attack that can step a die down."""
    return any("harmless" not in weapon.tags for weapon in weapons_in(creature, declaration))


def uses_up(creature: "StepCreature", declaration: str) -> bool:
    """Return whether the declaration would use up a weapon, such as a Firebomb."""
    return any("used up" in weapon.tags for weapon in weapons_in(creature, declaration))


def _is_reloading(table: "StepTable", creature: "StepCreature", declaration: str) -> bool:
    """Return whether the declaration needs a slow weapon, and the creature fired one last round."""
    if creature.fired <= 0 or creature.fired != table.round - 1:
        return False
    return any("slow" in weapon.tags for weapon in weapons_in(creature, declaration))


def possible_declarations(creature: "StepCreature") -> list[str]:
    """Return everything that the creature could declare, with its default first."""
    all_attacks = [ALL_ATTACKS] if EVERY_ATTACK in creature.traits else []
    return all_attacks + equipment.names_of(equipment.weapons(creature)) + list(NON_ATTACKS)


def likely_declaration(table: "StepTable", creature: "StepCreature", to_harm: bool = False) -> str:
    """Return the creature's last declaration if it is still possible, or else the first that is.

    A creature goes back to a slow weapon as soon as that is ready again. With `to_harm`, only
    declarations that can step a die down are considered.
    """
    possible = [
        declaration
        for declaration in possible_declarations(creature)
        if not to_harm or can_harm(creature, declaration)
    ]
    by_preference = [creature.declaration()] + possible
    if creature.fired > 0 and creature.fired == table.round - 2:
        reloaded = [weapon.name for weapon in equipment.weapons(creature) if "slow" in weapon.tags]
        by_preference = reloaded + by_preference
    for declaration in by_preference:
        if declaration in possible and not _is_reloading(table, creature, declaration):
            break
    return declaration


def likely_targets(table: "StepTable", creature: "StepCreature", declaration: str) -> list[str]:
    """Return the ids of the creature's last targets that still stand, or else of one enemy.

    The enemy is picked by the creature's position on its side, so that the side spreads its
    attacks.
    """
    if declaration in NON_ATTACKS:
        return []
    previous = [table.find(target_id) for target_id in creature.targets()]
    targets = [target for target in previous if target and target.standing()]
    weapons = weapons_in(creature, declaration)
    targets = _distinct(targets) if is_blast(weapons) else targets[: len(weapons)]
    enemies = [] if targets else table.standing(1 - creature.side)
    if enemies:
        targets = [enemies[table.side(creature.side).index(creature) % len(enemies)]]
    return [target.id for target in targets]


def _targets_ask(table: "StepTable", answers: "Answers") -> "Ask | None":
    """Return the ask for the declaration's targets, or None if it makes no attack."""
    creature, declaration = answers
    weapons = weapons_in(creature, declaration)
    if not weapons:
        return None
    max_targets = MAX_PLAYERS + MAX_FOES if is_blast(weapons) else len(weapons)
    return Ask(
        "targets",
        CREATURES,
        "Target?" if max_targets == 1 else "Targets?",
        (1, max_targets),
        lambda *_: likely_targets(table, creature, declaration),
        checks.require_target,
    )


def _weapon_ask(table: "StepTable", answers: "Sequence[StepCreature]") -> Ask:
    """Return the ask for a weapon. Menus skip it unless there are two besides the plain attack."""
    attacker = answers[0]
    choices = equipment.names_of(equipment.weapons(attacker))
    return Ask("with", WORD, "With what?", choices, choices[0], optional=len(choices) < 3)


def _require_distinct(targets: "list[StepCreature]") -> None:
    if len(_distinct(targets)) < len(targets):
        raise Refused("A blast hits each target once", "Name each of them once.")


TARGETS = Ask("targets", CREATURES, "Target?", adapt=_targets_ask)


def _require_reloaded(
    table: "StepTable", declaration: str, answers: "Sequence[StepCreature]"
) -> None:
    creature = answers[0]
    if _is_reloading(table, creature, declaration):
        raise Refused(declaration + " is slow: not two rounds running", "Declare something else.")


def _require_declaring(table: "StepTable") -> None:
    """Raise Refused unless there is a fight whose round is still open to declarations."""
    checks.require_fight(table)
    if table.resolving:
        raise Refused("The round is being resolved", "Resolve the rest of it first.")


@action(
    ACTIONS, 70, "declare", "Declare", "{0} declares", TURN,
    checks.ACTOR,
    Ask(
        "with", WORD, "Does what?",
        lambda _, answers: possible_declarations(answers[0]),
        lambda table, answers: likely_declaration(table, answers[0]),
        _require_reloaded,
    ),
    TARGETS, threat.SITUATION, threat.ROLL,
    check=_require_declaring, options_label="Declare, with options", omits_defaults=True,
)  # fmt: skip
def declare(
    play: "StepPlay",
    creature: "StepCreature",
    declaration: str,
    targets: "list[StepCreature] | None",
    situation: int,
    roll: str,
) -> None:
    """Store the creature's plan for this round (S4).

    `situation` is added to the Threat Range, and `roll` says whether the targets roll with
    advantage or disadvantage.
    """
    if targets and len(weapons_in(creature, declaration)) == 1:
        _require_distinct(targets)
    plan: Args = [declaration, [target.id for target in targets or ()]]
    if situation or roll != "plain":  # a plan leaves out these two when both are the default
        plan = plan + [situation, roll]
    _set_plan(play, creature, plan)


def _set_plan(play: "StepPlay", creature: "StepCreature", plan: "Args") -> None:
    """Store a plan. The creature goes last in the round's order, unless it already has a place."""
    play.set(creature, "plan", plan)
    if not creature.order:
        play.set(creature, "order", max([other.order for other in play.table.creatures]) + 1)


@action(
    ACTIONS, 71, "attack", "Attack now", "{0} attacks {2}", TURN,
    Ask("attacker", CREATURE, "Who attacks?", check=checks.require_standing),
    Ask("with", WORD, "With what?", adapt=_weapon_ask),
    TARGETS, threat.SITUATION, threat.ROLL,
    options_label="Attack, with options",
)  # fmt: skip
def attack(
    play: "StepPlay",
    attacker: "StepCreature",
    weapon: str,
    targets: "list[StepCreature]",
    situation: int,
    roll: str,
) -> None:
    """Resolve a single attack at once, with no declaration (S1)."""
    _require_distinct(targets)
    from hitdice_rules.step.harm import strike

    strike(play, attacker, equipment.weapon_named(attacker, weapon), targets, situation, roll)


def undeclared(table: "StepTable") -> "list[StepCreature]":
    """Return the standing creatures that have yet to declare, foes first (S4)."""
    return [
        creature for creature in table.standing(FOE) + table.standing(PARTY) if not creature.order
    ]


def _require_undeclared(table: "StepTable") -> None:
    _require_declaring(table)
    if not undeclared(table):
        raise Refused("Everyone has declared", "Resolve the round.")


@action(
    ACTIONS, 72, "again", "Declare as before", "Declared as before", PARTY_WIDE,
    check=_require_undeclared,
)  # fmt: skip
def again(play: "StepPlay") -> None:
    """Declare for everyone who has not, repeating last round's plans as far as possible."""
    for creature in undeclared(play.table):
        declaration = likely_declaration(play.table, creature)
        targets = likely_targets(play.table, creature, declaration)
        if not targets and declaration not in NON_ATTACKS:
            declaration = NON_ATTACKS[1]  # "Other action", since there is nobody to attack
        _set_plan(play, creature, [declaration, targets])


def suggested_targets(table: "StepTable", creature: "StepCreature", declaration: str) -> list[str]:
    """Return the ids of the targets to suggest: every enemy for a blast, or the likely targets."""
    if is_blast(weapons_in(creature, declaration)):
        return [enemy.id for enemy in table.standing(1 - creature.side)]
    return likely_targets(table, creature, declaration)


def suggested_plan(table: "StepTable", creature: "StepCreature") -> "Args":
    """Return the [declaration, target ids] to suggest for the creature.

    Once the creature has declared anything in this fight, only attacks that can harm are suggested.
    """
    declaration = likely_declaration(table, creature, bool(creature.plan))
    return [declaration, suggested_targets(table, creature, declaration)]


def _require_undeclared_foe(table: "StepTable") -> None:
    _require_undeclared(table)
    if not (undeclared(table)[0].side and table.anyone_stands(PARTY)):
        raise Refused("No foe has an attack to declare")


@action(
    ACTIONS, 75, "foes", "Foes declare", "The foes declare", PARTY_WIDE,
    check=_require_undeclared_foe,
)  # fmt: skip
def foes(play: "StepPlay") -> None:
    """Declare the suggested plan for every foe that has not declared."""
    for creature in undeclared(play.table):
        if creature.side:
            _set_plan(play, creature, suggested_plan(play.table, creature))


@action(ACTIONS, 74, "pass", "Pass", "{0} passes", TURN, checks.ACTOR, check=_require_declaring)
def pass_(play: "StepPlay", creature: "StepCreature") -> None:
    """Declare that the creature does nothing this round.

    "Pass" is not among `possible_declarations`, so `again` does not repeat it in the next round.
    """
    _set_plan(play, creature, ["Pass", []])
