"""Builds argparse parsers from `Command` descriptions, and parses command lines with them."""

import argparse
import re
from collections.abc import Callable
from typing import Any, NoReturn

from hitdice.cli import output
from hitdice.cli.commands import Versions
from hitdice.core import parsing
from hitdice.core.command import EXPRESSION, SECRET, TEXT, TITLE, Command, Offer, Param
from hitdice.errors import Misuse, Problem
from hitdice.words import did_you_mean

# The options that every command takes: usage -> help.
COMMON = {
    "-c, --campaign FILE": "use this campaign, not the current one",
    "--port PORT_OR_URL": "the board's port (default: $HITDICE_PORT, or search USB)",
    "--offline": "do not connect to the board",
    "--json": "print the result as JSON",
}
_COMMON_FLAGS = re.findall(r"--\w+", " ".join(COMMON))
# The options whose value is often several words.
_TEXT_OPTIONS = ("--name", "--item", "--foe", "--waiting", "--note", "--add-note", "--tag")


class BadUsage(Misuse):
    """A usage error that carries the parser's usage line and points to its --help."""

    def __init__(self, parser: "Parser", message: str, hint: str = "") -> None:
        remedy = f"{hint} `{parser.prog} --help` has examples.".strip()
        super().__init__(f"{parser.prog}: {message}", remedy)
        self.usage = parser.format_usage().rstrip()


def _formatter(prog: str) -> argparse.HelpFormatter:
    return argparse.RawDescriptionHelpFormatter(prog, width=max(40, output.terminal_width() - 2))


class Parser(argparse.ArgumentParser):
    """An argparse parser that is built from commands, and raises BadUsage instead of exiting."""

    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break on the day an option is added.
        settings.update(formatter_class=_formatter, allow_abbrev=False)
        super().__init__(**settings)
        self.flags: list[str] = []  # the command's own options, such as --dice
        self.positional_count = 0

    def error(self, message: str) -> NoReturn:
        raise BadUsage(self, message)

    def add_common(self, *campaign_aliases: str) -> "Parser":
        """Add the options that every command takes, with any other spellings of --campaign."""
        for usage, help_text in COMMON.items():
            flag, *metavar = usage.removeprefix("-c, ").split()
            settings: dict[str, Any] = {"type": _non_empty} if metavar else {"action": "store_true"}
            flags = [*campaign_aliases, flag] if usage.startswith("-c") else [flag]
            self.add_argument(*flags, help=help_text, default=argparse.SUPPRESS, **settings)
        return self

    def add_command(
        self, versions: Versions, make_completer: Callable[[Offer], object] | None = None
    ) -> "Parser":
        """Add a command's arguments, subcommands and help, and return this parser.

        If several games have a version of the command, the parser takes the options of them all,
        and the positional arguments of the first version that has any. `make_completer` returns
        the argcomplete completer for what an argument offers to Tab.
        """
        commands = list(versions.values())
        first = commands[0]
        groups = {}
        self.set_defaults(command=first, parser=self)
        for game, command in versions.items():
            had_positionals = self.positional_count > 0
            for dest, param in command.params:
                already_added = param.flags[0] in self.flags if param.flags else had_positionals
                if already_added:
                    continue
                if param.one_of and param.one_of not in groups:
                    required = param.one_of.endswith("!")
                    groups[param.one_of] = self.add_mutually_exclusive_group(required=required)
                in_every_game = all(
                    any(other.flags == param.flags for _, other in version.params)
                    for version in commands
                )
                added = self._add_param(
                    groups.get(param.one_of, self), dest, param, "" if in_every_game else game
                )
                if param.offer and make_completer:
                    added.completer = make_completer(param.offer)
        if first.subcommands:
            subparsers = self.add_subparsers(metavar="ACTION")
            for subcommand in first.subcommands:
                subparser = subparsers.add_parser(subcommand.name, help=subcommand.brief)
                subparser.add_command({"": subcommand}, make_completer)
        notes = "\n".join(dict.fromkeys(filter(None, [version.notes for version in commands])))
        examples = dict.fromkeys(f"  {line}" for version in commands for line in version.examples)
        common = "Every command takes -c FILE, --port PORT_OR_URL, --offline and --json."
        self.description = first.summary
        examples_text = "\n".join(["examples:", *examples]) if examples else ""
        self.epilog = "\n\n".join(filter(None, [notes, examples_text, common]))
        return self

    def _add_param(self, group: Any, dest: str, param: Param, game: str) -> Any:
        """Add one argument to `group`. If `game` is given, an option's help names that game."""
        settings: dict[str, Any] = param.settings | ({"dest": dest} if param.flags else {})
        if "type" in settings:
            settings["type"] = _for_argparse(settings["type"])
        if game and param.flags:
            settings["help"] = f"{game} game: {settings.get('help', '')}"
        if not param.flags and "choices" not in settings:
            settings.setdefault("metavar", dest.upper())
        self.flags += param.flags
        if not param.flags:
            self.positional_count += 1
        return group.add_argument(*(param.flags or [dest]), **settings)

    def parse_words(self, command: Command, words: list[str]) -> dict[str, Any]:
        """Return the arguments by name, or raise BadUsage.

        The keys "command" and "parser" hold the chosen command or subcommand, and its parser.
        """
        params = [param for source in (command, *command.subcommands) for _, param in source.params]
        if EXPRESSION in params:
            # A leading space stops argparse from taking the `-1d4` of `1d20 -1d4` for an option.
            subtraction = r"-[-+\s]*([dD]?[\d%(]|[dD][fF]|[LHl]$)"
            words = [" " + word if re.match(subtraction, word) else word for word in words]
        options_end = words.index("--") if "--" in words else len(words)
        if SECRET in params and "--secret" not in words[:options_end]:
            self._refuse_mistyped_secret(words)
        if "--" in words:
            self._refuse_option_as_text(words, params)
        words = self._with_whole_values(words, params)
        # Intermixed parsing allows options between names, but fails with subcommands or `--`.
        if command.subcommands or "--" in words:
            args, unknown = self.parse_known_args(words)
        else:
            args, unknown = self.parse_known_intermixed_args(words)
        if unknown:
            parser = args.parser
            flag = unknown[0].partition("=")[0]
            if flag.startswith("-") and TEXT in params:
                hint = "If that is part of the text, put quotes around the whole text."
                hint = f"{did_you_mean(flag, parser.flags)} {hint}".strip()
            elif flag.startswith("-"):
                hint = did_you_mean(flag, parser.flags + _COMMON_FLAGS)
            elif parser.positional_count:
                hint = 'Put a name with spaces in quotes: "Orc Chief".'
            else:
                hint = ""
            raise BadUsage(parser, f"unrecognized arguments: {' '.join(unknown)}", hint)
        return vars(args)

    def _refuse_mistyped_secret(self, words: list[str]) -> None:
        """Raise BadUsage if --secret is inside quotes, or has a word processor's dash."""
        for word in words:
            if found := re.search(r"(?i)(?<!\S)(--|[–—−]-?)secret\b", word):
                raise BadUsage(
                    self,
                    f"{found[0]} would be taken for text, and shown to the players",
                    "Type --secret with two hyphens, outside any quotes.",
                )

    def _refuse_option_as_text(self, words: list[str], params: list[Param]) -> None:
        """Raise BadUsage if an option comes after `--`, where it would be taken for text.

        The word straight after `--` is exempt, so that a script can pass any text there.
        """
        options = {flag for param in params for flag in param.flags} | {"-c", *_COMMON_FLAGS}
        for word in words[words.index("--") + 2 :]:
            if word.partition("=")[0] in options:
                raise BadUsage(
                    self,
                    f"{word} comes after --, so it would be taken for text",
                    "Put the option first, or put quotes around the whole text.",
                )

    def _with_whole_values(self, words: list[str], params: list[Param]) -> list[str]:
        """Return the words with each option's arithmetic as one word, as in `--rounds 1d4 + 1`.

        Raise BadUsage if the rest of an option's text would be taken for another argument.
        """
        with_values = {
            flag: param
            for param in params
            for flag in param.flags
            if param.settings.get("action", "append") == "append" and "nargs" not in param.settings
        }
        # A leading space stops argparse from taking an amount such as -1d6 for an option.
        words = [" " + word if re.match(r"-\d*[dD]\d", word) else word for word in words]
        has_positional = False
        index = 0
        while index < len(words) - 1 and words[index] != "--":
            option = words[index]
            index += 1
            if option not in with_values:
                has_positional = has_positional or not option.startswith("-")
                continue
            end = index + 1
            if "type" in with_values[option].settings and option != "--dice":
                end = parsing.end_of_arithmetic(words, index)
            words[index:end] = [" ".join(words[index:end])]
            index += 1
            following = words[index] if index < len(words) else "-"
            if option in _TEXT_OPTIONS and has_positional and not following.startswith("-"):
                hint = f'Put quotes around the whole value, or put "{following}" before {option}.'
                raise BadUsage(self, f'"{following}" could be part of {option}', hint)
        return words


