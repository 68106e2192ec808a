"""The pool game's characters, attacks and turns."""

from tests.rigs.rule_scene import pool


def test_p1_a_new_character_has_one_hit_die_of_the_class_size():
    s = pool("Mira Pip Odo Brand")
    assert [s.game.dice_of(c) for c in s.table.creatures] == ["1d4", "1d6", "1d8", "1d10"]
    assert [(c.level, c.xp) for c in s.table.creatures] == [(1, 0)] * 4
    s.refuses("class is not on offer", "add", "Bard", "Wren")


def test_p1_a_dead_player_is_replaced_by_a_new_character_of_the_same_class():
    s = pool("Odo Brand", level=3)
    s.refuses("not dead", "replace", "Odo")
    s.do("harm", "Odo", 3)
    assert s.do("replace", "Odo", "Wren").title == "Wren takes Odo's place"
    assert s.names() == ["Brand", "Wren"]
    assert (s["Wren"].kind, s.game.dice_of(s["Wren"]), s["Wren"].xp) == ("Holy", "1d8", 0)


def test_p2_movement_equals_the_die_size():
    s = pool("Mira Brand", "Dragon", level=3)
    for name, inches in (("Mira", 4), ("Brand", 10), ("Dragon", 12)):
        assert any(line.startswith('Moves %d"' % inches) for line in s.card(name))


def test_p3_the_higher_sum_takes_one_hit_die_whatever_the_margin():
    s = pool("Brand", "Owlbear", level=2)
    story = s.do("attack", "Brand", "Owlbear", faces=(10, 10, 1, 1, 1))
    assert (s["Owlbear"].hit_dice, s["Owlbear"].level) == (2, 3)
    assert (story.title, story.totals, story.verdict) == ("Brand attacks Owlbear", [20, 3], "HIT")
    assert [(t.roller.name, t.pool()) for t in story.throws] == [
        ("Brand", "2d10"),
        ("Owlbear", "3d8"),
    ]


def test_p3_a_losing_attacker_is_not_harmed():
    s = pool("Brand", "Orc")
    story = s.do("attack", "Brand", "Orc", faces=(1, 10))
    assert story.verdict == "MISS" and [owner for owner, _ in story.changed] == [s.table]


def test_p3_tie_goes_to_the_defender():
    s = pool("Brand", "Orc")
    assert s.do("attack", "Brand", "Orc", faces=(5, 5)).verdict == "TIE"
    assert s["Orc"].hit_dice == s["Brand"].hit_dice == 1


def test_p3_ties_attacker_applies_to_every_opposed_roll():
    s = pool("Brand Mira Odo", "Orc", "Goblin", "Skeleton", ties="attacker")
    s.do("attack", "Brand", "Orc", faces=(5, 5))
    s.do("fireball", "Mira", "Goblin", faces=(5, 5))
    s.do("scare", "Odo", "Skeleton", faces=(5, 5))
    s.do("trap", "Brand", 1, 6, faces=(5, 5))
    assert [s.state(n) for n in ("Orc", "Goblin", "Skeleton", "Brand")] == [
        "dead",
        "dead",
        "fled",
        "dead",
    ]


def test_p3_rolls_use_the_hit_dice_that_are_left():
    s = pool("Brand", "Owlbear", level=3)
    s.do("harm", "Brand", 2)
    s.do("harm", "Owlbear")
    story = s.do("attack", "Brand", "Owlbear", faces=(1, 1, 1))
    assert [throw.pool() for throw in story.throws] == ["1d10", "2d8"]


def test_p3_nobody_attacks_themselves_but_friends_may_fall_out():
    s = pool("Brand Pip")
    s.refuses("own target", "attack", "Brand", "Brand")
    assert s.do("attack", "Brand", "Pip", faces=(9, 1)).verdict == "DEAD"
    assert s.xp("Brand") == ["0"]


def test_p4_no_hit_dice_is_dead_and_the_dead_take_no_part():
    s = pool("Brand Pip", "Orc")
    story = s.do("attack", "Orc", "Pip", faces=(9, 1))
    assert (s["Pip"].hit_dice, s.state("Pip")) == (0, "dead")
    assert story.full_notes[0][:3] == ("Pip dies", "death", "Pip")
    s.refuses("Pip is dead", "attack", "Pip", "Orc")
    s.refuses("Pip is dead", "attack", "Orc", "Pip")


def test_p4_the_last_hit_die_brings_a_warning():
    s = pool("Brand", level=3)
    assert [note.kind for note in s.do("harm", "Brand").full_notes] == ["change"]
    story = s.do("harm", "Brand")
    assert story.notes == ["Brand: last Hit Die!"] and story.hurts_party
    assert "Last Hit Die!" in s.card("Brand")


def miss(s, attacker, target):
    s.do("attack", attacker, target, faces=[1] * s[attacker].hit_dice + [4] * s[target].hit_dice)


def test_p5_counter_round_has_every_player_act_and_then_every_foe():
    s = pool("Brand Pip", "Orc", "Goblin")
    assert s.suggested() == "attack Brand Orc"
    miss(s, "Brand", "Goblin")
    assert s.suggested() == "attack Pip Goblin"
    miss(s, "Pip", "Orc")
    assert s.suggested() == "attack Orc Pip"
    miss(s, "Orc", "Pip")
    assert s.suggested() == "attack Goblin Brand"
    miss(s, "Goblin", "Brand")
    assert s.suggested() == "attack Brand Goblin"


