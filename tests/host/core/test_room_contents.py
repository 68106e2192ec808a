"""Rooms that are more than fights, by command: with undo, amend, sync, export and import."""

import pytest

from tests.rigs.command_line import Shell
from tests.rigs.sample_files import saved

pytestmark = pytest.mark.usefixtures("own_folder")

DICE = {"pool": 'pool = "2d6"', "step": 'die = "d8"'}
HERO = {"pool": "--class Fighty --level 3", "step": "--die d12"}
DUNGEON = """
[[monster]]
name = "Dry as Dust"
{dice}
notes = ["Fears rain, of course", "Owes money"]
[[room]]
number = 1
exits = ["outside", "2: locked", "101: hidden, one way"]
items = ["+1 Sword", "Silver idol"]
waiting = ["Dry as Dust as Old Beggar", "2 Dry as Dust with 3 gold"]
[[room]]
number = 2
items = ["Silver idol"]
[[room]]
number = 101
foes = ["Dry as Dust as Guard (2)"]
[wandering]
foes = ["nothing", "Dry as Dust"]
[wandering.level1]
foes = ["1-3: nothing", "4-5: Dry as Dust (2d4)", "6: note: a cold wind"]
"""


def start(hit, game):
    hit(f"new --game {game}", f"add Ann {HERO[game]}", f"add Bob {HERO[game]}")
    hit("room load " + saved("dungeon.toml", DUNGEON.format(dice=DICE[game])), "room enter 1")
    return hit


@pytest.fixture(params=["pool", "step"])
def dm(request, hit):
    return start(hit, request.param)


def now(hit, room):
    return hit.json(f"room show {room}")["now"]


def test_waiting_creatures_are_revealed_by_name_by_group_or_all_at_once(dm):
    assert list(dm.creatures()) == ["Ann", "Bob"]
    assert "Not yet revealed: Dry as Dust as Old Beggar, 2 × Dry" in dm("status")
    assert "Choose from" in dm.refused("room reveal Orc")
    assert "Still waiting: 2 × Dry as Dust with 3 gold" in dm("room reveal beggar")
    assert dm["Old Beggar"]["kind"] == "Dry as Dust"
    dm("undo", "room reveal 2 Dry as Dust")
    assert list(dm.creatures())[2:] == ["Dry as Dust 1", "Dry as Dust 2"]
    dm("undo", "room reveal")
    assert len(dm.creatures()) == 5
    assert "Nobody is waiting" in dm.refused("room reveal")
    dm("undo", "room reveal beggar", "flee --party")
    assert "has left room 1" in dm.refused("room reveal")


def test_players_learn_neither_who_waits_nor_a_disguise_nor_the_notes(dm):
    dm("room reveal beggar")
    for line in ("recap", "report -", "export --format md", "export --format md --only log"):
        text = dm(line)
        assert "Old Beggar" in text
        assert not [word for word in ("Dust", "idol", "Fears") if word in text]
    assert dm.json("card Old")["creatures"][0]["card"][-3:] == [
        "Kind: Dry as Dust",
        "Note: Fears rain, of course",
        "Note: Owes money",
    ]


def test_a_foe_can_be_given_a_name_wherever_a_group_is_typed(dm):
    dm("foe 2 Dry as Dust as Night Watch", "foe Dry as Dust")
    assert list(dm.creatures())[2:] == ["Night Watch 1", "Night Watch 2", "Dry as Dust"]
    assert "one name" in dm.refused("foe Dry as Dust as Tom --name Tim", 2)
    assert "two counts" in dm.refused("foe 2 Dry as Dust as Tom x3")
    assert dm.json("odds fight --foes '2 Dry as Dust as Tom'")["win"] > 0
    dm("flee --party", "room enter 101")
    assert list(dm.creatures())[2:] == ["Guard 1", "Guard 2"]


def test_each_item_can_be_taken_once(dm):
    dm("room take idol --by Ann", "room take +1 Sword --by Bob")
    assert (dm["Ann"]["items"], dm["Bob"]["items"]) == (["Silver idol"], ["+1 Sword"])
    dm("room enter 2", "room enter 1")
    assert "no item left" in dm.refused("room take idol --by Bob")


def test_gold_is_not_offered_while_creatures_wait_and_a_restock_says_to_enter_again(dm):
    dm("room add 3 --gold 50 --waiting 'Dry as Dust'", "room enter 3")
    assert dm.json("status")["next"] is None
    assert dm("room reveal", "remove Dry").endswith("hitdice loot\n")
    assert "room enter 3" in dm("room restock 3") + dm.refused("room reveal")


