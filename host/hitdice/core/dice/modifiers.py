"""Parses the modifiers that follow a pool of dice, such as `kh3`, `r<3` or `drop lowest`.

A pool's data is the list [count, sides, code, comparison, number, code, …], with three values for
each modifier. `hitdice_rules.dice_pool` lists the codes. A function that reads one modifier returns
None if no modifier of its kind comes next.
"""

import re
from typing import Any

from hitdice.core.dice.scanner import COMPARISON, WORD_END, Scanner, ascii_comparison
from hitdice_rules.dice_pool import DicePool, span

Modifier = list[Any]  # [code, comparison, number], as in a pool's data: ["kh", "", 3]

_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
# A number of dice to keep or drop, but not the number in `3 times` or `3d6`.
_NUMBER = (
    rf"(?:\d+(?![^\W_]|\s*times|\s*d[\d%])|(?:{'|'.join(_NUMBER_WORDS)}){WORD_END}(?!\s*times))"
)
_HIGH = "highest|higher|high|best|top"
_LOW = "lowest|lower|low|worst|bottom"
# What may come before a modifier in words: a comma, a semicolon, "and" or "then".
_CONNECTOR = r"\s*[,;]?\s*(?:and\s+|then\s+)?"
# Matches at the end, or where more notation follows. It goes after a word that could also begin
# a label, such as "exploding".
_NO_LABEL_FOLLOWS = (
    r"(?=\s*(?:$|[-+*/#\[,)<>=≥≤]|(?:and|keep|drop|reroll|count|min|max|\d+ times)\b))"
)

ADVANTAGE = rf"(?:with\s+|at\s+|w/\s*)?(?P<kind>adv(?:antage)?|dis(?:adv(?:antage)?)?){WORD_END}"
# Keeping or dropping dice, in letters: `kh3`, `d1`, `-L`.
_KEEP_IN_LETTERS = (
    rf"\s*(?P<word>k[hl]?|[dp][hl])(?:\s*(?P<number>\d+)|{WORD_END})",
    r"(?P<word>d)(?P<number>\d+)",
    rf"\s*-\s*(?P<number>\d*)\s*(?P<end>[lh]|lowest|highest){WORD_END}",
)
# The same in words: `drop the lowest die`, `keep 3`, `best 3`.
_KEEP_IN_WORDS = (
    rf"{_CONNECTOR}(?:(?P<kept>keep(?:ing)?|take|taking|pick)|drop(?:ping)?|discard|remove|minus)\s+"
    rf"(?:the\s+)?(?:(?P<first>{_NUMBER})\s+)?(?P<end>{_HIGH}|{_LOW}){WORD_END}"
    rf"(?:\s+(?P<number>{_NUMBER}))?(?:\s+(?:dice|die|rolls?){WORD_END})?",
    rf"{_CONNECTOR}(?:(?P<kept>keep)|drop)\s+(?P<number>{_NUMBER})",
    rf"{_CONNECTOR}(?P<kept>(?P<end>highest|best|top|lowest|worst))(?:\s+(?P<number>{_NUMBER})|\s*$)",
)
# The faces that a modifier applies to: `<3`, `below 3`, `5 or more`, `1s and 2s`.
_FACES = (
    rf"(?:(?P<sign>{COMPARISON})\s*|(?P<under>below|under)\s+|(?P<over>above|over)\s+)?"
    rf"(?P<face>\d+|one|two|six)(?:['’]?e?s{WORD_END})?"
    r"(?:\s+or\s+(?:(?P<more>more|higher|above)|(?P<less>less|lower|below))"
    rf"|(?<=[1se])(?P<twos>(?:\s*,|\s+and|\s+or)\s*(?:2|two)['’]?s?){WORD_END})?"
)
_SHORT_FACES = rf"(?:\s*(?P<sign>{COMPARISON})\s*)?(?P<face>\d+)"


def _parse_number(text: str) -> int:
    return _NUMBER_WORDS.index(text) + 1 if text in _NUMBER_WORDS else int(text)


def _face_condition(match: re.Match[str]) -> list[Any]:
    """Return [comparison, number] for a match of _FACES or _SHORT_FACES.

    The comparison is empty for "equal to".
    """
    parts = match.groupdict()
    face = _parse_number(match["face"])
    if parts.get("twos"):
        # "1s and 2s" means below 3. Any other pair becomes face 0, which is refused later.
        return ["<", 3] if face == 1 else ["", 0]
    for part, sign in (("under", "<"), ("over", ">"), ("more", ">="), ("less", "<=")):
        if parts.get(part):
            return [sign, face]
    return [ascii_comparison(match["sign"] or "").removeprefix("="), face]


def _read_keep_or_drop(scanner: Scanner, patterns: tuple[str, ...]) -> Modifier | None:
    for pattern in patterns:
        if match := scanner.take(pattern):
            parts = match.groupdict()
            if code := parts.get("word"):
                code = {"k": "kh", "d": "dl"}.get(code, code.replace("p", "d"))
            else:
                code = "k" if parts.get("kept") else "d"
                end = parts.get("end")
                # Unless the text says which, the highest are kept and the lowest are dropped.
                high = re.fullmatch(f"h|{_HIGH}", end) if end else code == "k"
                code += "h" if high else "l"
            return [code, "", _parse_number(parts["number"] or parts.get("first") or "1")]
    return None


