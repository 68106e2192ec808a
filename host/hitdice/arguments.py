"""Options that many commands share, and numbers and dice as people type them."""

from __future__ import annotations

import argparse
import re
import unicodedata

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

ASK = "ask"  # as --dice: ask for every face


def tidy(text: str) -> str:
    return re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text)).strip().lower()


def number(text: str) -> int:
    """3, +3, −3 or 1,200."""
    if not re.fullmatch(r"[-+]?([0-9]{1,30}|[1-9][0-9]{0,2}(,[0-9]{3}){1,9})", tidy(text)):
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number')
    return int(tidy(text).replace(",", ""))


def count(text: str) -> int:
    if not 1 <= (value := number(text)) <= 10**9:
        raise argparse.ArgumentTypeError("give a number from 1 to 1,000,000,000")
    return value


def die(text: str) -> int:
    """d8, 1d8 or 8."""
    if found := re.fullmatch(r"(?:1?d)?([0-9]{1,30})", tidy(text)):
        return int(found[1])
    raise argparse.ArgumentTypeError(f'"{text}" is not a die, such as d8')


def pool(text: str) -> tuple[int, int]:
    """3d8 or d8, as (count, sides)."""
    if found := re.fullmatch(r"([0-9]{0,30}) *d *([0-9]{1,30})", tidy(text)):
        return int(found[1] or 1), int(found[2])
    raise argparse.ArgumentTypeError(f'"{text}" is not a pool, such as 3d8')


def faces(text: str) -> list[int] | str:
    """7,3,2, with commas, semicolons or spaces between them; or ASK."""
    if tidy(text) == ASK:
        return ASK
    parts = re.split(r"\s*[,;]\s*|\s+", tidy(text).rstrip(",;"))
    if not all(re.fullmatch("-?[0-9]{1,30}", part) for part in parts):
        raise argparse.ArgumentTypeError(f'"{text}" is not a list of faces, such as 7,3,2')
    return [int(part) for part in parts]


def add_dice(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dice",
        type=faces,
        metavar="FACES",
        help="real dice, in the order rolled, such as 7,3,2; or `ask`, to be asked roll by roll",
    )


def add_situation(parser: argparse.ArgumentParser, *other_names: str) -> None:
    parser.add_argument(
        "--threat",
        *other_names,
        type=number,
        metavar="N",
        help="add to the Threat Range; positive is more danger",
    )
    option = parser.add_argument(
        "--target-roll",
        metavar="advantage|disadvantage",
        help="whoever rolls takes the higher or the lower of two",
    )
    offer(option, lambda **_: ["advantage", "disadvantage"])


def situation(args: argparse.Namespace) -> dict[str, Any]:
    return {"threat": args.threat, "roll": args.target_roll}


def offer(option: argparse.Action, completer: Callable[..., Iterable[str]]) -> None:
    """Give Tab something to complete. argcomplete looks for this attribute."""
    vars(option)["completer"] = completer


def _offering(what: str) -> Callable[..., list[str]]:
    def names(parsed_args: argparse.Namespace, **_: object) -> list[str]:
        from hitdice.commands.completion import names_of

        return names_of(what, getattr(parsed_args, "campaign", None))

    return names


CREATURES, MONSTERS, ITEMS = _offering("creatures"), _offering("monsters"), _offering("items")


def add_creature(parser: argparse.ArgumentParser, name: str = "name", **settings: Any) -> None:
    """An argument that names someone at the table."""
    settings.setdefault("metavar", "NAME" if name.startswith("-") else name.upper())
    offer(parser.add_argument(name, **settings), CREATURES)


def examples(parser: argparse.ArgumentParser, *lines: str, notes: str = "") -> None:
    listed = "\n".join(f"  hitdice {line}" for line in lines)
    parser.epilog = f"{notes}\n\nexamples:\n{listed}".lstrip("\n")
