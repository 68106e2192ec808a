"""The rules for a long campaign, C1 to C7."""

from tests.rigs.rule_scene import pool, step

DEN = (1, "Den", [["Owlbear", 1], ["Goblin", 3]], 40)


def fled(players="Brand Mira"):
    """The Owlbear is wounded, and Goblin 1 is dead."""
    s = pool(players, rooms="remember")
    s.do("enter", *DEN)
    s.do("harm", "Owlbear")
    s.do("harm", "Goblin 1")
    s.do("retreat")
    return s


def foes(s):
    return ["%s %s" % (foe.name, s.game.dice_of(foe)) for foe in s.table.side(1)]


def test_c1_a_room_keeps_its_survivors_with_their_wounds_and_its_treasure():
    s = fled()
    s.do("enter", 2)
    s.restart()
    s.do("enter", *DEN)
    assert foes(s) == ["Owlbear 2d8", "Goblin 2 1d6", "Goblin 3 1d6"]
    assert (s.table.treasure, s.table.remembered) == (40, [])


def test_c1_the_foes_heal_when_a_day_passes():
    s = fled()
    s.do("day")
    s.do("enter", *DEN)
    assert foes(s)[0] == "Owlbear 3d8"
    s = step("Ann", rooms="remember")
    s.do("enter", 1, "", [["Giant Toad", 1]])
    s.do("harm", "Giant Toad")
    s.do("declare", "Giant Toad", "Move")
    s.do("retreat")
    s.do("enter", 1)
    assert foes(s) == ["Giant Toad d6"] and not s["Giant Toad"].order
    s.do("retreat")
    s.do("day", faces=())
    s.do("enter", 1)
    assert foes(s) == ["Giant Toad d8"]


def test_c1_undo_takes_a_flight_and_a_return_back_exactly():
    s = fled()
    away = s.ledger.state_hash()
    s.do("enter", *DEN)
    s.undo()
    assert s.ledger.state_hash() == away
    s.undo()
    assert s.table.remembered == [] and len(foes(s)) == 4
    s.redo()
    assert s.ledger.state_hash() == away


def test_c1_untaken_treasure_stays_and_taken_treasure_does_not():
    s = pool("Brand", rooms="remember")
    s.do("enter", 1, "", [], 50)
    s.do("loot", 20)
    s.do("leave")
    s.do("enter", 1, "", [], 50)
    assert s.table.treasure == 30
    s.do("loot")
    s.do("enter", 2)
    s.do("enter", 1, "", [], 50)
    assert s.table.treasure == 0


def test_c1_a_lost_fight_leaves_the_room_to_its_foes_but_one_that_is_called_off_does_not():
    for lost in (True, False):
        s = pool("Brand", rooms="remember")
        s.do("enter", *DEN)
        if lost:
            s.do("flee", "Brand")
        s.do("end")
        s.do("enter", *DEN)
        assert (len(foes(s)), s.table.treasure) == (4 * lost, 40)


def test_c1_restocking_forgets_and_so_does_the_house_rule():
    s = fled()
    s.do("restock", 1)
    s.do("enter", *DEN)
    assert len(foes(s)) == 4
    s.do("rule", "rooms", "forget")
    s.do("retreat")
    s.do("enter", *DEN)
    assert (foes(s), s.table.treasure) == ([], 0)


def test_c3_counts_and_treasure_are_rolled_on_entry_and_the_gold_is_not_told():
    s = pool("Brand")
    story = s.do("enter", 1, "", [["Orc", [1, 4, 1, 1]]], [2, 6, 10, 0], faces=[2, 3, 4])
    assert (len(foes(s)), s.table.treasure) == (3, 70)
    assert [throw.faces for throw in story.throws] == [[2]]
    s.refuses("multiplier", "wander", [["Orc", [1, 1, 0, 0]]], faces=[1, 1])


def test_c3_a_beaten_foe_drops_its_gold_and_one_that_runs_keeps_it():
    s = pool("Brand")
    s.do("wander", [["Orc", 2, [1, 6]], []], faces=[1, 5, 2])
    s.do("foe", ["Imp", 1, 4, 0, {"gold": 30}])
    assert "gold" not in " ".join(s.card("Imp"))
    s.do("flee", "Orc 2")
    for name in ("Orc 1", "Imp"):
        s.do("harm", name)
    s.do("end")
    assert s.table.haul == 35
    s.do("enter", 1, "", [["Orc", 1, 500]], 1000000)
    s.do("harm", "Orc")
    assert s.do("end").answers == [1000000]


def test_c3_a_hoard_of_over_a_million_is_looted_in_parts():
    for s in (pool("Brand"), step("Ann")):
        s.do("enter", 1, "", [[s.game.bestiary[0][0], 1, 500]], 1000000)
        s.do("set", s.names()[-1], "state", "dead")
        s.do("day")
        assert s.do("loot").answers == [1000000] and s.do("loot").answers == [500]


def test_c4_a_follower_takes_only_the_share_that_it_is_given():
    for share, xp in (("none", ["200", "0"]), ("half", ["400/3", "200/3"]), ("full", ["100"] * 2)):
        s = pool("Brand", "Orc Chief")
        s.do("hire", 1, 6, "Hob", share)
        s.do("harm", "Orc Chief", 2)
        assert s.xp("Brand", "Hob") == xp


