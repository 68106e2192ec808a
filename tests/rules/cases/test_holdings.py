"""Gold and items are always somewhere, or are said to have left play."""

from hitdice_rules import holdings, rooms
from hitdice_rules.dice import Dice
from hitdice_rules.play import Play
from tests.rigs.rule_scene import pool, raised, step


def test_a_rule_cannot_set_gold_or_items_directly():
    s = pool("Brand")
    play = Play(s.table, Dice(), "")
    raised(TypeError, play.set, s["Brand"], "gold", 5)
    raised(TypeError, play.set, s.table, "haul", 5)


def test_c3_a_rooms_gold_outlasts_the_step_games_fight_and_is_looted_once():
    for rule in ("remember", "forget"):
        s = step("Ann", rooms=rule)
        s.do("enter", 1, "Gate", [["Goblin Guard", 1, 6]], 28)
        s.do("harm", "Goblin Guard")
        assert s.do("end").notes == ["Treasure to loot: 34 gold"]
        assert s.suggested() == "loot"
        s.do("loot")
        s.refuses("no gold to take", "loot")
        assert (s["Ann"].gold, s.suggested()) == (34, None)


def test_c3_a_beaten_party_does_not_loot_the_foes_that_it_killed():
    s = pool("Brand", rooms="remember")
    s.do("enter", 1, "", [["Orc", 2, 10]], 5)
    s.do("harm", "Orc 1")
    s.do("harm", "Brand")
    s.do("end")
    things, [orc] = rooms.contents(s.table, 1)
    assert (s.table.haul, things.gold, orc.gold) == (0, 15, 10)


def test_c8_a_dead_characters_items_go_into_the_pack_which_travels_with_the_party():
    for s in (pool("Brand Mira"), step("Brand Mira")):
        s.do("equip", "Brand", "Helmet")
        s.do("set", "Brand", "state", "dead")
        assert "In the party's pack: Helmet" in s.do("replace", "Brand", "Bo").notes
        s.do("enter", 1)
        s.do("take", "Bo", "Helmet")
        assert (s["Bo"].items, s.table.pack) == (["Helmet"], [])
        s.refuses("no item", "take", "Mira", "Helmet")


def test_c8_so_do_those_of_one_who_is_removed_or_whose_name_is_taken():
    for verb, args in (("remove", ["Brand"]), ("add", ["Holy", "Brand"])):
        s = pool("Brand")
        s.do("equip", "Brand", "Key")
        s.do("set", "Brand", "gold", 7)
        s.do("harm", "Brand")
        s.do(verb, *args)
        assert (s.table.pack, s.table.treasure) == (["Key"], 7)


def test_p13_a_dead_characters_fraction_of_a_coin_goes_to_the_new_one():
    s = pool("Brand")
    s.do("set", "Brand", "gold", [7, 2])
    s.do("harm", "Brand")
    s.do("replace", "Brand", "Bo", "Holy")
    assert (s.table.haul, s["Bo"].gold, s["Bo"].kind, s["Bo"].die) == (3, [1, 2], "Holy", 8)


def test_c3_a_beaten_foes_items_but_not_its_attacks_stay_in_the_room():
    s = step("Ann", items=["+1 Sword"], rooms="remember")
    s.do("enter", 1, "", [["Goblin Guard", 1]])
    s.do("give", "Ann", "Goblin Guard", "+1 Sword")
    s.do("harm", "Goblin Guard")
    assert s.do("end").notes == ["On the floor: +1 Sword"]
    s.do("enter", 2)
    s.restart()
    s.refuses("no item", "take", "Ann", "+1 Sword")
    s.do("enter", 1)
    s.do("take", "Ann", "+1 Sword")
    assert s["Ann"].items == ["+1 Sword"]


def test_whatever_leaves_play_is_named():
    s = pool("Brand", "Orc", "Goblin", "Kobold")
    for name in ("Orc", "Goblin", "Kobold"):
        s.do("set", name, "gold", 5)
    s.do("equip", "Goblin", "Key")
    s.do("flee", "Goblin")
    s.do("harm", "Kobold")
    notes = s.do("end", 0).notes
    assert notes == ["Treasure to loot: 5 gold", "Out of play: Orc, Key, 10 gold"]
    assert s.do("enter", 1).notes == ["Out of play: 5 gold"]


def test_items_beyond_a_full_pack_go_on_the_floor():
    s = pool("Brand")
    for _ in range(3):
        for _ in range(8):
            s.do("equip", "Brand", "Key")
        s.do("harm", "Brand")
        s.do("replace", "Brand", "Brand")
    assert (len(s.table.pack), len(s.table.floor)) == (holdings.MAX_LOOSE_ITEMS, 8)


def test_c7_equal_shares_of_loot_differ_by_at_most_one_coin():
    s = step("Ann Bob Cy")
    s.do("hire", 6, "Hob", "half")
    s.do("add", 8, "Di")
    s.do("hire", 6, "Rex", "none")
    for gold in range(1, 64):
        s.do("loot", gold)
        purses = [s[name].gold for name in ("Ann", "Bob", "Cy", "Di")]
        assert sum(purses) + s["Hob"].gold == gold and max(purses) - min(purses) <= 1
        assert gold != 60 or (purses, s["Hob"].gold) == ([14, 14, 13, 13], 6)
        s.undo()


def test_c1_no_room_fills_again_however_many_the_party_flees():
    s, said = pool("Brand", rooms="remember"), []
    for room in range(1, 121):
        s.do("enter", room, "", [["Hobgoblin Chief", 24, 1]], 10)
        s.do("loot")
        said += s.do("retreat").notes
    assert said[0] == "Short of space: room 1 keeps less detail"
    assert len(rooms.contents(s.table, 120)[1]) == 24
    assert sum(map(len, s.table.remembered)) <= 6000
    for room in range(1, 121):
        things, foes = rooms.contents(s.table, room)
        assert s.table.has_visited(room) and things.gold + sum([f.gold for f in foes]) == 24
    s.do("enter", 1, "", [["Hobgoblin Chief", 24, 1]], 10)
    assert (s.table.treasure, s.table.haul) == (24, 1200)


def test_c1_a_room_too_long_to_remember_keeps_its_foes_and_gold_but_not_their_wounds():
    knight = ["Knight", 12, -1, [["Moon Glaive", "weapon", 2, ["two-handed", "silver"]]], []]
    s = step("Ann", rooms="remember")
    s.do("enter", 1, "", [[knight, 24, 3]], 100)
    for number in range(1, 25, 2):
        s.do("harm", "Knight %d" % number)
    assert s.do("retreat").notes == ["Short of space: room 1 keeps less detail"]
    s.do("enter", 1, "", [[knight, 24, 3]], 100)
    assert (s.table.treasure, len(s.names()), s["Knight 1"].die) == (172, 25, 12)
