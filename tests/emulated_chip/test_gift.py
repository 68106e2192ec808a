"""What a hobbyist hands over, booted on the emulated chip: a gift, with a knob and a mod."""

import pytest

from tests.rigs import board_profiles
from tests.rigs.command_line import Shell
from tests.rigs.emulated_chip.board import Pico
from tests.rigs.installed_board.board import firmware
from tests.rigs.simulated_link.ends import Laptop
from tests.rigs.uf2_images import blocks_of
from tests.rigs.virtual_board.bench import Bench
from tests.tiers import PICO_UF2, ROOT

pytestmark = pytest.mark.emulator
MOD = str(ROOT / "examples/neopixel-fireball.py")


def test_a_gift_with_a_ky040_and_the_neopixel_mod_plays_and_syncs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hit = Shell("-c dm.hitdice --offline")
    for line in ("new --game pool", "add Mira --class Spelly --level 3", "foe Owlbear"):
        hit(line)
    options = ["--with-campaign", "--board", "pico-ky040", "--mod", MOD, "--micropython", PICO_UF2]
    hit(["uf2", "-o", "gift.uf2", *options])
    pico, strip = Pico(board="pico-ky040"), []
    for block in blocks_of((tmp_path / "gift.uf2").read_bytes()):
        at = block.address - 0x10000000
        pico.mcu.flash[at : at + 256] = block.data
    pico.settle()
    home = pico.frame()
    for first, second in ("ab", "ba"):
        moves = ((first, True), (second, True), (first, False), (second, False))
        for step, (side, closed) in enumerate(moves):
            pico.set_contact(side, closed, after=4 * step, bounce=1.5)
        pico.run(300)
        assert (pico.frame() == home) == (first == "b")
    pico.mcu.gpio[22].add_listener(lambda state, _: strip.append(state))
    pico.press("push", quiet=600)
    assert not strip
    pico.press("push", quiet=1200)
    assert strip.count(1) in (9 * 8 * 24, 15 * 8 * 24)  # frames, of eight pixels
    laptop = Laptop(tmp_path / "dm.hitdice")
    assert pico.sync(laptop).pulled == 1 and "fireball" in laptop.titles()[-1]
    assert "/hitdice/crash.txt" not in pico.files()
    assert b"Traceback" not in pico.cable.received


def test_the_chips_own_adc_reads_the_batteries(tmp_path):
    pico = Pico(firmware(board_profiles.saved(tmp_path, board_profiles.BATTERY)))
    pico.mcu.gpio[24].set_input_value(False)
    pico.mcu.adc.channel_values[3] = round(3.53 / 3 / 3.3 * 4095)
    pico.settle()
    assert pico.frame() == Bench(tmp_path / "flash").frame
    script = "from hitdice_device.drivers.battery import charge\nprint(charge())"
    assert pico.evaluate(script) == "50\n"
