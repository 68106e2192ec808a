"""The step game's rests, risks and optional rules."""

from tests.rigs.rule_scene import step

DUMMY = ["Dummy", 12, 0, [], []]


def after_a_fight(steps, die=8, **house_rules):
    s = step("Brand Pip", DUMMY, die=die, **house_rules)
    s.do("harm", "Brand", steps)
    s.do("end")
    return s


def test_s6_a_short_rest_grows_the_die_on_four_or_more_once_per_fight():
    for face, verdict, die in ((3, "NO GAIN", 4), (4, "HEALS", 6)):
        s = after_a_fight(2)
        assert s.suggested() == "rest Brand" and "May take a short rest" in s.card("Brand")
        story = s.do("rest", "Brand", faces=(face,))
        assert (story.throws[0].sides, story.verdict, s["Brand"].die) == (4, verdict, die)
        s.refuses("One short rest", "rest", "Brand")
        assert s.suggested() is None


def test_s6_nobody_rests_during_the_fight():
    s = step("Brand", DUMMY)
    s.do("harm", "Brand")
    s.refuses("during a fight", "rest", "Brand")


def test_s6_harm_outside_a_fight_earns_no_short_rest():
    s = step("Brand")
    s.do("harm", "Brand")
    s.refuses("One short rest", "rest", "Brand")


def test_s6_the_chance_lapses_when_the_next_fight_starts():
    s = after_a_fight(1)
    s.do("foe", "Goblin Guard")
    s.do("end")
    s.refuses("One short rest", "rest", "Brand")


def test_s6_reinforcements_do_not_make_it_a_new_fight():
    s = step("Brand", DUMMY)
    s.do("harm", "Brand")
    s.do("foe", "Goblin Guard")
    s.do("end")
    assert s.do("rest", "Brand", faces=(6,)).verdict == "HEALS"


def test_s7_a_night_restores_one_size_and_rolls_the_restored_die_for_a_second():
    for face, die in ((3, 8), (4, 10)):
        s = after_a_fight(3, die=12)
        story = s.do("day", faces=(face,))
        assert (story.title, story.throws[0].sides, s["Brand"].die) == ("Day 2 begins", 8, die)


def test_s7_one_who_has_not_eaten_does_not_heal():
    s = after_a_fight(1)
    s.do("harm", "Pip")
    s.do("day", hungry="Brand")
    assert (s["Brand"].die, s["Pip"].die) == (6, 8)


def test_s7_a_tended_creature_takes_no_short_rest_and_gets_up_with_a_d4():
    for face, die in ((3, 4), (4, 6)):
        s = after_a_fight(3)
        s.do("tend", "Brand")
        s.refuses("Brand is down", "rest", "Brand")
        assert "Brand gets up" in s.do("day", faces=(face,)).notes
        assert (s.state("Brand"), s["Brand"].die) == ("up", die)
        s.refuses("One short rest", "rest", "Brand")


def test_s7_a_knocked_out_creature_gets_up_without_being_tended():
    s = step("Brand", DUMMY, die=4, death_table="on")
    s.do("attack", "Dummy", targets="Brand", threat=1, faces=(4,))
    s.do("end")
    s.do("day")
    assert (s.state("Brand"), s["Brand"].die) == ("up", 4)


def test_s8_healing_stops_at_the_original_size():
    s = after_a_fight(1, die=6)
    s.do("day")
    s.do("day")
    assert s["Brand"].die == s["Pip"].die == 6
    s.refuses("nothing that a short rest heals", "rest", "Brand")
    assert "May take a short rest" not in s.card("Brand")


def test_s9_difficulty_widens_the_range_and_equipment_narrows_it():
    s = step("Brand", die=12)
    for threat, face, verdict in (
        (0, 4, "PASSED"),
        (2, 6, "PASSED"),
        (-1, 3, "PASSED"),
        (2, 5, "FAILED"),
        (-9, 1, "FAILED"),
    ):
        assert s.do("risk", "Brand", threat=threat, faces=(face,)).verdict == verdict
    assert s["Brand"].die == 8


def test_s9_failing_may_have_another_consequence():
    s = step("Brand")
    story = s.do("risk", "Brand", failure="something else", faces=(1,))
    assert (story.verdict, s["Brand"].die) == ("FAILED", 8)


def test_s9_worn_armour_counts_only_when_the_dm_says_so():
    s = step("Brand", items=["Plate Armor"])
    assert s.do("risk", "Brand", armour="yes", faces=(2,)).verdict == "PASSED"
    assert s.do("risk", "Brand", faces=(2,)).verdict == "FAILED"


def test_s10_a_situation_applies_to_risks_rests_and_morale_too():
    s = after_a_fight(4, die=12)
    assert s.do("risk", "Pip", roll="advantage", faces=(1, 4)).verdict == "PASSED"
    assert s.do("rest", "Brand", threat=-1, faces=(3,)).verdict == "HEALS"
    s.do("day", roll="disadvantage", faces=(8, 3))
    assert s["Brand"].die == 8
    s.do("foe", DUMMY)
    assert s.do("morale", "Dummy", threat=2, faces=(5,)).verdict == "BREAKS"


