"""What rooms hold besides a fight (C2, C10), timed conditions (C9), and several targets."""

from hitdice_rules import doors
from tests.rigs.rule_scene import pool, step

BEGGAR = ["Vampire", 1, 0, "Old Beggar"]
GOBLINS = ["Goblin", [1, 4]]
SHRINE = (1, "Shrine", [], 0, ["Idol", "Potion", "Potion"], [BEGGAR, GOBLINS])


def in_the_shrine(rooms="remember"):
    s = pool("Brand Mira", rooms=rooms)
    story = s.do("enter", *SHRINE)
    assert (story.notes, s.table.in_fight()) == ([], False)
    return s


def test_c10_waiting_creatures_join_only_when_revealed_and_only_once():
    s = in_the_shrine()
    story = s.do("reveal", 1, [BEGGAR])
    assert (story.title, story.notes) == ("Revealed: Old Beggar", ["Old Beggar, 5d10"])
    assert (s["Old Beggar"].kind, s.table.waiting) == ("Vampire", [GOBLINS])
    s.refuses("Nobody like that", "reveal", 1, [BEGGAR])
    s.refuses("not in room 2", "reveal", 2, [GOBLINS])
    s.do("reveal", 1, [GOBLINS], faces=[2])
    assert s.names()[2:] == ["Old Beggar", "Goblin 1", "Goblin 2"]
    s.undo()
    s.undo()
    assert (s.names(), s.table.waiting) == (["Brand", "Mira"], [BEGGAR, GOBLINS])


def test_c1_a_room_keeps_its_waiting_creatures_and_the_items_not_taken():
    s = in_the_shrine()
    s.do("take", "Brand", "Idol")
    s.do("take", "Mira", "Potion")
    s.do("reveal", 1, [BEGGAR])
    s.do("retreat")
    s.do("enter", 2)
    assert (s.table.waiting, s.table.floor) == ([], [])
    s.restart()
    s.undo()
    s.redo()
    s.do("enter", *SHRINE)
    assert (s.table.waiting, s.table.floor) == ([GOBLINS], ["Potion"])
    assert s.names()[2:] == ["Old Beggar"]
    s.refuses("not on offer", "take", "Mira", "Idol")


def test_c1_whatever_takes_waiting_creatures_out_of_play_names_them():
    gone = ["Out of play: Old Beggar, Goblin, Idol, Potion, Potion"]
    assert in_the_shrine("forget").do("enter", 2).notes == gone
    s = in_the_shrine()
    s.do("enter", 2)
    assert s.do("restock", 1).notes == gone
    s.do("enter", *SHRINE)
    assert s.table.waiting == [BEGGAR, GOBLINS]


def test_rooms_that_are_short_of_space_name_the_waiting_creatures_that_they_drop():
    s = pool("Brand", rooms="remember")
    crowd = [["Goblin", 1, 0, "Lurker number %d" % number] for number in range(20)]
    notes = []
    for room in range(1, 14):
        notes += s.do("enter", room, "", [], 0, [], crowd).notes
    dropped = " ".join(notes).count("Lurker")
    kept = b"".join(s.table.remembered).count(b"Lurker")
    assert dropped and dropped + kept == 12 * 20


def test_a_crowd_that_is_given_a_name_is_announced_by_it():
    assert pool().do("foe", "Vampire", 2, "Beggar").title == "2 × Beggar appear"


EXITS = {1: [[0, "stuck"], [2, "locked"], [3, "hidden", 1]], 2: [[12, "loose"]], 3: [], 12: []}


def walk(s, *rooms):
    for room in rooms:
        door = doors.door_to(s.table, room, EXITS.get(s.table.room, []), EXITS.get(room, []))
        s.do("enter", room, door=door) if room else s.do("leave", door)


def exits(s, room):
    return doors.exits_now(s.table, room, EXITS[room])


def test_c2_a_door_that_the_party_came_through_is_open_from_both_sides():
    for s in (pool("Brand"), step("Ann")):
        walk(s, 1, 2)
        s.restart()
        assert exits(s, 1) == [[0, "open"], [2, "open"], [3, "hidden", 1]]
        assert (exits(s, 2), exits(s, 12)) == ([[12, "loose"], [1, "open"]], [])
        s.undo()
        assert exits(s, 1)[1] == [2, "locked"]
        walk(s, 0)
        assert s.table.room == 0


def test_c2_a_one_way_door_does_not_lead_back_and_a_jump_opens_nothing():
    s = pool("Brand")
    walk(s, 2, 3, 1)
    assert s.table.opened == ""
    walk(s, 3)
    assert (exits(s, 1)[2], exits(s, 3)) == ([3, "open", 1], [])


def test_c2_a_door_stays_shut_if_the_party_now_comes_from_elsewhere():
    s = pool("Brand")
    s.do("enter", 2, door=[1])
    assert s.table.opened == ""


def test_c2_restocking_a_room_closes_just_its_doors():
    s = pool("Brand")
    walk(s, 1, 2, 12)
    s.do("restock", 1)
    assert s.table.opened == "2-12 "


