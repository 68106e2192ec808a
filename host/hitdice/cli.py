# PYTHON_ARGCOMPLETE_OK
"""Parses the command line, runs one command, and turns any failure into words."""

from __future__ import annotations

import argparse
import errno
import os
import sys
from importlib import import_module

from hitdice import output, suggesting
from hitdice.commands import AREAS
from hitdice.errors import Problem
from hitdice_rules import VERSION
from hitdice_rules.refusal import Damaged, Refused, TooNew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

DONE, FAILED, BAD_USAGE, INTERRUPTED = 0, 1, 2, 130
COMMANDS = {name: (module, summary) for area in AREAS.values() for name, module, summary in area}

_SWITCHES = {"--json": "json", "--offline": "offline"}
_SETTINGS = {"-c": "campaign", "--campaign": "campaign", "--port": "port"}
_USAGE = "usage: hitdice [-c FILE] [--port PORT_OR_URL] [--offline] COMMAND ... [--json]"
_EXAMPLES = """\
  hitdice demo
  hitdice new --game pool
  hitdice add Brand --class Fighty
  hitdice foe Goblin --count 2
  hitdice attack Brand "Goblin 1"
  hitdice roll 2d6+1"""
_COMMON = [
    ("-c, --campaign FILE", "use this campaign, not the current one"),
    ("--port PORT_OR_URL", "the board's port (default: $HITDICE_PORT, or by USB id)"),
    ("--offline", "leave the board alone"),
    ("--json", "print the result as JSON"),
]


def _formatter(prog: str) -> argparse.HelpFormatter:
    return argparse.RawDescriptionHelpFormatter(prog, width=max(40, output.columns() - 2))


class Parser(argparse.ArgumentParser):
    """Keeps an epilog's lines, and gives a usage error a remedy. Nested parsers inherit both."""

    def __init__(self, **settings: Any) -> None:
        settings.setdefault("formatter_class", _formatter)
        # An abbreviation that works today would break on the day an option is added.
        settings.setdefault("allow_abbrev", False)
        super().__init__(**settings)

    def error(self, message: str) -> NoReturn:
        from hitdice.matching import did_you_mean

        hint = ""
        if message.startswith("unrecognized arguments: "):
            stray = message.split()[2].partition("=")[0] if message.split()[2:] else ""
            options = [*self._option_string_actions, *_SWITCHES, *_SETTINGS]
            if stray.startswith("-"):
                hint = did_you_mean(stray, options)
            elif any(not action.option_strings for action in self._actions):
                hint = 'Put a name with spaces in quotes: "Orc Chief".'
        output.note(self.format_usage().rstrip())
        remedy = f"{hint} `{self.prog} --help` has examples.".strip()
        output.complain(f"{self.prog}: {message}", remedy)
        raise SystemExit(BAD_USAGE)


def command_parser(name: str, parser: Parser | None = None) -> Parser:
    """Imports this command's module and no other."""
    module, summary = COMMANDS[name]
    code = import_module(f"hitdice.commands.{module}")
    parser = parser or Parser(prog=f"hitdice {name}")
    parser.description = summary[0].upper() + summary[1:] + "."
    getattr(code, f"configure_{name}")(parser)
    parser.set_defaults(run=getattr(code, f"run_{name}"), command=name, usage_error=parser.error)
    common = "Every command takes -c FILE, --port PORT_OR_URL, --offline and --json."
    parser.epilog = f"{parser.epilog or ''}\n\n{common}".lstrip("\n")
    return parser


def _take_common(words: list[str]) -> tuple[dict[str, Any], list[str]]:
    """Lift out the flags that every command takes, wherever they stand."""
    common: dict[str, Any] = {"json": False, "offline": False, "campaign": None, "port": None}
    rest: list[str] = []
    queue = iter(words)
    for word in queue:
        flag, equals, value = word.partition("=")
        if word == "--":
            rest += [word, *queue]
        elif word in _SWITCHES:
            common[_SWITCHES[word]] = True
        elif flag in _SETTINGS:
            value = value if equals else next(queue, "")
            if not value or (value.startswith("--") and not equals):
                _bad_usage(f"{flag} needs a value")
            common[_SETTINGS[flag]] = value
        else:
            rest.append(word)
    return common, rest


