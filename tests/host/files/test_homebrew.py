"""The DM's own monsters and items."""

import pytest

from tests.rigs.sample_files import example, saved

pytestmark = pytest.mark.usefixtures("own_folder")


def test_a_homebrew_monster_fights_with_its_own_numbers(pool):
    pool("homebrew load " + example("homebrew-pool.toml"), "add Odo --class Holy", "foe wight")
    pool("scare Odo Bog --dice 8,1,1,1")
    wight = pool["Bog Wight"]
    assert (wight["hd"], wight["die"], wight["state"]) == (3, 8, "fled")


def test_homebrew_attacks_and_items_count_in_the_threat_range(step):
    step("homebrew load " + example("homebrew-step.toml"), "add Odo --item 'Beetle Shell'")
    step("foe 'Beetle Knight'")
    [attack] = step.json("attack Knight Odo --dice 4")["actions"]
    assert attack["reason"] == "3 +2 moon glaive −2 beetle shell = 1–3"


def test_notepads_unicode_and_named_tables_are_read(pool):
    text = '[Monster."Böse Fee"]\r\nHit-Dice = 2\r\nDie = 6\r\n'
    pool("homebrew load " + saved("a.toml", text, "utf-16"))
    assert pool.json("homebrew")["monsters"] == [
        {"name": "Böse Fee", "pool": "2d6", "undead": False}
    ]


@pytest.mark.parametrize(
    ("game", "lines", "complaint"),
    [
        ("pool", "pool = '1d4'\nundaed = true", "Did you mean undead?"),
        ("pool", "pool = '51d4'", "1 to 50"),
        ("pool", "pool = '1d1'", "2 to 1000"),
        ("pool", "pool = 'three'", "no number of Hit Dice"),
        ("pool", "pool = '2d6'\nhd = 3", "differ"),
        ("pool", "die = 'd6'", "pool is missing"),
        ("pool", "pool = '1d4'\nundead = 'maybe'", "yes or no"),
        ("pool", "pool = '1d4'\n[[monster]]\nname = 'IMP'\npool = '1d6'", "twice"),
        ("pool", "pool = '1d4'\n[[monster]]\nname = 'orc'\npool = '1d6'", "already has Orc"),
        ("pool", "pool = '1d4'\n[[item]]\nname = 'Axe'", "has no items"),
        ("pool", "pool = '1d4'\n[[player]]\nname = 'Odo'", "hitdice import"),
        ("step", "die = 'd20'", "d4, d6, d8, d10 or d12"),
        ("step", "die = '2d6'", "one die"),
        ("step", "die = 4\narmour = true", "must be a number"),
        ("step", "die = 4\nattacks = ['Bitte']", "Did you mean Bite?"),
        ("step", "die = 4\nattacks = [{name = 'Tail', modifer = 1}]", "Did you mean modifier?"),
        ("step", "die = 4\nattacks = ['Tail +21']", "+20"),
        ("step", "die = 4\nitems = ['Great Axe', 'Shield']", "does not go with"),
        ("step", "die = 4\ntraits = ['fears sliver']", "Did you mean fears silver?"),
        ("step", "die = 4\n[[item]]\nname = 'Axe'\nkind = 'wepon'", "Did you mean weapon?"),
    ],
)
def test_a_wrong_definition_refuses_the_whole_file(hit, game, lines, complaint):
    hit(f"new --game {game}")
    saved("a.toml", f"[[monster]]\nname = 'Imp'\n{lines}")
    assert complaint in hit.refused("homebrew load a.toml")
    assert hit.json("homebrew") == {"monsters": [], "items": []}


def test_tags_that_the_rules_act_on_are_respelled_for_them(step):
    text = "[[item]]\nname='Maul'\nkind='Weapon'\ntags=['Two Handed', 'Leaves prone', 'Ugly']"
    step("homebrew load " + saved("a.toml", text))
    assert step.json("homebrew")["items"][0]["tags"] == ["two-handed", "leaves prone", "Ugly"]


def test_a_changed_item_reaches_the_monster_that_carries_it_and_its_room(step):
    step("homebrew load " + example("homebrew-step.toml"), "room add 1 --foe 'Beetle Knight'")
    saved("a.toml", "[[item]]\nname = 'Moon Glaive'\nkind = 'weapon'\nmodifier = 4")
    assert step.json("homebrew load a.toml")["replaced"] == [
        "Beetle Knight",
        "Moon Glaive",
        "room 1",
    ]
    step("add Odo", "room enter 1")
    assert "+4 moon glaive" in step("attack Knight Odo --dice 8")


def test_an_item_cannot_change_into_one_that_its_monster_cannot_carry(step):
    step("homebrew load " + example("homebrew-step.toml"))
    saved("a.toml", "[[item]]\nname = 'Beetle Shell'\nkind = 'shield'")
    assert "Beetle Knight" in step.refused("homebrew load a.toml")


def test_what_is_still_used_cannot_be_removed(step):
    step("homebrew load " + example("homebrew-step.toml"), "room add 4 --foe hound")
    assert "room 4" in step.refused("homebrew remove hound")
    assert "Beetle Knight" in step.refused("homebrew remove glaive")
    step("homebrew remove glaive knight")
    left = step.json("homebrew")
    assert [one["name"] for one in left["monsters"] + left["items"]] == [
        "Rust Hound",
        "Beetle Shell",
    ]


def test_the_5001st_entry_is_refused(pool):
    rows = "".join(f"Imp {n},1d4\n" for n in range(5000))
    pool("homebrew load " + saved("a.csv", "name,pool\n" + rows))
    assert "5,000" in pool.refused("homebrew load " + saved("b.csv", "name,pool\nOgre,3d8\n"))
    assert len(pool.json("homebrew")["monsters"]) == 5000
