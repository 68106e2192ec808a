"""Reads a dice expression such as `4d6kh3+2 strength` into a formula and a label."""

import re
from typing import Any, NamedTuple

from hitdice.core.dice.modifiers import ADVANTAGE, give_advantage, in_words, read_modifiers
from hitdice.core.dice.scanner import COMPARISON, EXAMPLE, WORD_ENDS, Scanner, sign_of
from hitdice.errors import Problem
from hitdice_rules.dice_pool import EMPTY_SPAN, FATE, MAX_EXPLOSIONS, DicePool
from hitdice_rules.formula import MAX_REPEATS, Formula, calculate
from hitdice_rules.record import MAX_DICE, MAX_SIDES
from hitdice_rules.refusal import Refused

LONGEST = 200
MAX_NUMBER = 1_000_000
MAX_TOTAL = 10**15
DEEPEST = 8  # brackets

Bounds = tuple[int, int]  # the least and the most that a part can come to

_FATE = r"f(?:\.2)?(?=[kdp][hl\d]|" + WORD_ENDS + ")"
# A "d" that begins a word belongs to the label: `1d20+6 dex save`.
_DICE = rf"(\d*)\s*d(?:{WORD_ENDS}|(?={_FATE}))"
_OPERAND = rf"(?=\s*(?:[\d(]|d[\d%]|d{_FATE}))"
_SUM = rf"(?P<signs>(?:\s*[-+]){{1,2}})|\s*(?:plus|(?P<minus>minus)){_OPERAND}"
_PRODUCT = (
    rf"\s*(?:\*(?!\*)|(?:x|times){_OPERAND}|(?P<divide>/(?![/*])|(?://|divided by){_OPERAND}))"
)
_REPEATS = rf"\s*(\d+)(?:\s*[x#](?=\s*-?\s*(?:\(|{_DICE}|\d+\s*[-+*/]))|\s+(?=\d+\s*d[\d%f]))"
# In a label, these would change the total without a word if they were taken for text.
_ARITHMETIC = rf"(?<![^\W\d])\d*d[\d%]|[+*/]\s*\d|(?<!\w)-\s*\d|[<>≥≤]=?\s*\d|\d+d{_FATE}"
# And these may be meant as dice, or may be only words.
_DOUBTFUL = (
    r"\b(adv(antage)?|dis(adv(antage)?)?|keep|drop|highest|lowest|best|worst|re-?roll\w*|explod\w+"
    r"|plus|minus|times|twice|half|halved?|doubled?|crit(ical)?|success(es)?|(min|max)(imum)? ?\d+"
    r"|(and|or) \d+s?|^[a-z]{1,2}\d+)(?![\w'’-])"
)
_CONTROL = r"(?!\s)[\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]"


class Expression(NamedTuple):
    formula: Formula
    label: str
    notes: list[str]  # where the reading may not be what was meant

    @property
    def text(self) -> str:
        return self.formula.text()


