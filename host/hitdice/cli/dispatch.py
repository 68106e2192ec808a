"""Finds the command that a line names, and runs it."""

import os

from hitdice import suggested_commands
from hitdice.campaign.database import NoCampaign
from hitdice.cli import commands, output
from hitdice.cli.call import Call
from hitdice.cli.parser import COMMON, BadUsage, parser_of, take_common
from hitdice.core.session import Target
from hitdice.errors import Misuse, Problem
from hitdice.words import bold, did_you_mean, either, styled
from hitdice_rules import VERSION

_USAGE = "usage: hitdice [-c FILE] [--port PORT_OR_URL] [--offline] COMMAND ... [--json]"
_EXAMPLES = """\
  hitdice demo
  hitdice new --game pool
  hitdice add Brand --class Fighty
  hitdice foe Goblin --count 2
  hitdice attack Brand "Goblin 1"
  hitdice roll 2d6+1"""


def dispatch(words: list[str]) -> None:
    common, words = take_common(words)
    campaign, port = common.get("campaign"), common.get("port")
    suggested_commands.aim_at(campaign, port)
    port = port or os.environ.get("HITDICE_PORT") or None
    agrees = output.agrees if output.interactive() else None
    target = Target(campaign, port, "offline" in common, output.note, agrees)
    call = Call(target, "json" in common)
    if words[:1] in (["help"], ["-h"], ["--help"]) and words[1:] and words[1][:1] != "-":
        words = [*words[1:], "--help"]
    if words[:1] in ([], ["help"], ["-h"], ["--help"]):
        _print_help()
        raise SystemExit(0 if words else 2)
    if words[0] in ("--version", "-V"):
        print(f'{{"version": "{VERSION}"}}' if call.json else f"hitdice {VERSION}")
        return
    name, words = words[0].lower(), words[1:]
    versions = commands.find(name)
    if not versions:
        known = commands.names()
        begun = [one for one in known if name and one.startswith(name)]
        hint = f"Did you mean {either(begun)}?" if begun else did_you_mean(name, known)
        remedy = f"{hint} `hitdice --help` lists the commands.".strip()
        raise Misuse(f'hitdice has no command "{name}".', remedy)
    output.hushed = call.json
    (_run_own if "" in versions else _run_games)(call, name, versions, words)


def _run_own(call: Call, name: str, versions: commands.Versions, words: list[str]) -> None:
    values = parser_of(name, versions).read(versions[""], words)
    command, parser = values.pop("command"), values.pop("parser")
    try:
        result = command.run(call, **values)
    except Misuse as misuse:
        raise BadUsage(parser, misuse.cause) from None
    if call.json and result is not None:
        output.print_json(result)


def _run_games(call: Call, name: str, versions: commands.Versions, words: list[str]) -> None:
    """Only the campaign can say which game's version of the command is meant."""
    any_games = parser_of(name, versions)

    def read_for_any_game() -> None:
        any_games.read(next(iter(versions.values())), words)

    if {"-h", "--help"} & {*words}:
        read_for_any_game()
    try:
        session = call.open(changing=True)
    except NoCampaign:
        read_for_any_game()
        raise
    with session:
        played = session.campaign.game
        if played not in versions:
            read_for_any_game()
            raise _wrong_game(f"`{name}`", [*versions][0], played)
        command, parser = versions[played], parser_of(name, {played: versions[played]})
        try:
            values = parser.read(command, words)
        except BadUsage:
            read_for_any_game()
            for game, other in versions.items():
                theirs = {flag for _, param in other.params for flag in param.flags}
                for flag in theirs.difference(parser.flags) & {w.partition("=")[0] for w in words}:
                    raise _wrong_game(flag, game, played) from None
            raise
        del values["command"], values["parser"]
        try:
            with call.batch_in(session, values.pop("dice", None)) as batch:
                command.run(batch, **values)
        except Misuse as misuse:
            raise BadUsage(parser, misuse.cause) from None


def _wrong_game(what: str, its_game: str, played: str) -> Problem:
    return Problem(
        f"{what} belongs to the {its_game} game, and this campaign plays the {played} game.",
        f"`hitdice new --game {its_game}` starts another campaign, and keeps this one.",
    )


def _print_help() -> None:
    output.say("Hit Dice keeps the dice and the Hit Dice at your table.\n\n", _USAGE)
    briefs = commands.briefs()
    for area, names in commands.by_area().items():
        output.say("\n", bold(area))
        for name in names:
            output.say("  ", styled(f"{name:<12}", "cyan"), briefs[name])
    output.say("\n", bold("Options, before or after the command"))
    output.table([*COMMON.items(), ("--version", "print the version")], indent=2)
    output.say("\n", bold("Examples"), "\n", _EXAMPLES)
    output.say("\n`hitdice COMMAND --help` has each command's options and examples.")