def test_p5_a_foe_strikes_back_at_its_last_attacker():
    s = pool("Brand Pip", "Orc")
    miss(s, "Pip", "Orc")
    assert s.suggested() == "attack Brand Orc"
    miss(s, "Brand", "Orc")
    assert s.suggested() == "attack Orc Brand"


def test_p5_counter_every_has_a_foe_answer_each_attack_at_once():
    s = pool("Brand Pip", "Orc", "Goblin", counter="every")
    miss(s, "Brand", "Orc")
    assert s.suggested() == "attack Orc Brand"
    miss(s, "Orc", "Brand")
    assert s.suggested() == "attack Pip Orc"
    s.do("attack", "Pip", "Orc", faces=(6, 1))
    assert s.suggested() == "attack Brand Goblin"


def test_p5_turn_order_is_never_enforced():
    s = pool("Brand Pip", "Orc")
    for _ in range(3):
        miss(s, "Orc", "Pip")
    assert s.suggested() == "attack Brand Orc"


def test_p5_the_turn_survives_a_restart_a_free_roll_and_an_undo():
    s = pool("Brand Pip", "Orc")
    miss(s, "Brand", "Orc")
    s.do("roll", 1, 20, faces=(7,))
    miss(s, "Pip", "Orc")
    s.restart()
    assert s.suggested() == "attack Orc Pip"
    s.undo()
    assert s.suggested() == "attack Pip Orc"


def test_p5_the_absent_the_dead_and_the_fled_are_passed_over():
    s = pool("Brand Pip Odo Mira", "Orc")
    s.do("absent", "Brand")
    s.do("harm", "Pip")
    s.do("flee", "Odo")
    assert s.suggested() == "fireball Mira Orc"
    s.do("set", "Mira", "fireballs", 0)
    assert s.suggested() == "attack Mira Orc"


def test_p5_a_foe_that_flees_gives_no_xp():
    s = pool("Brand", "Orc")
    s.do("flee", "Orc")
    assert s.suggested() == "end"
    s.do("end")
    assert s.xp("Brand") == ["0"]


def test_p5_a_foe_that_is_fled_from_gives_no_xp():
    s = pool("Brand", "Orc")
    s.do("retreat")
    assert (s.names(), s.xp("Brand"), s.state("Brand")) == (["Brand"], ["0"], "up")


def test_p5_a_player_who_has_fled_shares_no_xp_and_is_back_when_the_fight_ends():
    s = pool("Brand Pip", "Orc")
    s.do("flee", "Pip")
    s.refuses("Pip has fled", "attack", "Orc", "Pip")
    s.do("harm", "Orc")
    assert s.xp("Brand", "Pip") == ["100", "0"]
    assert "Pip is back" in s.do("end").notes
    assert s.state("Pip") == "up"


def test_a_fight_starts_with_its_first_foe_and_ending_it_clears_the_rest_for_no_xp():
    s = pool("Brand")
    for verb in ("end", "retreat"):
        s.refuses("no fight", verb)
    s.refuses("no fight", "flee", "Brand")
    assert s.suggested() is None
    assert s.do("foe", "Goblin", 2).title == "2 × Goblin appear"
    s.do("foe", "Goblin")
    assert s.names() == ["Brand", "Goblin 1", "Goblin 2", "Goblin 3"]
    s.do("end")
    assert (s.names(), s.xp("Brand")) == (["Brand"], ["0"])


def test_a_new_fight_after_a_wound_keeps_the_party_and_the_wound():
    s = pool("Brand Pip", "Orc", level=2)
    s.do("harm", "Brand")
    s.do("harm", "Orc")
    s.do("foe", "Kobold")
    assert (s.names(), s["Brand"].hit_dice) == (["Brand", "Pip", "Kobold"], 1)


def test_p11_cards_remind_holies_and_fighties_of_their_weapons():
    s = pool("Odo Brand")
    assert "No edged weapons" in s.card("Odo")
    assert "Uses any weapon" in s.card("Brand")


def test_p18_ancestries_need_the_advanced_game_and_see_in_the_dark():
    pool().refuses("advanced", "add", "Fighty", "Wren", ancestry="Elf")
    s = pool("Brand", advanced=True)
    assert "Sees in the dark" not in s.card("Brand")
    for ancestry in ("Elf", "Dwarf", "Halfling"):
        s.do("add", "Holy", ancestry, ancestry=ancestry)
        assert "Sees in the dark" in s.card(ancestry)
        assert "Level 1 %s Holy" % ancestry in s.card(ancestry)


def test_the_pool_bestiary_has_the_printed_dice():
    printed = (
        "Kobold 1d4,Goblin 1d6,Hobgoblin 1d8,Orc 1d10,Kobold Chief 2d4,Goblin Chief 2d6,"
        "Hobgoblin Chief 2d8,Orc Chief 2d10,Owlbear 3d8,Dragon 6d12,Demon Lord 6d20,"
        "Skeleton 1d6,Zombie 2d6,Mummy 4d8,Vampire 5d10"
    )
    printed = printed.split(",")
    s = pool("", *[entry.rsplit(" ", 1)[0] for entry in printed])
    assert [c.name + " " + s.game.dice_of(c) for c in s.table.creatures] == printed
    assert [c.undead for c in s.table.creatures] == [0] * 11 + [1] * 4
    assert len(s.game.bestiary) == len(printed)
