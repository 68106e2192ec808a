"""The real drivers on the emulated chip, under the stand-in app of echo.py."""

import pytest

from hitdice.install.payload import compiled
from hitdice_device.ui.view import HOURGLASS
from tests.rigs import board_profiles
from tests.rigs.emulated_chip.board import Pico
from tests.rigs.installed_board.board import firmware
from tests.tiers import FULL, ROOT

pytestmark = pytest.mark.emulator
ECHO = (ROOT / "tests/rigs/emulated_chip/echo.py").read_bytes()
MAIN = b"""
import echo
from hitdice_device import boot
boot.run = echo.run
main = boot.main
main()
"""


def echoing(board="pico", extra=None, **options):
    files = firmware(board) | {"/main.py": MAIN, "/echo.mpy": compiled("echo.py", ECHO)}
    files |= extra or {}
    return Pico(files, board, **options)


def started(board="pico", **options):
    pico = echoing(board, **options)
    pico.settle(100)
    return pico


def events(pico):
    pico.cable.received.clear()
    pico.cable.send(b"?")
    pico.run_until(lambda: b"]" in pico.cable.received)
    return pico.cable.received.decode().rpartition("[")[2].partition("]")[0].split()


def columns(count):
    return b"\xff" * count + bytes(1023 - count) + b"\1"


@pytest.mark.parametrize(
    "board", ["pico-sh1106", "pico-ssd1309", "picoboy", "macropad", "rp2040-zero", "xiao-rp2040"]
)
def test_each_button_gives_its_event_and_reaches_the_glass(board):
    pico = started(board)
    for name in pico.board.buttons:
        pico.press(name, quiet=40)
    assert events(pico) == [name.replace("push", "ok") for name in pico.board.buttons]
    assert pico.frame() == columns(len(pico.board.buttons))


def test_two_keys_give_all_five_gestures():
    pico = started("waveshare-oled-1.3")
    for name, hold in (("key0", 60), ("key0", 500), ("key1", 60), ("key1", 1500)):
        pico.press(name, hold, quiet=40)
    assert events(pico) == ["down", "up", "ok", "back", "undo"]
    assert pico.frame() == columns(5)


@pytest.mark.parametrize("name", ["SSD1315", "NO_CHIP_SELECT", "ACTIVE_HIGH"])
def test_other_panels_and_buttons(tmp_path, name):
    test_each_button_gives_its_event_and_reaches_the_glass(
        board_profiles.saved(tmp_path, getattr(board_profiles, name))
    )


def test_three_buttons_give_all_five_gestures(tmp_path):
    pico = started(board_profiles.saved(tmp_path, board_profiles.I2C + board_profiles.THREE))
    for name, hold in (("up", 60), ("down", 60), ("ok", 60), ("ok", 1500)):
        pico.press(name, hold, quiet=40)
    assert events(pico) == ["up", "down", "ok", "back", "undo"]


@pytest.mark.parametrize("held", [[], ["tilt"]])
def test_a_tilt_switch_rolls_whichever_way_it_rests(tmp_path, held):
    pico = started(board_profiles.saved(tmp_path, board_profiles.TILT), held=held)
    pico.run(600)
    pico.set_contact("tilt", not held, bounce=20)
    pico.run(200)
    assert events(pico) == ["roll"]


@pytest.mark.parametrize(("board", "clicks"), [("macropad", 1), ("steps = 2", 2), ("steps = 1", 4)])
def test_a_bouncing_encoder_gives_one_event_a_click(tmp_path, board, clicks):
    pico = started(
        board_profiles.saved(tmp_path, board_profiles.KNOB + board) if "=" in board else board
    )
    for first, second in ("ab", "ab", "ba"):
        moves = ((first, True), (second, True), (first, False), (second, False))
        for step, (side, closed) in enumerate(moves):
            pico.set_contact(side, closed, after=4 * step, bounce=1.5)
        pico.run(80)
    assert events(pico) == ["down"] * 2 * clicks + ["up"] * clicks


def test_no_press_is_missed_or_doubled_while_every_one_erases_flash():
    pico, count = started(), 100 if FULL else 25
    pico.cable.send(b"w")
    pico.run(10)
    for press in range(count):
        pico.schedule("ok", after=100 * press, hold=20 + press * 7 % 50, bounce=5)
    pico.run(100 * count + 500)
    assert pico.erases >= count
    assert events(pico) == ["ok"] * count


