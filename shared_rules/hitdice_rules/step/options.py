"""What a board offers a creature in the step game: on its turn, and between fights."""

from hitdice_rules.step import declarations, equipment, rounds, threat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.game import Option
    from hitdice_rules.record import Args
    from hitdice_rules.step.state import StepCreature, StepTable


def options(
    table: "StepTable", actor: "StepCreature | None", target: "StepCreature | None"
) -> "list[Option]":
    """A board leaves out any that the rules refuse."""
    if not actor:
        return [
            ("All as before, if they can", None, "", "again", []),
            ("One by one", None, "", "foes", []),
        ]
    me, die = actor.id, actor.die
    if threat.choice_of(table, actor, "shield"):
        harm = "step down to d%d" % (die - 2) if die > 4 else "go down"
        return [
            ("Sunder last shield", None, "stay d%d" % die, "sunder", [me, "yes"]),
            ("Keep it", None, harm, "sunder", [me, "no"]),
        ]
    rows: list[Option] = []
    blow = (
        rounds.next_attack(table) if table.resolving or not declarations.undeclared(table) else None
    )
    if blow and blow.attacker is actor and "used up" in blow.weapon.tags:
        rows.append(_attack_option(actor, blow.weapon.name, blow.targets, "resolve", []))
    if target:
        likely = declarations.suggested_plan(table, actor)[0]
        others = [one for one in declarations.possible_declarations(actor) if one != likely]
        for what in [likely] + others:
            ids = declarations.suggested_targets(table, actor, what)
            if not ids or what == equipment.PLAIN.name != likely:
                continue
            if ids[0] != target.id and not rounds.is_blast(rounds.weapons_in(actor, what)):
                ids = [target.id]
            rows.append(
                _attack_option(actor, what, list(map(table.get, ids)), "declare", [me, what, ids])
            )
    else:
        rows += [("No longer " + one, None, "", "clear", [me, one]) for one in actor.conditions]
    return rows


def _attack_option(
    actor: "StepCreature", what: str, targets: "list[StepCreature]", verb: str, args: "Args"
) -> "Option":
    label, left = "Attack" if what == equipment.PLAIN.name else what, ""
    if declarations.uses_up(actor, what):
        left = "%d left" % max(1, [one.name for one in equipment.weapons(actor)].count(what))
    if targets[1:]:
        label += " → %d %s" % (len(targets), "players" if actor.side else "foes")
        return label, None, left, verb, args
    return label, targets[0], left, verb, args
