"""Commands as people type them: saved rolls in arithmetic, dice for amounts, and bare names."""

import pytest

from tests.rigs.sample_files import saved


@pytest.fixture
def rolls(pool):
    for name, text in [
        ("Sword", "1d20+5"), ("Sneak attack", "1d6"), ("Stat", "4d6"), ("Hit", "1d20+5>=15"),
    ]:  # fmt: skip
        pool(f"rolls add '{name}' '{text}'")
    return pool


@pytest.mark.parametrize(
    ("typed", "faces", "totals"),
    [
        ("sword x2", "10", [30]),
        ("sword /2", "10", [7]),
        ("2*sword", "10", [30]),
        ("20 - sword", "10", [5]),
        ("sword+2", "10", [17]),
        ("sword x2 +1", "10", [31]),
        ("sword +2 adv", "3,10", [17]),
        ("sword + sneak attack", "10,4", [19]),
        ("2x sword", "10,1", [15, 6]),
        ("stat kh3 x2", "1,2,3,4", [18]),
        ("stat >=3", "1,2,3,4", [2]),
        ("hit x2", "3", [16]),
        ("3w20", "1,2,3", [6]),
        ("W6+2 Schaden", "1", [3]),
        ("1d20+4; 1d8+2", "10,3", [14, 5]),
        ("1d20 to hit; sword x2;", "10,3", [10, 16]),
        ("4d6; drop lowest", "1,2,3,4", [9]),
        ("1d20 # left; 2 right", "7", [7]),
    ],
)
def test_a_roll_means_what_was_typed(rolls, typed, faces, totals):
    assert rolls.json(f"roll '{typed}' --dice {faces}")["totals"] == totals


@pytest.mark.parametrize(
    "typed",
    [
        "sword sneak attack",
        "sword and stat",
        "sword adv x2",
        "1d8 slashing x2",
        "1d8 slashing + sneak attack",
        "1d6 + hit",
    ],
)
def test_no_dice_or_arithmetic_silently_becomes_a_label(rolls, typed):
    assert "^" in rolls.refused(f"roll '{typed}'")


def test_several_rolls_are_logged_together_or_not_at_all(pool):
    pool.refused("roll '1d20; 1d8' --dice 10,9")
    pool("roll '1d20 attack; 1d8 damage' --dice 10,3")
    assert len(pool.json("log --rolls")["actions"]) == 2
    assert "Only `hitdice" in pool.refused("rolls add Both '1d20; 1d8'")


def test_a_sign_before_a_d20_is_one_die_with_a_note(hit):
    assert "d20 adv" in hit("roll --dice 7 -- +d20+3") and "d20 dis" in hit("roll -- -d20+30")


@pytest.fixture(params=["pool", "step"])
def table(hit, request):
    """Ann and Bob, against an Ape, an Ape 2 and an Ape Chief."""
    is_pool = request.param == "pool"
    player, foe = (
        ("--class Fighty --level 5", "--pool 5d8") if is_pool else ("--die d12", "--die d12")
    )
    hit(f"new --game {request.param}", f"add Ann {player}", f"add Bob {player}")
    hit(*[f"foe --name '{name}' {foe}" for name in ("Ape", "Ape 2", "Ape Chief")])
    hit.kind, hit.custom = "Goblins" if is_pool else "Werewolves", foe
    return hit


def titles(hit, command):
    return [action["title"] for action in hit.json(command)["actions"]]


def test_a_count_of_foes_may_be_dice(table):
    for command, count in [
        (f"foe 1d4+1 {table.kind} --dice 2", 3),
        (f"foe {table.kind} -n 1d4 --dice 4", 4),
        (f"foe 1d4 Imps {table.custom} --dice 2", 2),
        (f"foe 2 Owls {table.custom}", 2),
        (f"foe 1d4-1 {table.kind} --dice 1", 0),
    ]:
        before = len(table.creatures())
        table(command)
        assert len(table.creatures()) - before == count, command
    assert "one name" in table.refused(f"foe Orc --name Grukk {table.custom}", 2)


def test_new_foes_may_carry_rolled_gold(table):
    table(f"foe 2 {table.kind} with 1d6x10 gold as Guard --dice 3,5")
    assert [table[f"Guard {number}"]["gold"] for number in (1, 2)] == ["30", "50"]
    table.refused(f"foe {table.kind} with 2 bags of gold")


def test_gold_harm_and_rounds_may_be_dice(table):
    assert titles(table, "loot 2d6 x 10 gp --dice 3,4")[-1] == "The party loots 70 gold"
    table("set Ann gold 0", "set Ann gold +1d6x10 --dice 2", "give Ann Ape 1d6 --dice 5")
    assert table["Ann"]["gold"] == "15"
    table("give Ann Ape 1d100 --dice 90", "condition Ann dazed --rounds 1d4 --dice 3")
    assert (table["Ann"]["gold"], table["Ann"]["last_rounds"]) == ("0", {"dazed": 3})
    table("harm Ann 1d4 --dice 2", "harm Bob 2")
    assert [table["Ann"].get(key) for key in ("hd", "die")] == [
        table["Bob"].get(key) for key in ("hd", "die")
    ]
    assert len(table.json("random roll rumours --times 1d4 --dice 3")["results"]) == 3


