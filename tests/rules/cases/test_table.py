"""What holds in both games: house rules, the DM's hand, names and limits."""

from hitdice_rules.ledger import Ledger
from hitdice_rules.refusal import Refused
from tests.rigs.rule_scene import Scene, pool, raised, rows, step


def test_house_rules_have_their_printed_values_with_the_default_first():
    for game, printed in (
        (
            "pool",
            "ties=defender|attacker counter=round|every fireball=opposed|literal "
            "restore=living|fallen xp=total|spend overnight=none|one|all advanced=off|on "
            "rooms=remember|forget",
        ),
        ("step", "death_table=off|on morale=off|on three_dice=off|on rooms=remember|forget"),
    ):
        s = Scene(game)
        assert " ".join([n + "=" + "|".join(v) for n, v in s.game.house_rules]) == printed
        for name, values in s.game.house_rules:
            assert getattr(Ledger.start(game, "", usual=True).table, name) == values[0]
            assert getattr(s.table, name) == ("forget" if name == "rooms" else values[0])
            s.do("rule", name, values[-1])
            assert getattr(s.table, name) == values[-1]


def test_an_unknown_game_house_rule_or_value_is_refused_with_the_choices():
    assert "pool or step" in raised(Refused, Ledger.start, "chess", "id").remedy
    assert "death_table" in raised(Refused, Ledger.start, "step", "id", {"ties": "on"}).remedy
    assert "attacker" in raised(Refused, Ledger.start, "pool", "id", {"ties": "on"}).remedy


def set_by_hand(s, name, field, value, line):
    before = rows(s.table)
    assert line not in s.card(name)
    assert s.do("set", name, field, value).title.startswith("By hand: ")
    assert line in s.card(name), s.card(name)
    s.undo()
    assert rows(s.table) == before


def test_the_dm_can_set_any_pool_number_and_it_is_logged_and_undone():
    s = pool("Mira Odo", "Orc", level=4, advanced=True)
    for change in (
        ("Mira", "hd", 2, "2 of 4 HD, d4"),
        ("Mira", "level", 2, "2 of 2 HD, d4"),
        ("Orc", "level", 3, "3 of 3 HD, d10"),
        ("Orc", "die", 7, "1 of 1 HD, d7"),
        ("Orc", "state", "fled", "1 of 1 HD, d10, fled"),
        ("Orc", "undead", "yes", "Undead"),
        ("Mira", "xp", [200, 3], "66⅔ XP"),
        ("Mira", "gold", 12, 'Moves 4", 12 gold'),
        ("Mira", "fireballs", 1, "1 of 8 fireballs left"),
        ("Mira", "walls", 0, "Spell Wall used"),
        ("Mira", "class", "Fighty", "4 of 4 HD, d10"),
        ("Mira", "ancestry", "Elf", "Sees in the dark"),
        ("Odo", "restorations", 2, "2 restorations left"),
        ("Odo", "beseeched", "refused", "Refused today"),
    ):
        set_by_hand(s, *change)
    s.do("table", "haul", 30)
    s.do("table", "day", 9)
    assert (s.table.haul, s.table.day) == (30, 9)


def test_the_dm_can_set_any_step_number_and_it_is_logged_and_undone():
    s = step("Brand Pip", "Werewolf", three_dice="on")
    s.do("harm", "Pip", 3)
    for change in (
        ("Brand", "die", 4, "Hit Die d4 of d8"),
        ("Brand", "die", 10, "Hit Die d10 of d10"),
        ("Brand", "size", 12, "Hit Die d12 of d12"),
        ("Brand", "skill", 0, "Skill Die spent of d8"),
        ("Brand", "will_size", 4, "Will Die d4 of d4"),
        ("Brand", "state", "down", "Is bleeding out in an hour"),
        ("Pip", "fate", "knocked out", "Is knocked out"),
        ("Werewolf", "state", "surrendered", "Has surrendered"),
        ("Werewolf", "armour", -1, "Own armour −1"),
    ):
        set_by_hand(s, *change)


def test_the_dm_can_raise_the_dead():
    s = pool("Brand", level=3)
    s.do("harm", "Brand", 3)
    s.do("set", "Brand", "state", "up")
    assert (s.state("Brand"), s["Brand"].hit_dice) == ("up", 1)


def test_removing_the_last_foe_ends_the_fight():
    for s, foe in ((pool("Brand", "Orc"), "Orc"), (step("Brand", "Werewolf"), "Werewolf")):
        s.do("flee", "Brand")
        s.do("remove", foe)
        assert (s.table.in_fight(), s.state("Brand")) == (False, "up")


