"""The step game's Threat Range, rounds, shields, items and enemies."""

from tests.rigs.rule_scene import step

DUMMY = ["Dummy", 12, 0, [], []]


def top(s, *args, **named):
    """The highest face that an attack hits on, found by trying each and undoing it."""
    highest = 0
    for face in range(1, s[args[2]].die + 1):
        if s.do("attack", *args, faces=(face,), **named).verdict != "SAFE":
            assert highest == face - 1
            highest = face
        s.undo()
    return highest


def test_a_new_step_character_has_a_d8_unless_told_otherwise():
    s = step()
    s.do("add", name="Brand")
    assert s["Brand"].die == 8
    for die in (2, 7, 20, 8.0):
        s.refuses("die is not on offer", "add", die)


def test_s1_only_the_target_rolls_and_one_to_three_steps_it_down():
    s = step("Brand", DUMMY)
    story = s.do("attack", "Brand", targets="Dummy", faces=(4,))
    assert [(throw.roller.name, throw.pool()) for throw in story.throws] == [("Dummy", "1d12")]
    assert (story.verdict, story.reason, s["Dummy"].die) == ("SAFE", "Threat 1–3", 12)
    for face, size in ((3, 10), (2, 8), (1, 6), (1, 4)):
        story = s.do("attack", "Brand", targets="Dummy", faces=(face,))
        assert (story.verdict, story.totals, s["Dummy"].die) == ("HIT", [face], size)
    assert story.full_notes[0][1:] == ("change", "Dummy", ("d6 → d4!",))


def downed(**house_rules):
    s = step("Brand Pip", DUMMY, **house_rules)
    s.do("harm", "Brand", 2)
    s.do("attack", "Dummy", targets="Brand", faces=(3,))
    return s


def test_s2_a_d4_that_should_step_down_is_incapacitated_and_bleeding():
    s = downed()
    assert s.state("Brand") == "down" and "Is bleeding out in an hour" in s.card("Brand")
    s.refuses("Brand is down", "attack", "Brand", targets="Dummy")
    s.refuses("Brand is down", "attack", "Dummy", targets="Brand")


def test_s2_a_bleeding_player_must_be_settled_before_a_night_passes():
    for fate, state in (("tended", "up"), ("dead", "dead")):
        s = downed()
        s.do("end")
        s.refuses("Brand is bleeding out", "day")
        assert s.suggested() == "tend Brand"
        s.do("tend", "Brand", fate)
        s.do("day", faces=(1,) if fate == "tended" else ())
        assert s.state("Brand") == state


def test_s3_the_range_is_three_plus_the_attack_plus_the_armour():
    s = step("Brand", "Werewolf", items=["Helmet"])
    assert top(s, "Werewolf", "Bite", "Brand") == 4
    story = s.do("attack", "Werewolf", "Bite", "Brand", faces=(5,))
    assert story.reason == "3 +2 bite −1 helmet = 1–4"


def test_s3_the_top_of_the_range_is_never_less_than_one():
    s = step("Brand", "Goblin Guard", items=["Plate Armor", "Helmet"])
    assert top(s, "Goblin Guard", None, "Brand") == 1


def test_s3_there_is_no_upper_cap_so_harm_can_be_certain():
    s = step("Brand", "Giant Toad", die=4)
    assert top(s, "Giant Toad", None, "Brand") == 4
    assert s.chance("attack", "Giant Toad", None, "Brand") == (100, True)


def test_s3_one_body_armour_and_one_helmet_stack():
    s = step("Brand", "Fungal Warrior", items=["Chain Mail", "Helmet"])
    assert top(s, "Fungal Warrior", None, "Brand") == 2
    for item in ("Scale Mail", "Plate Armor", "Helmet"):
        s.refuses("does not go with", "equip", "Brand", item)


