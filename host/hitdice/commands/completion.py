"""`completion`: Tab completes commands, options and the names at the table."""

import argparse
import os
import re
from pathlib import Path

from hitdice import output
from hitdice.errors import Problem

_SHELLS = ("bash", "zsh", "fish", "powershell")


def configure_completion(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", nargs="?", choices=_SHELLS, help="default: the one in $SHELL")
    parser.epilog = """\
examples, each a line for your shell's start-up file:
  eval "$(hitdice completion bash)"
  eval "$(hitdice completion zsh)"
  hitdice completion fish | source
  hitdice completion powershell | Out-String | Invoke-Expression"""


def run_completion(args: argparse.Namespace) -> None:
    from argcomplete.shell_integration import shellcode

    own = Path(os.environ.get("SHELL", "powershell" if os.name == "nt" else "")).name
    shell = args.shell or (own if own in _SHELLS else "bash")
    script = shellcode(["hitdice"], shell=shell)
    if args.json:
        output.print_json({"shell": shell, "script": script})
    else:
        print(script)


def complete() -> None:
    """Answer the shell and exit. Only the commands on the line being typed are loaded."""
    from argcomplete.finders import CompletionFinder

    from hitdice.cli import COMMANDS, Parser, command_parser
    from hitdice.matching import fold

    def add_common(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("-c", "--campaign", default=argparse.SUPPRESS)
        parser.add_argument("--port")
        parser.add_argument("--offline", action="store_true")
        parser.add_argument("--json", action="store_true")

    parser = Parser(prog="hitdice")
    add_common(parser)
    commands = parser.add_subparsers()
    typed = re.findall(r"\S+(?=\s)", os.environ.get("COMP_LINE", ""))
    for name, (_, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if name in typed:
            add_common(command_parser(name, command))
    CompletionFinder()(
        parser,
        always_complete_options=False,
        validator=lambda word, start: fold(word).startswith(fold(start)),
    )


def names_of(what: str, campaign: str | None) -> list[str]:
    """The creatures, monsters or items of a campaign. Tab never wakes the board or complains."""
    from hitdice.campaign.places import campaign_path
    from hitdice.campaign.store import Campaign
    from hitdice.library import Library

    try:
        with Campaign.open(campaign_path(campaign)) as opened:
            ledger, library = opened.ledger(), Library(opened.library())
    except Problem:
        return []
    if what == "creatures":
        return [creature.name for creature in ledger.table.creatures]
    if what == "monsters":
        return [entry[0] for entry in (*ledger.game.bestiary, *library.monsters)]
    return [entry[0] for entry in (*ledger.game.items, *library.items)]
