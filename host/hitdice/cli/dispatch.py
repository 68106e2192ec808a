"""Finds the command that a command line names, parses its arguments and runs it."""

import os

from hitdice import suggested_commands
from hitdice.campaign.database import NoCampaign
from hitdice.cli import commands, output
from hitdice.cli.call import Call
from hitdice.cli.parser import (
    COMMON,
    BadUsage,
    parser_of,
    split_common_options,
    with_dashes_as_text,
)
from hitdice.core import matching
from hitdice.core.command import Command
from hitdice.core.session import Session, Target
from hitdice.errors import Misuse, Problem
from hitdice.words import bold, did_you_mean, list_text, styled
from hitdice_rules import VERSION

_HELP_WORDS = ("help", "-h", "--help")
_USAGE = "usage: hitdice [-c FILE] [--port PORT_OR_URL] [--offline] COMMAND ... [--json]"
_EXAMPLES = """\
  hitdice demo
  hitdice new --game pool
  hitdice add Brand --class Fighty
  hitdice foe Goblin --count 2
  hitdice attack Brand "Goblin 1"
  hitdice roll 2d6+1"""


def dispatch(words: list[str]) -> None:
    """Run the command that `words` name, or print the help or the version."""
    common, words = split_common_options(words)
    if "--" in words[1:]:
        arguments = with_dashes_as_text(commands.find(words[0].lower()), words[1:])
        later_options, words = split_common_options([words[0], *arguments])
        common |= later_options
    campaign = common.get("campaign")
    port = common.get("port")
    suggested_commands.save_options(campaign, port)
    port = port or os.environ.get("HITDICE_PORT") or None
    ask_yes_no = output.ask_yes_no if output.interactive() else None
    target = Target(campaign, port, "offline" in common, output.note, ask_yes_no)
    call = Call(target, "json" in common)
    if len(words) > 1 and words[0] in _HELP_WORDS and not words[1].startswith("-"):
        words = [*words[1:], "--help"]  # `help roll` means `roll --help`
    if not words or words[0] in _HELP_WORDS:
        _print_help()
        raise SystemExit(0 if words else 2)
    if words[0] in ("--version", "-V"):
        print(f'{{"version": "{VERSION}"}}' if call.json else f"hitdice {VERSION}")
        return
    name = words[0].lower()
    words = words[1:]
    versions = commands.find(name)
    if not versions:
        known = commands.names()
        prefix_matches = [candidate for candidate in known if name and candidate.startswith(name)]
        hint = (
            f"Did you mean {list_text(prefix_matches)}?"
            if prefix_matches
            else did_you_mean(name, known)
        )
        remedy = f"{hint} `hitdice --help` lists the commands.".strip()
        raise Misuse(f'hitdice has no command "{name}".', remedy)
    output.json_only = call.json
    if "" in versions:
        _run_own_command(call, name, versions, words)
    else:
        _run_game_command(call, name, versions, words)


def _run_own_command(call: Call, name: str, versions: commands.Versions, words: list[str]) -> None:
    """Run one of the command line's own commands, which are the same for every game."""
    values = parser_of(name, versions).parse_words(versions[""], words)
    command = values.pop("command")
    parser = values.pop("parser")
    try:
        result = command.run(call, **values)
    except Misuse as misuse:
        raise BadUsage(parser, misuse.cause) from None
    if call.json and result is not None:
        output.print_json(result)


def _run_game_command(call: Call, name: str, versions: commands.Versions, words: list[str]) -> None:
    """Run a command that games define, in the version for the campaign's game.

    The campaign has to be opened before the arguments are parsed, since it says which game is
    played. Help, and usage errors that apply to every game, need no campaign.
    """
    any_game_parser = parser_of(name, versions)

    def parse_for_any_game() -> None:
        """Parse with every game's options, to raise BadUsage or to print the help and exit."""
        any_game_parser.parse_words(next(iter(versions.values())), words)

    if {"-h", "--help"} & set(words):
        parse_for_any_game()
    try:
        session = call.open(changing=True)
    except NoCampaign:
        parse_for_any_game()
        raise
    with session:
        campaign_game = session.campaign.game
        if campaign_game not in versions:
            parse_for_any_game()
            raise _wrong_game_error(f"`{name}`", next(iter(versions)), campaign_game)
        command = versions[campaign_game]
        parser = parser_of(name, {campaign_game: command})
        try:
            values = parser.parse_words(command, _with_names_joined(words, command, session))
        except BadUsage:
            parse_for_any_game()
            typed_flags = {word.partition("=")[0] for word in words}
            for game, version in versions.items():
                game_flags = {flag for _, param in version.params for flag in param.flags}
                if wrong_flags := game_flags.difference(parser.flags) & typed_flags:
                    raise _wrong_game_error(next(iter(wrong_flags)), game, campaign_game) from None
            raise
        del values["command"], values["parser"]
        try:
            with call.batch_in(session, values.pop("dice", None)) as batch:
                command.run(batch, **values)
        except Misuse as misuse:
            raise BadUsage(parser, misuse.cause) from None


def _with_names_joined(words: list[str], command: Command, session: Session) -> list[str]:
    """Return the words with each creature's name as one word, as if it were in quotes.

    A number that ends a command such as `harm Kobold 2` is left for the command to judge.
    """
    end = len(words)
    if command.ends_in_amount:
        first_option = next((index for index, word in enumerate(words) if word[:2] == "--"), end)
        has_unit = first_option > 0 and words[first_option - 1].lower() in ("gold", "gp")
        if first_option > has_unit and words[first_option - 1 - has_unit].isdigit():
            end = first_option - 1 - has_unit
    names = [creature.name for creature in session.table.creatures]
    return matching.with_names_joined(words[:end], names) + words[end:]


def _wrong_game_error(command_or_flag: str, owning_game: str, campaign_game: str) -> Problem:
    """Return the error for a command or option that belongs to another game."""
    return Problem(
        f"{command_or_flag} belongs to the {owning_game} game, "
        f"and this campaign plays the {campaign_game} game.",
        f"`hitdice new --game {owning_game}` starts another campaign, and keeps this one.",
    )


def _print_help() -> None:
    output.say(
        "Hit Dice rolls the dice and keeps track of your tabletop role-playing game.\n\n", _USAGE
    )
    briefs = commands.briefs()
    for area, names in commands.by_area().items():
        output.say("\n", bold(area))
        for name in names:
            output.say("  ", styled(f"{name:<12}", "cyan"), briefs[name])
    output.say("\n", bold("Options, before or after the command"))
    output.table([*COMMON.items(), ("--version", "print the version")], indent=2)
    output.say("\n", bold("Examples"), "\n", _EXAMPLES)
    output.say("\n`hitdice COMMAND --help` has each command's options and examples.")