def test_s3_the_first_weapon_is_the_default_and_everyone_has_a_plain_attack():
    s = step("Brand Pip", DUMMY, items=["Helmet", "+1 Sword", "Crossbow"])
    assert top(s, "Brand", None, "Dummy") == 4
    assert top(s, "Brand", "Plain attack", "Dummy") == top(s, "Pip", None, "Dummy") == 3
    s.do("wield", "Brand", "Crossbow")
    assert top(s, "Brand", None, "Dummy") == 5
    s.refuses("weapon is not on offer", "attack", "Pip", "Crossbow", "Dummy")


def test_s4_foes_declare_first_then_players_and_then_all_is_resolved():
    s = step("Brand", "Goblin Guard")
    s.refuses("Nobody has declared", "resolve")
    assert s.suggested() == "declare Goblin Guard Dull Stick Brand"
    assert s.do("declare", "Goblin Guard").notes == ["Goblin Guard: Dull Stick → Brand"]
    assert s.suggested() == "declare Brand Plain attack Goblin Guard"
    s.do("declare", "Brand")
    assert s.suggested() == "resolve"
    assert s.do("resolve", faces=(8,)).title == "Goblin Guard attacks Brand"
    s.refuses("being resolved", "declare", "Brand")
    assert s.do("resolve", faces=(4,)).notes == ["Round 1 is over"]


def test_s4_one_who_falls_in_a_round_still_gets_its_attack():
    s = step("Brand", "Goblin Guard")
    s.do("declare", "Brand")
    s.do("declare", "Goblin Guard")
    assert s.do("resolve", faces=(1,)).verdict == "DOWN"
    assert s.suggested() == "resolve"
    s.do("resolve", faces=(1,))
    assert (s["Brand"].die, s.suggested()) == (6, "end")
    s.do("end")
    assert s.suggested() == "rest Brand"


def test_s4_one_who_flees_in_a_round_still_gets_its_attack():
    s = step("Brand", "Fungal Warrior", morale="on")
    s.do("declare", "Brand")
    s.do("declare", "Fungal Warrior")
    s.do("resolve", faces=(1, 1))
    s.do("rout", "Fungal Warrior", "flees")
    assert s.do("resolve", faces=(1,)).title == "Fungal Warrior attacks Brand"


def test_s4_attacks_come_in_declared_order_against_the_die_as_it_stands():
    s = step("Brand Pip Odo", "Fungal Warrior")
    for name in ("Odo", "Brand", "Pip"):
        s.do("declare", name)
    stories = [s.do("resolve", faces=(1,)) for _ in range(2)]
    assert [(story.title.split()[0], story.throws[0].sides) for story in stories] == [
        ("Odo", 6),
        ("Brand", 4),
    ]
    assert s.table.round == 2
    s.refuses("Nobody has declared", "resolve")


def test_s4_a_move_or_another_action_has_no_roll():
    s = step("Brand", DUMMY)
    s.do("declare", "Dummy", "Move")
    s.do("declare", "Brand", "Other action")
    assert s.do("resolve").throws == [] and s.table.round == 2


def test_s4_last_rounds_declarations_are_offered_again():
    s = step("Brand", "Goblin Guard", DUMMY)
    s.do("declare", "Goblin Guard", "Move")
    s.do("declare", "Dummy", "Move")
    s.do("declare", "Brand", targets="Dummy")
    s.do("resolve", faces=(12,))
    assert s.suggested() == "again"
    assert s.do("again").notes == ["Goblin Guard: Move", "Dummy: Move", "Brand → Dummy"]


def test_s4_a_round_in_which_nobody_can_be_hurt_is_not_offered_again():
    s = step("Brand", "Lizard Bugcatcher")
    s.do("declare", "Lizard Bugcatcher", "Net Throw")
    s.do("declare", "Brand", "Move")
    s.do("resolve", faces=(8,))
    assert s.suggested() == "declare Lizard Bugcatcher Spear Brand"


