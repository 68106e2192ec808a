"""A DM with no laptop reveals creatures, hands out items, opens doors and times conditions."""

from pathlib import Path

import pytest

from tests.rigs.virtual_board.masher import LIBRARIES


@pytest.fixture
def at_the_gate(party):
    """In room 1, whose Goblin has been sent away."""
    Path(party.bench.app.ui.folder, "library").write_text(LIBRARIES["pool"], encoding="utf-8")
    party.menu("Enter room", "Room 1")
    assert not (party.bench.shows("Beggar") or party.bench.shows("idol"))
    party.act("end", [0])
    return party


def rooms_offered(fingers):
    fingers.menu("Enter room")
    screen = fingers.bench.app.screen()
    return [screen.label(item) for item in screen.items]


def test_a_waiting_creature_is_revealed_by_its_disguise_after_a_power_cut(at_the_gate):
    at_the_gate.bench.power_cycle()
    at_the_gate.menu("DM's hand", "This room", "Old Beggar")
    assert at_the_gate.bench.shows("Old Beggar") and not at_the_gate.bench.shows("Vampire")
    assert (at_the_gate.named("Old Beggar").kind, at_the_gate.table.waiting) == ("Vampire", [])
    at_the_gate.undo()
    assert len(at_the_gate.table.waiting) == 1


def test_a_trap_whose_harm_is_dice_rolls_it(party):
    room = '["library",1]\n["room",1,"Hall",[],0,[["Darts","harm",[[1,2]]]],[]]\n'
    Path(party.bench.app.ui.folder, "library").write_text(room, encoding="utf-8")
    party.menu("Enter room", "Room 1")
    party.act("set", [party.named("Brand").id, "level", 5])
    party.act("set", [party.named("Brand").id, "hd", 5])
    party.menu("DM's hand", "This room", "Darts", "Brand")
    [roll] = party.bench.app.journal.fetch(party.bench.app.ui.ledger.head).rolls
    assert party.named("Brand").hit_dice == 5 - roll[2]
    assert party.bench.shows("Darts")


def test_an_item_can_be_taken_once(at_the_gate):
    at_the_gate.menu("DM's hand", "This room", "Silver idol", "Pip")
    assert at_the_gate.named("Pip").items == ["Silver idol"]
    at_the_gate.menu("Enter room", "Room 7")
    at_the_gate.menu("Enter room", "1 The Gate")
    at_the_gate.menu("DM's hand", "This room")
    assert at_the_gate.bench.shows("Old Beggar") and not at_the_gate.bench.shows("idol")


def test_doors_show_as_open_and_one_leads_outside(at_the_gate):
    assert rooms_offered(at_the_gate) == [
        ("Room 7", "stuck door"),
        ("Outside", "open door"),
        ("1 The Gate", "here"),
    ]
    at_the_gate.choose("Room 7")
    assert rooms_offered(at_the_gate)[0] == ("1 The Gate", "✓")  # the door was one-way
    at_the_gate.choose("1 The Gate")
    assert rooms_offered(at_the_gate)[0] == ("7 Éowyn's Empty Hall", "open")
    at_the_gate.menu("DM's hand", "This room", "Notes")
    at_the_gate.menu("Enter room", "Outside")
    assert at_the_gate.table.room == 0


@pytest.mark.parametrize(("room", "dice"), [(0, 1), (7, 1), (100, 2), (199, 2), (200, 1)])
def test_a_level_has_its_own_wandering_table_or_else_the_general_one(at_the_gate, room, dice):
    at_the_gate.act("enter", [room]) if room else at_the_gate.act("leave", [])
    at_the_gate.menu("DM's hand", "Wandering monster")
    record = at_the_gate.bench.app.journal.fetch(at_the_gate.bench.app.ui.ledger.head)
    assert len(record.rolls[0][2:]) == dice
    assert (record.args[0][0] == "A cold wind") == (dice == 2)


def test_a_condition_is_given_for_some_rounds_and_its_end_is_shown(party):
    party.act("foe", ["Orc"])
    party.options("Brand", "Add condition", "For some rounds…")
    party.number(1)
    party.choose("prone")
    assert party.bench.shows("for 1 round")
    for name in ("Brand", "Mira", "Pip", "Odo"):
        party.act("pass", [name])
    party.options("Orc", "Pass")
    assert party.bench.shows("Brand is no longer prone")
