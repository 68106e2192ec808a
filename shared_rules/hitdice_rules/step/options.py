"""The actions that a board offers in the step game, on a creature's turn and between fights."""

from hitdice_rules.step import declarations, equipment, rounds, threat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.game import Option
    from hitdice_rules.record import Args
    from hitdice_rules.step.state import StepCreature, StepTable


def options(
    table: "StepTable", actor: "StepCreature | None", target: "StepCreature | None"
) -> "list[Option]":
    """Return the rows of the actor's turn card. `target` is the enemy to attack, if there is one.

    Each row is (label, creature acted on, uses left or result, verb, args). With no actor, the rows
    are the ways to declare a whole round. A board leaves out any row that the rules refuse.
    """
    if not actor:
        return [
            ("All as before, if they can", None, "", "again", []),
            ("One by one", None, "", "foes", []),
        ]
    actor_id = actor.id
    die = actor.die
    if threat.choice_of(table, actor, "shield"):
        harm = "step down to d%d" % (die - 2) if die > 4 else "go down"
        return [
            ("Sunder last shield", None, "stay d%d" % die, "sunder", [actor_id, "yes"]),
            ("Keep it", None, harm, "sunder", [actor_id, "no"]),
        ]
    rows: list[Option] = []
    if table.resolving or not declarations.undeclared(table):
        # Let the player confirm a declared attack that is about to use up a weapon.
        attack = rounds.next_attack(table)
        if attack and attack.attacker is actor and "used up" in attack.weapon.tags:
            rows.append(_attack_option(actor, attack.weapon.name, attack.targets, "resolve", []))
    if target:
        likely, _ = declarations.suggested_plan(table, actor)
        others = [other for other in declarations.possible_declarations(actor) if other != likely]
        for declaration in [likely] + others:
            target_ids = declarations.suggested_targets(table, actor, declaration)
            # Offer only attacks, and the plain attack only if it is the suggested one.
            if not target_ids or (
                declaration == equipment.PLAIN_ATTACK.name and declaration != likely
            ):
                continue
            if target_ids[0] != target.id and not rounds.is_blast(
                rounds.weapons_in(actor, declaration)
            ):
                target_ids = [target.id]
            targets = list(map(table.get, target_ids))
            rows.append(
                _attack_option(
                    actor, declaration, targets, "declare", [actor_id, declaration, target_ids]
                )
            )
    else:
        for condition in actor.conditions:
            rows.append(("No longer " + condition, None, "", "clear", [actor_id, condition]))
    return rows


def _attack_option(
    actor: "StepCreature", declaration: str, targets: "list[StepCreature]", verb: str, args: "Args"
) -> "Option":
    """Return the row for an attack. If there are several targets, its label counts them."""
    label = "Attack" if declaration == equipment.PLAIN_ATTACK.name else declaration
    uses_left = ""
    if declarations.uses_up(actor, declaration):
        weapon_names = [weapon.name for weapon in equipment.weapons(actor)]
        uses_left = "%d left" % max(1, weapon_names.count(declaration))
    if len(targets) > 1:
        label += " → %d %s" % (len(targets), "players" if actor.side else "foes")
        return label, None, uses_left, verb, args
    return label, targets[0], uses_left, verb, args