def test_s4_a_player_marked_absent_drops_out_of_the_round():
    s = step("Brand Pip", DUMMY)
    assert s.do("again").title == "The rest declare"
    s.do("absent", "Brand")
    assert s.do("resolve", faces=(12,)).title == "Pip attacks Dummy"
    assert s.table.round == 2


def shielded(die=8):
    s = step("Brand Pip", DUMMY, die=die, items=["Shield"])
    s.do("again")
    assert s.do("resolve", faces=(2,)).notes == ["Brand may sunder the shield"]
    return s


def test_s5_the_round_pauses_for_the_choice_even_across_a_restart():
    s = shielded()
    s.restart()
    assert (s["Brand"].die, s.suggested()) == (8, "sunder Brand")
    assert s.game.choice(s.table) == ("shield", s["Brand"])
    for verb in ("resolve", "end", "day"):
        s.refuses("Brand must choose first", verb)
    s.refuses("no shield choice", "sunder", "Pip")


def test_s5_a_sundered_shield_cancels_one_step_and_is_gone():
    s = shielded()
    s.do("sunder", "Brand")
    assert (s["Brand"].die, s["Brand"].items, s.suggested()) == (8, [], "resolve")
    s.do("attack", "Dummy", targets="Brand", faces=(1,))
    assert s["Brand"].die == 6


def test_s5_keeping_the_shield_takes_the_step():
    s = shielded()
    assert s.do("sunder", "Brand", "no").title == "Brand keeps the shield"
    assert (s["Brand"].die, s["Brand"].items) == (6, ["Shield"])


def test_s5_a_shield_can_cancel_going_down():
    for answer, state in (("yes", "up"), ("no", "down")):
        s = shielded(die=4)
        s.do("sunder", "Brand", answer)
        assert s.state("Brand") == state


def test_s5_a_safe_roll_asks_nothing_and_a_shield_is_no_armour():
    s = step("Brand", DUMMY, items=["Shield"])
    assert top(s, "Dummy", None, "Brand") == 3
    s.do("attack", "Dummy", targets="Brand", faces=(4,))
    assert s.game.choice(s.table) is None


def test_s10_a_situation_adds_to_the_range_and_never_to_the_roll():
    s = step("Brand", DUMMY)
    assert [top(s, "Brand", None, "Dummy", threat=n) for n in (-5, -1, 2)] == [1, 2, 5]
    s.do("declare", "Brand", threat=2)
    story = s.do("resolve", faces=(5,))
    assert (story.totals, story.reason) == ([5], "3 +2 situation = 1–5")


def test_s10_advantage_keeps_the_higher_roll_and_disadvantage_the_lower():
    for roll, kept, die in (("advantage", 9, 12), ("disadvantage", 2, 10)):
        for faces in ((2, 9), (9, 2)):
            s = step("Brand", DUMMY)
            assert s.do("attack", "Brand", targets="Dummy", roll=roll, faces=faces).totals == [kept]
            assert s["Dummy"].die == die


def test_s10_advantage_and_disadvantage_cancel():
    s = step("Brand", "Werewolf", items=["+1 Sword"])
    s.do("silver", "Brand")
    s.do("attack", "Brand", targets="Werewolf", roll="advantage", faces=(8,))
    s.do("attack", "Brand", targets="Werewolf", roll="disadvantage", faces=(8, 8))
    assert s["Werewolf"].die == 8


def test_s10_a_situation_that_comes_up_in_a_round_joins_the_declared_one():
    s = step("Brand", DUMMY, items=["+1 Sword"])
    s.do("declare", "Brand", threat=1, roll="advantage")
    story = s.do("resolve", 1, faces=(6, 1))
    assert (story.reason, story.verdict) == ("3 +1 sword +2 situation = 1–6, advantage", "HIT")
    s.undo()
    assert s.do("resolve", roll="disadvantage", faces=(6,)).verdict == "SAFE"


