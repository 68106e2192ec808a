"""Passing, rounds, a flight under declared attacks, and real dice given as a total."""

from hitdice_rules.dice import Dice, NeedFaces
from hitdice_rules.refusal import Refused
from tests.rigs.rule_scene import pool, raised, step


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
    assert s["Brand"].declaration() == "+1 Sword"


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
    assert (
        "Werewolf's remaining attack lapses: its target is out" in s.do("resolve", faces=(1,)).notes
    )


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


def one_round(s):
    """Who is suggested until the round ends. Each passes."""
    names, number = [], s.table.round
    while s.table.round == number:
        names.append(s.table.get(s.game.suggest(s.table, s.ledger.done)[1][0]).name)
        s.do("pass", names[-1])
    return names


def test_p5_the_round_goes_on_whatever_happens_in_it():
    s = pool("Brand Mira", "Orc", "Goblin")
    s.do("pass", "Brand")
    s.do("pass", "Mira")
    s.do("pass", "Orc")
    s.do("foe", "Kobold")
    s.do("wander", [[], []], faces=(1,))
    s.do("add", "Holy", "Odo")
    s.do("remove", "Brand")
    s.do("side", "Orc")
    s.do("pass", "Mira")  # out of turn
    for _ in range(60):
        s.do("roll", faces=(1,))
    s.restart()
    assert one_round(s) == ["Odo", "Goblin", "Kobold"]
    assert one_round(s) == ["Mira", "Odo", "Orc", "Goblin", "Kobold"]


def test_p5_a_long_fight_keeps_its_round_and_the_next_fight_starts_at_1():
    s = pool("Brand Mira", "Orc")
    for _ in range(40):
        assert one_round(s) == ["Brand", "Mira", "Orc"]
    s.restart()
    assert s.table.round == 41
    s.undo()
    assert (s.table.round, s.suggested()) == (40, "attack Orc Brand")
    s.do("harm", "Orc")
    s.do("foe", "Goblin")
    assert (s.table.round, one_round(s)) == (1, ["Brand", "Mira", "Goblin"])


def test_p5_foes_that_strike_first_open_every_round():
    s = pool("Brand", "Orc", "Goblin")
    s.do("pass", "Goblin")
    assert (one_round(s), one_round(s)) == (["Orc", "Brand"], ["Orc", "Goblin", "Brand"])


def test_p5_a_reply_is_still_owed_after_reinforcements():
    s = pool("Brand Pip", "Orc", counter="every")
    s.do("attack", "Brand", "Orc", faces=(1, 9))
    s.do("foe", "Kobold")
    assert one_round(s) == ["Orc", "Pip"]


def test_victory_and_defeat_are_announced_once_and_the_fight_is_then_ended():
    for make, foe in ((pool, "Orc"), (step, "Goblin Guard")):
        for loser, words in ((foe, "The party wins!"), ("Brand", "The party is beaten")):
            s = make("Brand", foe)
            assert s.do("harm", loser, 5).notes[-1] == words
            assert s.suggested() == "end"
            assert words not in s.do("set", loser, "state", "dead").notes


def test_s4_there_is_no_victory_until_the_fallen_have_made_their_attacks():
    s = step("Brand", "Goblin Guard", die=4)
    s.do("declare", "Brand", "Plain attack", "Goblin Guard")
    s.do("declare", "Goblin Guard")
    assert "The party wins!" not in s.do("resolve", faces=(1,)).notes
    assert "The party wins!" in s.do("resolve", faces=(4,)).notes
    s.undo()
    assert "The party is beaten" in s.do("resolve", faces=(1,)).notes


def test_s12_a_follower_tests_morale_and_comes_back_after_the_fight():
    for answer, state in (("flees", "fled"), ("surrenders", "surrendered")):
        s = step("Brand", "Giant Toad")
        s.do("hire", 6, "Hob")
        s.refuses("not a foe or a follower", "morale", "Brand")
        assert s.do("morale", "Hob", faces=(2,)).verdict == "BREAKS"
        s.do("rout", "Hob", answer)
        assert s.state("Hob") == state
        s.do("end")
        assert s.state("Hob") == "up"
