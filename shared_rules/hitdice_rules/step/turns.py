"""What probably comes next in the step game (S4). It is never enforced."""

from hitdice_rules.table import FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.game import Suggestion
    from hitdice_rules.step.state import StepCreature, StepTable


def suggest(table: "StepTable") -> "Suggestion | None":
    if table.choices:
        creature_id, kind, _ = table.choices[0]
        return "sunder" if kind == "shield" else "rout", [creature_id]
    if table.resolving:
        return "resolve", []
    if not table.in_fight():
        return _suggest_after_fight(table)
    if not (table.anyone_stands(FOE) and table.anyone_stands(PARTY)):
        from hitdice_rules.endings import suggest_ending

        return suggest_ending(table)
    from hitdice_rules.step import declarations

    waiting = declarations.undeclared(table)
    if not waiting:
        return "resolve", []
    creature = waiting[0]
    if creature.side and creature.plan and _can_repeat(table, waiting):
        return "again", []
    if waiting[1:] and waiting[1].side:
        return "foes", []
    return "declare", [creature.id] + declarations.suggested_plan(table, creature)


def _can_repeat(table: "StepTable", waiting: "list[StepCreature]") -> bool:
    """Not if that would use something up, or hurt nobody and so be offered for ever."""
    from hitdice_rules.step import declarations

    harms = False
    for creature in waiting:
        what = declarations.likely_declaration(table, creature)
        if declarations.uses_up(creature, what):
            return False
        harms = harms or declarations.can_harm(creature, what)
    return harms


def _suggest_after_fight(table: "StepTable") -> "Suggestion | None":
    for player in table.creatures:
        if player.is_bleeding():
            return "tend", [player.id]
    if table.treasure:
        from hitdice_rules.step.followers import sharers

        if sharers(table):
            return "loot", []
    for player in table.creatures:
        if player.harmed:
            from hitdice_rules.step.rests import can_rest

            if can_rest(table, player):
                return "rest", [player.id]
    return None
