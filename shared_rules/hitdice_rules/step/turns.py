"""What probably comes next in the step game (S4). It is never enforced."""

from hitdice_rules.table import FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.step.state import StepCreature, StepTable


def suggest(table: "StepTable") -> "tuple[str, list[Any]] | None":
    if table.choices:
        creature_id, kind, _ = table.choices[0]
        return "sunder" if kind == "shield" else "rout", [creature_id]
    if table.resolving:
        return "resolve", []
    if not table.in_fight():
        return _aftermath(table)
    if not (table.anyone_stands(FOE) and table.anyone_stands(PARTY)):
        from hitdice_rules.endings import suggest_ending

        return suggest_ending(table)
    from hitdice_rules.step import declaring

    waiting = declaring.undeclared(table)
    if not waiting:
        return "resolve", []
    creature = waiting[0]
    if creature.side and creature.plan and _can_repeat(table, waiting):
        return "again", []
    if waiting[1:] and waiting[1].side:
        return "foes", []
    return "declare", [creature.id] + declaring.suggested(table, creature)


def _can_repeat(table: "StepTable", waiting: "list[StepCreature]") -> bool:
    """Not if that would use something up, or hurt nobody and so be offered for ever."""
    from hitdice_rules.step import declaring

    harms = False
    for creature in waiting:
        what = declaring.likely_deed(table, creature)
        if declaring.uses_up(creature, what):
            return False
        harms = harms or declaring.harms(creature, what)
    return harms


def _aftermath(table: "StepTable") -> "tuple[str, list[Any]] | None":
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
