"""XP, gold, levels, the Master Player and the DM's rooms."""

from hitdice_rules import exact
from hitdice_rules.pool.experience import standings
from tests.rigs.rule_scene import pool, rows


def earn(s, gold):
    s.do("loot", gold)
    return s.do("leave")


def test_p12_a_kill_is_worth_ten_times_level_times_die_size():
    s = pool("Brand", "Orc Chief")
    s.do("attack", "Brand", "Orc Chief", faces=(9, 1, 1))
    assert s.xp("Brand") == ["0"] and "Worth 200 XP" in s.card("Orc Chief")
    story = s.do("attack", "Brand", "Orc Chief", faces=(9, 1))
    assert s.xp("Brand") == ["200"]
    assert story.verdict == "KILL"
    assert story.notes == ["Orc Chief dies", "+200 XP each", "The party wins!"]


def test_p13_loot_is_worth_nothing_until_it_is_brought_out():
    s = pool("Brand Pip")
    assert s.do("loot", 101).notes == ["Haul: 101 gold"]
    assert s.xp("Brand", "Pip") == ["0", "0"]
    assert s.do("leave").notes == ["+50½ gold and XP each"]
    assert s.xp("Brand", "Pip") == ["101/2"] * 2
    assert (exact.text(s["Pip"].gold), s.table.haul) == ("101/2", 0)
    assert s.do("leave").notes == ["No haul to share"]
    assert s.xp("Brand") == ["101/2"]


def test_p13_survivors_get_a_dead_friends_share():
    s = pool("Brand Pip Odo")
    s.do("loot", 90)
    s.do("harm", "Odo")
    s.do("leave")
    assert s.xp("Brand", "Pip", "Odo") == ["45", "45", "0"]


def test_p13_a_player_who_fled_leaves_with_the_others():
    s = pool("Brand Pip", "Orc")
    s.do("flee", "Pip")
    earn(s, 10)
    assert (s.names(), s.xp("Brand", "Pip")) == (["Brand", "Pip"], ["5", "5"])


def test_p13_the_haul_is_kept_when_nobody_can_carry_it():
    s = pool("Brand")
    s.do("loot", 90)
    s.do("harm", "Brand")
    s.refuses("Nobody is left", "leave")


def test_p14_200_xp_split_three_ways_three_times_is_exactly_200_each():
    s = pool("Brand Pip Odo")
    for total in ("200/3", "400/3", "200"):
        s.do("foe", "Orc Chief")
        assert "+66⅔ XP each" in s.do("harm", "Orc Chief", 2).notes
        assert s.xp("Brand", "Pip", "Odo") == [total] * 3
    assert s["Pip"].xp == 200


def test_p14_the_absent_and_the_dead_get_no_share():
    s = pool("Brand Pip Odo Mira", "Orc")
    assert s.do("absent", "Pip").title == "Pip is absent"
    s.do("harm", "Odo")
    s.refuses("Pip is absent", "attack", "Pip", "Orc")
    s.do("harm", "Orc")
    earn(s, 20)
    assert s.xp("Brand", "Pip", "Odo", "Mira") == ["60", "0", "0", "60"]
    assert s.do("absent", "Pip").title == "Pip is present"


def test_p14_xp_is_paid_however_the_foe_died():
    s = pool("Brand", "Dragon")
    s.do("foe", "Kobold", 4)
    s.do("attack", "Kobold 2", "Kobold 1", faces=(4, 1))
    s.do("trap", "Kobold 2", 1, 6, faces=(6, 1))
    s.do("set", "Kobold 3", "hd", 0)
    s.do("set", "Kobold 4", "state", "dead")
    s.do("set", "Kobold 4", "state", "dead")
    s.do("remove", "Dragon")
    assert s.xp("Brand") == ["160"]


def test_p15_levels_come_at_running_totals_of_2000_4000_9000_and_16000():
    s = pool("Brand")
    for level, total in ((2, 2000), (3, 4000), (4, 9000), (5, 16000)):
        earn(s, total - 1 - s["Brand"].xp)
        assert s["Brand"].level == level - 1
        assert "1 to level %d" % level in s.card("Brand")
        assert earn(s, 1).full_notes[1].parts == ("LEVEL %d" % level, "grows to %dd10" % level)
        assert (s["Brand"].level, s["Brand"].hit_dice, s["Brand"].xp) == (level, level, total)


def test_p15_a_fraction_short_is_not_enough():
    s = pool("Brand Pip Odo")
    earn(s, 5999)
    assert s["Brand"].level == 1 and "⅓ to level 2" in s.card("Brand")


def test_p15_xp_spend_pays_for_each_level_out_of_xp():
    s = pool("Brand", xp="spend")
    earn(s, 5999)
    assert (s["Brand"].level, s["Brand"].xp) == (2, 3999)
    earn(s, 9006)
    assert (s["Brand"].level, s["Brand"].xp) == (4, 5)


def test_p15_one_award_gives_several_levels_and_wounds_remain():
    s = pool("Odo", level=2)
    s.do("harm", "Odo")
    s.do("beseech", "Odo", "granted")
    earn(s, 14000)
    assert (s["Odo"].level, s["Odo"].hit_dice, s["Odo"].restorations()) == (5, 4, 5)


