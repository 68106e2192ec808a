"""Both ends may note the same event. It must not happen twice."""

from collections import Counter
from collections.abc import Iterable

from hitdice.campaign.history import reference_of
from hitdice.campaign.merge_rules import MergeRules
from hitdice.campaign.shelf import Shelved
from hitdice.rerun.report import MergeReport
from hitdice_rules.game import Game
from hitdice_rules.record import REDO, UNDO


def find_duplicates(
    game: Game, theirs: list[Shelved], ours: list[Shelved], report: MergeReport
) -> dict[str, str]:
    """Ids of our actions that the table has also taken, with the reason to give."""
    unmatched = Counter(tuple(action.context["event"]) for action in _not_undone(theirs))
    found = {}
    for action in _not_undone(ours):
        same = tuple(action.context["event"])
        if same and unmatched[same]:
            unmatched[same] -= 1
            if same[:2] == ("loot", 0):  # with no room to go by, these may be two finds
                report.say(f"Both ends looted {same[2]:,} gold, and both count. Check the haul.")
            else:
                found[action.record.id] = MergeRules.of(game).events[same[0]].format(*same[1:])
    return found


def _not_undone(actions: Iterable[Shelved]) -> list[Shelved]:
    """Those that are no undo or redo, and are not undone by the end."""
    deeds, undone = [], {}
    for action in actions:
        if action.record.code <= REDO:
            undone[reference_of(action.record).id] = action.record.code == UNDO
        else:
            deeds.append(action)
    return [action for action in deeds if not undone.get(action.record.id)]