def test_a_tap_that_falls_wholly_inside_an_erase_is_caught():
    pico = started()
    pico.cable.send(b"w")
    pico.run(10)
    pico.schedule("ok", hold=200)
    erase = pico.mcu.ssi._apply_command

    def tap_as_the_erase_starts():
        if pico.mcu.ssi._tx_buffer[:1] == b"\x20" and not pico.erases:
            pico.schedule("down", after=5, hold=25)
        erase()

    pico.mcu.ssi._apply_command = tap_as_the_erase_starts
    pico.run(400)
    assert events(pico) == ["ok", "down"]


def test_an_edge_is_kept_if_there_is_no_ram_to_note_it():
    code = """
from hitdice_device.drivers.buttons import Buttons
buttons = Buttons({"ok": 22}, (), [])
buttons.take()
def fail(*args):
    raise MemoryError
buttons.edge = fail
buttons._note(1)  # as the interrupt does when the first button closes
try:
    buttons.take()
except MemoryError:
    del buttons.edge
    print(buttons.take())
"""
    assert started().evaluate(code) == "ok\n"


def test_a_host_that_stops_reading_never_slows_the_buttons():
    pico = started()
    pico.cable.set_reading(False)
    pico.cable.send(b"c")
    pico.run(400)
    stalled = len(pico.cable.received)
    assert max(pico.press("ok", quiet=40) for _ in range(5)) < 5
    assert len(pico.cable.received) == stalled


@pytest.mark.parametrize("away", [5, 1500])
def test_a_display_that_is_unplugged_comes_back_up_to_date(away):
    pico = started()
    pico.plug_display(False)
    pico.schedule("ok", after=away - 5 if away > 5 else 20)
    pico.run(away)
    pico.plug_display(True)
    pico.run(1400)
    assert pico.frame() == columns(1)


def test_with_no_display_the_led_blinks_three_times_and_serial_works():
    pico = echoing()
    pico.plug_display(False)
    states = []
    pico.mcu.gpio[25].add_listener(lambda state, _: states.append(state))
    pico.run(2000)
    states.clear()
    pico.run(2048)
    assert states.count(1) == 3
    pico.schedule("up")
    pico.run(100)
    assert events(pico) == ["up"]


def test_a_stuck_button_shows_the_self_test_and_then_lets_play_begin():
    pico = started(held=["down"])
    card = pico.frame()
    assert set(card[0::128]) == set(card[127::128]) == {255}
    pico.run(5500)
    pico.press("ok", quiet=40)
    assert events(pico) == ["ok"]


def test_a_laptop_ends_the_self_test():
    pico = started(held=["ok"])
    assert events(pico) == []
    assert pico.now < 1500


def test_the_idle_loop_sleeps():
    pico, asleep = started(), 0
    for _ in range(500):
        pico.run(1.013)
        asleep += pico.mcu.core.waiting
    assert asleep > 450


def test_the_buzzer_falls_silent_after_its_tune():
    pico = started("macropad")
    amplifier = pico.mcu.gpio[14]
    pico.schedule("ok")
    pico.run(60)
    assert amplifier.value == 1
    pico.run(200)
    assert amplifier.value == 0


def test_damaged_settings_fall_back_on_the_reference_board_and_ctrl_c_reaches_the_repl():
    pico = started(extra={"/hitdice/board.json": b'{"format": 1, "na'})
    assert pico.frame() == columns(0)
    assert b"hitdice flash" in pico.cable.received
    assert pico.evaluate("print(6 * 7)") == "42\n"


def test_buttons_recover_after_an_interrupt_finds_the_stack_full():
    pico = started()
    pico.cable.send(b"s")
    pico.schedule("ok", after=40)
    pico.run(1500)
    assert b"Uncaught exception in IRQ" in pico.cable.received
    pico.press("ok", quiet=40)
    pico.press("up", quiet=40)
    assert events(pico) == ["ok", "up"]


def test_a_ctrl_c_that_comes_during_a_save_waits_and_then_reaches_the_repl():
    pico = started()
    pico.cable.send(b"h")
    pico.run(20)
    pico.cable.send(b"\x03")
    pico.run(40)
    assert b"KeyboardInterrupt" not in pico.cable.received
    pico.run(100)
    assert b"KeyboardInterrupt" in pico.cable.received


def test_loading_the_larger_game_leaves_stack_for_an_interrupt():
    """A handler that finds the stack quite full takes the whole chip down with it."""
    pico = Pico(firmware())
    pico.settle(50)
    pico.press("down", quiet=50)
    pico.press("ok")
    pico.run_until(lambda: not pico.frame().endswith(HOURGLASS), step=50)
    assert b"step" in pico.files()["/hitdice/campaign/state"]
    assert pico.stack_to_spare() >= 1024