def test_arithmetic_with_spaces_is_one_amount(table):
    table("set Ann gold 1d6 x 100 --dice 4", "set Ann gold -1d6 --dice 3", "set Ann gold + 20")
    table("condition Ann dazed --rounds 1d4 + 1 --dice 2", "condition Ann sad --rounds 2 rounds")
    assert (table["Ann"]["gold"], table["Ann"]["last_rounds"]) == ("417", {"dazed": 3, "sad": 2})


@pytest.mark.usefixtures("own_folder")
def test_a_file_after_an_option_is_not_taken_for_arithmetic(pool):
    assert pool("export --format csv -").startswith("name,")
    assert pool.json("import --die d6 " + saved("x2.csv", "name,hd\nImp,1\n"))["monsters"]


def test_the_end_of_a_fight_takes_dice_and_a_refusal_saves_no_roll(pool):
    pool("add Ann --class Fighty")
    pool.refused("end 2d6")
    pool("foe Goblin", "harm Goblin")
    pool.refused("end 30 --loot 40", 2)
    assert pool.json("end 2d6x10 --dice 1,2")["haul"] == 30


def test_the_odds_take_dice_for_a_count_and_a_name_without_quotes(pool):
    pool("add Ann --class Fighty")
    foes = pool.json("odds fight --foes Orc Chief 1d4 Kobolds")["foes"]
    assert [foe["name"] for foe in foes] == ["Orc Chief", "Kobold 1", "Kobold 2", "Kobold 3"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Ann and Bob prone", {"Ann": ["prone"], "Bob": ["prone"]}),
        ("Ann,Bob prone blind", {"Ann": ["prone", "blind"], "Bob": ["prone", "blind"]}),
        ("Ape Chief, Ape 2 & Ann sad", {"Ann": ["sad"], "Ape 2": ["sad"], "Ape Chief": ["sad"]}),
        ("Ann on fire, dazed", {"Ann": ["on fire", "dazed"]}),
        ("Ann held by Ape Chief", {"Ann": ["held by Ape Chief"]}),
        ("Ann 'chasing Bob'", {"Ann": ["chasing Bob"]}),
    ],
)
def test_conditions_and_their_creatures_may_be_listed(table, words, expected):
    table("condition " + words)
    found = {name: one["conditions"] for name, one in table.creatures().items()}
    assert {name: held for name, held in found.items() if held} == expected


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("condition Ann prone Bob", 1),
        ("equip Ann Bob Lantern", 1),
        ("equip Ann and Bob Lantern", 1),
        ("harm Ann Ape 2", 1),
        ("rename Ape 2", 2),
        ("rename Ape Chief", 2),
        ("absent Ann no", 2),
        ("condition Ape 2 and 3 slowed", 1),
        ("condition Ape 2, 3 slowed", 1),
        ("condition Ann chief slowed", 1),
        ("condition Ann ape2 slowed", 1),
        ("condition Ape Cheif slowed", 1),
        ("harm Ape 2, 3", 2),
        ("foe Goblin --name Big Chief", 2),
        ("room add 1 --foe Goblin Chief", 2),
        ("set Ann player Sam H 1", 2),
    ],
)
def test_a_creatures_name_never_silently_becomes_something_else(table, command, status):
    assert table.refused(command, status)


def test_a_number_that_could_end_a_name_is_the_amount_and_that_is_said(table):
    assert "To name Ape 2, put it in quotes" in table("harm Ape 2")
    table("rename Ape 'Ape 1'")
    assert titles(table, "harm Ape 2") == ["Ape 2 is harmed"]


def test_a_name_of_several_words_needs_no_quotes(table):
    table(
        "equip Ape Chief Lantern", "set Ape 2 gold 9", "give Ape 2 Ape 4", "give Ape Ape 2 1 gold"
    )
    assert table["Ape Chief"]["items"] == ["Lantern"]
    assert (table["Ape"]["gold"], table["Ape 2"]["gold"]) == ("3", "6")


@pytest.mark.parametrize(
    ("words", "items"),
    [
        ("Lantern", ["Lantern"]),
        ("Lantern, Rations, Silver key", ["Lantern", "Rations", "Silver key"]),
        ("'Silver key' Lantern", ["Silver key", "Lantern"]),
        ("'Rope, 50 ft'", ["Rope, 50 ft"]),
        ("--item Lantern --item Torch", ["Lantern", "Torch"]),
    ],
)
def test_items_may_be_listed(table, words, items):
    assert "one item" not in table("equip Ann " + words)
    assert table["Ann"]["items"] == items
    table("give Ann Bob " + " ".join(f"'{item},'" for item in items[:-1]) + f" '{items[-1]}'")
    assert table["Bob"]["items"] == items