def test_p15_a_veteran_starts_with_the_least_xp_for_the_level():
    assert [pool("Brand", level=n)["Brand"].xp for n in (1, 2, 3, 5)] == [0, 2000, 4000, 16000]
    assert pool("Brand", level=5, xp="spend")["Brand"].xp == 0


def test_p15_undoing_a_kill_that_gave_a_level_reverts_everything():
    s = pool("Brand Mira", "Orc")
    s.do("set", "Mira", "xp", 1990)
    before = rows(s.table)
    story = s.do("fireball", "Mira", "Orc", faces=(9, 1))
    assert [note.kind for note in story.full_notes] == [
        "kill",
        "share",
        "level",
        "title",
        "",
        "victory",
    ]
    assert story.notes[:3] == ["Orc dies", "+50 XP each", "Mira reaches level 2"]
    s.undo()
    assert rows(s.table) == before
    assert (s.state("Orc"), s.xp("Brand", "Mira"), s.master()) == ("up", ["0", "1990"], None)


def test_p16_nobody_is_master_player_until_someone_leads_outright():
    s = pool("Brand")
    assert s.master() is None
    s.do("add", "Searchy", "Pip")
    earn(s, 4000)
    assert s.master() is None
    s.do("set", "Pip", "xp", 4000)
    assert s.master() == "Pip" and "Master Player" in s.card("Pip")


def test_p16_the_holder_keeps_the_title_until_someone_is_higher():
    s = pool("Brand Pip")
    s.do("set", "Pip", "level", 2)
    s.do("set", "Brand", "xp", 3999)
    s.do("harm", "Pip")
    assert s.master() == "Pip"
    assert [player.name for player in standings(s.table)] == ["Pip", "Brand"]
    s.do("set", "Brand", "level", 3)
    assert s.master() == "Brand"


def test_p16_two_who_pass_the_holder_together_leave_the_title_vacant():
    s = pool("Brand Pip Odo")
    s.do("set", "Odo", "level", 2)
    s.do("absent", "Odo")
    earn(s, 8000)
    assert s.master() is None


def test_p16_a_holder_who_dies_loses_the_title():
    s = pool("Brand Pip Odo")
    s.do("set", "Odo", "level", 3)
    s.do("harm", "Odo", 3)
    assert s.master() is None
    s.do("set", "Pip", "level", 2)
    assert s.master() == "Pip"
    assert [player.name for player in standings(s.table)] == ["Pip", "Brand"]


def test_p16_the_dm_can_give_the_title_to_one_of_the_leaders():
    s = pool("Brand Pip", level=2)
    s.do("add", "Holy", "Odo")
    s.do("master", "Pip")
    assert s.master() == "Pip"
    s.refuses("higher level", "master", "Odo")


def test_p20_a_room_is_stocked_once_until_the_dm_restocks_it():
    s = pool("Brand")
    room = (7, "Crypt", [["Skeleton", [1, 4]], [["Ghoul", 2, 8, 1], 1]], 40)
    assert s.do("enter", *room, faces=(2,)).title == "Room 7: Crypt"
    assert s.names() == ["Brand", "Skeleton 1", "Skeleton 2", "Ghoul"]
    s.refuses("not over", "enter", 8)
    s.do("retreat")
    s.do("enter", *room)
    assert (s.names(), s.table.treasure) == (["Brand"], 0)
    s.refuses("not been entered", "restock", 8)
    s.do("restock", 7)
    s.do("enter", *room, faces=(1,))
    assert len(s.names()) == 3


def test_p20_the_end_of_a_fight_asks_for_the_loot_and_offers_the_rooms():
    s = pool("Brand")
    s.do("enter", 1, "Den", [["Orc", 1]], 40)
    gold = s.game.action("end").asks[0].adapted(s.table, [])
    assert not gold.optional and gold.default_value(s.table, []) == 0
    s.do("harm", "Orc")
    s.do("end")
    assert s.table.haul == 40


def test_p20_unguarded_treasure_is_offered_as_loot():
    s = pool("Brand")
    assert s.do("enter", 999, "Vault", [], 75).notes == []  # a board tells only the DM
    assert s.suggested() == "loot"
    s.do("loot")
    assert (s.table.haul, s.suggested()) == (75, None)


def test_p20_a_trap_is_harm_by_hand_or_a_pool_that_attacks():
    s = pool("Brand", level=4)
    s.do("harm", "Brand", 2)
    assert s.do("trap", "Brand", 3, 6, faces=(1, 2, 3, 3, 3)).verdict == "TIE"
    assert s.do("trap", "Brand", 3, 6, faces=(2, 2, 3, 3, 3)).verdict == "HIT"
    assert s["Brand"].hit_dice == 1


def test_p20_a_wandering_monster_is_rolled_from_its_table():
    s = pool("Brand")
    entries = [[], ["Goblin", [1, 4]], ["Orc", 1]]
    assert s.do("wander", entries, faces=(1,)).notes == ["Nothing comes"]
    s.do("wander", entries, faces=(2, 2))
    assert s.names() == ["Brand", "Goblin 1", "Goblin 2"]
    s.refuses("no wandering", "wander", [])