def test_c4_a_follower_has_no_level_no_title_no_class_and_no_heir():
    s = pool("Brand")
    s.do("hire", 5, 6, "Hob", "full")
    s.do("loot", 100000)
    s.do("leave")
    assert (s["Hob"].level, s.master()) == (5, None)
    assert [player.name for player, _ in s.game.standings(s.table)] == ["Brand"]
    s.do("harm", "Hob", 5)
    s.refuses("follower", "replace", "Hob")
    s.do("foe", ["Spelly", 1, 4, 0], 2)
    s.do("side", "Spelly 1")
    s.refuses("not a Spelly", "fireball", "Spelly 1", "Spelly 2")


def test_c4_players_and_followers_together_are_twelve():
    s = step("", "Giant Toad")
    for _ in range(6):
        s.do("add")
        s.do("hire")
    s.refuses("12", "hire")
    s.refuses("12", "side", "Giant Toad")


def test_c4_a_foe_becomes_a_follower_and_a_player_comes_back_as_a_player():
    s = pool("Brand Mira", "Orc", "Goblin")
    orc = s["Orc"].id
    s.do("side", "Orc")
    s.do("side", "Mira", "foe")
    assert s.names() == ["Brand", "Orc", "Goblin", "Mira"] and s["Orc"].id == orc
    assert s["Orc"].half_shares() == 0
    s.do("end")
    assert (s.names(), s["Mira"].follower) == (["Brand", "Orc", "Mira"], 0)


def test_c4_a_player_who_comes_back_for_the_night_rolls_to_heal():
    s = step("Ann Bob")
    s.do("set", "Bob", "die", 4)
    s.do("side", "Bob")
    s.do("flee", "Bob")
    story = s.do("day", faces=[6])
    assert (s["Bob"].side, s["Bob"].die, story.throws[0].roller.name) == (0, 8, "Bob")


def test_c5_a_bonus_counts_for_one_roll_and_the_result_shows_it():
    s = pool("Brand", "Orc Chief")
    story = s.do("attack", "Brand", "Orc Chief", 2, faces=[5, 3, 3])
    assert (story.totals, story.verdict, story.reason) == ([7, 6], "HIT", "5 +2 bonus vs 6")
    story = s.do("attack", "Brand", "Orc Chief", 0, 3, faces=[5, 3])
    assert (story.totals, story.verdict) == ([5, 6], "MISS")
    assert s.do("attack", "Brand", "Orc Chief", faces=[2, 3]).totals == [2, 3]


def test_c5_items_and_conditions_are_on_the_card_and_can_be_given():
    s = pool("Brand Mira")
    s.do("equip", "Brand", "Magic sword")
    s.do("condition", "Brand", "cursed")
    assert "Magic sword" in s.card("Brand") and "Is cursed" in s.card("Brand")
    s.do("give", "Brand", "Mira", "Magic sword")
    assert (s["Brand"].items, s["Mira"].items) == ([], ["Magic sword"])


def test_c7_gear_narrows_a_risk_only_when_it_is_named_and_counts_once():
    s = step("Ann", items=[["Rope", "gear", -1, []], "Helmet"])
    assert s.do("risk", "Ann", "hit", 1, faces=[8]).reason.endswith("1–4")
    story = s.do("risk", "Ann", "hit", 1, None, "yes", None, ["Rope", "Helmet"], faces=[3])
    assert (story.verdict, story.reason) == ("PASSED", "3 +1 difficulty −1 rope −1 helmet = 1–2")
    s.refuses("not on offer", "risk", "Ann", "hit", 1, None, None, None, ["Ladder"])


def test_c7_a_ring_protects_beside_armour():
    s = step("Ann", "Giant Toad", items=["Chain Mail", ["Ring", "gear", -1, ["protects"]]])
    assert s.do("attack", "Giant Toad", "Tongue", "Ann", faces=[4]).verdict == "SAFE"


def test_c7_purses_take_whole_shares_and_lose_nothing():
    s = step("Ann Bob")
    s.do("hire", 6, "Rex", "half")
    s.do("loot", 101)
    assert [one.gold for one in s.table.creatures] == [41, 40, 20]
    s.refuses("from 1 to 40", "give", "Bob", "Ann", "gold", 41)
    s.do("give", "Bob", "Ann", "gold", 9)
    s.do("set", "Ann", "state", "dead")
    s.do("replace", "Ann", "Cy")
    assert (s["Cy"].gold, s["Bob"].gold) == (50, 31)


def test_a_fraction_that_is_set_by_hand_is_shown_as_on_the_card():
    assert pool("Brand").do("set", "Brand", "xp", [133, 2]).title.endswith("xp = 66½")


def test_a_trap_rolls_its_harm_for_each_victim():
    s = step("Ann Bob Cy")
    trap = ["Darts", "harm", [[1, 10, 1, -1]]]
    story = s.do("spring", trap, ["Ann", "Bob", "Cy"], faces=[2, 1, 10])
    assert (s["Ann"].die, s["Bob"].die, s.state("Cy")) == (6, 8, "down")
    assert "Harm for Ann: 1" in story.notes and "Harm for Bob: 0" in story.notes
    s = pool("Brand Mira")
    story = s.do("spring", trap, ["Brand", "Mira"], faces=[1, 10])
    assert (s.state("Brand"), s.state("Mira")) == ("up", "dead")


def test_a_trap_catches_several_in_one_action():
    s = pool("Brand Mira")
    s.do("spring", ["Pit", "trap", [1, 6]], ["Brand", "Mira"], faces=[4, 9, 4, 2])
    assert (s.state("Brand"), s.state("Mira")) == ("up", "dead")
    s = step("Ann Bob")
    story = s.do("spring", ["Rocks", "risk", ["hit", 1]], ["Ann", "Bob"], faces=[4, 5])
    assert (s["Ann"].die, s["Bob"].die) == (6, 8) and "Bob rolls 5: PASSED" in story.notes[-1]
