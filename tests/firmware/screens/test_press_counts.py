"""How few presses the common things take, on four buttons and with none held."""

from contextlib import contextmanager

import pytest

from hitdice_device.ui.text import BIG
from hitdice_rules.table import FOE, PARTY
from tests.rigs.virtual_board.bench import Bench
from tests.rigs.virtual_board.fingers import Fingers
from tests.rigs.virtual_board.first_fight import make_party, meet_the_orcs


def test_a_first_roll_takes_three_presses(blank):
    blank.press("up", "ok", "ok")
    (roll,) = blank.bench.app.journal.fetch(1).rolls
    assert blank.bench.lines()[:2] == ["Roll 1d20", str(roll[2])]


@pytest.mark.parametrize(("game", "presses"), [(["ok"], 13), (["down", "ok"], 18)])
def test_a_party_of_four_takes_only_ok(blank, game, presses):
    blank.press(*game)
    while len(blank.table.creatures) < 4:
        blank.press("ok")
    assert [player.name for player in blank.table.creatures] == ["Brand", "Mira", "Pip", "Odo"]
    assert blank.bench.presses == presses
    assert blank.title() == "Add foe"


@contextmanager
def within(budget, fingers):
    before = fingers.bench.presses
    yield
    assert fingers.bench.presses - before <= budget


def newest(fingers):
    ui = fingers.bench.app.ui
    return ui.game.find(ui.journal.fetch(ui.ledger.head).code).verb


def test_six_players_hit_dice_and_fireballs_take_no_press(six):
    six.act("harm", ["Mira"])
    six.act("foe", ["Goblin", 8])
    six.act("fireball", ["Tamsin", "Goblin 1"], 1, 1, 6)
    six.home()
    for fight in (True, False):
        rows = {line.split()[0].lstrip("►"): line for line in six.bench.lines()}
        assert rows["Mira"].endswith("HD 1/2 fireballs 4/4")
        assert rows["Tamsin"].endswith("HD 2/2 fireballs 3/4")
        assert all(rows[name].endswith("HD 2/2") for name in ("Brand", "Pip", "Odo", "Corin"))
        if fight:
            six.act("end", [0])
            six.home()


def test_a_players_attack_takes_two_presses_and_a_foes_one(six):
    six.act("foe", ["Dragon"])
    for name in ("Brand", "Mira", "Pip", "Odo", "Tamsin", "Corin"):
        six.press("ok")
        assert six.title() == name and six.bench.app.view.cells[0].font is BIG
        six.press("ok")
        assert six.title().startswith(name) and six.title().endswith("Dragon")
    six.press("ok")
    assert six.title() == "Dragon attacks Corin"


def test_quick_turns_take_one_press_but_stop_before_a_fireball(party):
    party.menu("Settings", "Quick turns")
    party.act("foe", ["Dragon"])
    party.press("ok")
    assert party.title() == "Brand attacks Dragon"
    party.press("ok")
    assert party.title() == "Mira" and party.named("Mira").fireballs() == 2


def test_a_spelly_attacks_and_keeps_the_fireball_in_three(six):
    six.act("foe", ["Goblin", 8])
    six.act("pass", ["Brand"])
    with within(3, six):
        six.press("ok")
        six.choose("Attack → Goblin 1")
    assert six.title() == "Mira attacks Goblin 1" and six.named("Mira").fireballs() == 4


@pytest.mark.parametrize("nights", [0, 1])
def test_a_holy_beseeches_in_the_morning_in_two(six, nights):
    for _ in range(nights):
        six.menu("New day")
    with within(2, six):
        six.press("ok")
        six.choose("granted")
    assert six.named("Pip").restorations() == 2


@pytest.mark.parametrize("fighting", [True, False])
def test_a_holy_restores_the_most_hurt_friend_in_four(six, fighting):
    six.act("beseech", ["Pip", "granted"])
    six.act("set", ["Brand", "level", 4])
    six.act("harm", ["Brand"])
    six.act("harm", ["Tamsin"])
    six.act("foe", ["Goblin", 8])
    for verb, args in (("pass", ["Brand"]), ("pass", ["Mira"])) if fighting else [("end", [0])]:
        six.act(verb, args)
    if not fighting:
        six.home()  # from the list of the foes that have left play
    with within(4, six):
        six.press("ok")
        six.choose("Restore → Tamsin")
    assert (six.named("Tamsin").hit_dice, six.named("Brand").hit_dice) == (2, 3)


def test_everyone_passes_in_four(six):
    six.act("beseech", ["Pip", "granted"])
    six.act("harm", ["Brand"])
    six.act("foe", ["Zombie", 8])
    for name in ("Brand", "Mira", "Pip", "Odo", "Tamsin", "Corin"):
        with within(4, six):
            six.press("ok")
            six.choose("Pass")
        assert six.bench.shows(name + " passes")
    assert six.title().startswith("Zombie 1→")


