"""Rolling on random tables, and keeping them through undo, sync, export and import."""

from collections import Counter

import pytest

from hitdice.core.random_tables.built_in import BUILT_IN
from hitdice.core.random_tables.collection import TableCollection, bad_chains
from tests.rigs.command_line import Shell
from tests.rigs.sample_files import saved

pytestmark = pytest.mark.usefixtures("own_folder")


def load(*tables):
    """The command that loads (name, entry, …) for each table."""
    text = "".join(
        f"[[table]]\nname = {name!r}\nentries = {entries!r}\n" for name, *entries in tables
    )
    return "random load " + saved("tables.toml", text)


def own(hit):
    return {
        one["name"]: one["entries"] for one in hit.json("random")["tables"] if not one["built_in"]
    }


def results(hit, line):
    return hit.json("random roll " + line)["results"]


def test_dice_and_tables_within_an_entry_are_rolled_in_order(pool):
    pool(load(("Vermin", "{2d6} {colours} rats", "a bat"), ("Colours", "red", "{1d4x10}% grey")))
    assert results(pool, "verm --dice 1,3,4,2,3") == ["7 30% grey rats"]
    assert results(pool, "Vermin --times 2 --dice 2,2") == ["a bat", "a bat"]
    assert results(pool, "Vermin --dice 1")[0].endswith(" rats")
    assert "cannot show 3" in pool.refused("random roll Vermin --dice 3")
    assert "Too many faces" in pool.refused("random roll Vermin --dice 2,2")


def test_each_entry_comes_as_often_as_its_range_says_and_a_gap_is_rolled_again(pool):
    assert "Odds (4-5)" in pool(load(("Odds", "1-3: common", "6: rare")))
    counts = Counter(results(pool, "Odds --times 1000"))
    assert counts.keys() == {"common", "rare"} and 170 < counts["rare"] < 330
    rolled = pool.json("random roll Odds --dice 4,6")
    assert (rolled["results"], rolled["totals"]) == (["rare"], [6])
    assert rolled["notes"] == ["Odds has no entry for 4, so it was rolled again."]


def test_an_overlap_is_named_and_gives_each_entry(pool):
    assert "several entries, and give them all: Sky (2)" in pool(
        load(("Sky", "1-2: sun", "2-3: rain"))
    )
    assert results(pool, "Sky --dice 2") == ["sun / rain"]


def test_a_plain_list_may_end_with_a_range(pool):
    pool(load(("Sky", "sun", "rain", "12:30 fog", "hail", "5-6: snow")))
    assert results(pool, "Sky --times 2 --dice 6,3") == ["snow", "12:30 fog"]


def test_other_text_in_braces_is_named_and_stays(pool):
    assert "{Colurs} in Sign" in pool(load(("Sign", "{Colurs} {0.__class__} {} }{")))
    assert results(pool, "Sign") == ["{Colurs} {0.__class__} {} }{"]


def test_a_roll_is_a_secret(pool):
    pool("add Ann --class Holy", "note It begins", load(("Omens", "<b>[red]Doom[/red]</b>")))
    assert "<b>[red]Doom[/red]</b>" in pool("random roll Omens")
    log = pool.json("log")
    assert ([one["title"] for one in log["secrets"]], len(log["actions"])) == (
        ["Note: Omens: <b>[red]Doom[/red]</b>"],
        2,
    )
    assert "Doom" not in pool("recap") + pool("report -") + pool("export --format md --only log")
    assert "&lt;b&gt;[red]Doom" in pool("report - --dm")


def test_the_built_in_tables_need_no_campaign_and_are_sound(hit):
    assert len(BUILT_IN) == 6 and bad_chains(TableCollection(None).outlines()) == []
    for table in BUILT_IN:
        rolled = hit.json(f"random roll {table.name} --times 300")
        assert (rolled["notes"], rolled["logged"]) == ([], False)
        assert not any("{" in text for text in rolled["results"])
    treasure = TableCollection(None).pick("Treasure")
    assert max(len(entry.text) for entry in treasure.entries) <= 24  # each can be an item's name