def test_a_step_rooms_items_follow_their_definitions(step):
    def glaive(modifier):
        text = f"[[item]]\nname = 'Glaive'\nkind = 'weapon'\nmodifier = {modifier}"
        return "homebrew load " + saved("glaive.toml", text)

    step("add Ann", glaive(1))
    added = step.run("room add 1 --item glaive --item Idol --item 'Dirk +2'")
    assert "gear with no effect: Idol" in added.err
    assert "Did you mean +1 Sword" in step.refused("room add 2 --item '+1 Swrod'")
    assert step.json("room add 2 --item '2 Firebombs'")["items"] == ["Firebomb", "Firebomb"]
    assert "used by room 1" in step.refused("homebrew remove Glaive")
    step(glaive(3), "room enter 1", "room take Glaive --by Ann", "room take Dirk --by Ann")
    assert {"Glaive +3", "Dirk +2"} <= set(step.json("card Ann")["creatures"][0]["card"])


def test_doors_open_as_the_party_goes_through(dm):
    door = "stuck" if dm.json("status")["game"] == "pool" else "loose"
    assert dm.json("room show 1")["exits"] == [
        f"outside: {door}",
        "2: locked",
        "101: hidden one-way",
    ]
    assert "Exits: 1: open" in dm("room enter 2")
    dm("room enter 1", "room enter 101")
    assert now(dm, 1)["exits"] == ["outside: open", "2: open", "101: open one-way"]
    assert now(dm, 101)["exits"] == []
    dm("flee --party", "room enter outside", "room edit 1 --remove-exit outside")
    assert (dm.json("status")["room"], len(dm.json("room show 1")["exits"])) == (None, 2)


def test_a_level_has_its_own_wandering_table_or_else_the_general_one(dm):
    assert "Dry as Dust" in dm("room wander --dice 2")
    dm("flee --party", "room enter 101", "flee --party")
    assert "Nothing comes" in dm("room wander --dice 2")
    assert "a cold wind" in dm("room wander --dice 6")
    assert len(dm.json("room wander --dice 5,1,2")["actions"][0]["added"]) == 3
    assert "cold wind" not in dm("recap") + dm("export --format md --only log")
    dm("room table --level 1 --clear")
    assert "uses the general one" in dm("room table --level 1")


def test_a_second_levels_file_leaves_the_first_levels_table(pool):
    for level, foe in ((1, "Orc"), (2, "Dragon")):
        text = (
            f"[[room]]\nnumber = {level}01\n[[wandering]]\nlevel = {level}\nfoes = ['1-4: {foe}']"
        )
        pool("room load " + saved("level.toml", text))
    tables = pool.json("room table")["wandering_tables"]
    assert [(one["level"], one["entries"][0]) for one in tables] == [(1, "Orc"), (2, "Dragon")]
    assert "for this level" in pool.refused("room wander")


@pytest.mark.parametrize(
    ("entries", "dice", "faces"),
    [
        ("'2 Kobolds' Orc", "d2", ["2 × Kobold", "Orc"]),
        ("'1–2 nothing' '3: 2 Kobolds'", "d3", ["nothing", "nothing", "2 × Kobold"]),
        ("'1-2: nothing' Orc '4: note: Drums'", "d4", ["nothing", "nothing", "Orc", "note: Drums"]),
        ("'2-7: nothing' '8: Orc'", "2d4", ["nothing"] * 6 + ["Orc"]),
        ("'01-99: nothing' '00: Dragon'", "d100", ["nothing"] * 99 + ["Dragon"]),
        ("'1,3: Orc' '2: -'", "d3", ["Orc", "nothing", "Orc"]),
    ],
)
def test_a_wandering_table_takes_ranges_and_exports_them(pool, entries, dice, faces):
    expected = [{"level": None, "dice": dice, "entries": faces}]
    assert pool.json(f"room table {entries}")["wandering_tables"] == expected
    pool("export table.toml", "room table --clear", "room load table.toml")
    assert pool.json("room table")["wandering_tables"] == expected


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ("'1-2: nothing' '5-6: Orc'", "no entry for 3-4"),
        ("'1-3: nothing' '3-6: Orc'", "several entries have 3"),
        ("'1-3 Goblins' Orc", "or with a count"),
        ("'1-5: Orc' '6+: Orc' Kobold", "range with no end"),
        ("'4-1: Orc'", "runs backwards"),
        ("'1-999999: Orc'", "2 to 100"),
        ("'1: note:' Orc", "empty"),
    ],
)
def test_a_faulty_wandering_table_is_refused(pool, entries, words):
    assert words in pool.refused(f"room table {entries}")


@pytest.mark.parametrize("form", ["toml", "json"])
def test_it_all_goes_through_an_export(dm, form):
    dm("room take idol --by Ann", "room reveal beggar", "condition Ann dazed --rounds 3")
    dm(f"export copy.{form}")
    copy = Shell("--offline -c copy.hitdice")
    if form == "toml":
        copy("new --game " + dm.json("status")["game"])
    copy(f"import copy.{form}")
    assert copy("export --format toml") == dm("export --format toml")
    assert form == "toml" or all(copy.json(line) == dm.json(line) for line in ("room", "card"))


