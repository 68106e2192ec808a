"""What each class of the pool game can do."""

from tests.rigs.rule_scene import pool


def test_p6_any_die_that_shows_one_succeeds():
    s = pool("Pip", level=3)
    assert s.do("search", "Pip", faces=(6, 1, 6)).verdict == "FOUND"
    assert s.do("search", "Pip", faces=(2, 2, 2)).verdict == "FAILED"
    assert s.do("search", "Pip", "unlock", faces=(1, 1, 1)).verdict == "OPENED"
    s.do("harm", "Pip", 2)
    assert s.do("search", "Pip", "climb", faces=(1,)).verdict == "CLIMBED"


def test_p6_only_searchies_find_unlock_and_climb():
    s = pool("Brand Mira Odo", ["Searchy", 1, 6, 0])
    for name in s.names():
        for task in ("search", "unlock", "climb"):
            s.refuses("not a Searchy", "search", name, task)


def test_p7_a_spelly_has_twice_its_level_in_fireballs_however_wounded():
    s = pool("Mira Brand", "Orc", level=3)
    s.do("harm", "Mira", 2)
    assert "6 of 6 fireballs left" in s.card("Mira") and 'Range 12"' in s.card("Mira")
    for _ in range(6):
        story = s.do("fireball", "Mira", "Orc", faces=(1, 10))
    assert story.notes == ["No fireballs left"]
    s.refuses("No fireballs left today", "fireball", "Mira", "Orc")
    s.refuses("not a Spelly", "fireball", "Brand", "Orc")


def test_p7_a_renamed_fireball_goes_by_its_new_name():
    s = pool("Mira", "Orc")
    s.do("spell", "Mira", "iceball")
    story = s.do("fireball", "Mira", "Orc", faces=(1, 10))
    assert (story.title, story.notes) == ("Mira casts iceball at Orc", ["1 iceball left"])
    s.do("fireball", "Mira", "Orc", faces=(1, 10))
    s.refuses("No iceballs left today", "fireball", "Mira", "Orc")


def test_p7_a_spelly_who_casts_twice_and_gains_a_level_has_two_of_four_left():
    s = pool("Mira", "Orc")
    for _ in range(2):
        s.do("fireball", "Mira", "Orc", faces=(1, 10))
    s.do("loot", 2000)
    s.do("leave")
    assert "2 of 4 fireballs left" in s.card("Mira")


def test_p8_an_opposed_fireball_is_an_attack_with_a_d12_for_each_hit_die():
    s = pool("Mira", "Owlbear", level=3)
    s.do("harm", "Mira")
    story = s.do("fireball", "Mira", "Owlbear", faces=(12, 12, 8, 8, 7))
    assert ([t.pool() for t in story.throws], s["Owlbear"].hit_dice) == (["2d12", "3d8"], 2)


def test_p8_a_miss_or_a_tie_still_spends_the_fireball():
    s = pool("Mira", "Orc")
    s.do("fireball", "Mira", "Orc", faces=(4, 4))
    assert (s["Mira"].fireballs(), s["Orc"].hit_dice) == (1, 1)


def test_p8_a_literal_fireball_meets_no_defence_and_takes_its_total():
    s = pool("Mira", "Dragon", fireball="literal")
    assert s.do("fireball", "Mira", "Dragon", faces=(4,)).totals == [4]
    assert s["Dragon"].hit_dice == 2
    s.do("fireball", "Mira", "Dragon", faces=(12,))
    assert (s["Dragon"].hit_dice, s.xp("Mira")) == (0, ["720"])


def test_p9_an_undead_that_loses_flees_unharmed_and_for_no_xp():
    s = pool("Odo", "Zombie")
    assert s.do("scare", "Odo", "Zombie", faces=(8, 3, 4)).verdict == "FLEES"
    assert (s.state("Zombie"), s["Zombie"].hit_dice, s.xp("Odo")) == ("fled", 2, ["0"])


def test_p9_a_failed_scare_harms_nobody():
    s = pool("Odo", "Skeleton")
    for faces in ((1, 6), (3, 3)):
        story = s.do("scare", "Odo", "Skeleton", faces=faces)
        assert not story.after(s["Odo"]) and not story.after(s["Skeleton"])


def test_p9_only_holies_scare_and_only_the_undead():
    s = pool("Odo Brand", "Orc", "Mummy")
    s.refuses("not undead", "scare", "Odo", "Orc")
    s.refuses("not a Holy", "scare", "Brand", "Mummy")
    s.do("custom", 1, 4, "yes", "Ghoul")
    assert s.do("scare", "Odo", "Ghoul", faces=(8, 1)).verdict == "FLEES"


def test_p10_a_holy_beseeches_once_a_day_whatever_the_answer():
    for answer in ("granted", "refused"):
        s = pool("Odo Brand")
        assert s.do("beseech", "Odo", answer).verdict == answer.upper()
        s.refuses("beseeched today", "beseech", "Odo", "granted")
        s.refuses("not a Holy", "beseech", "Brand", "granted")


