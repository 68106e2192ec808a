"""The pool game, played by commands."""

import pytest

from tests.rigs.command_line import Shell


def test_status_has_the_keys_that_scripts_rely_on(pool):
    pool("foe 'Orc Chief'")
    status = pool.json("status")
    assert status["pending"] is None
    keys = ("name", "side", "state", "die", "hd", "level", "xp", "fireballs")
    assert [[one.get(key) for key in keys] for one in status["creatures"]] == [
        ["Brand", "party", "up", 10, 1, 1, "0", None],
        ["Mira", "party", "up", 4, 1, 1, "0", 2],
        ["Odo", "party", "up", 8, 1, 1, "0", None],
        ["Orc Chief", "foe", "up", 10, 2, 2, None, None],
    ]


def test_faces_go_to_the_attacker_first(pool):
    pool("foe 'Orc Chief'")
    [action] = pool.json("attack Brand orc --dice 7,3,2")["actions"]
    assert [(roll["roller"], roll["faces"], roll["source"]) for roll in action["rolls"]] == [
        ("Brand", [7], "real"),
        ("Orc Chief", [3, 2], "real"),
    ]
    assert (action["totals"], action["verdict"], pool["Orc Chief"]["hd"]) == ([7, 5], "HIT", 1)


@pytest.mark.parametrize(
    ("faces", "complaint"),
    [
        ("7,11,3", "A d10 cannot show 11"),
        ("7,0,3", "A d10 cannot show 0"),
        ("7,8", "Too few faces"),
        ("7", "Too few faces"),
        ("7,8,9,1", "Too many faces"),
    ],
)
def test_wrong_faces_are_refused_and_change_nothing(pool, faces, complaint):
    pool("foe 'Orc Chief'")
    assert complaint in pool.refused(f"attack orc Brand --dice {faces}")


def test_a_terminal_is_not_asked_to_make_up_a_pool_attacks_faces(pool):
    pool("foe Orc")
    assert "Too few faces" in pool.refused("attack Brand Orc --dice 7", typed="3\n")


def test_faces_for_an_action_that_rolls_none_are_refused(pool):
    assert "No dice are rolled" in pool.refused("harm Brand --dice 3")


def test_a_real_dice_player_is_asked_for_their_own_faces_only(pool):
    pool("set Brand real_dice yes", "foe Orc")
    ran = pool.run("attack Brand Orc", typed="eleven\n11\n3 4\n10\n")
    assert ran.status == 0
    assert ran.err.count("Brand's 1d10:") == 4 and "Orc's" not in ran.err
    mine, theirs = pool.json("log -n 1")["actions"][0]["rolls"]
    assert (mine["faces"], mine["source"], theirs["source"]) == ([10], "real", "laptop")


def test_a_real_dice_player_is_refused_in_a_script_or_at_end_of_input(pool):
    pool("set Brand real_dice yes", "foe Orc")
    assert "--dice" in pool.refused("attack Brand Orc")
    assert "No answer" in pool.refused("attack Brand Orc", typed="")


def test_dice_ask_asks_for_every_roll(pool):
    pool("foe 'Orc Chief'")
    assert "9 vs 3, HIT" in pool.run("attack Brand orc --dice ask", typed="9\n1,2\n").out


def test_undoing_a_restoration_reverts_the_die_and_the_daily_use(pool):
    pool("set Brand level=2 hd=1", "beseech Odo --granted", "restore Odo Brand")
    assert (pool["Brand"]["hd"], pool["Odo"]["restorations"]) == (2, 0)
    pool("undo")
    assert (pool["Brand"]["hd"], pool["Odo"]["restorations"]) == (1, 1)


def test_undoing_a_kill_reverts_the_foe_the_xp_the_level_and_the_title(pool):
    pool("set Brand xp 1990", "foe Orc")
    before = pool.json("status")
    after = pool.json("attack Brand Orc --dice 9,1")
    assert (after["master"], pool["Brand"]["level"], pool["Mira"]["xp"]) == ("Brand", 2, "100/3")
    undone = pool.json("undo")
    assert (undone["creatures"], undone["master"]) == (before["creatures"], None)
    assert pool.json("redo")["creatures"] == after["creatures"]


def test_the_party_and_a_wound_outlast_a_fight(pool):
    pool("set Brand level 2", "foe Orc", "attack Orc Brand --dice 9,1,1", "end", "foe Goblin")
    assert list(pool.creatures()) == ["Brand", "Mira", "Odo", "Goblin"]
    assert pool["Brand"]["hd"] == 1


def test_a_level_adds_two_fireballs_to_none_left(pool):
    pool("foe Dragon", *["fireball Mira Dragon --dice 1,2,2,2,2,2,2"] * 2)
    assert "No fireballs left today" in pool.refused("fireball Mira Dragon")
    pool("set Mira xp 2000")
    assert pool["Mira"]["fireballs"] == 2
    assert "2 of 4 fireballs left" in pool("card Mira")


def test_200_xp_split_three_ways_three_times_is_200_each(pool):
    shares = []
    for _ in range(3):
        pool("foe 'Orc Chief'", "harm orc 2", "end")
        shares.append(pool["Odo"]["xp"])
    assert shares == ["200/3", "400/3", "200"]


def test_an_absent_player_shares_nothing_until_back(pool):
    pool("absent Odo", "absent Odo", "foe Orc", "harm Orc", "absent Odo --no", "loot 30", "leave")
    assert [pool[name]["xp"] for name in ("Brand", "Odo")] == ["60", "10"]


