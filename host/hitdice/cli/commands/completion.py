"""`completion`: Tab completes commands, options and the names at the table."""

import os
import re
from pathlib import Path

from argcomplete.finders import CompletionFinder
from argcomplete.shell_integration import shellcode

from hitdice.cli import commands
from hitdice.cli.call import Call
from hitdice.cli.parser import Parser
from hitdice.core.command import CREATURES, MONSTERS, Offer, arg, command
from hitdice.core.session import Target, open_session
from hitdice.errors import Problem
from hitdice.words import fold

_SHELLS = ("bash", "zsh", "fish", "powershell")


@command
def completion(
    call: Call,
    shell: str | None = arg(nargs="?", choices=_SHELLS, help="default: the one in $SHELL"),
) -> object:
    """Set up Tab completion in your shell.

    Put one of these in your shell's start-up file:
      eval "$(hitdice completion bash)"
      eval "$(hitdice completion zsh)"
    hitdice completion fish | source
    hitdice completion powershell | Out-String | Invoke-Expression
    """
    own = Path(os.environ.get("SHELL", "powershell" if os.name == "nt" else "")).name
    shell = shell or (own if own in _SHELLS else "bash")
    script = shellcode(["hitdice"], shell=shell)
    if not call.json:
        print(script)
    return {"shell": shell, "script": script}


def complete() -> None:
    """Answer the shell and exit. Only the commands on the line being typed are loaded."""
    parser = Parser(prog="hitdice").add_common("-c")
    nested = parser.add_subparsers()
    typed = re.findall(r"\S+(?=\s)", os.environ.get("COMP_LINE", ""))
    for name in commands.names():
        own = nested.add_parser(name)
        if name in typed:
            own.describe(commands.find(name), _completer).add_common("-c")
    CompletionFinder()(
        parser,
        always_complete_options=False,
        validator=lambda word, start: fold(word).startswith(fold(start)),
    )


def _completer(offer: Offer) -> object:
    return lambda parsed_args, **_: _offered(offer, getattr(parsed_args, "campaign", None))


def _offered(offer: Offer, campaign: str | None) -> list[str]:
    """Tab never wakes the board or complains."""
    if not isinstance(offer, str):
        return list(offer() if callable(offer) else offer)
    try:
        with open_session(Target(campaign), sync=False) as session:
            table, library = session.table, session.library()
    except Problem:
        return []
    if offer == CREATURES:
        return [creature.name for creature in table.creatures]
    items = [item[0] for item in (*table.game.items, *library.items)]
    return library.monster_names(table.game) if offer == MONSTERS else items
