"""Suggests the likely next action in the step game (S4). The suggestion is never enforced.

Other modules are imported only where they are needed, to save a board's RAM. Codes such as S4 are
the numbered rules in docs/rules.md.
"""

from hitdice_rules.table import FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.game import Suggestion
    from hitdice_rules.step.state import StepCreature, StepTable


def suggest(table: "StepTable") -> "Suggestion | None":
    """Return the verb and first arguments of the likely next action, if there is one."""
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
    if len(waiting) > 1 and waiting[1].side:  # foes come first, so at least two are waiting
        return "foes", []
    return "declare", [creature.id] + declarations.suggested_plan(table, creature)


def _can_repeat(table: "StepTable", waiting: "list[StepCreature]") -> bool:
    """Return whether to suggest that the waiting creatures all repeat their last declarations.

    The answer is no if that would use up a weapon. It is also no if nobody could be harmed, since
    the same round would then be suggested for ever.
    """
    from hitdice_rules.step import declarations

    anyone_harms = False
    for creature in waiting:
        declaration = declarations.likely_declaration(table, creature)
        if declarations.uses_up(creature, declaration):
            return False
        anyone_harms = anyone_harms or declarations.can_harm(creature, declaration)
    return anyone_harms


def _suggest_after_fight(table: "StepTable") -> "Suggestion | None":
    """Suggest tending the bleeding, then sharing out treasure, then short rests."""
    for player in table.creatures:
        if player.is_bleeding():
            return "tend", [player.id]
    if table.treasure and not table.waiting:
        from hitdice_rules.step.followers import sharers

        if sharers(table):
            return "loot", []
    for player in table.creatures:
        if player.harmed:
            from hitdice_rules.step.rests import can_rest

            if can_rest(table, player):
                return "rest", [player.id]
    return None
