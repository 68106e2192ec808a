"""Adapts the rows of a monster list, which is a sheet or JSON that may be for another game.

Such a list may give hit points for Hit Dice, say that a monster is undead under another heading,
and have names that are too long or that the game already uses.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any

from hitdice.campaign.library import Library, key
from hitdice.files.cell_checks import check_cells
from hitdice.files.entry import Entry, find_by_name
from hitdice.files.game_format import GameFormat
from hitdice.files.headings import heading_key
from hitdice.files.hit_dice import gives_no_figure
from hitdice_rules.game import Game
from hitdice_rules.names import MAX_NAME_LENGTH

_DICE_KEYS = ("hd", "pool", "die")
# Headings that only a list of monsters has.
_MONSTER_HEADINGS = re.compile(
    r"cr|challenge(_.*)?|(no|number)_?appearing|treasure_type|environment"
)
_HIT_POINT_HEADINGS = re.compile(r"(max_|average_)?(hp|hit_?points?)(_?(dice|roll|formula))?")
_TYPE_HEADINGS = re.compile(
    r"((size|creature|monster)_(and_)?)?(sub_?)?(types?|category|kind|ancestry|species|tags|meta)"
)
_UNDEAD = re.compile(r"(?<!no[nt].)\bundead\b(?! ?(hunter|slayer))")
_SIZE_AND_UNDEAD = re.compile(
    r"(fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal) undead\b"
)
_LONGEST_FULL_NAME = 100
_FULL_NAME_NOTE = "In full: {}"


def has_monster_headings(entry: Entry) -> bool:
    """Return whether the entry has a heading, such as `Challenge`, that shows it is a monster."""
    return any(_MONSTER_HEADINGS.fullmatch(heading_key(one)) for one in entry.other_values())


def take_dice_from_hit_points(entry: Entry, is_monster: bool) -> None:
    """Give an entry that has no Hit Dice those that its hit points state, such as `11 (2d8+2)`.

    A plain number of hit points is converted only if the entry `is_monster`.
    """
    if any(name in entry for name in _DICE_KEYS):
        return
    texts = [
        (heading, text)
        for heading, value in entry.other_values().items()
        if _HIT_POINT_HEADINGS.fullmatch(heading_key(heading))
        for text in _texts_in(value)
    ]
    dice = [(heading, text) for heading, text in texts if re.search(r"\d ?d\d", text)]
    points = [(heading, text) for heading, text in texts if re.match(r"\d+\b", text)]
    if dice and (is_monster or not (entry.mentions("class") or "player" in entry)):
        heading, text = dice[0]
    elif points and is_monster:
        heading, text = points[0]
        text = re.sub(r"(?s)^(\d+).*", r"\1 hp", text)
        entry.remarks["Hit points became Hit Dice, at 4½ to a die."] = ""
    else:
        return
    entry.put("hd", text)
    entry.used_headings.append(heading)


def _texts_in(value: Any) -> list[str]:
    """Return a value as text, or each value in a JSON list or object."""
    if isinstance(value, dict):
        value = list(value.values())
    return [str(part)[:200] for part in (value if isinstance(value, list) else [value])]


def adapt(entry: Entry, game: Game) -> None:
    """Read what a monster's other columns say of it, and check the cells that will be read."""
    game_format = GameFormat.of(game)
    keys = (*game_format.monster_keys, "gold")
    others = entry.other_values(*keys)
    # A DM's own sheet may have the party's columns too.
    entry.is_from_other_game = len(entry.other_values(*keys, *game_format.creature_keys)) > 1
    take_dice_from_hit_points(entry, True)
    if "undead" in keys and "undead" not in entry:
        for heading, value in others.items():
            is_type = _TYPE_HEADINGS.fullmatch(heading_key(heading))
            search = _UNDEAD.search if is_type else _SIZE_AND_UNDEAD.match
            is_code = is_type and value == "U"
            if is_code:
                entry.remarks["The type U was taken to mean undead: {}."] = str(
                    entry.raw("name", "")
                )
            if is_code or any(search(text.lower()) for text in _texts_in(value)):
                entry.put("undead", "yes")
                entry.used_headings.append(heading)
    check_cells(entry, keys)