def test_a_table_of_the_same_name_replaces_a_built_in_one_until_it_is_removed(pool):
    assert "place of the built-in rumours" in pool(load(("rumours", "Nothing is known")))
    assert results(pool, "Reactions --dice 5,5")[0].endswith("Nothing is known")
    pool("random remove Rumours")
    assert results(pool, "Rumours") != ["Nothing is known"]
    assert "built in" in pool.refused("random remove Rumours")


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ([("A", "x", "roll {a} twice")], "entry 2: the tables make a loop: A → A"),
        ([("A", "{B}"), ("B", "{C}"), ("C", "{A}")], "A → B → C → A"),
        ([("Rumours", "{Reactions}")], "Rumours → Reactions → Rumours"),
        ([(f"T{n}", f"{{T{n + 1}}}") for n in range(12)], "the limit is 10 levels"),
        ([("A", "x" * 4001)], "entry 1: the limit is 4,000 characters"),
        ([("A", *["x"] * 1001)], "the limit is 1,000"),
        ([(f"T{n}", "x") for n in range(1001)], "1,000 random tables"),
    ],
)
def test_a_loop_or_a_table_past_a_limit_is_refused(pool, tables, words):
    assert words in pool.refused(load(*tables))
    assert own(pool) == {}


def test_a_loop_is_refused_across_loads_and_when_a_removal_would_make_one(pool):
    pool(load(("A", "{B}")))
    assert "loop" in pool.refused(load(("B", "{A}")))
    pool(load(("Reactions", "shrugs"), ("Rumours", "{Reactions}")))
    assert "loop" in pool.refused("random remove Reactions")


def test_ten_levels_are_allowed_and_a_result_that_grows_too_large_is_refused(pool):
    pool(load(*[(f"T{n}", f"{{T{n + 1}}}") for n in range(10)], ("T10", "the end")))
    assert results(pool, "T0") == ["the end"]
    pool(load(*[(f"T{n}", f"{{T{n + 1}}}" * 20) for n in range(10)]))
    assert "A roll on T0" in pool.refused("random roll T0")


def test_loading_and_removing_can_be_undone(pool):
    pool(load(("A", "one")), "room add 1")
    assert "Changed: A" in pool(load(("A", "one", "two"), ("B", "{A}")))
    assert "still named in B" in pool.run("random remove A").err
    pool("undo")
    assert own(pool) == {"A": 2, "B": 1}
    pool("undo")
    assert own(pool) == {"A": 1}
    pool("redo")
    backup = pool.json("random remove --all")["backup"]
    assert own(Shell(f"--offline -c '{backup}'")) == {"A": 2, "B": 1}
    assert (own(pool), len(pool.json("room")["rooms"])) == ({}, 1)


@pytest.mark.parametrize("form", ["json", "toml"])
def test_tables_go_through_an_export(pool, form):
    pool(load(("Odd", "2 or less: 4. low", "3,5: 1-2: mid", "6-7: {Rumours}", "8+: 12 high")))
    pool("random roll Odd", f"export all.{form}")
    copy = Shell("--offline -c copy.hitdice")
    copy("new --game pool", f"import all.{form}")
    assert copy.json("random show Odd") == pool.json("random show Odd")
    assert results(copy, "Odd --dice 4,4") == ["12 high"]


def test_tables_stay_on_the_laptop_and_are_never_replaced_unasked(virtual_device):
    other = Shell(f"--port {virtual_device.url} -c other.hitdice")
    other("new --game pool", "add Ann --class Holy", load(("Theirs", "x")), "sync")
    second = Shell(f"--port {virtual_device.url} -c second.hitdice")
    second("sync")
    assert own(second) == {}
    Shell()("new --game pool", load(("Mine", "x")))
    linked = Shell(f"--port {virtual_device.url}")
    assert linked.run("sync").status == 1
    [backup] = linked.json("sync --use-board")["backups"]
    assert (own(linked), own(Shell(f"--offline -c '{backup}'"))) == ({}, {"Mine": 1})
