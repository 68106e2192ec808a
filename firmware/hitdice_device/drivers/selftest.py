"""Shown when a button is held at power-on: a test card, and each button as it is pressed.

The frame lies on the outermost pixels. An SH1106's glass starts two columns into its memory and
an SSD1306's does not, so the wrong driver loses one side of the frame and leaves noise opposite.
"""

from framebuf import MONO_VLSB, FrameBuffer

from hitdice_device.hardware import elapsed
from hitdice_rules import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.drivers.system import Pico

STUCK = 5000  # ms, after which the test ends even though a button is still down
_IDLE = const(20000)
_ADVICE = {"ssd1306": "Try SH1106", "ssd1315": "Try SH1106", "sh1106": "Try SSD1306"}


def draw(frame: bytearray, fix: str, status: str, advice: str) -> None:
    card = FrameBuffer(frame, 128, 64, MONO_VLSB)
    card.fill(0)
    card.rect(0, 0, 128, 64, 1)
    for row, line in (
        (4, "SELF-TEST"),
        (18, "Frame broken?"),
        (27, fix),
        (43, status),
        (53, advice),
    ):
        card.text(line, 64 - 4 * len(line), row, 1)


def run(board: "Pico") -> None:
    keys, system = board.keys, board.system
    frame = bytearray(1024)
    stuck = keys.down()
    untried = set(keys.names)
    status = "%d buttons" % len(untried)
    shown = None
    active = checked = system.now()
    system.sound("level")
    # A request from a laptop ends the test, so that a stuck button cannot lock it out.
    while not board.port.waiting():
        now, down, event = system.now(), keys.down(), keys.take()
        stuck = [name for name in stuck if name in down]
        fresh = [name for name in down if name not in stuck]
        if fresh or event:
            active = now
            untried -= set(fresh)
            status = "%s: works" % (fresh[0] if fresh else event)
        elif not untried or elapsed(now, active) > (STUCK if stuck else _IDLE):
            break
        advice = "%s is held" % stuck[0] if stuck else "Try each button"
        if shown != (status, advice):
            shown = (status, advice)
            draw(frame, _ADVICE.get(board.display.controller, "Check offset"), status, advice)
            board.display.show(frame, 0xFF)
        if elapsed(now, checked) > 1000:
            checked = now
            board.display.check()
        system.nap(50)
    keys.forget()
    while keys.take():
        pass
    board.display.show(bytearray(1024), 0xFF)
