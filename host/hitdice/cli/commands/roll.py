"""The `roll` and `rolls` commands, which roll a dice expression and save rolls by name.

`roll` needs no campaign, but logs the roll if there is one.
"""

from functools import partial
from itertools import takewhile
from typing import Any

from hitdice.campaign.library import Library, key
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core.command import DICE, EXPRESSION, SECRET, arg, command
from hitdice.core.dice import saved
from hitdice.core.dice.notation import Expression, parse
from hitdice.core.dice.reading import ambiguity_notes, explain_formula
from hitdice.core.dice.rolling import Roll, working_pieces
from hitdice.core.face_source import FaceSource
from hitdice.core.session import any_session
from hitdice.errors import Problem
from hitdice.words import bold, dim, interleave, styled
from hitdice_rules.dice_pool import DicePool


def expression_of(call: Call, words: list[str]) -> Expression:
    """Return the dice expression that `words` spell, or the saved roll that they name."""
    typed = " ".join(map(str.strip, words))
    try:
        return parse(typed)
    except Problem:
        with any_session(call.target, sync=False) as session:
            if not session:
                raise
            return saved.parse_or_recall(typed, session.library())


def _expressions_of(call: Call, words: list[str]) -> list[Expression]:
    """Return the expression that `words` spell, or several if they have semicolons between."""
    typed = " ".join(map(str.strip, words))
    if ";" not in typed:
        return [expression_of(call, words)]
    with any_session(call.target, sync=False) as session:
        return saved.parse_several(typed, session.library() if session else Library())


def print_reading(expression: Expression) -> dict[str, object]:
    """Print how the expression was understood, with any hints, and return the same as JSON data."""
    words = explain_formula(expression.formula)
    notes = ambiguity_notes(expression)
    for line in filter(None, [dim(words), *(styled(note, "yellow") for note in notes)]):
        output.say("  ", line)
    return {"reading": words, "notes": notes}


@command
def roll(
    call: Call, words: list[str] = EXPRESSION, dice: list[int] | None = DICE, secret: bool = SECRET
) -> object:
    """Roll dice, such as 2d6+1.

      2d6+1d4-1    dice and numbers, with + - * / and brackets; d% is d100, 4dF are Fate dice
      4d6kh3       keep the highest 3; kl keeps the lowest, and dl or dh drops dice;
                   you can also write `4d6 drop lowest`
      1d20+5 adv   roll the d20 twice and keep the higher; dis keeps the lower
      3d6!         a die that shows its top face is rolled again and added;
                   3d6e>4 does the same for any face above 4
      2d6r1        keep rerolling any 1; 2d6ro<3 rerolls a 1 or a 2 only once
      8d6mi2       no face counts as less than 2; with 8d6ma5, none as more than 5
      6d10>=8      count the dice that show 8 or more; also >, <, <= and =
      1d20+5>=15   after a sum or a bracket, a comparison tests the total
      6x4d6kh3     six separate totals
      1d20; 1d8    two rolls at once
    Words after the dice are a label. Quote an expression that has * ! < > ( [ ; or #.
    A saved roll's name stands for the whole roll, so `sword x2` doubles its total.
    hitdice roll 1d20+6 dex save
    hitdice roll 4d6 drop lowest
    hitdice roll '3d6 [fire] + 1d4 [piercing]'
    hitdice roll 2d10 --dice 7,3
    hitdice roll sword adv
    hitdice roll 1d6 listen --secret
    """
    expressions = _expressions_of(call, words)
    source = FaceSource(dice, output.ask_until)  # `--dice ask` also reads from a pipe
    results = [source.retry_with_faces(partial(Roll, one, source)) for one in expressions]
    source.finish()
    with any_session(call.target) as session:
        if session:
            with session.draft() as draft:
                log = draft.do_secretly if secret else draft.do
                for result in results:
                    log("expression", result.arguments(), result.dice())
        elif call.target.campaign:
            output.warn(
                f"There is no campaign in {call.target.campaign}, so this roll is not logged."
            )
    rolls_json = []
    for result in results:
        _print_roll(result, dice is not None)
        rolls_json.append(_roll_json(result) | print_reading(result.expression))
    if secret:
        output.say(dim("  (secret)"))
    data = rolls_json[0] if len(results) == 1 else _combined_json(rolls_json)
    return data | {"logged": bool(session), "secret": secret}


def _combined_json(rolls_json: list[dict[str, Any]]) -> dict[str, Any]:
    """Return the JSON data for several rolls: each one's under `rolls`, and their parts joined."""
    texts = {
        part: separator.join(filter(None, [one[part] for one in rolls_json]))
        for part, separator in (("expression", "; "), ("label", "; "), ("reading", " "))
    }
    lists = {
        part: [value for one in rolls_json for value in one[part]]
        for part in ("totals", "faces", "dice", "notes")
    }
    total = sum(lists["totals"])
    return texts | lists | {"total": total, "real": rolls_json[0]["real"], "rolls": rolls_json}


