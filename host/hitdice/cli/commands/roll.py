"""`roll`: a dice expression, logged if there is a campaign."""

import re

from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core.command import DICE, EXPRESSION, command
from hitdice.core.expression import Roll, parse, throw
from hitdice.core.faces import Faces
from hitdice.core.session import any_session
from hitdice.words import bold, dim, styled


@command
def roll(call: Call, words: list[str] = EXPRESSION, dice: list[int] | None = DICE) -> object:
    """Roll dice, such as 2d6+1.

      2d6+1d4-1    sums of dice and numbers; d% is d100, and 3d6*10 multiplies
      4d6kh3       keep the highest 3; also kl, and dl or dh to drop
      3d6!         a die that shows its top face is rolled again and added
      6d10>=8      count the dice that show 8 or more; also >, <, <= and =
    Words after the dice are a label. Quote an expression that has * ! < > or #.
    hitdice roll 1d20+6 dex save
    hitdice roll 2d20kh1
    hitdice roll '6d10>=8'
    hitdice roll 2d10 --dice 7,3
    """
    expression = parse(" ".join(map(str.strip, words)))
    source = Faces(dice, output.ask_until)  # `--dice ask` reads a pipe too
    thrown = source.supplying(lambda: throw(expression, source))
    source.finish()
    with any_session(call.target) as session:
        if session:
            session.do("expression", thrown.arguments(), thrown.dice())
        elif call.target.campaign:
            output.warn(
                f"There is no campaign in {call.target.campaign}, so this roll is not logged."
            )
    label = f" {expression.label}" if expression.label else ""
    output.say(bold(expression.text), label, ": ", styled(thrown.total, "bold cyan"), _unit(thrown))
    output.say("  ", *_working(thrown), dim(" (real)" * (dice is not None)))
    named = re.search(r"(?i)\b(dis)?adv(antage)?\b", expression.label)
    if named and len(thrown.faces) == 1 and not call.json:
        twice = f"2d{abs(thrown.throws[0][1])}k{'l' if named[1] else 'h'}1"
        output.note(f'"{named[0]}" is only a label. To roll twice and keep one, write {twice}.')
    return _as_json(thrown, bool(session))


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
