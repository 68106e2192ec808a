"""Whether a fight is decided, and how to end it."""

from hitdice_rules.table import DEAD, FLED, FOE, PARTY, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.game import Suggestion
    from hitdice_rules.story import Story
    from hitdice_rules.table import Row, Table


def outcome(table: "Table", story: "Story | None" = None) -> str:
    """`victory` or `defeat` once a fight is decided. With a story, as it is after that action."""

    def value(owner: "Row", field: str) -> object:
        now = getattr(owner, field)
        return story.after(owner).get(field, now) if story else now

    if not table.in_fight() or value(table, "resolving") or value(table, "choices"):
        return ""
    party = [value(one, "state") for one in table.side(PARTY) if not one.absent]
    if UP not in party:
        return "defeat" if party and FLED not in party else ""
    for foe in table.side(FOE):
        if value(foe, "state") == UP:
            return ""
    return "victory"


def suggest_ending(table: "Table") -> "Suggestion | None":
    """How to end a fight in which one side has nobody standing."""
    if not table.anyone_stands(FOE) or outcome(table):
        return "end", []
    return ("retreat", []) if [one for one in table.side(PARTY) if one.state != DEAD] else None
