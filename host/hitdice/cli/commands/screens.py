"""The `sim`, `demo` and `watch` commands, which open a full-screen interface.

Textual and the virtual device are slow to load, so each command imports them late.
"""

import json
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from hitdice.boards import load_board
from hitdice.cli.call import Call
from hitdice.core.command import arg, command, flag, game_option, number
from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.tcp import host_and_port
from hitdice_rules.game import GAMES

Address = tuple[str, int]  # host and port


_LISTEN = arg(
    "--listen",
    type=host_and_port,
    default=("127.0.0.1", 0),
    metavar="HOST:PORT",
    help="the address of the virtual device's serial port (default: a free port on 127.0.0.1)",
)
_BOARD = arg(
    "--board",
    default="pico",
    metavar="NAME",
    help="a name from `hitdice boards`, or your own .toml profile (default: pico)",
)
_SEED = number("--seed", help="make the device roll the same dice every time")
_PIXELS = arg(
    "--pixels",
    choices=("blocks", "quadrants", "braille"),
    help="how to draw the display (default: the best that fits)",
)


def _require_terminal(screen_name: str, remedy: str) -> None:
    """Raise Problem unless standard input and output are both a terminal."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise Problem(f"{screen_name} needs a terminal.", remedy)


@command
def sim(
    call: Call,
    headless: bool = flag("--headless", help="play a button script from standard input"),
    folder: Path | None = arg(
        "--flash",
        type=Path,
        metavar="DIR",
        help="the folder that holds its flash (default: one in your data folder; "
        "with --headless, a throw-away one)",
    ),
    fast: bool = flag("--fast", help="run a script without pausing for its waits"),
    listen: Address = _LISTEN,
    board: str = _BOARD,
    seed: int | None = _SEED,
    pixels: str = _PIXELS,
) -> None:
    """Run the virtual device.

    A button script for --headless may have these lines:
      up, down, ok, back    press a button; `down*3 ok` presses several
      hold BUTTON [MS]      hold a button down; `hold back` undoes an action
      wait MS               let time pass
      shot FILE.png         save a picture of the display
      screen                print the display's text
      expect TEXT           fail unless the display says TEXT
      restart               switch the device off and on again
    hitdice sim
    hitdice sim --board macropad --listen 127.0.0.1:7777
    hitdice sim --headless --seed 1 < evening.buttons
    """
    from hitdice.virtual.device import VirtualDevice

    profile = load_board(board)
    if not headless:
        _require_terminal("The virtual device", "Add --headless to play a button script.")
    with ExitStack() as stack:
        if headless and not folder:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="hitdice-sim-")))
        flash = folder.expanduser().absolute() if folder else data_folder() / "virtual-device"
        device = stack.enter_context(VirtualDevice(flash, profile, listen, seed))
        device.bench.crashes = []  # record firmware errors and resume, as a board does
        if headless:
            from hitdice.virtual.headless import ScriptPlayer, read_lines

            def print_screen(lines: list[str]) -> None:
                print(json.dumps({"screen": lines}) if call.json else "\n".join(lines), flush=True)

            details = {"port": device.url, "flash": str(flash), "board": profile.name}
            print(json.dumps(details) if call.json else f"Serial port: {device.url}", flush=True)
            if sys.stdin:
                ScriptPlayer(device, print_screen, fast).play(read_lines(sys.stdin.fileno()))
        else:
            from hitdice.tui.cells import STYLES
            from hitdice.tui.device import SimApp

            device.start()
            SimApp(device, STYLES.get(pixels)).run()
            if device.failure:
                raise device.failure


@command
def demo(
    call: Call,
    game: str = game_option(f"default: {GAMES[0][0]}", default=GAMES[0][0]),
    browser: bool = flag("--browser", help="show the device and the table screen in a browser"),
    listen: Address = _LISTEN,
    board: str = _BOARD,
    seed: int | None = _SEED,
    pixels: str = _PIXELS,
) -> None:
    """Try the virtual device and the DM screen on a sample fight.

    The sample campaign is deleted when you quit. Your own campaigns are not touched.
    hitdice demo --browser
    hitdice demo --game step
    """
    from hitdice.virtual.sample import sample_fight

    profile = load_board(board)
    if browser:
        from hitdice.cli.commands.table import serve
        from hitdice.core.players.live import LiveView
        from hitdice.dungeon.demo import start_in_dungeon
        from hitdice.web.demo import DemoScreen

        with_buzzer = replace(profile, buzzer=profile.buzzer or {"pin": 0})
        with sample_fight(game, with_buzzer, listen, seed, start_in_dungeon) as (device, live):
            serve(call, live, DemoScreen(LiveView(live), device), open_browser=not call.json)
        return
    _require_terminal("The demo", "Add --browser, or in a script use `hitdice sim --headless`.")
    from hitdice.tui.cells import STYLES
    from hitdice.tui.demo import DemoApp

    with sample_fight(game, profile, listen, seed) as (device, live):
        app = DemoApp(live, device, STYLES.get(pixels))
        app.run()
    raise device.failure or app.failure or SystemExit(app.return_code)


@command
def watch(call: Call) -> None:
    """Open the live DM screen.

    The screen shows play on the board as it happens. You can run other commands
    while it is open. Press ? for a list of keys.
    hitdice watch
    hitdice watch --offline
    hitdice watch --port socket://127.0.0.1:7777
    """
    _require_terminal("The DM screen", "In a script, use `hitdice status` and `hitdice log`.")
    from hitdice.tui.app import WatchApp

    with call.live() as live:
        app = WatchApp(live)
        app.run()
    raise app.failure or SystemExit(app.return_code)
