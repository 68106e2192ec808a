"""Finding whether a fight is won or lost, and which action should end it."""

from hitdice_rules.table import DEAD, FLED, FOE, PARTY, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.game import Suggestion
    from hitdice_rules.story import Story
    from hitdice_rules.table import Row, Table


def outcome(table: "Table", story: "Story | None" = None) -> str:
    """Return "victory" or "defeat" if the fight is decided, and otherwise "".

    With a story, judge the table as it is after that story's action.
    """

    def value(owner: "Row", field: str) -> object:
        current = getattr(owner, field)
        return story.after(owner).get(field, current) if story else current

    if not table.in_fight() or value(table, "resolving") or value(table, "choices"):
        return ""
    party_states = [value(member, "state") for member in table.side(PARTY) if not member.absent]
    if UP not in party_states:
        return "defeat" if party_states and FLED not in party_states else ""
    for foe in table.side(FOE):
        if value(foe, "state") == UP:
            return ""
    return "victory"


def suggest_ending(table: "Table") -> "Suggestion | None":
    """Return the action that ends a fight in which one side has nobody standing, or None."""
    if not table.anyone_stands(FOE) or outcome(table):
        return "end", []
    survivors = [member for member in table.side(PARTY) if member.state != DEAD]
    return ("retreat", []) if survivors else None
