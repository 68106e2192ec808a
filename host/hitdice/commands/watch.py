"""`watch`: the live DM screen."""

import argparse

from hitdice.commands.sim import need_terminal


def configure_watch(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """\
It follows the board, and other commands work meanwhile. Press ? for its keys.

examples:
  hitdice watch
  hitdice watch --offline
  hitdice watch --port socket://127.0.0.1:7777"""


def run_watch(args: argparse.Namespace) -> int | None:
    from hitdice.campaign.database import is_vacant
    from hitdice.campaign.places import campaign_path
    from hitdice.session import open_session

    need_terminal("The DM screen", "In a script, use `hitdice status` and `hitdice log`.")
    # With no campaign yet, the board's is fetched first. Otherwise the screen opens at once.
    with open_session(args, sync=is_vacant(campaign_path(args.campaign))) as session:
        path = session.campaign.path

    from hitdice.watch.app import WatchApp
    from hitdice.watch.desk import Desk

    with Desk(path, args.port, args.offline) as desk:
        app = WatchApp(desk)
        app.run()
    if app.failure:
        raise app.failure
    return app.return_code
