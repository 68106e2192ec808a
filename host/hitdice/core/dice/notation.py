"""Parses a dice expression such as `4d6kh3+2 strength` into a formula and a label."""

import copy
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from hitdice.core.dice.modifiers import (
    ADVANTAGE,
    apply_advantage,
    read_modifier_in_words,
    read_modifiers,
)
from hitdice.core.dice.scanner import (
    COMPARISON,
    EXAMPLE_REMEDY,
    WORD_END,
    Scanner,
    ascii_comparison,
)
from hitdice.errors import Problem
from hitdice.words import fold
from hitdice_rules.dice_pool import EMPTY_SPAN, FATE, MAX_EXPLOSIONS, DicePool
from hitdice_rules.formula import FIRST_STEP, MAX_REPEATS, Formula, calculate
from hitdice_rules.names import MAX_NAME_LENGTH
from hitdice_rules.record import MAX_DICE, MAX_SIDES
from hitdice_rules.refusal import Refused

MAX_EXPRESSION_LENGTH = 200  # characters in an expression
MAX_NUMBER = 1_000_000
MAX_TOTAL = 10**15
MAX_BRACKET_DEPTH = 8  # levels of nested brackets

Bounds = tuple[int, int]  # the lowest and highest value that part of an expression can have
SavedRolls = Mapping[str, tuple[str, list[Any]]]  # `fold(name)` -> (name, a Formula's data)

# The "F" of Fate dice, as in `4dF`.
_FATE = r"f(?:\.2)?(?=[kdp][hl\d]|" + WORD_END + ")"
# The count and "d" that start a pool. A "d" that begins a word is a label: `1d20+6 dex save`.
# German players write "w", for Würfel.
_DICE = rf"(\d*)\s*(?:d(?:{WORD_END}|(?={_FATE}))|w(?=[\d%]))"
_OPERAND_FOLLOWS = rf"(?=\s*(?:[\d(]|[dw][\d%]|d{_FATE}))"
_SUM_OPERATOR = rf"(?P<signs>(?:\s*[-+]){{1,2}})|\s*(?:plus|(?P<minus>minus)){_OPERAND_FOLLOWS}"
_PRODUCT_OPERATOR = (
    rf"\s*(?:\*(?!\*)|(?:x|times){_OPERAND_FOLLOWS}"
    rf"|(?P<divide>/(?![/*])|(?://|divided by){_OPERAND_FOLLOWS}))"
)
# A number of repeats at the start: `6x4d6`, `6#4d6` or `6 4d6`.
_REPEATS = rf"\s*(\d+)(?:\s*[x#](?=\s*-?\s*(?:\(|{_DICE}|\d+\s*[-+*/]))|\s+(?=\d+\s*[dw][\d%f]))"
# Dice or arithmetic. A label may not contain these, as they would silently be left out of the roll.
_ARITHMETIC = (
    rf"(?<![^\W\d])\d*d[\d%]|[+*/]\s*\d|(?<!\w)-\s*\d|[<>≥≤]=?\s*\d|\d+d{_FATE}|\dw\d"
    r"|\bx ?\d+\s*$|(?<=\s)\+\s*\w"
)
# Words in a label that may have been meant to change the dice. They cause only a warning.
_DICE_WORDS = (
    r"\b(adv(antage)?|dis(adv(antage)?)?|keep|drop|highest|lowest|best|worst|re-?roll\w*|explod\w+"
    r"|plus|minus|times|twice|half|halved?|doubled?|crit(ical)?|success(es)?|(min|max)(imum)? ?\d+"
    r"|(and|or) \d+s?|^[a-z]{1,2}\d+)(?![\w'’-])"
)
_CONTROL_CHARACTER = r"(?!\s)[\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]"


class Expression(NamedTuple):
    """A parsed dice expression."""

    formula: Formula
    label: str
    notes: list[str]  # warnings that the user may have meant something else

    @property
    def text(self) -> str:
        return self.formula.text()