def fate_on(*faces, roll="plain", **house_rules):
    s = step("Brand", "Giant Toad", die=4, **house_rules)
    return s.do("attack", "Giant Toad", targets="Brand", roll=roll, faces=faces).notes[0]


def test_s11_the_final_roll_decides_the_fate():
    assert [fate_on(face, death_table="on") for face in (1, 2, 3, 4)] == [
        "Brand dies",
        "Brand is bleeding out in minutes",
        "Brand is bleeding out in an hour",
        "Brand is knocked out",
    ]
    assert fate_on(1, 4, roll="advantage", death_table="on") == "Brand is knocked out"


def test_s11_is_off_by_default():
    assert {fate_on(face) for face in (1, 2, 3, 4)} == {"Brand is bleeding out in an hour"}


def test_s11_a_kept_shield_leaves_the_fate_to_the_roll_that_was_seen():
    s = step("Brand", DUMMY, die=4, items=["Shield"], death_table="on")
    s.do("attack", "Dummy", targets="Brand", faces=(1,))
    s.do("sunder", "Brand", "no")
    assert s.state("Brand") == "dead"


def test_s12_a_foe_that_steps_down_rolls_its_new_size_without_its_armour():
    for answer, state in (("flees", "fled"), ("surrenders", "surrendered")):
        s = step("Brand", "Iron Golem", morale="on")
        story = s.do("attack", "Brand", targets="Iron Golem", faces=(1, 3))
        assert [throw.sides for throw in story.throws] == [10, 8]
        assert s.suggested() == "rout Iron Golem"
        s.refuses("flee or surrender first", "attack", "Brand", targets="Iron Golem")
        s.do("rout", "Iron Golem", answer)
        assert (s.state("Iron Golem"), s.suggested()) == (state, "end")


def test_s12_morale_is_rolled_once_for_each_step_and_holds_on_four():
    s = step("Brand", DUMMY, morale="on")
    assert [t.sides for t in s.do("harm", "Dummy", 3, faces=(4, 4, 4)).throws] == [10, 8, 6]
    assert s.game.choice(s.table) is None


def test_s12_players_and_the_fallen_roll_no_morale():
    s = step("Brand", "Goblin Guard", morale="on")
    assert s.do("harm", "Brand").throws == s.do("harm", "Goblin Guard").throws == []
    s.refuses("not a foe", "morale", "Brand")


def test_s12_the_dm_can_call_for_morale_with_the_rule_off():
    s = step("Brand", DUMMY)
    assert s.do("harm", "Dummy").throws == []
    assert s.do("morale", "Dummy", faces=(4,)).verdict == "HOLDS"
    assert s.do("morale", "Dummy", faces=(3,)).verdict == "BREAKS"
    s.do("surrender", "Dummy")
    assert s.game.choice(s.table) is None


def dice(creature):
    return creature.die, creature.skill, creature.will


def test_s13_skill_and_will_start_at_d8_and_step_down_separately():
    s = step("Brand", die=10, items=["Shield"], three_dice="on")
    assert s.card("Brand")[:3] == ["Hit Die d10 of d10", "Skill Die d8 of d8", "Will Die d8 of d8"]
    s.do("risk", "Brand", "skill", faces=(3,))
    assert dice(s["Brand"]) == (10, 6, 8)
    s.do("add", 8, "Pip", skill=12, will=6)
    s.do("risk", "Pip", "will", faces=(3,))
    assert dice(s["Pip"]) == (8, 12, 4)


def test_s13_is_off_by_default_and_never_for_foes():
    for s, name in ((step("Brand"), "Brand"), (step("", DUMMY, three_dice="on"), "Dummy")):
        die = s[name].die
        s.do("risk", name, "will", faces=[1])
        assert (s[name].die, s[name].will) == (die - 2, 8)


def test_s13_each_rest_heals_one_die_of_the_players_choice():
    s = step("Brand", DUMMY, three_dice="on")
    for die in ("hit", "skill", "will"):
        s.do("harm", "Brand", 2, die)
    s.do("end")
    s.do("rest", "Brand", "will", faces=(4,))
    assert dice(s["Brand"]) == (4, 4, 6)
    s.do("day", heal=[["Brand", "skill"]], faces=(4,))
    assert dice(s["Brand"]) == (4, 8, 6)
    s.refuses("needs no healing", "day", heal=[["Brand", "skill"]])


def test_s13_a_spent_die_fails_without_incapacitating_and_returns_as_a_d4():
    s = step("Brand", three_dice="on", death_table="on")
    s.do("harm", "Brand", 2, "will")
    s.do("risk", "Brand", "will", faces=(1,))
    assert s.state("Brand") == "up" and "Will Die spent of d8" in s.card("Brand")
    assert s.do("risk", "Brand", "will", threat=-5).verdict == "FAILED"
    s.do("harm", "Brand")
    s.do("day")
    assert dice(s["Brand"]) == (8, 8, 4)


def test_the_advanced_step_game_turns_s11_to_s13_on():
    table = step(advanced=True, morale="off").table
    assert (table.death_table, table.morale, table.three_dice) == ("on", "off", "on")
    assert step(advanced=True).table.morale == "on"
