"""`completion`: Tab completes commands, options and the names at the table."""

import argparse
import os
import re
from pathlib import Path

from hitdice import output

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