class _Parser(Scanner):
    """A recursive-descent parser that builds a Formula's steps, in postfix order.

    `hitdice_rules.formula` describes the steps. `depth` is the number of brackets that are open.
    """

    def __init__(self, typed: str, saved: SavedRolls) -> None:
        super().__init__(typed)
        self.saved = saved
        self.saved_names: list[str] = []  # of the saved rolls that were used
        self.repeats = 1
        self.test: list[Any] = ["", 0]  # [comparison, target] for the total; "" for no test
        self.steps: list[Any] = []
        self.pools: list[list[Any]] = []  # each pool's data; the same lists are in `steps`
        self.has_part_label = False  # whether a part has its own label, as in `1d8 [fire] + 2`

    def read_sum(self, depth: int) -> None:
        self.take(r"\s*\+")
        self.read_product(depth)
        while match := self.take(_SUM_OPERATOR):
            negative = match["minus"] or (match["signs"] or "").count("-") % 2 == 1
            if self.peek(r"\s*[-+]"):
                self.fail(self.position, "Dice or a number should be here")
            self.read_product(depth)
            self.steps.append("-" if negative else "+")

    def read_product(self, depth: int) -> None:
        self.read_factor(depth)
        while match := self.take(_PRODUCT_OPERATOR):
            self.read_factor(depth)
            self.steps.append("/" if match["divide"] else "*")

    def read_factor(self, depth: int) -> None:
        """Read a pool, a number or a bracketed sum, with any minus sign and label."""
        negated = self.take(r"\s*-")
        self.take(r"\s*")
        if length := self.saved_name_length(self.position):
            self.read_saved_roll(length)
        elif match := self.take(_DICE):
            self.read_pool(match)
        elif self.take(r"\("):
            self.read_brackets(depth + 1)
        else:
            self.steps.append(self.read_number("Dice or a number should be here"))
        if negated:
            self.steps.append("~")
        self.read_part_label()

    def saved_name_length(self, start: int) -> int:
        """Return the length of the longest name of a saved roll at `start`, or 0."""
        following = self.typed[start : start + 2 * MAX_NAME_LENGTH] if self.saved else ""
        ends = [word.end() for word in re.finditer(r"\S(?![^\W_])", following)]
        return max((end for end in ends if fold(following[:end]) in self.saved), default=0)

    def read_saved_roll(self, length: int) -> None:
        """Read a saved roll's name as one operand, and any modifiers for its last pool."""
        start = self.position
        self.position += length
        name, data = self.saved[fold(self.typed[start : self.position])]
        repeats, *test = data[:FIRST_STEP]
        if (repeats > 1 or test[0]) and (self.pools or self.repeats > 1):
            self.fail(start, f"{name} has repeats or a test, so it must come first", "")
        self.repeats *= repeats
        self.test = test if test[0] else self.test
        steps = copy.deepcopy(data[FIRST_STEP:])
        self.steps += steps
        self.pools += [step for step in steps if isinstance(step, list)]
        self.saved_names.append(name)
        last_operand = next(step for step in reversed(steps) if step not in ("+", "-", "*", "/"))
        if isinstance(last_operand, list):
            read_modifiers(self, last_operand)
        is_bound_tightly = self.peek(_PRODUCT_OPERATOR) or re.search(
            r"[-*/]\s*$", self.text[:start]
        )
        if is_bound_tightly and len(steps) > 1 and steps[-1] != "(":
            self.steps.append("(")

    def read_brackets(self, depth: int) -> None:
        """Read a sum and its closing bracket. The opening bracket has already been read."""
        if depth > MAX_BRACKET_DEPTH:
            self.fail(
                self.position - 1,
                f"The limit is {MAX_BRACKET_DEPTH} brackets, one within another",
                "",
            )
        self.read_sum(depth)
        if not self.take(r"\s*\)"):
            self.refuse_if_unsupported()
            test_follows = self.peek(rf"\s*(?:{COMPARISON})")
            self.fail(
                self.position,
                "A test of the total comes last" if test_follows else "A ) should be here",
            )
        self.steps.append("(")

    def read_number(self, error_if_missing: str) -> int:
        match = self.take(r"\d{1,3}(?:,\d{3})+(?!\d)|\d+")
        if not match:
            self.refuse_if_unsupported()
            self.fail(self.position, error_if_missing)
        if (number := int(match[0].replace(",", ""))) > MAX_NUMBER:
            self.fail(match.start(), f"The limit for a number is {MAX_NUMBER:,}", "")
        return number

    def read_pool(self, start: re.Match[str]) -> None:
        """Read a pool's sides and modifiers. `start` is the match of its count and "d"."""
        count = int(start[1] or 1)
        size = self.take(rf"\s*(?:(\d+|%)|{_FATE})")
        if not size:
            self.refuse_if_unsupported()
            self.fail(self.position, "The die's number of sides should be here")
        sides = 100 if size[1] in ("%", "00") else int(size[1] or 3)  # a Fate die has 3 sides
        too_many = count + sum(pool[0] for pool in self.pools) > MAX_DICE
        if too_many or sides > MAX_SIDES:
            self.fail(
                start.start() if too_many else size.start(),
                f"The limit for one roll is {MAX_DICE} dice of up to {MAX_SIDES:,} sides",
                "Roll fewer or smaller dice.",
            )
        if not count:
            self.fail(start.start(), "A pool needs at least 1 die")
        if not sides:
            self.fail(size.start(), "A die needs at least 1 side")
        data = [count, sides if size[1] else FATE]
        read_modifiers(self, data)
        self.steps.append(data)
        self.pools.append(data)

    def read_part_label(self) -> None:
        """Read the label of one part, such as `[fire]`, if one comes next.

        A label that comes last and is the only one is left unread: it labels the whole roll.
        """
        lookahead = (
            "" if self.has_part_label else rf"(?=\s*[)<>=≥≤]|{_SUM_OPERATOR}|{_PRODUCT_OPERATOR})"
        )
        if match := self.take(rf"\s*\[([^\]]*)\]{lookahead}"):
            self.refuse_arithmetic(*match.span(1))
            self.steps.append("[" + " ".join(self.typed[slice(*match.span(1))].split()))
            self.has_part_label = True

    def read_ending(self) -> None:
        """Read what applies to the whole roll and follows its arithmetic.

        That is a test of the total, advantage, `3 times` or modifiers in words, in any order.
        """
        while True:
            start = self.position
            if not self.test[0] and (match := self.take(rf"\s*({COMPARISON})(?!>)\s*(-?)\s*")):
                target = self.read_number("The number to compare with should be here")
                self.test = [ascii_comparison(match[1]), -target if match[2] else target]
                if self.peek(rf"{_SUM_OPERATOR}|{_PRODUCT_OPERATOR}|\s*d[\d%]"):
                    self.fail(
                        self.position, "A test of the total comes last, and is against one number"
                    )
            elif match := self.take(rf"[\s,]*(?:\(\s*(?=[^()]*\)$))?{ADVANTAGE}(?:\s*\)$)?"):
                self.choose_pool_for_advantage(match)
            elif self.repeats == 1 and (match := self.take(r"[\s,]+(\d+)\s*times" + WORD_END)):
                self.repeats = int(match[1])
            elif modifier := read_modifier_in_words(self):
                if len(self.pools) != 1:
                    self.fail(start, "Which dice is this for?", "Put it straight after them.")
                self.pools[0][2:2] = modifier  # insert it as the first modifier
                with self.report_refusals_at(start):
                    DicePool(self.pools[0])  # raises Refused if the pool is invalid
            else:
                return

    def choose_pool_for_advantage(self, match: re.Match[str]) -> None:
        """Apply advantage or disadvantage to the only pool of d20s, or else to the only pool."""
        pools = [pool for pool in self.pools if pool[1] == 20] or self.pools
        if len(pools) != 1:
            self.fail(match.start(), "Which die is this for?", "Write 2d20kh1, or 2d20kl1.")
        apply_advantage(self, pools[0], match)

    def read_label(self) -> str:
        """Return the rest of the text as the roll's label, unless it looks like faulty notation.

        Anything may follow # or //. In other labels, advantage at the end applies to the dice.
        """
        if self.take(r"\s*(#|//|$)"):
            return self.typed[self.position :]
        self.refuse_if_unsupported()
        separator = self.take(r"[,:;]?\s+|(?=\[)")
        joining_word = self.peek(r"((and|plus|minus|x|times)\s+)?")
        assert joining_word
        is_saved_roll = self.saved_names and self.saved_name_length(joining_word.end())
        if separator and (is_saved_roll or self.peek(r"\d+(?![^\W_])|" + _DICE)):
            self.fail(self.position, "A + or - should come before this")
        if not separator or self.peek(
            rf"[!<>=≥≤*/^%)]|(k[hl]?|d[hl]|r[ro]?|e)(\d|{WORD_END}(?!\.))"
        ):
            self.fail(self.position, "This is not part of a dice expression")
        end = len(self.text)
        final_advantage = rf"(?<!\bno)(?<!\bnot)(?<!\bwithout)[\s,]+{ADVANTAGE}\s*$"
        if match := re.compile(final_advantage).search(self.text, self.position):
            self.choose_pool_for_advantage(match)
            end = match.start()
        self.refuse_arithmetic(self.position, end)
        if match := re.search(_DICE_WORDS, self.text[self.position : end]):
            self.notes.append(
                f'"{match[0]}" is only part of the label, and changes nothing. '
                "`hitdice roll --help` shows how to change the dice."
            )
        return self.typed[self.position : end]

    def refuse_arithmetic(self, start: int, end: int) -> None:
        """Raise a Problem if the label between these positions contains dice or arithmetic."""
        if match := re.search(_ARITHMETIC, self.text[start:end]):
            self.fail(
                start + match.start(),
                "This would be part of the label, and would not count",
                "Put the label last, or label each part: 1d8 [slashing] + 2d6 [fire]. "
                "If it is all label, put # before it, and quotes round it all.",
            )