def test_names_in_any_script_are_kept_as_they_are():
    names = ["Éowyn", "D'Arcy", "李", "王", '"{0}" %s\\', "🐉" * 24]
    for s in (pool(), step()):
        for name in names:
            assert name in s.do("add", name=name).title
        s.restart()
        assert s.names() == names


def test_names_that_differ_only_in_case_or_outer_spaces_clash():
    s = pool()
    for name, clash in (("Brand", " BRAND "), ("Éowyn", "éOWYN"), ("Иван", "\u3000ИВАН\xa0")):
        s.do("add", name=name)
        s.refuses("already a " + name, "add", name=clash)
    s.refuses("already", "rename", "Brand", "иван")
    s.do("rename", "Brand", "BRAND")


def test_a_suggested_name_is_never_taken():
    s = pool()
    s.do("add", name="brand")
    s.do("add")
    assert s.names() == ["brand", "Mira"]


def test_a_foe_named_like_its_kind_keeps_that_name_exactly():
    names = ["Orc", "Orc 1", "Orc 0", "Orc 07", "Orc 12", "Orc-3", "Orc  4", "Orcs"]
    s = pool()
    for name in names:
        s.do("foe", "Orc", name=name)
    s.restart()
    assert s.names() == names


def test_limit_a_name_is_1_to_24_printable_characters():
    s = pool()
    s.refuses("24", "add", name="王" * 25)
    for name in ("", "  ", "\xa0"):
        s.refuses("empty", "add", name=name)
    for name in ("a\nb", "\x1b[2J", "a\x9bb", "a\u202eb"):
        s.refuses("control", "add", name=name)
    s.do("foe", "Orc", 12, "王" * 24)
    assert len(set(s.names())) == 12 and max(map(len, s.names())) == 24


def test_limit_12_living_players_and_the_dead_give_up_their_seats():
    for s in (pool(), step()):
        for _ in range(12):
            s.do("add")
        s.refuses("12 living players", "add")
        s.do("set", "Brand", "state", "dead")
        s.do("add")
        assert len(s.names()) == 12 and "Brand" not in s.names()


def test_limit_24_foes_in_a_fight_and_the_fallen_make_room():
    for s, kind in ((pool(), "Orc"), (step(), "Werewolf")):
        s.refuses("24", "foe", kind, 25)
        s.do("foe", kind, 23)
        s.refuses("24 foes", "foe", kind, 2)
        s.do("harm", kind + " 1", 3)
        s.do("foe", kind, 2)
        assert len(s.table.standing(1)) == len(s.names()) == 24


def test_limit_a_room_with_too_many_foes_seats_none():
    pool().refuses("24 foes", "enter", 1, "", [["Orc", 20], ["Goblin", 5]])


def test_limit_level_50():
    s = pool("Brand", level=49)
    s.refuses("50", "add", level=51)
    s.refuses("50", "set", "Brand", "level", 51)
    s.refuses("50", "foe", ["Titan", 51, 6, 0])
    s.do("set", "Brand", "xp", 99999999)
    assert s["Brand"].level == s["Brand"].hit_dice == 50


def test_limit_a_roll_is_100_dice_of_1000_sides():
    s = pool()
    story = s.do("roll", 100, 1000, -5, faces=[1000] * 100)
    assert (story.title, story.totals) == ("Roll 100d1000-5", [99995])
    s.refuses("100", "roll", 101, 6)
    s.refuses("1000", "roll", 1, 1001)
    s.refuses("100", "expression", "9999999d999999999", "", 0, [[9999999, 999999999]])


def test_a_malformed_definition_is_refused():
    for monster in ("Unicorn", 5, [], ["Rat", 1, 4], ["Rat", "1", 4, 0], [1, 1, 4, 0]):
        pool().refuses("", "foe", monster)
    for monster in (["Rat", 5, 0, [], []], ["Rat", 4, 0, 1, []], ["Rat", 4, 0, [], "fast"]):
        step().refuses("", "foe", monster)
    for item in ("Wand", ["Wand", "wand", 1, []], ["Wand", "weapon", 99, []], ["Wand"]):
        step("Brand").refuses("", "equip", "Brand", item)
    step("Brand").refuses("already means", "equip", "Brand", ["Move", "weapon", 1, []])


def test_a_verb_of_the_other_game_is_refused_by_the_games_title():
    pool().refuses("Dungeons & Hit Dice has no resolve", "resolve")
    step().refuses("Hit Dice Dungeons has no fireball", "fireball")