def read_modifier_in_words(scanner: Scanner) -> Modifier | None:
    """Read a modifier such as `reroll 1s`, `exploding` or `drop lowest`.

    Modifiers in words may also follow a whole sum, if that sum has only one pool.
    """
    if match := scanner.take(
        rf"{_CONNECTOR}re-?roll(?:ing)?\s+(?P<once>once\s+)?(?:on\s+|all\s+|any\s+)?(?:a\s+)?{_FACES}"
        rf"(?P<after>\s+once{WORD_END})?"
    ):
        return ["ro" if match["once"] or match["after"] else "r", *_face_condition(match)]
    if match := scanner.take(rf"{_CONNECTOR}explod(?:es?|ing)\s+(?:on\s+)?(?:a\s+)?{_FACES}"):
        return ["e", *_face_condition(match)]
    if scanner.take(rf"{_CONNECTOR}explod(?:es?|ing)(?:\s+dice)?{_NO_LABEL_FOLLOWS}"):
        return ["!", "", ""]
    return _read_keep_or_drop(scanner, _KEEP_IN_WORDS)


def _read_modifier_in_letters(scanner: Scanner) -> Modifier | None:
    """Read a modifier such as `!`, `e5`, `ro1`, `mi2` or `kh3`."""
    if scanner.take(r"\s*!!"):
        if scanner.peek(rf"\s*(?:{COMPARISON})"):
            cause = "Compounding (!!) with a comparison is not supported"
            scanner.fail(
                scanner.position - 2, cause, "Write 3d6e>4 to explode, or (3d6!)>=8 to test."
            )
        return ["!", "", ""]
    if match := scanner.take(rf"\s*e{_SHORT_FACES}"):
        return ["e", *_face_condition(match)]
    if scanner.take(rf"\s*!|\s*e{WORD_END}(?!\.)"):
        return ["!", "", ""]
    if match := scanner.take(rf"\s*r(?P<kind>[ro]?)(?:{_SHORT_FACES}|{WORD_END})"):
        code = "ro" if match["kind"] == "o" else "r"
        return [code, *_face_condition(match)] if match["face"] else [code, "", 1]
    if match := scanner.take(r"\s*(mi|ma)(?:[nx](?:imum)?\s*)?(\d+)"):
        return [match[1], "", int(match[2])]
    return _read_keep_or_drop(scanner, _KEEP_IN_LETTERS)


def _read_success_count(scanner: Scanner, pool: DicePool) -> Modifier | None:
    """Read a modifier that counts successes, such as `t8`, `count 6s` or `>=8`.

    A bare comparison that every face passes, or none does, is left unread: it tests the total.
    """
    if match := scanner.take(rf"\s*t(?P<least>\d+)|{_CONNECTOR}count\s+{_FACES}"):
        sign, face = (">=", int(match["least"])) if match["least"] else _face_condition(match)
        if not pool.can_count_successes(span(sign, face)):
            scanner.fail(match.start(), "That would count every die, or none")
        return ["", sign or "=", face]
    match = scanner.peek(rf"\s*({COMPARISON})\s*(\d+)")
    if match and pool.can_count_successes(span(ascii_comparison(match[1]), int(match[2]))):
        scanner.position = match.end()
        return ["", ascii_comparison(match[1]), int(match[2])]
    return None


def apply_advantage(scanner: Scanner, pool_data: list[Any], match: re.Match[str]) -> None:
    """Change a pool to roll two dice and keep the higher, or the lower for disadvantage.

    `match` is a match of ADVANTAGE.
    """
    if pool_data[0] > 2:
        cause = f"Advantage on {pool_data[0]} dice could mean several things"
        scanner.fail(
            match.start(), cause, f"To keep the best die, write {pool_data[0]}d{pool_data[1]}kh1."
        )
    pool_data[0] = 2
    code = "kh" if match["kind"].startswith("a") else "kl"
    pool_data[2:2] = [code, "", 1]  # insert it as the first modifier
    with scanner.report_refusals_at(match.start()):
        DicePool(pool_data)  # raises Refused if the pool is invalid


def read_modifiers(scanner: Scanner, pool_data: list[Any]) -> None:
    """Read all the modifiers that come next, and add them to `pool_data`, checking each."""
    modifier_start = scanner.position
    while True:
        with scanner.report_refusals_at(modifier_start):
            pool_so_far = DicePool(pool_data)
        modifier_start = scanner.position
        if pool_data[1] == 20 and (match := scanner.take(rf"\s*{ADVANTAGE}")):
            apply_advantage(scanner, pool_data, match)
        elif (
            modifier := read_modifier_in_words(scanner)
            or _read_modifier_in_letters(scanner)
            or _read_success_count(scanner, pool_so_far)
        ):
            pool_data += modifier
        else:
            return
