"""Building a pool on the buttons, and rolling it again."""

import pytest

from hitdice_rules.dice import Dice
from hitdice_rules.formula import Formula, simple_formula
from tests.rigs.virtual_board import masher
from tests.rigs.virtual_board.bench import Bench
from tests.rigs.virtual_board.fingers import Fingers

MACROPAD = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "roll", "undo", "redo", "back", "ok")


def new_pool(fingers, count, sizes_up=0):
    fingers.menu("Roll dice", "New pool…")
    fingers.press(*["up"] * (count - 1), "ok", *["up"] * sizes_up, "ok")


def last_roll(fingers):
    journal = fingers.bench.app.journal
    return journal.fetch(journal.ledger.head)


@pytest.mark.parametrize(
    ("count", "row", "number", "text"),
    [
        (1, "Advantage", None, "2d6kh1"),
        (1, "Disadvantage", None, "2d6kl1"),
        (4, "Drop lowest", None, "4d6dl1"),
        (4, "Drop highest", None, "4d6dh1"),
        (3, "Explode", None, "3d6!"),
        (5, "Count successes…", 4, "5d6>=4"),
        (2, "Reroll once…", 3, "2d6ro<3"),
        (2, "Reroll always…", 2, "2d6r<2"),
        (8, "Least face…", 2, "8d6mi2"),
        (2, "Test the total…", 5, "(2d6)>=5"),
        (3, "Roll under…", 12, "3d6<=12"),
        (3, "Repeat…", 6, "6x3d6"),
    ],
)
def test_each_row_of_the_tray_does_what_it_says(party, count, row, number, text):
    new_pool(party, count)
    party.choose(row)
    if number:
        party.number(number)
    party.choose("Roll")
    masher.check_layout(party.bench)
    record = last_roll(party)
    assert record.args[0] == Formula(record.args[3]).text() == text


def test_mixed_dice_take_a_modifier_and_back_takes_one_change_back(party):
    new_pool(party, 2)
    party.choose("More dice…")
    party.press("up", "up", "up", "ok", "down", "down", "down", "down", "ok")
    party.choose("Plus or minus…")
    party.number(-2)
    party.choose("Drop lowest")
    assert party.title() == "2d6 + 4dF drop lowest - 2"
    party.press("back", "ok")
    assert party.title() == "Roll 2d6+4dF-2"


def test_a_pool_past_a_limit_is_refused_and_the_tray_stands(party):
    new_pool(party, 30)
    party.choose("Repeat…")
    party.number(4)
    assert party.bench.shows("100 dice")
    party.press("ok", "back")
    party.choose("Roll")
    assert party.title() == "Roll 30d6"


def test_an_undone_roll_is_named_in_plain_words_and_redo_is_pointed_to(party):
    new_pool(party, 4)
    party.choose("Drop lowest", "Roll")
    party.undo()
    assert party.bench.shows("Undone Redo: in menu Roll 4d6 drop lowest")


def test_recent_pools_survive_a_restart(party):
    for count in (4, 2):
        new_pool(party, count)
        party.choose("Explode", "Roll")
    party.bench.power_cycle()
    party.menu("Roll dice")
    assert [line.lstrip("►") for line in party.bench.lines()[1:3]] == ["2d6 explode", "4d6 explode"]
    party.choose("4d6 explode")
    assert last_roll(party).args[0] == "4d6!"


def test_a_roll_opens_from_history_and_back_returns_to_its_line(party):
    for count in (4, 2):
        new_pool(party, count)
        party.choose("Explode", "Roll")
    head = party.bench.app.ui.ledger.head
    party.menu("History")
    party.press("down", "ok")
    assert party.title() == "Roll 4d6 explode"
    party.press("ok")
    assert party.bench.shows("History") and party.bench.app.screen().at == 1
    assert party.bench.app.ui.ledger.head == head
    party.menu("Roll dice")
    assert party.lit() == "2d6 explode"


def test_on_a_macropad_the_keys_build_a_pool_with_no_campaign(tmp_path):
    pad = Fingers(Bench(tmp_path / "flash", buttons=(*MACROPAD, "push")))
    pad.press("d6", "d8", "d6", "roll")
    assert [(roll[1], len(roll) - 2) for roll in last_roll(pad).rolls] == [(6, 2), (8, 1)]
    first = last_roll(pad).number
    pad.press("roll")
    assert (last_roll(pad).number, last_roll(pad).args[0]) == (first + 1, "2d6+1d8")
    pad.press("d20", "roll")
    assert pad.title() == "Roll 1d20"


def test_undoing_a_roll_with_no_party_goes_back_to_the_dice(blank):
    blank.choose("Just roll dice", "1d20")
    blank.undo()
    blank.press("ok")
    assert blank.title() == "Roll dice"


def test_the_laptops_roll_for_an_amount_is_neither_shown_nor_offered_again(party):
    app = party.bench.app
    args = ["1d7", "foes", 0, simple_formula(1, 7), 1]
    app.show_record(app.ui.ledger.perform("expression", args, Dice(faces=[3]), "laptop1"))
    party.bench.wait(1000)
    assert not party.bench.shows("1d7")
    party.menu("Roll dice")
    assert not party.bench.shows("foes")