def choose_and_name(entries: list[Entry], game: Game, library: Library) -> list[Entry]:
    """Return the monsters to import, each with a name that the game allows.

    Remarks name each one that is left out or renamed. A TOML file is the DM's own, so its entries
    are returned unchanged, to be refused if they are wrong.
    """
    chosen = []
    full_names: dict[Entry, str] = {}
    may_lack_dice = any(entry.is_from_other_game and "hd" in entry for entry in entries)
    for entry in entries:
        if entry.lenient and not entry.faults:
            with entry.collecting_faults():
                name = entry.text("name", longest=_LONGEST_FULL_NAME)
                if remark := _reason_to_leave_out(entry, name, game, may_lack_dice):
                    entry.remarks = {remark: name}
                    entry.is_left_out = True
                    continue
                full_names[entry] = name
        chosen.append(entry)
    _rename(full_names, game, library)
    return chosen


def _reason_to_leave_out(entry: Entry, name: str, game: Game, may_lack_dice: bool) -> str:
    if find_by_name(name, game.bestiary):
        return "The game already has these, and its own stay: {}."
    dice = [entry.raw(one) for one in (*_DICE_KEYS, "level") if one in entry]
    if gives_no_figure(dice[0]) if dice else may_lack_dice:
        return "These have no fixed Hit Dice, and were left out: {}."
    return ""


def _rename(full_names: dict[Entry, str], game: Game, library: Library) -> None:
    """Give a unique name to each entry whose name is too long, or is repeated in a foreign list."""
    taken = {key(name) for name in [*full_names.values(), *(one[0] for one in game.bestiary)]}
    stems = Counter(key(_stem(name)) for name in full_names.values())
    existing = {key(monster[0]) for monster in library.monsters}
    seen = set()
    for entry, name in full_names.items():
        is_repeat = key(name) in seen and entry.is_from_other_game
        seen.add(key(name))
        if len(name) <= MAX_NAME_LENGTH and not is_repeat:
            continue
        note = _FULL_NAME_NOTE.format(name)
        # A name in the library is free only if an earlier import gave it to this same monster.
        short = next(
            short
            for short in _short_names(name, stems[key(_stem(name))] == 1)
            if key(short) not in taken
            and (key(short) not in existing or note in library.notes_on(short))
        )
        taken.add(key(short))
        entry.put("name", short)
        entry.full_name_note = note
        reason = "is in the list twice" if is_repeat else f"has over {MAX_NAME_LENGTH} characters"
        entry.remarks[f"A name that {reason} was changed: {{}}."] = f"{name} → {short}"


def _stem(name: str) -> str:
    """Return a name without what follows a comma or a bracket."""
    return re.split(r" ?[,(]", name)[0]


def _short_names(name: str, is_stem_unique: bool) -> Iterator[str]:
    """Yield ever more forms of a name that are within the limit, the best first."""
    if is_stem_unique and 0 < len(_stem(name)) <= MAX_NAME_LENGTH:
        yield _stem(name)
    yield _abbreviated(name, MAX_NAME_LENGTH)
    for number in count(2):
        suffix = f" v{number}"
        yield _abbreviated(name, MAX_NAME_LENGTH - len(suffix)) + suffix


def _abbreviated(name: str, length: int) -> str:
    """Return the name with its longest words cut short, since its last word may tell it apart."""
    if len(name) <= length:
        return name
    words = re.findall(r"[^ ,()]+", name) or [name]
    if len(" ".join(words)) > length:
        words = [word for word in words if word not in ("of", "the", "or", "and")] or words
    while len(" ".join(words)) > length and len(longest := max(words, key=len)) > 3:
        letters = longest.removesuffix(".") if longest.endswith(".") else longest[:-1]
        words[words.index(longest)] = letters[:2] + letters[2:-1].rstrip("aeiou-") + "."
    return " ".join(words)[:length].strip()
