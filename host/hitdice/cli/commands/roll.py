"""`roll`: a dice expression, logged if there is a campaign. `rolls`: those that have a name."""

from hitdice.campaign.library import key
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core.command import DICE, EXPRESSION, SECRET, arg, command
from hitdice.core.dice import saved
from hitdice.core.dice.notation import Expression, parse
from hitdice.core.dice.reading import pointers, reading
from hitdice.core.dice.rolling import Roll, working
from hitdice.core.face_source import FaceSource
from hitdice.core.session import any_session
from hitdice.errors import Problem
from hitdice.words import between, bold, dim, styled


def expression_of(call: Call, words: list[str]) -> Expression:
    """Dice, or one of the campaign's saved rolls."""
    typed = " ".join(map(str.strip, words))
    try:
        return parse(typed)
    except Problem:
        with any_session(call.target, sync=False) as session:
            if not session:
                raise
            return saved.parse_or_recall(typed, session.library())


def explain(expression: Expression) -> dict[str, object]:
    """Print how it was read, and give the same for JSON."""
    words, notes = reading(expression.formula), pointers(expression)
    for line in filter(None, [dim(words), *(styled(note, "yellow") for note in notes)]):
        output.say("  ", line)
    return {"reading": words, "notes": notes}


@command
def roll(
    call: Call, words: list[str] = EXPRESSION, dice: list[int] | None = DICE, secret: bool = SECRET
) -> object:
    """Roll dice, such as 2d6+1.

      2d6+1d4-1    dice and numbers, with + - * / and brackets; d% is d100, 4dF are Fate dice
      4d6kh3       keep the highest 3; also kl, and dl or dh to drop; or `4d6 drop lowest`
      1d20+5 adv   roll the d20 twice and keep the higher; or dis
      3d6!         a die that shows its top face is rolled again and added; or 3d6e>4
      2d6r1        reroll a 1 until it is not; 2d6ro<3 rerolls once
      8d6mi2       no face counts as less than 2; ma is the greatest
      6d10>=8      count the dice that show 8 or more; also >, <, <= and =
      1d20+5>=15   after a sum or a bracket, test the total
      6x4d6kh3     six separate totals
    Words after the dice are a label. Quote an expression that has * ! < > ( [ or #.
    hitdice roll 1d20+6 dex save
    hitdice roll 4d6 drop lowest
    hitdice roll '3d6 [fire] + 1d4 [piercing]'
    hitdice roll 2d10 --dice 7,3
    hitdice roll sword adv
    hitdice roll 1d6 listen --secret
    """
    expression = expression_of(call, words)
    source = FaceSource(dice, output.ask_until)  # `--dice ask` reads a pipe too
    thrown = source.supplying(lambda: Roll(expression, source))
    source.finish()
    with any_session(call.target) as session:
        if session:
            log = session.do_secretly if secret else session.do
            log("expression", thrown.arguments(), thrown.dice())
        elif call.target.campaign:
            output.warn(
                f"There is no campaign in {call.target.campaign}, so this roll is not logged."
            )
    _print(thrown, dice is not None)
    return _as_json(thrown) | explain(expression) | {"logged": bool(session), "secret": secret}


def _print(roll: Roll, real: bool) -> None:
    formula, label = roll.formula, roll.expression.label
    totals = between(", ", [styled(total, "bold cyan") for total in roll.totals])
    unit = (" success" if roll.totals == [1] else " successes") * formula.counts_successes()
    verdict = formula.verdict(roll.totals).lower()
    verdict = f", a {verdict}" if verdict.isalpha() else f"; {verdict}" * bool(verdict)
    output.say(bold(formula.text()), f" {label}" * bool(label), ": ", *totals, unit, bold(verdict))
    for total, landed in zip(roll.totals, roll.landed, strict=True):
        lead = f"{total:>{max(len(str(one)) for one in roll.totals)}}  " * (formula.repeats > 1)
        output.say("  ", lead, *working(formula, landed), dim(" (real)" * real))


def _as_json(roll: Roll) -> dict[str, object]:
    formula = roll.formula
    passed = [formula.passes(total) for total in roll.totals]
    return {
        "expression": roll.expression.text,
        "label": roll.expression.label,
        "total": sum(roll.totals),
        "totals": roll.totals,
        **({"success": all(passed), "successes": passed} if formula.test else {}),
        "faces": roll.faces,
        "dice": [
            {
                "die": pool.sides,
                "faces": [face - 2 * pool.fate for face in die if face > 0],
                "kept": at in kept,
                **({"rerolled": [-face for face in die if face < 0]} if min(die) < 0 else {}),
                **({"fate": True} if pool.fate else {}),
            }
            for landed in roll.landed
            for pool, dice in zip(formula.pools, landed, strict=True)
            for kept in [pool.kept_indexes(dice)]
            for at, die in enumerate(dice)
        ],
        "real": roll.throws[0][1] < 0,
    }


@command
def rolls(call: Call) -> object:
    """Save rolls under a name, for here and for the board.

    hitdice rolls add Sword 1d20+5
    hitdice rolls add "Ability score" 4d6 drop lowest
    hitdice roll sword
    hitdice rolls remove Sword
    """
    return list_.run(call)


@rolls.step
def list_(call: Call) -> object:
    """List them (the default)."""
    with call.open(sync=False) as session:
        found = [(one.name, saved.text_of(one)) for one in session.library().rolls.values()]
    output.table([[bold(name), text] for name, text in found])
    if not found:
        output.advise("No roll is saved yet. Try `hitdice rolls add Sword 1d20+5`.")
    return {"rolls": [{"name": name, "expression": text} for name, text in found]}


@rolls.step
def add(
    call: Call, name: str = arg(help="up to 24 characters"), words: list[str] = EXPRESSION
) -> object:
    """Save a roll, or change one."""
    from hitdice.files.loading import editing  # `roll` is quicker without it

    expression = expression_of(call, words)
    with call.open(changing=True) as session, editing(session) as library:
        earlier = library.rolls.get(key(name))
        name = saved.save(library, name, expression).name
    output.say("Saved ", bold(name), f": {expression.text}")
    if earlier:
        output.advise(f"It was {saved.text_of(earlier)}. `hitdice undo` brings that back.")
    if expression.label:
        output.warn(f'Its name is its label, so "{expression.label}" is left out.')
    return {"name": name, "expression": expression.text} | explain(expression)


@rolls.step
def remove(call: Call, name: list[str] = arg(nargs="+")) -> object:
    """Forget one."""
    from hitdice.files.loading import editing

    with call.open(changing=True) as session, editing(session) as library:
        going = saved.find(library, " ".join(name))
        library.rolls = {key: one for key, one in library.rolls.items() if one is not going}
    output.say(f"Removed {going.name}, which was {saved.text_of(going)}.")
    return {"removed": [going.name]}
