"""Parses numbers, dice, faces and counts as people type them at a prompt or in a file."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from hitdice.core import matching
from hitdice.errors import Problem
from hitdice.words import counted, fold, list_text
from hitdice_rules.game import Game

T = TypeVar("T")
Pool = tuple[int, int]  # (dice, sides)
Count = int | tuple[int, ...]  # a number, (dice, sides) or (dice, sides, 1, number to add)

YES = ("yes", "y", "true", "x", "1", "on", "✓", "wahr", "vrai", "ja", "oui")
NO = ("no", "n", "false", "0", "off", "falsch", "faux", "nein", "non")

_COUNT = r"(?P<count>[0-9]{0,9}[dw][0-9]{1,9}(?: ?[-+−] ?[0-9]{1,9})?|[0-9]{1,9})"
_OPERAND = r"\(*[dDwW]?\d[-+\ddDwWx×*/()]*"
# A name with a count: `2 Goblin`, `2xGoblin`, `Goblin x2` or `Goblin (2d4)`.
_COUNT_AND_NAME = (
    rf"{_COUNT} (?P<name>.+)",
    rf"{_COUNT} ?[x×*] ?(?P<name>.+)",
    rf"(?P<name>.+?)(?: x| ?[×*]) ?{_COUNT}",
    rf"(?P<name>.+?) ?\({_COUNT}\)",
)
# (plural ending, singular ending)
_PLURALS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))


class Unreadable(Problem):
    """Raised when text cannot be parsed as the kind of value that is wanted."""


def try_parse(parse: Callable[[str], T], text: object) -> T | None:
    """Return the result of parsing `text`, or None if it is Unreadable."""
    try:
        return parse(str(text))
    except Unreadable:
        return None


def normalise(text: str) -> str:
    """Return the text in lower case, with ASCII digits, signs and spaces, and 66⅔ as 66 2/3."""
    text = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text)
    text = unicodedata.normalize("NFKC", text).replace("⁄", "/")
    return re.sub("[−–—]", "-", text).strip().lower()


def _match(pattern: str, text: str, what: str) -> re.Match[str]:
    """Match the whole of the normalised text, or raise Unreadable to say that it is not `what`."""
    if match := re.fullmatch(pattern, normalise(text)):
        return match
    raise Unreadable(f'"{text}" is not {what}')


def number(text: str) -> int:
    """Parse a whole number such as 3, +3, −3 or 1,200."""
    pattern = r"[-+]?([0-9]{1,30}|[1-9][0-9]{0,2}(,[0-9]{3}){1,9})"
    return int(_match(pattern, text, "a whole number")[0].replace(",", ""))


def within(low: int, high: int) -> Callable[[str], int]:
    """Return a parser for whole numbers from `low` to `high` inclusive."""

    def parse(text: str) -> int:
        if not low <= (value := number(text)) <= high:
            raise Unreadable(f"give a number from {low} to {high:,}")
        return value

    return parse


def amount(text: str) -> int | list[int]:
    """Parse a whole number, or a fraction such as 200/3 as [numerator, denominator].

    The rules decide whether a fraction is allowed.
    """
    match = re.fullmatch(r"([0-9]{1,30}) */ *([0-9]{1,30})", normalise(text))
    return [int(match[1]), int(match[2])] if match else number(text)


def chance(text: str) -> float:
    """Parse 70, 70% or 0.7 as a probability, which must be from 0.01 to 0.99."""
    what = "a chance from 1% to 99%"
    match = _match(r"([0-9]{0,3}[.,]?[0-9]{1,9})\s*(%?)", text, what)
    value = float(match[1].replace(",", "."))
    probability = value / 100 if match[2] or value >= 1 else value
    if not 0.01 <= probability <= 0.99:
        raise Unreadable(f'"{text}" is not {what}')
    return probability


def die(text: str) -> int:
    """Parse d8, 1d8 or 8 as a number of sides."""
    return int(_match(r"(?:1? *[dw] *)?([0-9]{1,30})", text, "a die, such as d8")[1])


def pool(text: str) -> Pool:
    """Parse 3d8 or d8 as (dice, sides)."""
    match = _match(r"([0-9]{0,30}) *[dw] *([0-9]{1,30})", text, "a pool, such as 3d8")
    return int(match[1] or 1), int(match[2])


def faces(text: str) -> list[int]:
    """Parse faces such as 7,3,2, separated by commas, semicolons, plus signs or spaces."""
    pattern = r"-?[0-9]{1,30}((\s*[,;+]\s*|\s+)-?[0-9]{1,30})*[,;+]*"
    match = _match(pattern, text, "a list of faces, such as 7,3,2")
    return [int(face) for face in re.findall("-?[0-9]+", match[0])]


def faces_of(count: int, low: int, high: int, text: str) -> list[int]:
    """Parse exactly `count` faces, each from `low` to `high`."""
    given = try_parse(faces, text) or []
    if len(given) != count or not all(low <= face <= high for face in given):
        raise Unreadable(f"Type {counted(count, 'face')} from {low} to {high}")
    return given


def word(text: str, options: Iterable[str], what: str) -> str:
    """Return the option that the text matches.

    If the options are no and yes, or off and on, any word in YES or NO is accepted.
    """
    options = list(options)
    folded = fold(text)
    for no, yes in (("no", "yes"), ("off", "on")):
        if set(options) == {no, yes} and folded in YES + NO:
            return yes if folded in YES else no
    return matching.word(text, options, what)


def house_rules(game: Game, pairs: Iterable[str]) -> dict[str, str]:
    """Parse NAME=VALUE pairs into the values of house rules, by their full names."""
    known = dict(game.house_rules)
    chosen = {}
    for pair in pairs:
        name, _, value = pair.partition("=")
        name = matching.word(name.replace("-", "_"), known, "house rule")
        if not value:
            choices = list_text([f"{name}={value}" for value in known[name]])
            raise Problem(f"The house rule {name} needs a value.", f"Write {choices}.")
        chosen[name] = word(value, known[name], f"value for {name}")
    return chosen


def end_of_arithmetic(words: Sequence[str], index: int) -> int:
    """Return the index after the amount that starts at `index`, such as `2d6 x 10` or `1d4 +1`."""
    end = index + 1
    while end < len(words):
        next_two = " ".join(words[end : end + 2])
        if re.fullmatch(rf"[+x×*/]{_OPERAND}", words[end]):
            end += 1
        elif re.fullmatch(rf"[-−+x×*/] {_OPERAND}", next_two):
            end += 2
        elif words[index:end] in (["+"], ["-"], ["−"]) and re.fullmatch(_OPERAND, words[end]):
            end += 1  # a sign of its own, as in `+ 20`
        else:
            break
    return end


def _parse_count(text: str) -> Count:
    """Parse a count such as 3, 1d4 or 1d4+1."""
    dice, *plus = re.split("(?=[-+])", normalise(text).replace(" ", ""))
    if plus:
        return (*pool(dice), 1, int(plus[0]))
    return try_parse(pool, dice) or int(dice)


def count_and_name(
    text: str, known: Sequence[str], shortened: bool = True
) -> tuple[Count | None, str]:
    """Split text into a count, or None if it has none, and a name.

    Examples are `Owlbear`, `2 mummies`, `2xGoblin`, `1d4 Kobold` and `orc 3`. A plural becomes
    singular if the singular is in `known`. With `shortened`, an abbreviation of a known name also
    counts, but a whole name is preferred.
    """
    text = " ".join(text.split())
    if try_parse(pool, text) and text not in known:
        return None, text
    readings: list[tuple[Count | None, str]] = [(None, text)]
    for pattern in _COUNT_AND_NAME:
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            readings.append((_parse_count(match["count"]), match["name"]))
    default = readings[-1]
    # A number after a name is a count only if the name is known, so this is never the default.
    if numbered := re.fullmatch("(.+) ([0-9]{1,9})", text):
        readings.append((int(numbered[2]), numbered[1]))
    candidates = [
        (count, name[: len(name) - len(plural)] + singular)
        for count, name in readings
        for plural, singular in _PLURALS
        if name.lower().endswith(plural)
    ]
    folded_names = {fold(name) for name in known}
    matched = [(count, name) for count, name in candidates if fold(name) in folded_names]
    if shortened and not matched:
        matched = [(count, name) for count, name in candidates if matching.matches(name, known)]
    return matched[0] if matched else default


def foes_and_gold(text: str, known: Sequence[str]) -> tuple[str, str]:
    """Split text such as `2 Kobolds with 1d6 gold` into the foes and the gold of each, or ""."""
    gold = r"(?:with|carrying) (?P<gold>.*\d.*?(?:gold|gp))(?: each)?"
    carrying = re.fullmatch(rf"(?i)(?P<foes>.+) {gold}(?P<name> as .+)?", text)
    if not carrying or text in known:
        return text, ""
    return carrying["foes"] + (carrying["name"] or ""), carrying["gold"]


def foe_group(
    text: str, known: Sequence[str], shortened: bool = True
) -> tuple[Count | None, str, str]:
    """Split text such as `2 Vampires as Old Beggar` into a count, a kind and a given name.

    The given name is "" if there is none. See `count_and_name` for the rest.
    """
    text = " ".join(text.split())
    folded_names = {fold(name) for name in known}
    splits = [(text[: word.start()], text[word.end() :]) for word in re.finditer("(?i) as ", text)]
    # A monster's own name may hold the word, so prefer the longest name that is known.
    for monster_text, given_name in [(text, ""), *reversed(splits)]:  # noqa: B007
        count, kind = count_and_name(monster_text, known, shortened)
        if fold(kind) in folded_names:
            break
    second_count, given_name = count_and_name(given_name, [], False)  # as in `Orc as Guard x2`
    if None not in (count, second_count) and count != second_count:
        raise Unreadable(f'"{text}" has two counts', "Give one.")
    return count if second_count is None else second_count, kind, given_name
