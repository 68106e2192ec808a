"""What holds for every formula, and for anything at all that is typed."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitdice.core.dice.notation import parse
from hitdice.core.dice.reading import ambiguity_notes, explain_formula
from hitdice.core.dice.rolling import Roll, working_pieces
from hitdice.errors import Problem
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.ledger import Ledger
from tests.host.core.dice.print_totals import outcome
from tests.tiers import FULL, micropython

MODIFIERS = (
    ["r1", "r<3", "ro1", "ro<=2", "r>3"],
    ["!", "e>3", "e1", "e>=4"],
    ["mi2"],
    ["ma3"],
    ["kh1", "kl1", "kh2", "dl1", "dh1"],
    [">=3", "<3", "=2", ">9"],
)


def a_part(pick, depth):
    kind = pick.random()
    if kind < 0.6:
        modifiers = [pick.choice(job) for job in MODIFIERS if pick.random() < 0.25]
        pick.shuffle(modifiers)
        part = f"{pick.randint(1, 6)}d{pick.choice([4, 6, 10, 20, 1000, 'F'])}" + "".join(modifiers)
    elif kind < 0.85 or depth == 3:
        part = str(pick.choice([1, 2, 15, 100_000]))
    else:
        part = f"({a_sum(pick, depth + 1)})"
    return "-" * (pick.random() < 0.1) + part + "[feu é]" * (pick.random() < 0.1)


def a_sum(pick, depth=0):
    more = [pick.choice("++--*/") + a_part(pick, depth) for _ in range(pick.randint(0, 2))]
    return "".join([a_part(pick, depth), *more])


@pytest.fixture(scope="module")
def expressions():
    pick, found = Random(1), []
    while len(found) < (20_000 if FULL else 1000):
        with suppress(Problem):
            typed = pick.choice(["", "", "3x"]) + a_sum(pick) + pick.choice(["", "", ">=5", "<-1"])
            found.append(parse(typed))
    return found


@pytest.mark.parametrize("in_words", [False, True])
def test_printed_and_parsed_again_it_is_the_same_formula(expressions, in_words):
    for formula in (expression.formula for expression in expressions):
        if len(text := formula.text(in_words)) <= 200:
            again = parse(text)
            assert again.text == formula.text(), text
            assert in_words or again.formula.data == formula.data, text


def faces_of(roll):
    return [face for throw in roll.throws for face in throw[2:]]


@pytest.mark.micropython
def test_both_interpreters_make_the_same_of_the_same_faces(expressions):
    rolls = [Roll(one, Dice(Generator(one.text.encode()))) for one in expressions]
    asked = [(roll.formula.data, faces_of(roll)) for roll in rolls]
    lines = "".join(json.dumps(one) + "\n" for one in asked)
    answers = micropython(Path(__file__).with_name("print_totals.py"), stdin=lines).splitlines()
    assert answers == [outcome(*one) for one in asked]
    assert [json.loads(answer)[3] for answer in answers] == [roll.totals for roll in rolls]


PLAIN = "d0123456789+-khlr!()x"
PIECES = [
    *"0123d+- !*/x%#[]()=<>,−é\x1berFt",
    *("d6", "2d20", "4dF", "kh", "dl", "ro", "mi", ">=", "100", " dex", " adv", " drop", " lowest"),
    *(" reroll", " 1s", " and", " keep", " times", " explode", " count", " plus", "٣", "²"),
]
TYPED = st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(PLAIN) | st.text()


@settings(max_examples=50_000 if FULL else 500)
@given(TYPED)
def test_anything_is_refused_or_can_be_rolled_logged_and_read_again(typed):
    for text in (typed, "3d6" + typed, "d20" + typed + "+2"):
        try:
            expression = parse(text)
        except Problem:
            continue
        assert parse(expression.text).formula.data == expression.formula.data
        roll = Roll(expression, Dice(Generator(b"")))
        assert Roll(expression, Dice(None, faces_of(roll))).totals == roll.totals
        said = [
            explain_formula(roll.formula),
            *ambiguity_notes(expression),
            *working_pieces(roll.formula, roll.rolled_pools[0]),
        ]
        assert "\0" not in "".join(said)
        record = Ledger.start("pool", "c").perform("expression", roll.arguments(), roll.dice(), "a")
        assert record.rolls == roll.throws
