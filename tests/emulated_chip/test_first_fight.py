"""The whole product on an emulated RP2040, from plain MicroPython to a synced campaign."""

import pytest

from tests.rigs.command_line import Shell
from tests.rigs.virtual_board.fingers import Fingers
from tests.rigs.virtual_board.first_fight import fight, make_party, meet_the_orcs

pytestmark = pytest.mark.emulator


def test_a_fight_is_played_on_the_pins_saved_and_synced(tmp_path):
    from tests.rigs.emulated_chip.board import Pico
    from tests.rigs.installed_board.twin import Twin

    hit, pico = Shell(""), Pico()
    with pico.serving() as url:
        hit(f"--port {url} flash --board pico")
    pico.power_cycle()
    twin = Twin(tmp_path / "shadow", pico)
    fingers = Fingers(twin)
    make_party(fingers)
    meet_the_orcs(fingers)
    fight(fingers)
    fingers.home()
    left = pico.frame()
    twin.power_cycle()
    assert pico.frame() == left

    with pico.serving() as url:
        hit(f"--port {url} sync")
    creatures = hit.json("--offline status")["creatures"]
    assert [(c["name"], c["xp"]) for c in creatures[:4]] == [
        (name, "80") for name in ("Brand", "Mira", "Pip", "Odo")
    ]
    assert creatures[1]["fireballs"] == 0 and {c["state"] for c in creatures[4:]} == {"dead"}
    journal = twin.app.journal
    rolled = [roll[2:] for n in range(journal.ledger.head) for roll in journal.fetch(n + 1).rolls]
    log = hit.json("--offline log")["actions"]
    assert [roll["faces"] for action in log for roll in action["rolls"]] == rolled

    with pico.serving() as url:
        hit(f"--port {url} foe Owlbear")
    twin.app.ui.act("foe", ["Owlbear"])
    twin.wait(2000)
    assert twin.shows("Owlbear HD 3/3")
    assert pico.stack_to_spare() > 512
    print(twin.presses, "presses,", journal.ledger.head, "actions")
