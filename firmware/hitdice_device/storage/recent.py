"""Keeps the latest spelled names, custom foes and dice pools, for menus to offer again."""

import json

from hitdice_device.storage import files
from hitdice_device.storage.store import NotSaved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.storage.journal import Journal
    from hitdice_rules.story import Story

KEPT = 8  # of each kind


def _path(journal: "Journal") -> str:
    return journal.hardware.folder + "/recent.json"


def _read(journal: "Journal") -> "list[Any]":
    """Each entry is [kind, name, …], the newest first. A damaged file counts as empty."""
    try:
        entries = json.loads(files.read(_path(journal)).decode() or "[]")
        return [one for one in entries if type(one) is list and type(one[1]) is str]
    except (ValueError, TypeError, IndexError):
        return []


def of_kind(journal: "Journal", kind: str) -> "list[Any]":
    return [entry[1:] for entry in _read(journal) if entry[0] == kind]


def add(journal: "Journal", kind: str, name: str, *more: object) -> None:
    entries = _read(journal)
    if [entry for entry in entries if entry[0] == kind][:1] == [[kind, name] + list(more)]:
        return
    entries = [entry for entry in entries if entry[:2] != [kind, name]]
    for old in [entry for entry in entries if entry[0] == kind][KEPT - 1 :]:
        entries.remove(old)
    entries.insert(0, [kind, name] + list(more))
    try:
        journal.write(files.replace, _path(journal), json.dumps(entries).encode())
    except NotSaved:  # saving the action itself reports the fault
        pass


def remember(journal: "Journal", story: "Story") -> None:
    """Add the custom foe or the dice of an action that has just been taken."""
    assert journal.ledger
    if story.added:  # under the game's name: its kind, its dice, and its answers but how many
        foe, game = story.added[0], journal.ledger.game
        add(journal, game.name, foe.kind, game.dice_of(foe), story.answers[:-1])
    elif not story.record.laptop_id:
        from hitdice_rules.formula import Formula, simple_formula

        formula = story.formula
        if formula:
            name = story.answer("label")
        else:
            name, formula = "", Formula(simple_formula(*story.answers))
        add(journal, "dice", name + formula.text(), name, formula.data)