def test_p10_restoring_needs_the_dms_favour():
    s = pool("Odo Brand", level=2)
    s.do("harm", "Brand")
    s.refuses("beseech the DM first", "restore", "Odo", "Brand")
    s.do("beseech", "Odo", "refused")
    s.refuses("refused today", "restore", "Odo", "Brand")


def test_p10_a_holy_restores_level_dice_one_at_a_time_to_anyone():
    s = pool("Odo Brand", "Owlbear", level=3)
    for name in s.names():
        s.do("harm", name, 2)
    s.do("beseech", "Odo", "granted")
    for name in s.names():
        s.do("restore", "Odo", name)
        assert s[name].hit_dice == 2
    s.refuses("No restorations left", "restore", "Odo", "Brand")


def test_p10_a_pointless_restoration_spends_nothing():
    s = pool("Odo Brand")
    s.do("beseech", "Odo", "granted")
    s.refuses("lost no Hit Dice", "restore", "Odo", "Brand")
    assert "1 restoration left" in s.card("Odo")


def fallen(**house_rules):
    s = pool("Odo Brand", "Orc", "Goblin", **house_rules)
    s.do("beseech", "Odo", "granted")
    s.do("harm", "Brand")
    s.do("harm", "Orc")
    return s


def test_p10_restore_living_leaves_the_dead_dead():
    fallen().refuses("Brand is dead", "restore", "Odo", "Brand")


def test_p10_restore_fallen_revives_a_player_who_died_in_this_fight():
    s = fallen(restore="fallen")
    s.refuses("not a player", "restore", "Odo", "Orc")
    s.do("harm", "Goblin")
    s.do("restore", "Odo", "Brand")
    assert (s.state("Brand"), s["Brand"].hit_dice, s["Odo"].restorations()) == ("up", 1, 0)


def test_p10_restore_fallen_does_not_reach_an_earlier_fight():
    s = fallen(restore="fallen")
    s.do("end")
    s.refuses("in this fight", "restore", "Odo", "Brand")
    s.do("foe", "Orc")
    s.refuses("in this fight", "restore", "Odo", "Brand")


def test_p10_undoing_a_restoration_gives_back_the_daily_use_too():
    s = pool("Odo Brand", level=2)
    s.do("harm", "Brand")
    s.do("beseech", "Odo", "granted")
    s.do("restore", "Odo", "Brand")
    assert s.undo().title == "Undone: Odo restores Brand"
    assert (s["Brand"].hit_dice, s["Odo"].restorations()) == (1, 2)


def test_p17_a_new_day_renews_allowances_and_unused_restorations_lapse():
    s = pool("Mira Odo", "Orc", level=4, advanced=True)
    s.do("fireball", "Mira", "Orc", faces=(1, 1, 1, 1, 10))
    s.do("wall", "Mira")
    s.do("beseech", "Odo", "granted")
    assert s.do("day").title == "Day 2 begins"
    assert (s["Mira"].fireballs(), s["Odo"].restorations()) == (8, 0)
    assert "Spell Wall ready" in s.card("Mira") and "May beseech today" in s.card("Odo")


def test_p17_overnight_sets_the_hit_dice_regained_by_the_living():
    for rules, after in (({}, 1), ({"overnight": "one"}, 2), ({"overnight": "all"}, 4)):
        s = pool("Brand Pip Odo", level=4, **rules)
        s.do("harm", "Brand", 3)
        s.do("harm", "Pip", 4)
        s.do("day")
        assert [c.hit_dice for c in s.table.creatures] == [after, 0, 4]


def test_p19_a_spell_wall_needs_the_advanced_game_a_spelly_and_level_four():
    pool("Mira", level=4).refuses("advanced", "wall", "Mira")
    pool("Mira", level=3, advanced=True).refuses("level 4", "wall", "Mira")
    pool("Odo", level=4, advanced=True).refuses("not a Spelly", "wall", "Odo")


def test_p19_anyone_who_touches_the_wall_loses_one_hit_die_with_no_roll():
    s = pool("Mira", "Orc", level=4, advanced=True)
    s.refuses("No Spell Wall", "touch", "Orc")
    assert s.do("wall", "Mira", "custard").title == "Mira raises a wall of custard"
    s.do("touch", "Mira")
    s.do("touch", "Orc")
    assert (s["Mira"].hit_dice, s.state("Orc"), s.xp("Mira")) == (3, "dead", ["9100"])


def test_p19_one_wall_a_day_stands_until_it_is_dismissed_or_the_day_ends():
    s = pool("Mira", "Orc", level=4, advanced=True)
    s.do("wall", "Mira", "ice")
    s.do("end")
    assert "Wall of ice stands" in s.card("Mira")
    s.do("dismiss", "Mira")
    s.refuses("No Spell Wall is standing", "touch", "Mira")
    s.refuses("No Spell Wall left today", "wall", "Mira")
    s.do("day")
    s.do("wall", "Mira")
    s.do("day")
    s.refuses("No Spell Wall is standing", "touch", "Mira")