def bounds_of(formula: Formula) -> Bounds:
    """Return the lowest and highest total that a formula can have."""
    return formula.evaluate([*map(_pool_bounds, formula.pools)], lambda n: (n, n), _combine_bounds)


def _pool_bounds(pool: DicePool) -> Bounds:
    low, high = (0, 1) if pool.success else (pool.value(1), pool.value(pool.sides))
    max_rolls_per_die = 1 if pool.explode == EMPTY_SPAN else 1 + MAX_EXPLOSIONS
    return low * pool.kept, high * pool.kept * max_rolls_per_die


def _combine_bounds(operator: str, left: Bounds, right: Bounds) -> Bounds:
    """Return the bounds of an operation's result.

    Raise Refused if the operation could divide by zero or exceed MAX_TOTAL.
    """
    if operator == "/" and right[0] <= 0 <= right[1]:
        raise Refused("This could divide by zero", "Divide by something that is never 0.")
    extremes = [
        calculate(operator, left_end, right_end) for left_end in left for right_end in right
    ]
    if max(map(abs, extremes)) > MAX_TOTAL:
        raise Refused(f"The limit for a total is {MAX_TOTAL:,}", "Use smaller numbers.")
    return min(extremes), max(extremes)


def _check_length(text: str) -> None:
    if len(text) > MAX_EXPRESSION_LENGTH:
        raise Problem(
            f"The limit for an expression is {MAX_EXPRESSION_LENGTH} characters when written out "
            f"in full, and {MAX_DICE} dice of up to {MAX_SIDES:,} sides.",
            EXAMPLE_REMEDY,
        )


