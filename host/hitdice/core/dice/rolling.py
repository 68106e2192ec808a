"""Rolls a dice expression on the laptop, and shows how the dice add up to the total."""

from hitdice.core.dice.notation import Expression
from hitdice.words import dim
from hitdice_rules.dice import Dice
from hitdice_rules.dice_pool import DicePool
from hitdice_rules.formula import Formula

Die = list[int]  # every face that one die showed; a face that was rerolled is negative
_POOL_PLACEHOLDER = "\0"  # a placeholder for a pool in the text of the arithmetic


class Roll:
    """The result of rolling an expression.

    The roll is made before any campaign is opened. To log it afterwards, perform the `expression`
    action with `arguments()` and `dice()`.
    """

    def __init__(self, expression: Expression, dice: Dice) -> None:
        self.expression = expression
        self.formula = expression.formula
        # As a record stores them: [roller (-1 for nobody), sides (negative if real), *faces].
        self.throws: list[list[int]] = []
        self.faces: list[int] = []  # in the order rolled, which is the order that --dice takes

        def throw(count: int, sides: int, fate: str) -> list[int]:
            faces, real = dice.roll(count, sides, None, fate)
            self.throws.append([-1, -sides if real else sides, *faces])
            # A Fate die is rolled as a d3, but typed as -1, 0 or 1.
            self.faces += [face - 2 if fate else face for face in faces]
            return faces

        dice.begin()
        self.rolled_pools = self.formula.roll(throw)  # the dice, by repeat and then by pool
        dice.end()
        self.totals = [self.formula.total(landed) for landed in self.rolled_pools]

    def arguments(self, is_amount: bool = False) -> list[object]:
        """Return the args of the `expression` action that logs this roll.

        `is_amount` says that the next action takes the total as its count or amount.
        """
        return [self.expression.text, self.expression.label, 0, self.formula.data, int(is_amount)]

    def dice(self) -> Dice:
        """Return Dice that repeat this roll's faces, for the action that logs it."""
        return Dice.recorded(self.throws)


def working_pieces(formula: Formula, rolled_pools: list[list[Die]]) -> list[str]:
    """Return styled pieces of text that show the formula with each die's faces.

    `[6!+2 1→4 (1)] + 3` shows an explosion, a reroll and a dropped die. A success has a star.
    """
    arithmetic = formula.arithmetic_text([_POOL_PLACEHOLDER] * len(rolled_pools), " ").replace(
        " * ", " × "
    )
    between_pools = (
        arithmetic.replace(" / ", " ÷ ")
        .replace(_POOL_PLACEHOLDER + "[", _POOL_PLACEHOLDER + " [")
        .split(_POOL_PLACEHOLDER)
    )
    pieces = between_pools[:1]
    for pool, dice, text_after in zip(formula.pools, rolled_pools, between_pools[1:], strict=True):
        kept = pool.kept_indexes(dice)
        for index, die in enumerate(dice):
            text = _die_text(pool, die, index in kept)
            pieces += ["[" if index == 0 else " ", text if index in kept else dim(f"({text})")]
        pieces.append("]" + text_after)
    return pieces


def _die_text(pool: DicePool, die: Die, kept: bool) -> str:
    text = ""
    for face in die:
        if face < 0:
            text += f"{-face}→"
        elif pool.fate:
            text += "−0+"[face - 1] + "!+"
        else:
            value = pool.value(face)
            if value != face:  # a minimum or maximum changed it
                text += f"{face}→"
            text += str(value)
            if kept and pool.success and pool.score(face):
                text += "*"
            text += "!+"
    return text.removesuffix("!+")  # "!+" belongs only between a face and its explosion
