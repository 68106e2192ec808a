"""An action that was chosen in a menu, with any dice that must be rolled before it is taken."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hitdice.core.dice.notation import Expression
from hitdice.core.dice.rolling import Roll
from hitdice.core.session import Session
from hitdice_rules import exact
from hitdice_rules.dice import Dice
from hitdice_rules.story import Story


class AmountDice(NamedTuple):
    """Dice that were typed for a count or an amount."""

    expression: Expression
    position: int  # of the argument that takes the total
    lowest: int  # with a total below this, the action is not taken
    cap: int | None = None  # a greater total counts as this
    sign: int = 0  # 1 or -1 if the total is added to `present` or taken from it
    present: Any = 0

    def fill(self, args: list[Any], total: int) -> list[Any]:
        """Return the args with the total in its place."""
        total = total if self.cap is None else min(total, self.cap)
        change = self.sign * total
        values = [exact.add(self.present, change), change] if self.sign else [total]
        return args[: self.position] + values + args[self.position + len(values) :]


class ChosenAction(NamedTuple):
    """An action and its args, as chosen in a menu."""

    verb: str  # `expression` if there is nothing to do but `free_rolls`
    args: list[Any]
    free_rolls: tuple[Expression, ...] = ()
    amount: AmountDice | None = None
    is_secret: bool = False
    perform: Callable[[Session], Story] | None = None  # replaces `take`, if set
    rolled: tuple[Roll, ...] = ()  # the rolls that `with_next_roll` has made

    def unrolled(self) -> tuple[Expression, ...]:
        """Return the expressions that have yet to be rolled."""
        expressions = (self.amount.expression,) if self.amount else self.free_rolls
        return expressions[len(self.rolled) :]

    def with_next_roll(self, dice: Dice) -> "ChosenAction":
        """Return this action with one more expression rolled. It may raise NeedFaces."""
        return self._replace(rolled=(*self.rolled, Roll(self.unrolled()[0], dice)))

    def take(self, session: Session, dice: Dice) -> list[Story]:
        """Save the rolls and the action together, once nothing is left to roll."""
        if self.perform:
            return [self.perform(session)]
        amount = self.amount
        with session.draft() as draft:
            do = draft.do_secretly if self.is_secret else draft.do
            for roll in self.rolled:
                do("expression", roll.arguments(is_amount=bool(amount)), roll.dice())
            if amount:
                total = max(0, self.rolled[0].totals[0])
                if total >= amount.lowest:
                    do(self.verb, amount.fill(self.args, total), dice)
            elif not self.free_rolls:
                do(self.verb, self.args, dice)
            dice.finish()
        return draft.stories + draft.secrets
