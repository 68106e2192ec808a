"""What people type is read as they meant it, or refused at the fault."""

import pytest

from hitdice.core.dice.notation import MAX_BRACKET_DEPTH, parse
from hitdice.core.dice.reading import ambiguity_notes, explain_formula
from hitdice.errors import Problem
from hitdice_rules.dice_pool import MAX_EXPLOSIONS
from tests.rigs.command_line import Shell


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
        ("3d6 e", "3d6!", ""),
        ("3d6 # e", "3d6", "e"),
        ("6d10 t7", "6d10>=7", ""),
        ("4d6 r1", "4d6r1", ""),
        ("2d6+1,000", "2d6+1000", ""),
        ("4d6, drop the lowest strength", "4d6dl1", "strength"),
        ("4d6 reroll 1s and keep the best three", "4d6r1kh3", ""),
        ("2d6+3 reroll 1s and 2s once", "2d6ro<3+3", ""),
        ("1d20+5 stealth with advantage", "2d20kh1+5", "stealth"),
        ("4d6kh3 6 times", "6x4d6kh3", ""),
        ("2d6 fire", "2d6", "fire"),
        ("1d20 disarm", "1d20", "disarm"),
        ("3d6 exploding barrel", "3d6", "exploding barrel"),
        ("3d6 [fire] + 1d4 [piercing]", "3d6[fire]+1d4[piercing]", ""),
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
        ("1d6|r<7", "for ever"),
        ("1d100|e>2", "for ever"),
        ("|60d20r<20", "300 dice"),
        ("2d6|r7", "No face"),
        ("|21x1d6", "1 to 20 times"),
        ("|20x6d6", "100 dice"),
        ("(" * MAX_BRACKET_DEPTH + "|(1d6" + ")" * (MAX_BRACKET_DEPTH + 1), "brackets"),
        ("(1d6+2|", "A ) should"),
        ("|1d6/(1d3-2)", "zero"),
        ("|1d6*1000000*1000000*1000000", "limit for a total"),
        ("4dF|!", "Fate dice take no"),
        ("3d6 |adv", "several things"),
        ("1d6+1d8+2 |drop lowest", "Which dice"),
        ("1d20+5>=15|+2", "comes last"),
        ("|{4d6, 2d10}kh1", "Grouped rolls"),
        ("2d20|cs", "Critical ranges"),
        ("4d6!|p", "Penetrating"),
        ("6d10>=8|f1", "Failures"),
        ("|floor(1d6/2)", "Functions"),
        ("2d6>=|", "compare"),
        ("|9999999d999999999", "100 dice of up to 1,000 sides"),
        ("1d|1001", "1,000 sides"),
        ("60d6+|41d6", "100 dice"),
        ("1d6+|1000001", "1,000,000"),
        ("2d6 |1d4", "+ or -"),
        ("2d6 |3", "+ or -"),
        ("1d8 slashing |+ 2d6 fire", "would not count"),
        ("1d20 dex |-1", "would not count"),
        ("1|.5d6", "Decimal"),
        ("2d6|²", "not part"),
        ("4d6kh3 |kl1", "only one keep"),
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
        ("1d2!", [2] * (MAX_EXPLOSIONS + 1), 2 * MAX_EXPLOSIONS + 2),
        ("4d6 drop lowest", [6, 5, 4, 1], 15),
        ("4d6-L", [6, 5, 4, 1], 15),
        ("2d20 keep highest", [19, 7], 19),
        ("1d20+2 adv", [4, 17], 19),
        ("1d20+2 dis", [4, 17], 6),
        ("1d20 plus 5", [9], 14),
        ("1d20 ÷ 2", [9], 4),
        ("2d6!>4", [6, 5, 2], 2),
        ("2d6e>4", [5, 1, 6, 2], 14),
        ("d66", [66], 66),
        ("d00", [42], 42),
        ("(1d8+3)*2", [4], 14),
        ("2*1d6", [4], 8),
        ("8d6/2", [1] * 7 + [2], 4),
        ("(1d4-5)/2", [2], -2),
        ("2d6ro<3", [1, 5, 2], 7),
        ("2d6r1", [1, 5, 1, 3], 8),
        ("4dF", [-1, 0, 1, 1], 1),
        ("8d6mi2", [1, 1, 2, 3, 4, 5, 6, 1], 26),
        ("3d6 [fire] + 1d4 [piercing]", [1, 2, 3, 4], 10),
        ("3d6 x 1,000", [1, 2, 3], 6000),
    ],
)
def test_totals(typed, faces, total):
    rolled = with_faces(typed, faces)
    assert (rolled["total"], rolled["faces"], rolled["label"]) == (total, faces, "")
    assert "success" not in rolled
    odds = Shell().json(f"odds roll '{typed}'")
    assert total in [row["total"] for row in odds["totals"]]


def with_faces(typed, faces):
    return Shell().json(f"roll '{typed}' --dice {','.join(map(str, faces))}")


@pytest.mark.parametrize(
    ("typed", "faces", "total", "success"),
    [
        ("3d6<=12", [6, 6, 6], 18, False),
        ("2d6>=7", [3, 4], 7, True),
        ("1d20+5>=15", [10], 15, True),
        ("1d20+5>15", [10], 15, False),
        ("(2d6)>=5", [2, 3], 5, True),
    ],
)
def test_a_comparison_that_counts_no_faces_tests_the_total(typed, faces, total, success):
    rolled = with_faces(typed, faces)
    assert (rolled["total"], rolled["success"]) == (total, success)


@pytest.mark.parametrize("typed", ["6x4d6kh3", "6 4d6kh3", "6#4d6kh3"])
def test_a_repeat_gives_separate_totals(typed):
    faces = [face for top in range(1, 7) for face in (1, top, top, top)]
    assert with_faces(typed, faces)["totals"] == [3, 6, 9, 12, 15, 18]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("2d6+1d4-1", ""),
        ("4d6-L", "Roll 4d6, drop the lowest."),
        ("2d6ro<3", "Roll 2d6, reroll a face below 3 once."),
        ("8d6mi2/2", "Roll 8d6, count no face as less than 2. Each division rounds down."),
        ("2x3d6<=12", "It succeeds if the total is 12 or less. Give 2 separate totals."),
    ],
)
def test_the_reading_is_put_in_words(typed, words):
    assert explain_formula(parse(typed).formula) == words


@pytest.mark.parametrize(
    ("typed", "pointer"),
    [
        ("2d6!>4", "write 2d6e>4"),
        ("d66", "write d6*10+d6"),
        ("2d6+1d8>=7", "put it in brackets"),
        ("4d6kh3r1", "the order is reroll and keep"),
        ("3d6 exploding barrel", '"exploding" is only part of the label'),
        ("8d6 fire, half on a save", '"half" is only part of the label'),
        ("2x1d6", "write 2*"),
    ],
)
def test_another_likely_meaning_is_pointed_out(typed, pointer):
    assert pointer in Shell()(["roll", typed])


@pytest.mark.parametrize("typed", ["4d6kh3", "2d6e>4", "1d20+5>=15 dex save", "3d6 # keep"])
def test_a_plain_meaning_draws_no_note(typed):
    assert ambiguity_notes(parse(typed)) == []
