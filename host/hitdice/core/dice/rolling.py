"""Rolls an expression on the laptop, and shows the working."""

from hitdice.core.dice.notation import Expression
from hitdice.words import dim
from hitdice_rules.dice import Dice
from hitdice_rules.dice_pool import DicePool
from hitdice_rules.formula import Formula

Die = list[int]
_POOL = "\0"  # stands for a pool in the arithmetic


class Roll:
    """It is made before any campaign is opened, and `arguments` and `dice` then log it."""

    def __init__(self, expression: Expression, dice: Dice) -> None:
        self.expression, self.formula = expression, expression.formula
        self.throws: list[list[int]] = []  # as a record holds them
        self.faces: list[int] = []  # in the order rolled, which is the order that --dice takes

        def throw(count: int, sides: int, fate: str) -> list[int]:
            faces, real = dice.roll(count, sides, None, fate)
            self.throws.append([-1, -sides if real else sides, *faces])
            self.faces += [face - 2 * bool(fate) for face in faces]
            return faces

        dice.begin()
        self.landed = self.formula.roll(throw)
        dice.end()
        self.totals = [self.formula.total(landed) for landed in self.landed]

    def arguments(self) -> list[object]:
        """For the rules' `expression` action."""
        return [self.expression.text, self.expression.label, 0, self.formula.data]

    def dice(self) -> Dice:
        """Dice that show these faces again, to perform that action with."""
        return Dice.recorded(self.throws)


def working(formula: Formula, landed: list[list[Die]]) -> list[str]:
    """[6!+2 1→4 (1)] + 3: an explosion, a reroll and a dropped die. A success has a star."""
    arithmetic = formula.arithmetic_text([_POOL] * len(landed), " ").replace(" * ", " × ")
    parts = arithmetic.replace(" / ", " ÷ ").replace(_POOL + "[", _POOL + " [").split(_POOL)
    pieces = parts[:1]
    for pool, dice, after in zip(formula.pools, landed, parts[1:], strict=True):
        kept = pool.kept_indexes(dice)
        for at, die in enumerate(dice):
            text = _die(pool, die, at in kept)
            pieces += [" " if at else "[", text if at in kept else dim(f"({text})")]
        pieces.append("]" + after)
    return pieces


def _die(pool: DicePool, die: Die, kept: bool) -> str:
    text = ""
    for face in die:
        if face < 0:
            text += f"{-face}→"
        elif pool.fate:
            text += "−0+"[face - 1] + "!+"
        else:
            text += f"{face}→" * (pool.value(face) != face) + str(pool.value(face))
            text += "*" * bool(kept and pool.success and pool.score(face)) + "!+"
    return text.removesuffix("!+")