def _note_on_leading_sign(parser: _Parser) -> None:
    """Note that a sign before the first d20 is not advantage, as it is in some other tools."""
    if match := parser.peek(r"\s*([-+])\s*1?[dw]20\b"):
        word = "adv" if match[1] == "+" else "dis"
        meaning = "advantage" if match[1] == "+" else "disadvantage"
        parser.notes.append(
            f"This is one die. Some tools take {match[1]}d20 for {meaning}: for that, write "
            f"d20 {word}."
        )


def parse(typed: str, saved: SavedRolls | None = None) -> Expression:
    """Parse a dice expression, or raise a Problem with a caret under the fault.

    The name of a roll in `saved` stands for that whole roll, and starts the label.
    """
    _check_length(typed)
    parser = _Parser(typed, saved or {})
    if match := re.search(_CONTROL_CHARACTER, typed):
        parser.fail(match.start(), "A control character is here", "Use printable text.")
    _note_on_leading_sign(parser)
    before_name = parser.peek(r"\s*\d+\s*[x#]\s*")
    if before_name and parser.saved_name_length(before_name.end()):
        match = parser.take(r"\s*(\d+)\s*[x#]")
    else:
        match = None if parser.saved_name_length(0) else parser.take(_REPEATS)
    if match:
        parser.repeats = int(match[1])
    parser.read_sum(0)
    parser.read_ending()
    label = " ".join(parser.read_label().split())
    if not parser.pools:
        parser.fail(0, "There are no dice in this")
    if not 1 <= parser.repeats <= MAX_REPEATS:
        remedy = f"To multiply one total, write {parser.repeats}* in place of that."
        parser.fail(0, f"A roll can be repeated 1 to {MAX_REPEATS} times", remedy)
    if label[:1] + label[-1:] in ("[]", '""', "()"):
        label = label[1:-1].strip()
    with parser.report_refusals_at(0):
        formula = Formula([parser.repeats, *parser.test, *parser.steps])
        bounds_of(formula)  # refuses a possible division by zero, or too large a total
    if formula.data[-1] == "(" and Formula(formula.data[:-1]).text() == formula.text():
        # The outer brackets only showed that the test is of the total, so they need no step.
        formula = Formula(formula.data[:-1])
    _check_length(formula.text())
    names = " and ".join(dict.fromkeys(parser.saved_names))
    return Expression(formula, f"{names} {label}".strip(), parser.notes)
