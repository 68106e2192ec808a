import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitdice.core.expression import MOST_EXPLOSIONS, parse, throw
from hitdice.errors import Problem
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.ledger import Ledger


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("1d20+6 dex save", "1d20+6", "dex save"),
        ("2d6+1d4", "2d6+1d4", ""),
        ("1d20+-5", "1d20-5", ""),
        ("1d20--5", "1d20+5", ""),
        *[(f"1d20 {minus} 5", "1d20-5", "") for minus in "-−–—"],
        ("D20", "1d20", ""),
        ("d%", "1d100", ""),
        (" 2 d 6 ", "2d6", ""),
        ("2\u00a0d6\u202f+\t1\n", "2d6+1", ""),
        ("２Ｄ６＋１", "2d6+1", ""),
        ("-1d4+10", "-1d4+10", ""),
        ("4D6 KH 3", "4d6kh3", ""),
        ("4d6k3", "4d6kh3", ""),
        ("4d6d1", "4d6dl1", ""),
        ("2d20kl + 3 kick", "2d20kl1+3", "kick"),
        ("4d6kh3!", "4d6kh3!", ""),
        ("6d10 ≥ 8", "6d10>=8", ""),
        ("3d6x10 gold", "3d6*10", "gold"),
        ("1d20 kick", "1d20", "kick"),
        ("1d8+3 damage", "1d8+3", "damage"),
        ("1d20+6 D'Arcy", "1d20+6", "D'Arcy"),
        ("1d20 2nd attack", "1d20", "2nd attack"),
        ("1d20 vs Goblin-2, DC 15", "1d20", "vs Goblin-2, DC 15"),
        ("1d8+3[fire]", "1d8+3", "fire"),
        ("1d20 # with the +1 Sword", "1d20", "with the +1 Sword"),
        ("1d6 Éowyn 李", "1d6", "Éowyn 李"),
    ],
)
def test_reads_what_people_type(typed, text, label):
    expression = parse(typed)
    assert (expression.text, expression.label) == (text, label)


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("1d|0", "at least 1 side"),
        ("|0d6", "at least 1 die"),
        ("d|", "sides"),
        ("2d6+|", "should be here"),
        ("|", "should be here"),
        ("|7", "no dice"),
        ("3d6|kh4", "keep 4 of 3"),
        ("3d6|kh0", "keep 0 of 3"),
        ("3d6|dl3", "drop 3 of 3"),
        ("1d1|!", "for ever"),
        ("2d6|>=7", "No face"),
        ("2d6>=|", "compare"),
        ("|9999999d999999999", "100 dice of up to 1,000 sides"),
        ("1d|1001", "1,000 sides"),
        ("60d6+|41d6", "100 dice"),
        ("1d6+|1000001", "1,000,000"),
        ("2d6 |1d4", "+ or -"),
        ("2d6 |3", "+ or -"),
        ("1d8 slashing |+ 2d6 fire", "would not count"),
        ("1d20 dex |-1", "would not count"),
        ("4d6 |r1", "would not count"),
        ("2d6|/2", "not part"),
        ("2d6 |* 1d4", "not part"),
        ("1|.5d6", "not part"),
        ("2d6+1|,000", "not part"),
        ("2d6|²", "not part"),
        ("4d6kh3 |kl1", "not part"),
    ],
)
def test_refusal_points_at_the_fault(marked, cause):
    with pytest.raises(Problem) as refusal:
        parse(marked.replace("|", ""))
    headline, _, mark = refusal.value.cause.split("\n")
    assert cause in headline
    assert mark == "  " + " " * marked.index("|") + "^"


def test_a_number_too_long_for_python_names_the_limit():
    with pytest.raises(Problem, match="limit"):
        parse("9" * 5000 + "d6")


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2d6+1d4", [6, 5, 4], 15),
        ("1d20-1d4-2", [10, 3], 5),
        ("4d6kh3", [1, 6, 3, 3], 12),
        ("4d6kl1", [2, 6, 3, 3], 2),
        ("4d6dh1", [2, 6, 3, 3], 8),
        ("4d6dl2", [2, 6, 3, 3], 9),
        ("2d6!+1d4", [6, 2, 6, 1, 4], 19),
        ("2d6!kl1", [6, 6, 3, 1], 7),
        ("4d10>=8", [8, 7, 10, 1], 2),
        ("2d10!>=8", [10, 1, 9], 2),
        ("3d6=1", [1, 2, 1], 2),
        ("2d6*10-5", [1, 2], 25),
        ("1d2!", [2] * (MOST_EXPLOSIONS + 1), 2 * MOST_EXPLOSIONS + 2),
    ],
)
def test_totals(typed, faces, total):
    dice = Dice(None, faces)
    roll = throw(parse(typed), dice)
    assert (roll.total, roll.faces, dice.faces) == (total, faces, [])


PLAIN = "d0123456789+-khl!"
PIECES = [*"0123d+- !*x%#[]=<>−é\x1b", "d6", "2d20", "kh", "dl", ">=", "100", " dex"]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(PLAIN, max_size=12))
def test_anything_is_refused_or_can_be_rolled_logged_and_read_again(typed):
    for text in (typed, "3d6" + typed):
        try:
            expression = parse(text)
        except Problem:
            continue
        assert parse(expression.text).text == expression.text
        roll = throw(expression, Dice(Generator(b"")))
        assert throw(expression, Dice(None, roll.faces)).total == roll.total
        record = Ledger.start("pool", "c").perform("expression", roll.arguments(), roll.dice(), "a")
        assert [face for rolled in record.rolls for face in rolled[2:]] == roll.faces