def test_a_monsters_notes_go_through_a_sheet_and_long_foreign_ones_are_shortened(dm):
    before = dm.json("homebrew")
    dm("export monsters.csv --only monsters", "import monsters.csv")
    assert dm.json("homebrew") == before
    loaded = dm("import " + saved("monsters.csv", f"name,hd,notes\nImp,2,{'é' * 3000}"))
    assert "The notes on Imp were shortened" in loaded


def test_amending_a_reveal_or_a_take_away_puts_things_back(dm):
    take = dm.json("room take idol --by Ann")["head"]
    reveal = dm.json("room reveal beggar")["head"]
    dm("flee --party", "room enter 2", f"amend {take} --drop", f"amend {reveal} --drop")
    assert (dm["Ann"]["items"], now(dm, 1)["items"]) == ([], ["+1 Sword", "Silver idol"])
    assert (len(now(dm, 1)["waiting"]), now(dm, 1)["foes"]) == (2, [])
    assert dm.json("verify")["other_rules"] == []


@pytest.mark.parametrize("game", ["pool", "step"])
@pytest.mark.parametrize(
    ("at_the_table", "on_the_laptop"),
    [
        ("room reveal beggar", "room reveal beggar"),
        ("room enter 2", "room reveal beggar"),
        ("room take idol --by Bob", "room take idol --by Ann"),
        ("room enter 2", "room take idol --by Ann"),  # which has an idol too
    ],
)
def test_a_merge_reveals_and_takes_nothing_twice(virtual_device, game, at_the_table, on_the_laptop):
    linked = start(Shell(f"--port {virtual_device.url}"), game)
    table = Shell(f"--port {virtual_device.url} -c table.hitdice")
    table("sync", at_the_table)
    expected = table.creatures()
    Shell()(on_the_laptop)
    assert len(linked.json("sync")["set_aside"]) == 1
    assert linked.creatures() == expected
    assert table("export --format toml") == linked("export --format toml")


@pytest.fixture
def crowd(dm):
    dm("foe 2 Dry as Dust as Kobold", "foe Dry as Dust as Onyx")
    return dm


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('"Kobold 1" "Kobold 2" prone', {"Kobold 1": ["prone"], "Kobold 2": ["prone"]}),
        (
            "kobold 1 kobold 2 ann held",
            {name: ["held"] for name in ("Ann", "Kobold 1", "Kobold 2")},
        ),
        ("Ann on fire", {"Ann": ["on fire"]}),
        ("an Bob charmed by Onyx", {"Ann": ["charmed by Onyx"], "Bob": ["charmed by Onyx"]}),
    ],
)
def test_a_condition_takes_several_targets_as_one_action(crowd, line, expected):
    assert len(crowd.json(f"condition {line}")["actions"]) == 1
    found = {
        name: one["conditions"] for name, one in crowd.creatures().items() if one["conditions"]
    }
    assert found == expected
    assert len(crowd.json(f"condition {line} --clear")["actions"]) == 1
    assert not any(one["conditions"] for one in crowd.creatures().values())


def test_a_creatures_name_never_becomes_a_condition(crowd):
    assert "CONDITION after Bob" in crowd.refused("condition Ann Bob", 2)
    assert '"Kobold 9"' in crowd.refused('condition "Kobold 1" "Kobold 9" prone')
    for word in ("Onyxx", "on-yx", "Ony"):
        assert "could be Onyx" in crowd.refused(f"condition Ann {word} dazed")
    assert "named twice" in crowd.refused("condition Ann Ann dazed")
    crowd("condition Ann 'Onyx eyes'")


@pytest.mark.parametrize(
    ("line", "title", "notes"),
    [
        ("Ann 2", "Ann is harmed", 1),
        ("Ann Bob 2", "Ann, Bob are harmed", 2),
        ("Ann Kobold 2", "Ann, Kobold 2 are harmed", 2),
        ('"Kobold 1" "Kobold 2" Onyx', "Kobold 1, Kobold 2, Onyx are harmed", 3),
    ],
)
def test_harm_takes_several_targets_as_one_action(crowd, line, title, notes):
    [action] = crowd.json(f"harm {line}")["actions"]
    assert (action["title"], len(action["notes"])) == (title, notes)


def test_harm_refuses_what_could_mean_two_things(crowd):
    assert "exact name" in crowd.refused("harm Ann Ony", 2)
    crowd("rename 'Kobold 1' Kobold")
    assert "could be part of a name" in crowd.refused("harm Ann Kobold 2")
    assert crowd.json("harm Kobold 2")["actions"][0]["title"] == "Kobold is harmed"


def test_a_pool_trap_or_wall_harms_several_as_one_action(hit):
    start(hit, "pool")
    [action] = hit.json("harm Ann Bob --pool 1d6 --dice 6,1,1,1,1,9,9,9")["actions"]
    assert (hit["Ann"]["hd"], hit["Bob"]["hd"], action["action"]) == (2, 3, "spring")
    assert "No Spell Wall" in hit.refused("harm Ann Bob --wall")