def _bad_usage(cause: str, hint: str = "") -> NoReturn:
    output.complain(cause, f"{hint} `hitdice --help` lists the commands.".strip())
    raise SystemExit(BAD_USAGE)


def _print_help() -> None:
    output.say("Hit Dice keeps the dice and the Hit Dice at your table.\n\n", _USAGE)
    for area, commands in AREAS.items():
        output.say("\n", output.bold(area))
        for name, _, summary in commands:
            output.say("  ", output.styled(name, "cyan"), " " * (12 - len(name)), summary)
    output.say("\n", output.bold("Options, before or after the command"))
    output.table([*_COMMON, ("--version", "print the version")], indent=2)
    output.say("\n", output.bold("Examples"), "\n", _EXAMPLES)
    output.say("\n`hitdice COMMAND --help` has each command's options and examples.")


def _dispatch(words: list[str]) -> int:
    common, words = _take_common(words)
    suggesting.aim_at(common["campaign"], common["port"])
    common["port"] = common["port"] or os.environ.get("HITDICE_PORT") or None
    if words[:1] in (["help"], ["-h"], ["--help"]):
        words = [*words[1:], "--help"] if words[1:] and words[1][:1] != "-" else []
    elif not words:
        _print_help()
        return BAD_USAGE
    if not words:
        _print_help()
        return DONE
    if words[0] in ("--version", "-V"):
        print(f'{{"version": "{VERSION}"}}' if common["json"] else f"hitdice {VERSION}")
        return DONE
    name = words[0].lower()
    if name not in COMMANDS:
        from hitdice.matching import did_you_mean, either

        begun = [command for command in COMMANDS if name and command.startswith(name)]
        hint = f"Did you mean {either(begun)}?" if begun else did_you_mean(name, COMMANDS)
        _bad_usage(f'hitdice has no command "{words[0]}".', hint)
    parser = command_parser(name)
    # Intermixed parsing lets options stand between names, but cannot do nested commands or `--`.
    nested = any(
        action.nargs in (argparse.PARSER, argparse.REMAINDER) for action in parser._actions
    )
    parse = parser.parse_args if nested or "--" in words else parser.parse_intermixed_args
    args = parse(words[1:])
    vars(args).update(common)
    return args.run(args) or DONE


def _explain(error: Exception) -> tuple[str, str]:
    """The cause and the remedy."""
    if isinstance(error, Problem):
        return error.cause, error.remedy
    if isinstance(error, Refused):
        return error.reason, error.remedy
    if isinstance(error, TooNew):
        return f"This cannot be read: {error}.", "Upgrade Hit Dice. Nothing was changed."
    if isinstance(error, Damaged):
        return f"The campaign cannot be read: {error}.", "`hitdice verify` finds the place."
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return "The disk is full.", "Free some space, and check `hitdice log` before you retry."
        where = f"{error.filename}: " if error.filename else ""
        return f"{where}{error.strerror or error}", "Check the path and its permissions."
    if os.environ.get("HITDICE_DEBUG"):
        raise error
    return (
        f"Hit Dice has a bug: {type(error).__name__}: {error}",
        "Run it again with HITDICE_DEBUG=1, and report what that prints.",
    )


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls that an invalid argument, as it does a bad file name, which has the name."""
    if sys.platform == "win32" and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def _abandon_output() -> None:
    """Python flushes once more as it exits, and would fail again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: list[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    if "_ARGCOMPLETE" in os.environ:
        from hitdice.commands.completion import complete

        complete()
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    output.prepare_streams()
    try:
        try:
            status = _dispatch(sys.argv[1:] if argv is None else argv)
        except SystemExit as stop:
            if not isinstance(stop.code, int | None):
                raise
            status = stop.code or DONE
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        _abandon_output()
        output.complain("\nInterrupted." if sys.stderr.isatty() else "Interrupted.")
        return INTERRUPTED
    except Exception as error:
        _abandon_output()
        if _is_closed_pipe(error):  # the reader, such as `head`, has all that it wants
            return DONE
        output.complain(*_explain(error))
        return FAILED