class _Parser(Scanner):
    """Each part's method adds its steps."""

    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self.repeats = 1
        self.test: list[Any] = ["", 0]
        self.steps: list[Any] = []
        self.pools: list[list[Any]] = []
        self.labelled = False  # a part has a label of its own

    def sum(self, depth: int) -> None:
        self.take(r"\s*\+")
        self.product(depth)
        while found := self.take(_SUM):
            negative = found["minus"] or (found["signs"] or "").count("-") % 2
            if self.sees(r"\s*[-+]"):
                self.fail(self.at, "Dice or a number should be here")
            self.product(depth)
            self.steps.append("-" if negative else "+")

    def product(self, depth: int) -> None:
        self.factor(depth)
        while found := self.take(_PRODUCT):
            self.factor(depth)
            self.steps.append("/" if found["divide"] else "*")

    def factor(self, depth: int) -> None:
        negated = self.take(r"\s*-")
        self.take(r"\s*")
        if found := self.take(_DICE):
            self.pool(found)
        elif self.take(r"\("):
            self.brackets(depth + 1)
        else:
            self.steps.append(self.number("Dice or a number should be here"))
        self.steps += ["~"] * bool(negated)
        self.part_label()

    def brackets(self, depth: int) -> None:
        if depth > DEEPEST:
            self.fail(self.at - 1, f"The limit is {DEEPEST} brackets, one within another", "")
        self.sum(depth)
        if not self.take(r"\s*\)"):
            self.refuse_if_unsupported()
            tested = self.sees(rf"\s*(?:{COMPARISON})")
            self.fail(self.at, "A test of the total comes last" if tested else "A ) should be here")
        self.steps.append("(")

    def number(self, missing: str) -> int:
        found = self.take(r"\d{1,3}(?:,\d{3})+(?!\d)|\d+")
        if not found:
            self.refuse_if_unsupported()
            self.fail(self.at, missing)
        if (number := int(found[0].replace(",", ""))) > MAX_NUMBER:
            self.fail(found.start(), f"The limit for a number is {MAX_NUMBER:,}", "")
        return number

    def pool(self, start: re.Match[str]) -> None:
        count, size = int(start[1] or 1), self.take(rf"\s*(?:(\d+|%)|{_FATE})")
        if not size:
            self.refuse_if_unsupported()
            self.fail(self.at, "The die's number of sides should be here")
        sides = 100 if size[1] in ("%", "00") else int(size[1] or 3)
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

    def part_label(self) -> None:
        """One that is alone, and last, is the whole roll's label."""
        more = "" if self.labelled else rf"(?=\s*[)<>=≥≤]|{_SUM}|{_PRODUCT})"
        if found := self.take(rf"\s*\[([^\]]*)\]{more}"):
            self.refuse_arithmetic(*found.span(1))
            self.steps.append("[" + " ".join(self.typed[slice(*found.span(1))].split()))
            self.labelled = True

    def ending(self) -> None:
        """A test of the total, and words that bear on the whole roll."""
        while True:
            at = self.at
            if not self.test[0] and (found := self.take(rf"\s*({COMPARISON})(?!>)\s*(-?)\s*")):
                target = self.number("The number to compare with should be here")
                self.test = [sign_of(found[1]), -target if found[2] else target]
                if self.sees(rf"{_SUM}|{_PRODUCT}|\s*d[\d%]"):
                    self.fail(self.at, "A test of the total comes last, and is against one number")
            elif found := self.take(rf"[\s,]*(?:\(\s*(?=[^()]*\)$))?{ADVANTAGE}(?:\s*\)$)?"):
                self.advantage(found)
            elif self.repeats == 1 and (found := self.take(r"[\s,]+(\d+)\s*times" + WORD_ENDS)):
                self.repeats = int(found[1])
            elif modifier := in_words(self):
                if len(self.pools) != 1:
                    self.fail(at, "Which dice is this for?", "Put it straight after them.")
                self.pools[0][2:2] = modifier
                with self.ruled(at):
                    DicePool(self.pools[0])
            else:
                return

    def advantage(self, found: re.Match[str]) -> None:
        pools = [pool for pool in self.pools if pool[1] == 20] or self.pools
        if len(pools) != 1:
            self.fail(found.start(), "Which die is this for?", "Write 2d20kh1, or 2d20kl1.")
        give_advantage(self, pools[0], found)

    def label(self) -> str:
        if self.take(r"\s*(#|//|$)"):
            return self.typed[self.at :]
        self.refuse_if_unsupported()
        apart = self.take(r"[,:;]?\s+|(?=\[)")
        if apart and self.sees(r"\d+(?![^\W_])|" + _DICE):
            self.fail(self.at, "A + or - should come before this")
        if not apart or self.sees(rf"[!<>=≥≤*/^%)]|(k[hl]?|d[hl]|r[ro]?|e)(\d|{WORD_ENDS}(?!\.))"):
            self.fail(self.at, "This is not part of a dice expression")
        end = len(self.text)
        closing = rf"(?<!\bno)(?<!\bnot)(?<!\bwithout)[\s,]+{ADVANTAGE}\s*$"
        if found := re.compile(closing).search(self.text, self.at):
            self.advantage(found)
            end = found.start()
        self.refuse_arithmetic(self.at, end)
        if found := re.search(_DOUBTFUL, self.text[self.at : end]):
            self.notes.append(
                f'"{found[0]}" is only part of the label, and changes nothing. '
                "`hitdice roll --help` shows how to change the dice."
            )
        return self.typed[self.at : end]

    def refuse_arithmetic(self, start: int, end: int) -> None:
        if found := re.search(_ARITHMETIC, self.text[start:end]):
            self.fail(
                start + found.start(),
                "This would be part of the label, and would not count",
                "Put the label last, or label each part: 1d8 [slashing] + 2d6 [fire]. "
                "If it is all label, put # before it, and quotes round it all.",
            )


def _bounds(pool: DicePool) -> Bounds:
    low, high = (0, 1) if pool.success else (pool.value(1), pool.value(pool.sides))
    return low * pool.kept, high * pool.kept * (1 + MAX_EXPLOSIONS * (pool.explode != EMPTY_SPAN))


def _joined_bounds(operator: str, left: Bounds, right: Bounds) -> Bounds:
    if operator == "/" and right[0] <= 0 <= right[1]:
        raise Refused("This could divide by zero", "Divide by something that is never 0.")
    ends = [calculate(operator, one, other) for one in left for other in right]
    if max(map(abs, ends)) > MAX_TOTAL:
        raise Refused(f"The limit for a total is {MAX_TOTAL:,}", "Use smaller numbers.")
    return min(ends), max(ends)


def _check_length(text: str) -> None:
    if len(text) > LONGEST:
        raise Problem(
            f"The limit for an expression is {LONGEST} characters when written out in full, "
            f"and {MAX_DICE} dice of up to {MAX_SIDES:,} sides.",
            EXAMPLE,
        )


def parse(typed: str) -> Expression:
    """Raises Problem, with a mark under the fault."""
    _check_length(typed)
    parser = _Parser(typed)
    if found := re.search(_CONTROL, typed):
        parser.fail(found.start(), "A control character is here", "Use printable text.")
    if found := parser.take(_REPEATS):
        parser.repeats = int(found[1])
    parser.sum(0)
    parser.ending()
    label = " ".join(parser.label().split())
    if not parser.pools:
        parser.fail(0, "There are no dice in this")
    if not 1 <= parser.repeats <= MAX_REPEATS:
        remedy = f"To multiply one total, write {parser.repeats}* in place of that."
        parser.fail(0, f"A roll can be repeated 1 to {MAX_REPEATS} times", remedy)
    if label[:1] + label[-1:] in ("[]", '""', "()"):
        label = label[1:-1].strip()
    with parser.ruled(0):
        formula = Formula([parser.repeats, *parser.test, *parser.steps])
        formula.evaluate([*map(_bounds, formula.pools)], lambda n: (n, n), _joined_bounds)
    if formula.data[-1] == "(" and Formula(formula.data[:-1]).text() == formula.text():
        formula = Formula(formula.data[:-1])  # they only say that it is the total that is tested
    _check_length(formula.text())
    return Expression(formula, label, parser.notes)
