"""The commands that open a full screen. Textual is slow to load, so each imports it late."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from hitdice.boards import load_board
from hitdice.campaign.database import is_vacant
from hitdice.cli.call import Call
from hitdice.core.command import arg, command, flag, game_option, number
from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.virtual.device import VirtualDevice
from hitdice_rules.game import GAMES

Address = tuple[str, int]


def _address(text: str) -> Address:
    host, _, port = text.removeprefix("socket://").rpartition(":")
    if not (port.isascii() and port.isdigit() and int(port[:9]) <= 65535):
        raise Problem(f"{text!r} is not HOST:PORT, such as 127.0.0.1:7777")
    return host.strip("[]") or "127.0.0.1", int(port)


_LISTEN = arg(
    "--listen",
    type=_address,
    default=("127.0.0.1", 0),
    metavar="HOST:PORT",
    help="where its serial port listens (default: a free port on 127.0.0.1)",
)
_BOARD = arg("--board", default="pico", metavar="NAME", help="a name or a profile (default: pico)")
_SEED = number("--seed", help="make the device roll the same dice every time")
_PIXELS = arg(
    "--pixels",
    choices=("blocks", "quadrants", "braille"),
    help="how to draw the display (default: the best that fits)",
)


def _need_terminal(what: str, remedy: str) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise Problem(f"{what} needs a terminal.", remedy)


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
    fast: bool = flag("--fast", help="a script's waits take no real time"),
    listen: Address = _LISTEN,
    board: str = _BOARD,
    seed: int | None = _SEED,
    pixels: str = _PIXELS,
) -> None:
    """Run the virtual device.

    a script's lines:
      up, down, ok, back    press a button; `down*3 ok` presses several
      hold BUTTON [MS]      hold one; `hold back` undoes
      wait MS               let time pass
      shot FILE.png         save a picture of the display
      screen                print the display's text
      expect TEXT           fail unless the display says TEXT
      restart               pull the plug and start again
    hitdice sim
    hitdice sim --board macropad --listen 127.0.0.1:7777
    hitdice sim --headless --seed 1 < evening.buttons
    """
    profile = load_board(board)
    if not headless:
        _need_terminal("The virtual device", "Add --headless to play a button script.")
    with ExitStack() as stack:
        if headless and not folder:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="hitdice-sim-")))
        flash = folder.expanduser().absolute() if folder else data_folder() / "virtual-device"
        device = stack.enter_context(VirtualDevice(flash, profile, listen, seed))
        device.bench.crashes = []
        if headless:
            from hitdice.virtual.headless import Player, read_lines

            def say(lines: list[str]) -> None:
                print(json.dumps({"screen": lines}) if call.json else "\n".join(lines), flush=True)

            opened = {"port": device.url, "flash": str(flash), "board": profile.name}
            print(json.dumps(opened) if call.json else f"Serial port: {device.url}", flush=True)
            if sys.stdin:
                Player(device, say, fast).play(read_lines(sys.stdin.fileno()))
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
    listen: Address = _LISTEN,
    board: str = _BOARD,
    seed: int | None = _SEED,
    pixels: str = _PIXELS,
) -> None:
    """Try it all on a sample fight.

    The campaign is thrown away when you quit, and your own are not touched.
    hitdice demo
    hitdice demo --game step
    """
    profile = load_board(board)
    _need_terminal("The demo", "In a script, use `hitdice sim --headless`.")
    from hitdice.tui.cells import STYLES
    from hitdice.tui.demo import DemoApp
    from hitdice.tui.sample import sample_table

    with sample_table(game, profile, listen, seed) as (device, live):
        app = DemoApp(live, device, STYLES.get(pixels))
        app.run()
    raise device.failure or app.failure or SystemExit(app.return_code)


@command
def watch(call: Call) -> None:
    """Open the live DM screen.

    It follows the board, and other commands work meanwhile. Press ? for its keys.
    hitdice watch
    hitdice watch --offline
    hitdice watch --port socket://127.0.0.1:7777
    """
    _need_terminal("The DM screen", "In a script, use `hitdice status` and `hitdice log`.")
    # With no campaign yet, the board's is fetched first. Otherwise the screen opens at once.
    with call.open(sync=is_vacant(call.target.path)) as session:
        path = session.campaign.path
    from hitdice.core.live import LiveCampaign
    from hitdice.tui.app import WatchApp

    with LiveCampaign(path, call.target.port, call.target.offline) as live:
        app = WatchApp(live)
        app.run()
    raise app.failure or SystemExit(app.return_code)
