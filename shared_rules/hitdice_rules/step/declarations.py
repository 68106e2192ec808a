"""Choosing what to do: a lone attack, or a declaration for the round (S1, S4)."""

from hitdice_rules import checks
from hitdice_rules.action import CREATURE, CREATURES, PARTY_WIDE, TURN, WORD, Action, Ask, action
from hitdice_rules.refusal import Refused
from hitdice_rules.step import equipment, threat
from hitdice_rules.step.equipment import ALL_ATTACKS, NO_ROLL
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


def _distinct(things: "list[StepCreature]") -> "list[StepCreature]":
    return [thing for at, thing in enumerate(things) if thing not in things[:at]]


def can_harm(creature: "StepCreature", what: str) -> bool:
    return any("harmless" not in weapon.tags for weapon in weapons_in(creature, what))


def uses_up(creature: "StepCreature", what: str) -> bool:
    return any("used up" in weapon.tags for weapon in weapons_in(creature, what))


def _is_reloading(table: "StepTable", creature: "StepCreature", what: str) -> bool:
    return 0 < creature.fired == table.round - 1 and any(
        "slow" in weapon.tags for weapon in weapons_in(creature, what)
    )


def possible_declarations(creature: "StepCreature") -> list[str]:
    every = [ALL_ATTACKS] if EVERY_ATTACK in creature.traits else []
    return every + equipment.names_of(equipment.weapons(creature)) + list(NO_ROLL)


def likely_declaration(table: "StepTable", creature: "StepCreature", to_harm: bool = False) -> str:
    """Last round's, if it is still possible. A slow weapon comes back once it is ready."""
    possible = [
        deed for deed in possible_declarations(creature) if not to_harm or can_harm(creature, deed)
    ]
    likely = [creature.declaration()] + possible
    if 0 < creature.fired == table.round - 2:
        likely = [w.name for w in equipment.weapons(creature) if "slow" in w.tags] + likely
    for deed in likely:
        if deed in possible and not _is_reloading(table, creature, deed):
            break
    return deed


def likely_targets(table: "StepTable", creature: "StepCreature", what: str) -> list[str]:
    """Last round's that still stand, or else an enemy picked so that a side spreads out."""
    if what in NO_ROLL:
        return []
    last = [table.find(target) for target in creature.targets()]
    targets = [target for target in last if target and target.standing()]
    weapons = weapons_in(creature, what)
    targets = _distinct(targets) if is_blast(weapons) else targets[: len(weapons)]
    enemies = [] if targets else table.standing(1 - creature.side)
    if enemies:
        targets = [enemies[table.side(creature.side).index(creature) % len(enemies)]]
    return [target.id for target in targets]


def _targets_ask(table: "StepTable", earlier: "Answers") -> "Ask | None":
    creature, what = earlier
    weapons = weapons_in(creature, what)
    if not weapons:
        return None
    most = MAX_PLAYERS + MAX_FOES if is_blast(weapons) else len(weapons)
    return Ask(
        "targets",
        CREATURES,
        "Target?" if most == 1 else "Targets?",
        (1, most),
        lambda *_: likely_targets(table, creature, what),
        checks.require_target,
    )


def _weapon_ask(table: "StepTable", earlier: "Sequence[StepCreature]") -> Ask:
    choices = equipment.names_of(equipment.weapons(earlier[0]))
    return Ask("with", WORD, "With what?", choices, choices[0], optional=len(choices) < 3)


def _require_distinct(targets: "list[StepCreature]") -> None:
    if len(_distinct(targets)) < len(targets):
        raise Refused("A blast hits each target once", "Name each of them once.")


TARGETS = Ask("targets", CREATURES, "Target?", adapt=_targets_ask)


def _require_reloaded(table: "StepTable", what: str, earlier: "Sequence[StepCreature]") -> None:
    if _is_reloading(table, earlier[0], what):
        raise Refused(what + " is slow: not two rounds running", "Declare something else.")


