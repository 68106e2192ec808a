"""Finds the step game's items that the words of a command name."""

import re
from typing import Any

from hitdice.core import matching, possession_commands
from hitdice.core.batch import Batch
from hitdice.errors import Problem
from hitdice.games.step.gear import near_miss
from hitdice.words import fold, list_text
from hitdice_rules.possessions import item_names
from hitdice_rules.table import Creature


def names_in(batch: Batch, creature: Creature, words: list[str]) -> list[str]:
    """Divide typed words into the names of items, or raise a Problem if that is unclear.

    `Great Axe Shield` is two known items, and `Silver key` is one unknown item.
    """
    known = [
        *(item[0] for item in (*batch.game.items, *batch.library.items)),
        *item_names(creature),
    ]
    text = " ".join(words)
    if not words or matching.matches(text, known):
        return [text] if words else []
    possession_commands.refuse_creatures_as_items(batch.table, words)
    if len(listed := possession_commands.listed_apart(words)) > 1 or len(words) == 1:
        return split_at_commas(batch, listed)
    names = matching.with_names_joined(words, known)
    if any(re.fullmatch(r"[-+−]\d+", name) for name in names):
        remedy = "For an item of your own, give its name and --modifier."
        raise Problem(f'There is no item called "{text}".', remedy)
    if all(matching.matches(name, known) for name in names):
        return names
    if exact := [name for name in names if fold(name) in map(fold, known)]:
        raise Problem(
            f'"{text}" could be one item, or {list_text(exact, "and")} and more.',
            "Put commas between several items, or quotes around one.",
        )
    possession_commands.remind_of_one_item(batch, text)
    return [text]


def split_at_commas(batch: Batch, values: list[str]) -> list[str]:
    """Return the values of --item, with any that lists a known item divided at its commas."""
    known = [item[0] for item in (*batch.game.items, *batch.library.items)]
    names: list[str] = []
    for value in values:
        parts = [part.strip() for part in value.split(",")]
        has_known = any(matching.matches(part, known) for part in parts)
        names += (
            filter(None, parts) if has_known and not matching.matches(value, known) else [value]
        )
    return names


def find(batch: Batch, typed: str) -> Any:
    """Return the known item that a name matches, or else a definition of gear with no effect.

    A name that is nearly a known one is refused, since as gear it would silently do nothing.
    """
    known = (*batch.game.items, *batch.library.items)
    if matching.matches(typed, [item[0] for item in known]):
        return matching.item(batch.game, typed, batch.library.items)
    if close := near_miss(typed, known):
        raise Problem(
            f'There is no item called "{typed}".',
            f"Did you mean {close}? For gear of that name, `hitdice equip` takes --kind gear.",
        )
    remark = f"{typed} is gear with no effect. `hitdice equip --help` shows how to give it one."
    batch.reminder = f"{batch.reminder}\n{remark}".strip()
    return [typed, "gear", 0, []]
