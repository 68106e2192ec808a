"""What probably comes next in the step game (S4). It is never enforced."""

from hitdice_rules.step import rounds
from hitdice_rules.table import DEAD, FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.step.state import StepTable


def suggest(table: "StepTable") -> "tuple[str, list[Any]] | None":
    if table.choices:
        creature_id, kind, _ = table.choices[0]
        return "sunder" if kind == "shield" else "rout", [creature_id]
    if table.resolving:
        return "resolve", []
    if not table.in_fight():
        return _aftermath(table)
    if not table.anyone_stands(FOE):
        return "end", []
    if not table.anyone_stands(PARTY):
        return ("retreat", []) if [p for p in table.side(PARTY) if p.state != DEAD] else None
    waiting = rounds.undeclared(table)
    if not waiting:
        return "resolve", []
    creature = waiting[0]
    if creature.plan and _again_harms(table):
        return "again", []
    what = rounds.likely_deed(table, creature, bool(creature.plan))
    return "declare", [creature.id, what, rounds.likely_targets(table, creature, what)]


def _again_harms(table: "StepTable") -> bool:
    """A round in which nobody can be hurt would be offered again for ever."""
    for c in table.creatures:
        if c.standing() and rounds.harms(c, c.deed() if c.order else rounds.likely_deed(table, c)):
            return True
    return False


def _aftermath(table: "StepTable") -> "tuple[str, list[Any]] | None":
    for player in table.creatures:
        if player.is_bleeding():
            return "tend", [player.id]
    for player in table.creatures:
        if player.harmed:
            from hitdice_rules.step.rests import can_rest

            if can_rest(table, player):
                return "rest", [player.id]
    return None