def test_weapons_and_armour_have_their_printed_modifiers():
    for weapon, plus in (("+1 Sword", 1), ("Great Axe", 1), ("Firebomb", 1), ("Crossbow", 2)):
        assert top(step("Brand", DUMMY, items=[weapon]), "Brand", None, "Dummy") == 3 + plus
    for worn, minus in (("Scale Mail", 1), ("Chain Mail", 1), ("Helmet", 1), ("Plate Armor", 2)):
        s = step("Brand", DUMMY, items=[worn])
        assert top(s, "Dummy", None, "Brand", threat=2) == 5 - minus
    assert "Plate Armor −2, bulky, clumsy" in s.card("Brand")


def test_a_great_axe_allows_no_shield():
    step("Brand", items=["Shield"]).refuses("does not go with", "equip", "Brand", "Great Axe")
    step().refuses("does not go with", "add", items=["Great Axe", "Shield"])


def test_a_firebomb_makes_each_target_roll_and_is_used_up():
    s = step("Brand Pip", DUMMY, "Giant Toad", items=["Firebomb", "Firebomb", "+1 Sword"])
    s.refuses("once", "attack", "Brand", "Firebomb", ["Dummy", "Dummy"])
    s.refuses("Name 1 creature", "attack", "Brand", "+1 Sword", ["Dummy", "Pip"])
    story = s.do("attack", "Brand", "Firebomb", ["Dummy", "Giant Toad", "Pip"], faces=(4, 4, 4))
    assert [s[name].die for name in ("Dummy", "Giant Toad", "Pip")] == [10, 8, 6]
    assert (story.verdict, s["Brand"].items) == ("2 of 3 HIT", ["Firebomb", "+1 Sword"])


def test_a_blast_lets_each_shield_choose():
    s = step("Brand Pip", ["Sapper", 6, 0, ["Firebomb"], []], items=["Shield"])
    s.do("equip", "Pip", "Shield")
    s.do("attack", "Sapper", targets=["Brand", "Pip"], faces=(1, 1))
    s.do("sunder", "Pip", "no")
    s.do("sunder", "Brand")
    assert (s["Brand"].die, s["Pip"].die, s.game.choice(s.table)) == (8, 6, None)


def test_a_crossbow_cannot_fire_in_two_rounds_running():
    s = step("Brand", DUMMY, items=["Crossbow"])
    s.do("declare", "Brand")
    s.do("resolve", faces=(12,))
    s.refuses("slow", "declare", "Brand", "Crossbow")
    assert s.do("declare", "Brand").notes == ["Brand → Dummy"]
    s.do("resolve", faces=(12,))
    assert s.do("declare", "Brand").notes == ["Brand: Crossbow → Dummy"]


def test_a_crossbow_outside_a_round_is_only_a_reminder():
    s = step("Brand", DUMMY, items=["Crossbow"])
    for _ in range(2):
        assert s.do("attack", "Brand", targets="Dummy", faces=(12,)).notes == ["Crossbow is slow"]


def test_poison_adds_two_to_that_weapons_next_attack_only():
    s = step("Brand", DUMMY, items=["+1 Sword", "Poison"])
    s.do("poison", "Brand")
    s.refuses("no Poison", "poison", "Brand")
    assert top(s, "Brand", "Plain attack", "Dummy") == 3
    assert top(s, "Brand", None, "Dummy") == 6
    s.do("attack", "Brand", targets="Dummy", faces=(12,))
    assert top(s, "Brand", None, "Dummy") == 4


def test_a_homebrew_poison_has_its_own_strength():
    s = step("Brand", DUMMY, items=[["Venom", "poison", 4, []], "Poison"])
    for expected in (7, 5):
        s.do("poison", "Brand")
        assert top(s, "Brand", None, "Dummy") == expected
        s.do("attack", "Brand", targets="Dummy", faces=(12,))