def parser_of(name: str, versions: Versions) -> Parser:
    return Parser(prog=f"hitdice {name}").add_command(versions)


def split_common_options(words: list[str]) -> tuple[dict[str, Any], list[str]]:
    """Return the options that every command takes, wherever they stand, and the other words."""
    end = words.index("--") if "--" in words else len(words)
    # Spell -c out, since argparse would take any word that starts with -c for that short option.
    expanded = [re.sub("^-c(?==|$)", "--campaign", word) for word in words[:end]]
    common, rest = Parser(prog="hitdice", add_help=False).add_common().parse_known_args(expanded)
    return vars(common), rest + words[end:]


def with_dashes_as_text(versions: Versions, words: list[str]) -> list[str]:
    """Return a command's words with each `--` joined to the word before, if it is in free text.

    argparse would otherwise take the first one for the end of the options, and drop it.
    """
    params = [param for command in versions.values() for _, param in command.params]
    index = words.index("--")
    if TEXT in params or TITLE in params:
        is_text = index > 0 and not words[index - 1].startswith("-")
    else:  # in a roll, only between two words of its label
        neighbours = words[1:index][-1:] + words[index + 1 : index + 2]
        is_text = EXPRESSION in params and sum(map(str.isalpha, neighbours)) == 2
    joined: list[str] = []
    for word in words:
        if is_text and word == "--" and not joined[-1].startswith("-"):
            joined[-1] += " --"
        else:
            joined.append(word)
    return joined


def _non_empty(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("it needs a value")
    return text


def _for_argparse(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Wrap a parsing function so that argparse reports its Problem as a usage error."""

    def convert(text: str) -> object:
        try:
            return parse(text)
        except Problem as problem:
            raise argparse.ArgumentTypeError(problem.cause) from None

    return convert
