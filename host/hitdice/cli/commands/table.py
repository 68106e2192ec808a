"""The `table` command, which serves the table screen: a web page that the players watch."""

import io
import json
import time
from contextlib import suppress
from typing import TYPE_CHECKING

import segno

from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core.command import arg, command, flag
from hitdice.tcp import host_and_port
from hitdice.web.address import DEFAULT_PORT, Address, forget_secret
from hitdice.words import styled

if TYPE_CHECKING:
    from hitdice.core.live import LiveCampaign
    from hitdice.web.screen import TableScreen

_POLL_SECONDS = 0.01


@command
def table(
    call: Call,
    lan: bool = flag(
        "--lan", help="let phones on the local network see the page, at a secret address"
    ),
    listen: tuple[str, int] | None = arg(
        "--listen",
        type=host_and_port,
        metavar="HOST:PORT",
        help=f"the address to serve the page on (default: port {DEFAULT_PORT}, or a free one)",
    ),
    opened: bool = flag("--open", help="open the page in a browser"),
    foes: str = arg(
        "--foes",
        choices=("dice", "wounds"),
        default="dice",
        help="show foes' dice, or only whether they are wounded (default: dice)",
    ),
    no_map: bool = flag("--no-map", help="show no map, so that the players draw their own"),
    renew: bool = flag(
        "--new-address", help="make a new secret address, so that the old address stops working"
    ),
) -> None:
    """Show the players the fight and their map, on a TV or their phones.

    This table screen is a web page that shows play as it happens. You can run
    other commands while it is open. Ctrl-C stops it.
    hitdice table --open
    hitdice table --lan --foes wounds
    """
    # These are slow to load, especially the web server.
    from hitdice.core.players.live import LiveView
    from hitdice.web.screen import TableScreen

    with call.live() as live:
        if renew:
            forget_secret()
        screen = TableScreen(LiveView(live, foes == "dice", not no_map), Address(listen, lan))
        serve(call, live, screen, opened)


def serve(call: Call, live: "LiveCampaign", screen: "TableScreen", open_browser: bool) -> None:
    """Print the screen's address, and serve the screen until Ctrl-C."""
    address = screen.address
    with suppress(KeyboardInterrupt), screen:
        if call.json:
            print(json.dumps({"url": address.url, "urls": address.urls}))
        elif address.lan:
            print_qr_code(address.url)
            output.say("Anyone on this network who has the address can watch.")
        output.say("The table screen is at ", address.url)
        for url in address.urls[1:]:
            output.say("On another of this laptop's networks: ", url)
        if address.urls[1:]:
            output.say(
                'If a phone cannot reach it, "Join by phone" on the page has a code for each.'
            )
        output.note("Ctrl-C stops it.")
        if open_browser:
            screen.open()
        while True:
            live.poll()
            screen.publish_status()
            while not live.news.empty():
                output.note(live.news.get())
            time.sleep(_POLL_SECONDS)


def print_qr_code(url: str) -> None:
    """Print a QR code in its own colours, since a light terminal would otherwise invert it."""
    blocks = io.StringIO()
    segno.make_qr(url).terminal(blocks, compact=True, border=2)
    for line in blocks.getvalue().splitlines():
        output.say(styled(line, "white-on-black"))
