"""The `completion` command, and the Tab completion of commands, options and names."""

import os
import re
from pathlib import Path

from argcomplete.finders import CompletionFinder
from argcomplete.shell_integration import shellcode

from hitdice.cli import commands
from hitdice.cli.call import Call
from hitdice.cli.parser import Parser
from hitdice.core.command import CREATURES, MONSTERS, RANDOM_TABLES, Offer, arg, command
from hitdice.core.random_tables.collection import TableCollection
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
    login_shell = Path(os.environ.get("SHELL", "powershell" if os.name == "nt" else "")).name
    shell = shell or (login_shell if login_shell in _SHELLS else "bash")
    script = shellcode(["hitdice"], shell=shell)
    if not call.json:
        print(script)
    return {"shell": shell, "script": script}


def complete() -> None:
    """Send the shell its completions, and exit.

    Only the commands that the typed line names are loaded.
    """
    parser = Parser(prog="hitdice").add_common("-c")
    subparsers = parser.add_subparsers()
    typed = re.findall(r"\S+(?=\s)", os.environ.get("COMP_LINE", ""))
    for name in commands.names():
        command_parser = subparsers.add_parser(name)
        if name in typed:
            command_parser.add_command(commands.find(name), _completer).add_common("-c")
    CompletionFinder()(
        parser,
        always_complete_options=False,
        validator=lambda word, start: fold(word).startswith(fold(start)),
    )


def _completer(offer: Offer) -> object:
    """Return an argcomplete completer that lists the words of an argument's `offer`."""
    return lambda parsed_args, **_: _completions(offer, getattr(parsed_args, "campaign", None))


def _completions(offer: Offer, campaign: str | None) -> list[str]:
    """Return the words that Tab offers for an argument.

    This never contacts the board, and returns no words if the campaign cannot be opened.
    """
    if not isinstance(offer, str):
        return list(offer() if callable(offer) else offer)
    try:
        with open_session(Target(campaign), sync=False) as session:
            if offer == RANDOM_TABLES:
                return [one.name for one in TableCollection(session.campaign).outlines().values()]
            table = session.table
            library = session.library()
    except Problem:
        return []
    if offer == CREATURES:
        return [creature.name for creature in table.creatures]
    items = [item[0] for item in (*table.game.items, *library.items)]
    return library.monster_names(table.game) if offer == MONSTERS else items