def test_several_bare_words_are_one_item_and_that_is_said(table):
    said = table("equip Ann Lantern Rations Torch")
    assert '"Lantern Rations Torch" was taken as one item' in said and "commas" in said
    table("equip Ann Lantern Rations Torch --drop")
    assert table["Ann"]["items"] == []


def test_an_unknown_item_is_gear_unless_it_is_nearly_a_known_one(step):
    step("add Dot --item Rope", "equip Dot Great Axe Helmet", "risk Dot --with Rope --dice 8")
    assert step["Dot"]["items"] == ["Rope", "Great Axe", "Helmet"]
    assert "--kind gear" in step.refused("equip Dot Sheild")
    assert "--modifier" in step.refused("equip Dot Crossbow +1")
    step("add Eve --item 'Great Axe, Chain Mail'")
    assert step["Eve"]["items"] == ["Great Axe", "Chain Mail"]
    assert "could be one item" in step.refused("equip Dot Shield of Faith")


@pytest.mark.usefixtures("own_folder")
def test_a_room_or_a_monster_of_several_words_is_removed_alone(pool):
    pool("room add 1 'Great Hall'", "room add 2 Hall", "room add 3 Great")
    assert pool.json("room remove Great Hall")["removed"] == [1]
    pool("import " + saved("a.csv", "name,hd\nBog Wight,3\nWight,3\nBog,1\n"))
    assert pool.json("room table Bog Wight Orc")["wandering"] == ["Bog Wight", "Orc"]
    pool("room table --clear")
    assert pool.json("homebrew remove Bog Wight")["removed"] == ["Bog Wight"]


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("note The miller -- a liar -- begs", "The miller -- a liar -- begs"),
        ("note He lies -- twice --secret", "He lies -- twice"),
        ("note -- '-5 gold -- stolen'", "-5 gold -- stolen"),
        ("note -- --retract", "--retract"),
        ("evening Part 2 -- The Mill", "Part 2 -- The Mill"),
    ],
)
def test_a_dash_in_free_text_is_kept(pool, command, ending):
    assert pool(command).splitlines()[0].removesuffix("  (secret)").endswith(ending)
    assert bool(pool.json("log")["secrets"]) == command.endswith("twice --secret")


def test_a_dash_is_kept_in_a_label_and_dropped_before_one(pool):
    assert pool.json("roll 1d6 listen -- north door")["label"] == "listen -- north door"
    assert pool("roll 1d6 -- listen").startswith("1d6 listen: ")


@pytest.mark.parametrize(
    "command",
    [
        "note -- The miller lies --retract",
        "roll 1d6 -- listen --dice 3",
        "note -- He lies -c other.hitdice",
    ],
)
def test_an_option_after_a_dash_does_not_become_text(pool, command):
    assert "would be taken for text" in pool.refused(command, 2)


@pytest.mark.parametrize(
    "command",
    [
        "note The priest lies —secret",
        "note 'The cook lies --secret'",
        "note '--secret The miller lies'",
        "roll 1d6 listen –secret",
        "note -- The miller lies --secret",
    ],
)
def test_a_mistyped_secret_is_not_published(pool, command):
    assert "shown to the players" in pool.refused(command, 2)


def test_a_saved_rolls_name_without_quotes_gets_a_hint(pool):
    assert '"Sneak attack" 2d6' in pool.refused("rolls add Sneak attack 2d6")


def test_a_rolled_amount_cannot_be_amended_alone(table):
    roll, harm = table.json("harm Ann 1d4 --dice 2")["actions"]
    refusal = table.refused(f"amend {roll['number']} --dice 3")
    assert f"amend {harm['number']} --drop" in refusal
    table("roll 1d4 --dice 2", f"amend {harm['number'] + 1} --dice 3")


def test_rolled_harm_that_is_more_than_anyone_can_take_is_all_of_it(table):
    table("harm Ape 3d100 --dice 100,100,100")
    assert table["Ape"]["state"] != "up"


def test_the_players_do_not_see_the_roll_for_an_amount(table):
    table("set Ape gold 1d100 --dice 77")
    assert "1d100" not in table("export --format markdown --only log")
    assert "Carries 77 gold" in table("card Ape")
    assert "1d100" in table("export --format markdown --only log --dm")


def test_a_traps_harm_may_be_dice(table):
    table("room add 1 --trap 'Darts: harm 1d4-1'", "harm Ape 2", "harm 'Ape 2' 1")
    assert "Darts: harm 1d4-1" in table("room show 1")
    before = table["Bob"]
    said = table("room trap Ann Bob --room 1 --dice 3,1")
    assert "Harm for Ann: 2" in said and table["Bob"] == before
    table("room trap Bob --room 1 --dice 2")
    field = "hd" if "hd" in before else "die"
    assert [table[name][field] for name in ("Ann", "Bob")] == [
        table[name][field] for name in ("Ape", "Ape 2")
    ]
