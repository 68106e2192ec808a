"""How few presses the common things take."""

import pytest

from hitdice_rules.table import FOE, PARTY
from tests.device.bench import Bench
from tests.device.fingers import Fingers
from tests.device.first_fight import make_party, meet_the_orcs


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


def test_the_suggested_attack_takes_one_press_from_home_or_a_result(party):
    meet_the_orcs(party)
    party.press("ok")
    assert party.title() == "Brand attacks Orc Chief"
    assert party.bench.shows("OK fireball→Orc Chief")
    party.press("ok")
    assert party.title() == "Mira: fireball → Orc Chief"


def test_another_target_takes_one_more(party):
    meet_the_orcs(party)
    party.press("down")
    assert party.bench.lines()[0] == "Brand → Goblin 1 65%"
    party.press("ok")
    assert party.title() == "Brand attacks Goblin 1"


def test_a_dead_player_is_back_in_two_presses(party):
    party.options("Mira", "Harm")
    party.number(1)
    assert party.bench.shows("Mira dies") and party.bench.shows("▲new Spelly")
    party.press("up", "ok")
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