def test_a_pass_in_the_step_game_takes_four(stepping):
    stepping.press("ok")
    with within(4, stepping):
        stepping.press("ok")
        stepping.choose("Pass")
    assert newest(stepping) == "pass" and stepping.title() == "Werewolf → Ann"


def test_a_search_takes_five_and_another_one(six):
    with within(5, six):
        six.choose("Odo", "Search")
    head = six.bench.app.ui.ledger.head
    six.press("ok")
    assert six.title() == "Odo tries to search" and six.bench.app.ui.ledger.head == head + 1


def test_a_new_3d6_takes_nine_and_then_four_and_again_one(six):
    with within(9, six):
        six.menu("Roll dice", "New pool…")
        six.press("up", "up", "ok", "ok", "ok")
    assert six.title() == "Roll 3d6"
    six.home()
    with within(4, six):
        six.menu("Roll dice", "3d6")
    head = six.bench.app.ui.ledger.head
    six.press("ok")
    assert six.title() == "Roll 3d6" and six.bench.app.ui.ledger.head == head + 1


def test_a_new_4d6_drop_lowest_takes_fourteen(six):
    with within(14, six):
        six.menu("Roll dice", "New pool…")
        six.press("up", "up", "up", "ok", "ok")
        six.choose("Drop lowest", "Roll")
    assert six.title() == "Roll 4d6 drop lowest"


def test_what_happened_this_round_takes_two(party):
    party.act("foe", ["Dragon"])
    party.act("attack", ["Brand", "Dragon"], *[1] * 7)
    for name in ("Mira", "Pip", "Odo", "Dragon", "Brand"):
        party.act("pass", [name])
    party.act("fireball", ["Mira", "Dragon"], 12, *[1] * 6)
    party.home()
    party.press("up", "ok")
    assert party.bench.lines()[1:4] == [
        "R2 Mira→Dragon fireball hit",
        "R2 Brand passes",
        "R1 Dragon passes",
    ]


def test_all_foes_declare_in_one(stepping):
    stepping.act("foe", ["Goblin Guard", 5])
    stepping.press("ok")
    assert all(foe.order for foe in stepping.table.side(FOE)) and not stepping.named("Ann").order


def test_rusty_is_spelled_in_35(party):
    party.options("Pip", "Rename")
    with within(35, party):
        party.choose("Spell it…")
        party.spell("Rusty")
    assert party.table.creatures[2].name == "Rusty"


def test_twelve_real_dice_are_one_question(party):
    party.act("set", ["Brand", "level", 12])
    party.act("real", ["Brand"])
    party.act("foe", ["Goblin"])
    party.press("ok", "ok")
    assert party.bench.lines()[:3] == ["Brand: roll 12d10", "66", "What is the total?"]
    party.press("up", "ok")
    assert party.bench.shows("67 KILL") and party.bench.shows("12d10: 67 in all")


def test_another_target_takes_one_more_for_each_place_down_the_list(party):
    meet_the_orcs(party)
    party.press("down", "down")
    assert party.bench.lines()[0] == "Brand → Goblin 1 65%"
    party.press("ok", "ok")
    assert party.title() == "Brand attacks Goblin 1"


def test_a_dead_player_is_back_in_three_presses(party):
    party.act("harm", ["Mira"])
    party.press("ok", "down", "ok")
    newcomer = party.table.creatures[-1]
    assert (newcomer.name, newcomer.kind, len(party.table.creatures)) == ("Tamsin", "Spelly", 4)


def presses_per_attack(folder, game, fights):
    """Whole fights as suggested, from the first attack to the end, choices included."""
    presses = attacks = 0
    for seed in range(fights):
        fingers = Fingers(Bench(folder / f"{game}{seed}", seed=seed))
        app = fingers.bench.app
        if game == "pool":
            make_party(fingers)
            meet_the_orcs(fingers)
        else:
            fingers.press("down", *["ok"] * 18)
            fingers.choose("Werewolf")
            fingers.number(1)
            fingers.menu("Add foe", "Goblin Guard")
            fingers.number(2)
        first, before = app.ui.ledger.head + 1, fingers.bench.presses
        while app.ui.table.standing(FOE) and app.ui.table.standing(PARTY):
            fingers.press("ok")
        presses += fingers.bench.presses - before
        attacks += sum(
            bool(app.journal.fetch(n).rolls) for n in range(first, app.ui.ledger.head + 1)
        )
    return presses / attacks


@pytest.mark.parametrize("game", ["pool", "step"])
def test_a_whole_fight_takes_under_two_presses_an_attack(tmp_path, game):
    assert presses_per_attack(tmp_path, game, 10) < 2