def test_end_asks_a_terminal_for_the_loot_and_reminds_a_script(pool):
    pool("foe Orc")
    assert "Gold looted?" in pool.run("end", typed="lots\n1,200\n").err
    assert "hitdice loot GOLD" in pool("foe Orc", "end")
    assert "hitdice loot" not in pool("foe Orc", "end --loot 5")
    assert pool.json("status")["haul"] == 1205


def test_end_does_not_ask_when_there_is_no_fight(pool):
    assert "looted" not in pool.refused("end", typed="5\n")


def test_attack_with_a_renamed_fireball_casts_it(pool):
    pool("set Mira spell iceball", "foe Orc")
    assert "Mira casts iceball at Orc" in pool("attack Mira Orc --with iceball --dice 12,9")


def test_next_takes_the_action_that_was_suggested(pool):
    assert pool.json("foe Dragon")["next"] == "hitdice attack Brand Dragon"
    assert "Brand attacks Dragon" in pool("next")


def test_a_wall_needs_no_name_when_only_one_can_raise_it(pool):
    pool("set advanced=on", "set Mira level 4", "wall --material thorns")
    assert pool["Mira"]["wall"] == "thorns"
    pool("wall --dismiss")
    assert "No Spell Wall left today" in pool.refused("wall")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("foe orc chief --name Grukk", ["Grukk"]),
        ("foe orc", ["Orc"]),
        ("foe 2 goblins", ["Goblin 1", "Goblin 2"]),
        ("foe --count 2 skel", ["Skeleton 1", "Skeleton 2"]),
        ("foe Troll --pool 3d8", ["Troll"]),
    ],
)
def test_foes_as_people_type_them(pool, line, names):
    pool(line)
    assert list(pool.creatures())[3:] == names


def test_a_custom_undead_can_be_scared(pool):
    pool("foe --name Wight --pool 3d8 --undead", "scare Odo Wight --dice 8,1,1,1")
    assert [pool["Wight"][key] for key in ("state", "hd", "die")] == ["fled", 3, 8]


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("foe Goblin --count 25", "24"),
        ("add Pip --class Searchy --level 51", "50"),
        (f"add {'n' * 25} --class Holy", "24 characters"),
        ("foe --name Blob --pool 1d1001", "1000"),
        ("harm Brand --pool 101d6", "100"),
    ],
)
def test_a_refusal_names_the_limit(pool, line, limit):
    assert limit in pool.refused(line)


@pytest.mark.parametrize(
    "line", ["declare --again", "attack Brand Mira --threat 1", "add Pip --die d8", "rest Odo"]
)
def test_the_other_games_commands_and_options_are_refused(pool, line):
    assert "belongs to the step game" in pool.refused(line)


def test_bestiary_marks_our_undead_numbers(pool):
    ours = [one["name"] for one in pool.json("bestiary")["monsters"] if one["ours"]]
    assert ours == ["Skeleton", "Zombie", "Mummy", "Vampire"]
    assert "undead (our numbers)" in pool("bestiary zombie")
    assert "ours" not in pool("bestiary chief")


def test_status_shows_standings_and_the_next_action(pool):
    pool("set Odo xp 2000", "set Mira xp 5", "foe 'Orc Chief'")
    status = pool("status")
    assert "Standings: Odo ★ Master Player, Mira, Brand" in status
    assert status.endswith('Next: hitdice attack Brand "Orc Chief"\n')


def test_a_new_character_can_be_of_another_class_and_take_the_dead_ones_sword(pool):
    pool("equip Brand Magic sword", "harm Brand")
    assert "In the party's pack: Magic sword" in pool("replace Brand Bo --class holy")
    assert "Magic sword" in pool("status")
    pool("take Bo sword")
    assert (pool["Bo"]["class"], pool["Bo"]["items"]) == ("Holy", ["Magic sword"])


def test_a_secret_search_is_only_in_this_laptops_log_even_after_the_searchy_has_gone(pool):
    pool("add Pip --class Searchy", "foe Orc")
    before = pool.json("status")
    assert pool.json("search Pip --secret --dice 1")["actions"][0]["verdict"] == "FOUND"
    assert pool.json("status") == before
    pool("remove Pip Brand Mira Odo")
    [secret] = pool.json("log --secret")["secrets"]
    assert (secret["title"], secret["rolls"][0]["roller"]) == ("Pip tries to search", "Pip")


def test_the_odds_of_a_room_are_against_what_is_in_it_now(pool):
    pool("room add 1 Den --foe '1d4 Kobolds' --foe Owlbear", "room add 2")
    assert pool.json("odds fight --room den") == pool.json("odds fight --foes 3xKobold Owlbear")
    assert "average" in pool("odds fight --room 1")
    pool("room enter 1 --dice 1", "harm Kobold", "harm Owlbear", "flee --party")
    assert pool.json("odds fight --room 1")["foes"] == [{"name": "Owlbear", "dice": "2d8"}]
    assert "has no foes" in pool.refused("odds fight --room 2")


def test_a_suggested_answer_names_the_campaign_once(tmp_path):
    hit = Shell(f"--offline --port nowhere -c {tmp_path / 'a'}")
    hit("new --game step", "add Odo --item Shield", "foe Toad", "attack Toad Odo --dice 1")
    assert hit.refused("day").count("--port") == 2  # once for each answer