def test_enemies_have_their_printed_dice_armour_and_attacks():
    for kind, die, armour, attacks in (
        ("Goblin Guard", 4, 0, {"Dull Stick": -1}),
        ("Lizard Bugcatcher", 6, 0, {"Spear": 0, "Net Throw": 1}),
        ("Fungal Warrior", 6, 0, {"Spore Cloud": 1}),
        ("Giant Toad", 8, -1, {"Tongue": 2}),
        ("Crystal Mimic", 4, 1, {"Shard Stab": 0, "Shard Stab from hiding": 2}),
        ("Iron Golem", 10, -2, {"Pneumatic Fist": 2}),
        ("Werewolf", 8, 0, {"Bite": 2, "Claw": 1}),
    ):
        s = step("Brand", kind)
        assert (s[kind].die, top(s, "Brand", None, kind)) == (die, 3 + armour)
        assert {name: top(s, kind, name, "Brand") - 3 for name in attacks} == attacks
    assert len(s.game.bestiary) == 7


def a_round_of(kind, *declaration):
    s = step("Brand Pip", kind)
    s.do("declare", kind, *declaration)
    stories = []
    while s.table.round == 1:
        stories.append(s.do("resolve", faces=(8,)))
    return [(story.title.split()[-1], story.reason) for story in stories]


def test_the_werewolf_and_the_golem_make_every_attack_and_the_bugcatcher_one():
    claw = ("Pip", "3 +1 claw = 1–4")
    bite = ("Brand", "3 +2 bite = 1–5")
    assert a_round_of("Werewolf", None, ["Brand", "Pip"]) == [bite, claw, claw]
    assert a_round_of("Iron Golem") == [("Brand", "3 +2 pneumatic fist = 1–5")] * 2
    assert a_round_of("Lizard Bugcatcher") == [("Brand", "3 +0 spear = 1–3")]


def test_a_condition_that_a_seventh_replaces_is_named():
    for rounds in (0, 3):
        s = step("Ann")
        s.do("foe", "Lizard Bugcatcher")
        for condition in "abcdef":
            s.do("condition", "Ann", condition, rounds)
        story = s.do("attack", "Lizard Bugcatcher", "Net Throw", "Ann", faces=[1])
        assert story.notes.count("Ann is no longer a") == 1
        assert len(s["Ann"].timers) == (5 if rounds else 0)


def test_a_net_tangles_instead_of_stepping_down_until_it_is_cleared():
    s = step("Brand", "Lizard Bugcatcher", items=["Shield"])
    assert s.do("attack", "Lizard Bugcatcher", "Net Throw", "Brand", faces=(5,)).notes == []
    story = s.do("attack", "Lizard Bugcatcher", "Net Throw", "Brand", faces=(4,))
    assert (story.notes, s["Brand"].die) == (["Brand is tangled"], 8)
    s.do("end")
    s.do("day")
    assert "Is tangled" in s.card("Brand")
    s.do("clear", "Brand")
    assert "Is tangled" not in s.card("Brand")


def test_a_toad_swallows_as_well_as_stepping_down():
    s = step("Brand", "Giant Toad")
    story = s.do("attack", "Giant Toad", targets="Brand", faces=(5,))
    assert story.notes == ["Brand: d8 → d6", "Brand is swallowed"]


def test_only_the_werewolf_rolls_at_disadvantage_against_silver():
    s = step("Brand", "Werewolf", DUMMY, items=["Crossbow"])
    s.do("attack", "Brand", targets="Werewolf", faces=(8,))
    assert s.do("silver", "Brand").title == "Brand's Crossbow is silver"
    assert s.do("attack", "Brand", targets="Werewolf", faces=(8, 1)).reason == (
        "3 +2 crossbow = 1–5, silver: disadvantage"
    )
    assert s["Werewolf"].die == 6
    s.do("attack", "Brand", targets="Dummy", faces=(8,))
    assert s.do("silver", "Brand").title == "Brand's Crossbow is no longer silver"


def test_the_dm_can_give_the_iron_golem_its_printed_armour():
    s = step("Brand", "Iron Golem")
    s.do("set", "Iron Golem", "armour", 2)
    assert top(s, "Brand", None, "Iron Golem") == 5
