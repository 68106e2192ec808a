"""Passing, rounds, a flight under declared attacks, and real dice given as a total."""

from hitdice_rules.dice import Dice, NeedFaces
from hitdice_rules.refusal import Refused
from tests.rules.scene import pool, raised, step


def test_a_pass_gives_the_turn_to_the_next():
    s = pool("Brand Mira", "Orc")
    assert s.do("pass", "Brand").title == "Brand passes"
    assert s.suggested() == "fireball Mira Orc"
    s.do("pass", "Mira")
    assert s.suggested() == "attack Orc Brand" and s["Mira"].fireballs() == 2
    s.undo()
    s.restart()
    assert s.suggested() == "fireball Mira Orc"
    s.do("end")
    s.refuses("no fight", "pass", "Brand")


def test_a_pass_in_the_step_game_is_a_declaration_with_no_roll_for_one_round():
    s = step("Brand", "Giant Toad", items=["+1 Sword"])
    s.do("declare", "Giant Toad")
    s.do("pass", "Brand")
    assert s.do("resolve", faces=(8,)).notes == ["Round 1 is over"]
    assert s.do("again").title == "Declared, with changes"
    assert s["Brand"].deed() == "+1 Sword"


def test_the_foes_declare_together_just_what_each_would_have_been_offered():
    s = step("Brand Mira", "Werewolf", "Giant Toad", ["Bomber", 6, 0, ["Firebomb"], []])
    assert s.suggested() == "foes"
    assert s.do("foes").notes == [
        "Werewolf: All attacks → Brand",
        "Giant Toad: Tongue → Mira",
        "Bomber: Firebomb → Brand, Mira",
    ]
    assert s.suggested() == "declare Brand Plain attack Werewolf"
    s.refuses("No foe", "foes")


def test_a_round_is_not_offered_as_before_if_that_would_throw_a_firebomb():
    s = step("Brand", "Giant Toad", "Iron Golem", items=["Crossbow", "Firebomb"])
    s.do("again")
    while s.table.round == 1:
        s.do("resolve", faces=(8,))
    assert s.suggested() == "foes"
    s.do("foes")
    assert s.suggested() == "declare Brand Firebomb Giant Toad Iron Golem"


def test_s4_declared_attacks_land_before_the_party_gets_away():
    s = step("Brand Mira", "Werewolf")
    s.do("declare", "Werewolf", "Bite", "Brand")
    s.do("retreat")
    assert (s.state("Brand"), s.state("Mira"), s.suggested()) == ("fled", "fled", "resolve")
    s.do("resolve", faces=(1,))
    assert s.suggested() == "retreat"
    s.do("retreat")
    assert (s.names(), s.state("Brand"), s["Brand"].die) == (["Brand", "Mira"], "up", 6)


def test_s4_the_attacks_left_over_once_a_target_is_down_are_said_to_lapse():
    s = step("Brand Mira", "Werewolf", die=4)
    s.do("declare", "Werewolf", "All attacks", "Brand")
    assert "Werewolf's next attack lapses: no target is left" in s.do("resolve", faces=(1,)).notes


def test_real_dice_may_be_given_as_their_total_and_no_face_is_made_up():
    s = pool("Brand Pip", "Orc", level=3)
    ids = [s["Brand"].id, s["Orc"].id]
    assert raised(NeedFaces, lambda: s.do("attack", "Brand", "Orc")).summed
    assert not raised(NeedFaces, lambda: s.do("search", "Pip")).summed
    for total in (2, 31):
        raised(Refused, lambda: s.do("attack", "Brand", "Orc", faces=([total], 4)))  # noqa: B023
    record = s.ledger.perform("attack", ids, Dice(None, ([17], 4)))
    assert record.rolls == [[0, -30010, 17], [2, -10, 4]]
    assert s.ledger.perform("attack", ids, Dice.recorded(record.rolls)).line == record.line
    story = s.append(record)
    assert (story.totals, story.throws[0].pool(), story.verdict) == ([17, 4], "3d10", "KILL")
