"""The box is passed round by people who are talking. No stray press may cost them anything."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitdice_device.storage import fill
from hitdice_rules.ledger import Ledger
from hitdice_rules.pool.state import CLASSES
from hitdice_rules.step import equipment
from hitdice_rules.story import tell
from hitdice_rules.table import FOE, PARTY
from tests.rigs.virtual_board.bench import Bench
from tests.rigs.virtual_board.fingers import Fingers
from tests.rigs.virtual_board.masher import check_layout
from tests.tiers import FULL

KITS = [["Firebomb"], ["Crossbow", "Firebomb", "Firebomb"], ["+1 Sword", "Shield"], ["Shield"], []]
PLAYERS = {
    "pool": st.tuples(st.sampled_from(CLASSES), st.none(), st.integers(1, 5)),
    "step": st.tuples(st.sampled_from([4, 8, 12]), st.none(), st.sampled_from(KITS)),
}  # fmt: skip
FOES = {
    "pool": ["Kobold", "Zombie", "Owlbear", "Dragon"],
    "step": ["Goblin Guard", "Werewolf", ["Bomber", 8, 0, ["Firebomb", "Shield"], []]],
}


def stores(table):
    """{(owner's id, what a screen must say of it): how many are left}."""
    found = {}
    for one in table.creatures:
        if table.game.name == "step":
            items = [equipment.definition(item).name for item in one.items]
            found[one.id, "Firebomb"] = items.count("Firebomb")
            found[one.id, "last shield"] = items.count("Shield")
        elif one.side == PARTY:
            found[one.id, "fireballs"] = -one.cast
            found[one.id, "restorations"] = -one.restored
    return found


def announcement(one, thing, left):
    counts = {"Firebomb": f"{left} left", "last shield": "last shield"}
    if thing in counts:
        return counts[thing]
    return f"{thing} {one.fireballs() if thing == 'fireballs' else one.restorations()}"


def press_ok_and_check(fingers):
    """True if it spent something."""
    bench, ledger = fingers.bench, fingers.bench.app.ui.ledger
    before, head, had = ledger.table.copy(), ledger.head, stores(ledger.table)
    title, lit = fingers.title(), [line for line in bench.lines() if fingers.lit() in line]
    fingers.press("ok")
    check_layout(bench)
    spent = [key for key, left in stores(ledger.table).items() if left < had.get(key, left)]
    for owner, thing in spent:
        one = before.get(owner)
        assert title == one.name, (title, thing)
        assert any(
            thing in line and announcement(one, thing, had[owner, thing]) in line for line in lit
        ), lit
    if ledger.head > head:
        story = tell(bench.app.journal.fetch(ledger.head), before)
        assert not [one for one in story.targets if one.side == story.actor.side], story.title
        assert not story.hurts_party or story.targets or story.verb == "sunder", story.title
        assert not (story.removed and before.standing(FOE) and before.standing(PARTY)), story.title
    return bool(spent)


@pytest.mark.parametrize("game", ["pool", "step"])
def test_no_run_of_oks_spends_anything_unannounced_or_harms_a_friend(game):
    spent = []

    @settings(max_examples=600 if FULL else 30, deadline=None, derandomize=True, database=None)
    @given(
        st.lists(PLAYERS[game], min_size=1, max_size=7),
        st.lists(st.tuples(st.sampled_from(FOES[game]), st.integers(1, 3)), max_size=3),
        st.booleans(),
        st.lists(st.tuples(st.integers(0, 9), st.integers(1, 25)), min_size=1, max_size=4),
        st.integers(0, 999),
    )
    def check(players, foes, quick, runs, seed):
        with tempfile.TemporaryDirectory() as folder:
            fingers = Fingers(Bench(Path(folder), seed))
            fill.start(fingers.bench.app.journal, Ledger.start(game, "stray", advanced=True))
            fingers.bench.app.ui.settings["quick"] = quick
            for verb, args in [("add", one) for one in players] + [("foe", one) for one in foes]:
                fingers.act(verb, list(args))
            for holy in [one for one in fingers.table.creatures if one.kind == "Holy"]:
                fingers.act("beseech", [holy.id, "granted"])
            for moves, presses in runs:  # each starts at the table, with the cursor anywhere
                fingers.home()
                fingers.press(*["down"] * moves)
                spent.extend(press_ok_and_check(fingers) for _ in range(presses))

    check()
    assert sum(spent) > 10


def test_attacking_a_friend_asks_first(party):
    party.options("Brand", "Attack", "Mira")
    assert party.title() == "Brand attacks a friend?" and party.lit() == "No"
    party.press(*["ok"] * 8)
    assert party.bench.app.ui.ledger.head == 4
    party.choose("Yes")
    assert party.title() == "Brand attacks Mira"


@pytest.mark.parametrize("entry", ["Party flees", "New day", "Leave dungeon", "End fight"])
def test_ending_a_fight_that_is_still_on_asks_first(party, entry):
    party.act("foe", ["Orc"])
    party.menu(entry)
    assert party.lit() == "No"
    party.press(*["ok"] * 8)
    assert party.bench.app.ui.ledger.head == 5
    party.choose("Yes")
    party.press("ok")
    assert party.bench.app.ui.ledger.head > 5


@pytest.mark.parametrize("buttons", [("up", "down", "ok", "back"), ("key0", "key1"), ("push",)])
@pytest.mark.parametrize(
    "editor",
    [("Add player", "Holy", "Spell it…"), ("Add player",), ("Loot",), ("Roll dice", "New pool…")],
)
def test_holding_back_in_an_editor_never_undoes(tmp_path, buttons, editor):
    fingers = Fingers(Bench(tmp_path, buttons=buttons))
    fingers.press(*["ok"] * 4)
    fingers.menu(*editor)
    fingers.undo()
    assert fingers.bench.app.ui.ledger.head == 1
    fingers.home()
    fingers.undo()
    assert not fingers.table.creatures


def test_holding_back_erases_a_name(party):
    party.options("Pip", "Rename", "Spell it…")
    party.press(*["ok"] * 6)
    assert party.title() == "Aaa_"
    party.undo()
    assert party.title() == "_"


def test_a_held_key_does_not_run_away_with_the_gold(party):
    party.menu("Loot")
    party.bench.hold("up", 5000)
    assert 300 < party.bench.app.screen().value < 1000


def entries(fingers):
    screen = fingers.bench.app.screen()
    return [screen.label(item)[0] for item in screen.items]


@pytest.mark.parametrize(("keys", "foe"), [(["ok"], "Orc"), (["down", "ok"], "Werewolf")])
def test_menus_stay_put_in_and_out_of_a_fight_and_at_a_full_table(blank, keys, foe):
    def menus():
        blank.menu()
        main = entries(blank)
        blank.options("Brand")
        return main, entries(blank)

    blank.press(*keys)
    blank.act("add", [])
    quiet = menus()
    blank.act("foe", [foe])
    assert menus() == quiet
    for _ in range(11):
        blank.act("add", [])
    assert menus() == quiet and "New character" not in quiet[1]