def _require_declaring(table: "StepTable") -> None:
    checks.require_fight(table)
    if table.resolving:
        raise Refused("The round is being resolved", "Resolve the rest of it first.")


@action(
    ACTIONS, 70, "declare", "Declare", "{0} declares", TURN,
    checks.ACTOR,
    Ask(
        "with", WORD, "Does what?",
        lambda _, earlier: possible_declarations(earlier[0]),
        lambda table, earlier: likely_declaration(table, earlier[0]),
        _require_reloaded,
    ),
    TARGETS, threat.SITUATION, threat.ROLL,
    check=_require_declaring, options_label="Declare, with options", omits_defaults=True,
)  # fmt: skip
def declare(
    play: "StepPlay",
    creature: "StepCreature",
    what: str,
    targets: "list[StepCreature] | None",
    situation: int,
    roll: str,
) -> None:
    """Declaring again changes the plan and keeps its place."""
    if targets and len(weapons_in(creature, what)) == 1:
        _require_distinct(targets)
    plan = [what, [target.id for target in targets or ()]]
    _set_plan(play, creature, plan + ([situation, roll] if situation or roll != "plain" else []))


def _set_plan(play: "StepPlay", creature: "StepCreature", plan: "Args") -> None:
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
    what: str,
    targets: "list[StepCreature]",
    situation: int,
    roll: str,
) -> None:
    _require_distinct(targets)
    from hitdice_rules.step.harm import strike

    strike(play, attacker, equipment.weapon_named(attacker, what), targets, situation, roll)


def undeclared(table: "StepTable") -> "list[StepCreature]":
    """The GM declares for the foes first."""
    return [c for c in table.standing(FOE) + table.standing(PARTY) if not c.order]


def _require_undeclared(table: "StepTable") -> None:
    _require_declaring(table)
    if not undeclared(table):
        raise Refused("Everyone has declared", "Resolve the round.")


@action(
    ACTIONS, 72, "again", "Declare as before", "Declared as before", PARTY_WIDE,
    check=_require_undeclared,
)  # fmt: skip
def again(play: "StepPlay") -> None:
    """All who have not declared do as they did last round, as far as they can."""
    for creature in undeclared(play.table):
        what = likely_declaration(play.table, creature)
        targets = likely_targets(play.table, creature, what)
        _set_plan(play, creature, [what if targets or what in NO_ROLL else NO_ROLL[1], targets])


def suggested_targets(table: "StepTable", creature: "StepCreature", what: str) -> list[str]:
    """The targets to suggest. A blast is worth throwing at every enemy."""
    if is_blast(weapons_in(creature, what)):
        return [enemy.id for enemy in table.standing(1 - creature.side)]
    return likely_targets(table, creature, what)


def suggested_plan(table: "StepTable", creature: "StepCreature") -> "Args":
    """Its plan, if nobody says otherwise. It does not go on with what cannot hurt."""
    what = likely_declaration(table, creature, bool(creature.plan))
    return [what, suggested_targets(table, creature, what)]


def _require_undeclared_foe(table: "StepTable") -> None:
    _require_undeclared(table)
    if not (undeclared(table)[0].side and table.anyone_stands(PARTY)):
        raise Refused("No foe has an attack to declare")


@action(
    ACTIONS, 75, "foes", "Foes declare", "The foes declare", PARTY_WIDE,
    check=_require_undeclared_foe,
)  # fmt: skip
def foes(play: "StepPlay") -> None:
    for creature in undeclared(play.table):
        if creature.side:
            _set_plan(play, creature, suggested_plan(play.table, creature))


@action(ACTIONS, 74, "pass", "Pass", "{0} passes", TURN, checks.ACTOR, check=_require_declaring)
def pass_(play: "StepPlay", creature: "StepCreature") -> None:
    """A declaration with no roll. It is no deed, so the next round does not repeat it."""
    _set_plan(play, creature, ["Pass", []])