def test_c2_the_last_200_doors_stay_open():
    s = pool("Brand")
    for room in range(700, 903):
        s.do("enter", room, door=[room - 1])
    opened = s.table.opened.split()
    assert (len(opened), opened[0], opened[-1]) == (200, "702-703", "901-902")
    assert (
        b"800-801" not in s.do("enter", 903, door=[902]).record.line
    )  # only the doors that change
    s.undo()
    s.undo()
    assert s.table.opened.split() == ["701-702"] + opened[:-1]


def test_a_wandering_table_has_ranges_notes_and_any_number_of_dice():
    table = [[], 0, "A cold wind", 2, ["Orc", 1, 0, "Pedlar"], 4, 4]
    for faces, notes in (
        ([1, 2], "Nothing comes"),
        ([4, 1], "A cold wind"),
        ([4, 4], "Pedlar, 1d10"),
    ):
        assert pool().do("wander", table, 2, faces=faces).notes == [notes]


def finish_round(s):
    """Return the notes of the action that ends the round."""
    round_ = s.table.round
    while s.table.round == round_:
        verb, args = s.game.suggest(s.table, [])
        if s.game.name == "pool":
            story = s.do("pass", s.table.get(args[0]).name)
        else:
            undeclared = [one.name for one in s.table.creatures if not one.order]
            story = s.do("pass", undeclared[0]) if undeclared else s.do("resolve")
    return story.notes


def test_c9_a_timed_condition_ends_with_its_last_round_and_says_so():
    for s in (pool("Brand", "Orc"), step("Brand", "Giant Toad")):
        assert s.do("condition", "Brand", "dazed", 2).title == "Brand is dazed for 2 rounds"
        s.do("condition", "Brand", "prone")
        assert "Is dazed through round 2" in s.card("Brand")
        assert "Brand is no longer dazed" not in finish_round(s)
        s.restart()
        assert "Brand is no longer dazed" in finish_round(s)
        assert (s["Brand"].conditions, s["Brand"].timers) == (["prone"], [])
        s.undo()
        assert s["Brand"].conditions == ["dazed", "prone"]


def test_c9_a_round_in_which_the_creature_has_acted_does_not_count():
    s = pool("Brand Mira", "Orc")
    s.do("pass", "Brand")
    s.do("condition", "Brand", "dazed", 1, ["Mira"])
    assert finish_round(s) == ["Mira is no longer dazed"]
    assert finish_round(s) == ["Brand is no longer dazed"]


def test_c9_it_ends_with_the_fight_or_the_day_and_not_with_a_walk():
    s = pool("Brand", rooms="remember")
    s.do("condition", "Brand", "blessed", 9)
    s.do("enter", 1, "", [["Orc", 1]])
    s.do("condition", "Orc", "dazed", 9)
    assert s.do("retreat").notes == ["Brand is no longer blessed"]
    s.do("condition", "Brand", "blessed", 9)
    assert s.do("day").notes == ["Brand is no longer blessed"]
    s.do("enter", 1)
    assert (s["Orc"].conditions, s["Orc"].timers) == ([], [])


def test_c9_its_end_is_told_when_a_change_of_sides_ends_the_fight():
    s = pool("Brand Mira", "Goblin")
    s.do("condition", "Mira", "blessed", 9)
    s.do("harm", "Goblin", 9)
    assert "Mira is no longer blessed" in s.do("side", "Mira").notes


def test_c9_clearing_or_renewing_a_condition_replaces_its_timer():
    s = step("Ann", "Lizard Bugcatcher")
    s.do("condition", "Ann", "tangled", 1)
    s.refuses("already tangled", "condition", "Ann", "tangled", 1)
    s.do("condition", "Ann", "tangled", 3)
    assert (s["Ann"].conditions, s["Ann"].timers) == (["tangled"], [["tangled", 3]])
    assert (s.do("clear", "Ann").notes, s["Ann"].timers) == ([], [])
    s.undo()
    s.do("attack", "Lizard Bugcatcher", "Net Throw", "Ann", faces=[1])
    assert (s["Ann"].conditions, s["Ann"].timers) == (["tangled"], [])


def test_several_targets_are_one_action_and_each_kill_pays():
    s = pool("Brand Mira", "Kobold", "Orc", "Owlbear")
    assert s.do("condition", "Kobold", "prone", 0, ["Orc"]).title == "Kobold, Orc are prone"
    s.refuses("Brand is not prone", "clear", "Orc", "prone", ["Brand"])
    s.refuses("named twice", "harm", "Kobold", 1, ["Orc", "Orc"])
    story = s.do("harm", "Kobold", 1, ["Orc", "Owlbear"])
    assert "+70 XP each" in story.notes and s.xp("Brand") == ["70"]
    s.undo()
    assert [one.hit_dice for one in s.table.side(1)] == [1, 1, 3]


def test_harm_to_a_will_die_takes_the_hit_die_of_one_who_has_none():
    s = step("Ann", "Giant Toad", three_dice="on")
    s.do("harm", "Ann", 1, "will", ["Giant Toad"])
    assert (s["Ann"].die, s["Ann"].will, s["Giant Toad"].die) == (8, 6, 6)
