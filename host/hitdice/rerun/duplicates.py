"""Finds events that both the board and the laptop recorded, so that a merge counts them once."""

from collections import Counter
from collections.abc import Iterable

from hitdice.campaign.history import is_undo_or_redo, reference_of
from hitdice.campaign.merge_rules import MergeRules
from hitdice.campaign.shelf import Shelved
from hitdice.rerun.report import MergeReport
from hitdice_rules.game import Game
from hitdice_rules.record import UNDO


def find_duplicates(
    game: Game, board_actions: list[Shelved], laptop_actions: list[Shelved], report: MergeReport
) -> dict[str, str]:
    """Return the laptop's actions that repeat an event on the board, as {id: reason to show}.

    Each of the board's actions matches at most one of the laptop's.
    """
    unmatched = Counter(tuple(action.context["event"]) for action in _not_undone(board_actions))
    reasons = {}
    for action in _not_undone(laptop_actions):
        event = tuple(action.context["event"])
        if event and unmatched[event]:
            unmatched[event] -= 1
            if event[:2] == ("loot", 0):  # outside any room, equal loot may be two separate finds
                report.say(f"Both ends looted {event[2]:,} gold, and both count. Check the haul.")
            else:
                reasons[action.record.id] = MergeRules.of(game).events[event[0]].format(*event[1:])
    return reasons


def _not_undone(actions: Iterable[Shelved]) -> list[Shelved]:
    """Return the actions, without undos and redos and without any action that ends up undone."""
    ordinary = []
    undone = {}
    for action in actions:
        if is_undo_or_redo(action.record):
            undone[reference_of(action.record).id] = action.record.code == UNDO
        else:
            ordinary.append(action)
    return [action for action in ordinary if not undone.get(action.record.id)]
