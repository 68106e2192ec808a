"""`roll`: a dice expression, logged if there is a campaign."""

from __future__ import annotations

import argparse
import os
import re

from hitdice import arguments, output
from hitdice.errors import Problem
from hitdice.expression import Expression, Roll, parse, throw
from hitdice.output import bold, dim, styled
from hitdice_rules.dice import Dice, Generator, NeedFaces
from hitdice_rules.refusal import Refused

SYNTAX = """\
  2d6+1d4-1    sums of dice and numbers; d% is d100, and 3d6*10 multiplies
  4d6kh3       keep the highest 3; also kl, and dl or dh to drop
  3d6!         a die that shows its top face is rolled again and added
  6d10>=8      count the dice that show 8 or more; also >, <, <= and =
Words after the dice are a label. Quote an expression that has * ! < > or #."""


def add_expression(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expression", nargs="+", metavar="EXPRESSION", help="such as 2d6+1")
    # Or argparse would take the second word of `1d20 -1d4` for an option.
    vars(parser)["_negative_number_matcher"] = re.compile(r"-[-+\s]*[dD]?[\d%]")


def configure_roll(parser: argparse.ArgumentParser) -> None:
    add_expression(parser)
    arguments.add_dice(parser)
    arguments.examples(
        parser,
        "roll 1d20+6 dex save",
        "roll 2d20kh1",
        "roll '6d10>=8'",
        "roll 2d10 --dice 7,3",
        notes=SYNTAX,
    )


def run_roll(args: argparse.Namespace) -> None:
    expression = parse(" ".join(args.expression))
    roll = _thrown(expression, args.dice)
    logged = _log(args, roll)
    if args.json:
        output.print_json(_as_json(roll, logged))
        return
    label = f" {expression.label}" if expression.label else ""
    output.say(bold(expression.text), label, ": ", styled(roll.total, "bold cyan"), _unit(roll))
    output.say("  ", *_working(roll), dim(" (real)" if args.dice else ""))
    named = re.search(r"(?i)\b(dis)?adv(antage)?\b", expression.label)
    if named and len(roll.faces) == 1:
        twice = f"2d{abs(roll.throws[0][1])}k{'l' if named[1] else 'h'}1"
        output.note(f'"{named[0]}" is only a label. To roll twice and keep one, write {twice}.')


def _thrown(expression: Expression, faces: list[int] | str | None) -> Roll:
    if faces is None:
        return throw(expression, Dice(Generator(os.urandom(32))))
    given = [] if isinstance(faces, str) else faces
    while True:
        dice = Dice(None, given)
        try:
            roll = throw(expression, dice)
        except NeedFaces as need:
            if faces == arguments.ASK:
                given += _asked(need.count, need.sides)
                continue
            missing = output.counted(need.count - len(dice.faces), f"more d{need.sides}")
            raise Problem(
                f"Too few faces: {expression.text} needs {missing}.", need.remedy
            ) from None
        dice.finish()
        return roll


def _asked(count: int, sides: int) -> list[int]:
    while True:
        try:
            faces = arguments.faces(output.ask(f"Roll {count}d{sides}:"))
            if isinstance(faces, list) and len(faces) == count:
                return Dice(None, faces).roll(count, sides, None)[0]
            output.note(f"Give {output.counted(count, 'face')}.")
        except (argparse.ArgumentTypeError, Refused) as error:
            output.note(str(error))


def _log(args: argparse.Namespace, roll: Roll) -> bool:
    from hitdice.campaign.database import is_vacant
    from hitdice.campaign.places import campaign_path

    # Opening a session would fetch the campaign of any board that happens to be plugged in.
    if args.port and not args.offline or not is_vacant(campaign_path(args.campaign)):
        from hitdice.session import NoCampaign, open_session

        try:
            with open_session(args) as session:
                session.do("expression", roll.arguments(), roll.dice())
            return True
        except NoCampaign:
            pass
    if args.campaign:
        output.warn(f"There is no campaign in {args.campaign}, so this roll is not logged.")
    return False


def _unit(roll: Roll) -> str:
    pools = [term.pool for term in roll.expression.terms if term.pool]
    if not all(pool.success for pool in pools):
        return ""
    return " success" if roll.total == 1 else " successes"


def _working(roll: Roll) -> list[str]:
    """[6!+2 4 (1)] + 3: an explosion, a plain die and a dropped one. A success has a star."""
    parts: list[str] = []
    for term, dice in zip(roll.expression.terms, roll.shown, strict=True):
        parts.append(f" {term.text[0]} " if parts else term.text[0].strip("+"))
        pool = term.pool
        if not pool:
            parts.append(term.text[1:])
            continue
        for at, (faces, kept) in enumerate(dice):
            marks = ["*" if kept and pool.success and pool.score([f]) else "" for f in faces]
            text = "!+".join(f"{face}{mark}" for face, mark in zip(faces, marks, strict=True))
            parts += [" " if at else "[", text if kept else dim(f"({text})")]
        parts.append("]" if abs(term.factor) == 1 else f"] × {abs(term.factor)}")
    return parts


def _as_json(roll: Roll, logged: bool) -> dict[str, object]:
    return {
        "expression": roll.expression.text,
        "label": roll.expression.label,
        "total": roll.total,
        "faces": roll.faces,
        "dice": [
            {"die": term.pool.sides, "faces": faces, "kept": kept}
            for term, dice in zip(roll.expression.terms, roll.shown, strict=True)
            if term.pool
            for faces, kept in dice
        ],
        "real": roll.throws[0][1] < 0,
        "logged": logged,
    }