def _print_roll(roll: Roll, real: bool) -> None:
    """Print the totals, then each total's dice. `real` says that the faces came from real dice."""
    formula = roll.formula
    label = f" {roll.expression.label}" if roll.expression.label else ""
    totals = interleave(", ", [styled(total, "bold cyan") for total in roll.totals])
    unit = ""
    if formula.counts_successes():
        unit = " success" if roll.totals == [1] else " successes"
    verdict = formula.verdict(roll.totals).lower()
    if verdict.isalpha():  # "success" or "failure"
        verdict = f", a {verdict}"
    elif verdict:  # such as "2 of 3 succeed"
        verdict = f"; {verdict}"
    output.say(bold(formula.text()), label, ": ", *totals, unit, bold(verdict))
    width = max(len(str(total)) for total in roll.totals)
    for total, landed in zip(roll.totals, roll.rolled_pools, strict=True):
        prefix = f"{total:>{width}}  " if formula.repeats > 1 else ""
        output.say("  ", prefix, *working_pieces(formula, landed), dim(" (real)" if real else ""))


def _die_json(pool: DicePool, faces: list[int], kept: bool) -> dict[str, object]:
    """Return the JSON data for one die. In `faces`, a face that was rerolled is negative."""
    offset = 2 if pool.fate else 0  # a Fate die is stored as 1 to 3, and shown as -1 to 1
    data: dict[str, object] = {
        "die": pool.sides,
        "faces": [face - offset for face in faces if face > 0],
        "kept": kept,
    }
    if rerolled := [-face for face in faces if face < 0]:
        data["rerolled"] = rerolled
    if pool.fate:
        data["fate"] = True
    return data


def _roll_json(roll: Roll) -> dict[str, object]:
    formula = roll.formula
    passed = [formula.passes(total) for total in roll.totals]
    dice_json = []
    for landed in roll.rolled_pools:
        for pool, dice in zip(formula.pools, landed, strict=True):
            kept = pool.kept_indexes(dice)
            dice_json += [_die_json(pool, die, index in kept) for index, die in enumerate(dice)]
    return {
        "expression": roll.expression.text,
        "label": roll.expression.label,
        "total": sum(roll.totals),
        "totals": roll.totals,
        **({"success": all(passed), "successes": passed} if formula.test else {}),
        "faces": roll.faces,
        "dice": dice_json,
        "real": roll.throws[0][1] < 0,  # a throw of real dice stores its sides as negative
    }


@command
def rolls(call: Call) -> object:
    """Save rolls under a name, to use on the laptop and the board.

    hitdice rolls add Sword 1d20+5
    hitdice rolls add "Ability score" 4d6 drop lowest
    hitdice roll sword
    hitdice rolls remove Sword
    """
    return list_.run(call)


@rolls.subcommand
def list_(call: Call) -> object:
    """List the saved rolls (the default)."""
    with call.open(sync=False) as session:
        named_rolls = [
            (saved_roll.name, saved.text_of(saved_roll))
            for saved_roll in session.library().rolls.values()
        ]
    output.table([[bold(name), text] for name, text in named_rolls])
    if not named_rolls:
        output.advise("No roll is saved yet. Try `hitdice rolls add Sword 1d20+5`.")
    return {"rolls": [{"name": name, "expression": text} for name, text in named_rolls]}


@rolls.subcommand
def add(
    call: Call,
    name: str = arg(help="the roll's name, of up to 24 characters"),
    words: list[str] = EXPRESSION,
) -> object:
    """Save a roll, or change one."""
    from hitdice.files.loading import editing  # imported late, so that `roll` starts quickly

    try:
        expression = expression_of(call, words)
    except Problem as problem:
        more_name = list(takewhile(str.isalpha, words))
        if not 0 < len(more_name) < len(words):
            raise
        example = f'"{" ".join([name, *more_name])}" {" ".join(words[len(more_name) :])}'
        raise Problem(problem.cause, f"Put a name with spaces in quotes: {example}") from None
    with call.open(changing=True) as session, editing(session) as library:
        previous = library.rolls.get(key(name))
        name = saved.save(library, name, expression).name
    output.say("Saved ", bold(name), f": {expression.text}")
    if previous:
        output.advise(f"It was {saved.text_of(previous)}. `hitdice undo` brings that back.")
    if expression.label:
        output.warn(f'A saved roll is labelled with its name, so "{expression.label}" is left out.')
    return {"name": name, "expression": expression.text} | print_reading(expression)


@rolls.subcommand
def remove(call: Call, name: list[str] = arg(nargs="+")) -> object:
    """Remove a saved roll."""
    from hitdice.files.loading import editing

    with call.open(changing=True) as session, editing(session) as library:
        removed = saved.find(library, " ".join(name))
        library.rolls = {
            key: saved_roll
            for key, saved_roll in library.rolls.items()
            if saved_roll is not removed
        }
    output.say(f"Removed {removed.name}, which was {saved.text_of(removed)}.")
    return {"removed": [removed.name]}
