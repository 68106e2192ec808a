"""The bookkeeping around the numbered rules: gear, conditions, rooms and what a fight leaves."""

from tests.rigs.rule_scene import pool, step

DUMMY = ["Dummy", 12, 0, [], []]


def test_only_those_who_stand_use_their_powers_or_are_scared():
    s = pool("Mira Odo Pip", "Skeleton")
    s.do("flee", "Skeleton")
    s.refuses("has fled", "scare", "Odo", "Skeleton")
    s.do("harm", "Pip")
    s.refuses("is dead", "search", "Pip")
    s.refuses("not a Holy", "restore", "Mira", "Odo")
    s.refuses("no Spell Wall", "dismiss", "Mira")


def test_a_foe_cannot_be_absent_replaced_or_master_player():
    s = pool("Brand", "Orc", "Goblin")
    s.do("harm", "Orc")
    for verb in ("absent", "replace", "master"):
        s.refuses("not in the party", verb, "Orc")
    s.do("harm", "Brand")
    s.refuses("is dead", "master", "Brand")


def test_giving_the_dead_hit_dice_by_hand_raises_them():
    s = pool("Brand", level=3)
    s.do("harm", "Brand", 3)
    s.do("set", "Brand", "hd", 2)
    assert (s.state("Brand"), s["Brand"].hit_dice) == ("up", 2)
    s.refuses("0 to 3", "set", "Brand", "hd", 4)


def test_a_new_class_or_name_takes_effect():
    s = pool("Brand")
    s.do("set", "Brand", "class", "Holy")
    s.do("rename", "Brand", "Brother Brand")
    assert "Level 1 Holy" in s.card("Brother Brand")


def test_numbers_out_of_range_are_refused_wherever_they_hide():
    s = pool("Brand")
    s.refuses("denominator", "set", "Brand", "xp", [1, 0])
    s.refuses("from 0", "set", "Brand", "xp", [-1, 3])
    s.refuses("sides", "foe", ["Blob", 1, 1001, 0])
    s.refuses("number of dice", "expression", "101d6", "", 0, [[101, 6]])
    s.refuses("number of sides", "expression", "d1001", "", 0, [[1, 1001]])
    s.refuses("total", "expression", "1", "", "one", [])
    s.refuses("number of foes", "enter", 1, "", [["Orc", 0]])
    step().refuses("modifier", "foe", ["Blob", 4, 21, [], []])
    step().refuses("4 tags", "foe", ["Blob", 4, 0, [], list("abcde")])


def test_a_rooms_treasure_stays_within_reach_unless_the_party_runs():
    for s, foe in ((pool("Brand"), "Orc"), (step("Brand"), "Werewolf")):
        for room, verb in ((1, "end"), (2, "retreat")):
            s.do("enter", room, "", [[foe, 1]], 40)
            assert (s.table.room, s.table.treasure) == (room, 40)
            s.do(verb)
            assert s.table.treasure == (40 if verb == "end" else 0)


def test_a_new_day_or_room_ends_a_fight_only_once_no_foe_stands():
    for move in (("day",), ("enter", 1)):
        for s, foe in ((pool("Brand", "Orc"), "Orc"), (step("Brand", DUMMY), "Dummy")):
            s.do("day")
            assert s.table.in_fight()
            s.do("flee", foe)
            s.do(*move)
            assert s.names() == ["Brand"]


def test_a_new_fight_starts_at_round_one_with_nothing_declared_or_reloading():
    s = step("Brand", "Werewolf", items=["Crossbow"])
    s.do("declare", "Brand")
    s.do("resolve", faces=(8,))
    s.do("again")
    s.do("resolve", faces=(8,))
    s.do("end")
    s.refuses("no fight", "declare", "Brand")
    s.refuses("no fight", "again")
    s.do("foe", DUMMY)
    assert (s.table.round, s.suggested()) == (1, "declare Dummy Plain attack Brand")
    s.do("declare", "Dummy", "Move")
    s.do("table", "round", 2)
    assert (s.table.round, s.suggested()) == (2, "declare Brand Crossbow Dummy")
    s.do("again")
    s.refuses("Everyone has declared", "again")


def test_attacks_dropped_in_one_round_do_not_shorten_the_next():
    s = step("Brand Pip Odo", "Werewolf", die=4)
    s.do("declare", "Werewolf", targets=["Brand", "Pip"])
    s.do("resolve", faces=(1,))
    s.do("harm", "Pip")
    assert s.table.round == 2
    s.do("declare", "Werewolf")
    assert s.do("resolve", faces=(1,)).reason == "3 +2 bite = 1–5"


def test_a_declared_blast_names_each_target_once():
    step("Brand", DUMMY, items=["Firebomb"]).refuses(
        "once", "declare", "Brand", targets=["Dummy", "Dummy"]
    )


def test_a_dropped_weapon_takes_its_poison_with_it():
    s = step("Brand", items=["Crossbow", "Poison", "Poison"])
    s.do("poison", "Brand")
    assert "Crossbow +2, slow, poisoned" in s.card("Brand")
    s.refuses("already poisoned", "poison", "Brand")
    s.do("drop", "Brand", "Crossbow")
    s.do("equip", "Brand", "Crossbow")
    assert s.card("Brand")[-2:] == ["Poison +2", "Crossbow +2, slow"]


def test_limit_8_items_and_6_conditions():
    s = step("Brand", items=["Poison"] * 8)
    s.refuses("8 items", "equip", "Brand", "Helmet")
    for condition in "abcdef":
        s.do("condition", "Brand", condition)
    s.refuses("already a", "condition", "Brand", "a")
    s.refuses("6 conditions", "condition", "Brand", "g")


def test_a_dead_step_character_is_replaced_by_one_with_the_same_dice_and_no_gear():
    s = step(three_dice="on")
    s.do("add", 10, "Brand", ["Helmet"], 12, 6)
    s.do("real", "Brand")
    s.refuses("not down", "tend", "Brand")
    s.do("harm", "Brand", 5)
    s.do("tend", "Brand", "dead")
    s.do("replace", "Brand", "Wren")
    assert s.names() == ["Wren"]
    assert s.card("Wren") == [
        "Hit Die d10 of d10",
        "Skill Die d12 of d12",
        "Will Die d6 of d6",
        "Threat Range 1–3",
        "Rolls real dice",
    ]


def test_a_custom_step_foe_has_its_die_armour_and_attack():
    s = step("Brand")
    s.do("custom", 10, -1, 2, "Ogre")
    assert s.card("Ogre") == [
        "Hit Die d10 of d10",
        "Threat Range 1–2",
        "Own armour −1",
        "Attack +2",
    ]
    s.refuses("not in the party", "rest", "Ogre")
    s.do("surrender", "Ogre")
    s.refuses("has surrendered", "morale", "Ogre")


def test_one_put_down_by_hand_gets_up_with_a_d4_and_may_be_allowed_a_rest():
    s = step("Brand")
    s.do("set", "Brand", "state", "down")
    s.do("tend", "Brand")
    s.do("day", faces=(1,))
    assert (s["Brand"].die, s["Brand"].fate) == (4, "")
    s.do("set", "Brand", "may_rest", "yes")
    assert s.suggested() == "rest Brand"
