"""The decorators and argument helpers with which commands are declared.

A command is a function. The default of each parameter after the first is a `Param`, which says how
that argument is typed. The docstring is the command's help: a summary, any notes, and examples that
start with `hitdice `.
"""

from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import Any

from hitdice.core import parsing
from hitdice_rules.game import GAMES

# The lists of names that Tab completion can read from the campaign.
CREATURES, MONSTERS, ITEMS, RANDOM_TABLES = "creatures", "monsters", "items", "random tables"

# What Tab completion offers: one of those lists, fixed words, or a function that returns words.
Offer = str | Iterable[str] | Callable[[], Iterable[str]]
Run = Callable[..., object]


class Param:
    """The description of one command-line argument.

    `settings` are passed to argparse's `add_argument`. Options with the same `one_of` exclude each
    other, and one of them is required if `one_of` ends with "!".
    """

    def __init__(self, flags: tuple[str, ...], offer: Offer, one_of: str, settings: Any) -> None:
        self.flags = flags  # empty for a positional argument
        self.offer = offer
        self.one_of = one_of
        self.settings: dict[str, Any] = settings


def arg(*flags: str, offer: Offer = "", one_of: str = "", **settings: Any) -> Any:
    """Describe an argument. The result is typed Any so that it can be any parameter's default."""
    return Param(flags, offer, one_of, settings)


def creature_arg(*flags: str, **settings: Any) -> Any:
    """Describe an argument that names a creature at the table."""
    return arg(*flags, offer=CREATURES, **settings)


def flag(*flags: str, **settings: Any) -> Any:
    return arg(*flags, action="store_true", **settings)


def repeatable(*flags: str, **settings: Any) -> Any:
    """Describe an option that may be repeated."""
    return arg(*flags, action="append", default=[], **settings)


def number(*flags: str, type: object = parsing.number, metavar: str = "N", **settings: Any) -> Any:
    return arg(*flags, type=type, metavar=metavar, **settings)


def choice(one_of: str = "", required: bool = False, **flags: tuple[object, str]) -> Any:
    """Describe flags that exclude each other. Each keyword is a flag, with its (value, help)."""
    group = one_of or " ".join(flags)
    if required:
        group += "!"
    return [
        arg(
            "--" + name.replace("_", "-"),
            one_of=group,
            action="store_const",
            const=value,
            help=help_text,
        )
        for name, (value, help_text) in flags.items()
    ]


def game_option(about: str, **settings: Any) -> Any:
    """Describe the --game option."""
    return arg("--game", type=str.lower, choices=_GameNames(), help=about, **settings)


class _GameNames:
    """The names in GAMES, read when a command line is parsed rather than at import."""

    def __iter__(self) -> Iterator[str]:
        return iter(dict(GAMES))


def _parse_dice_option(text: str) -> list[int]:
    """Parse the value of --dice. `ask` becomes an empty list, so that every roll is asked for."""
    return [] if parsing.normalise(text) == "ask" else parsing.faces(text)


DICE = arg(
    "--dice",
    type=_parse_dice_option,
    metavar="FACES",
    help="the faces of real dice in the order rolled, such as 7,3,2; or `ask`, to be asked for "
    "each roll",
)
SECRET = flag(
    "--secret", help="log it only on this laptop, and keep it off the board and the players' pages"
)
TEXT = arg(nargs="*", metavar="TEXT", help="up to 500 characters")
TITLE = arg(nargs="*", metavar="TITLE", help="an optional title")
EXPRESSION = arg(nargs="+", metavar="EXPRESSION", help="the dice to roll, such as 2d6+1")


class Command:
    """A command's function, arguments and help.

    The function's first argument is a `Batch` for a game's command, and a `Call` for one of the
    command line's own.
    """

    def __init__(self, name: str, run: Run, doc: str | None, params: dict[str, Any]) -> None:
        self.name = name
        self.run = run
        # (argparse destination, Param). The flags of a `choice` share one destination.
        self.params = [
            (dest, param)
            for dest, given in params.items()
            for param in (given if isinstance(given, list) else [given])
        ]
        summary, *lines = (doc or name).strip().split("\n")
        # Python 3.13 and later take the indentation out of a docstring themselves.
        indent = min([len(line) - len(line.lstrip()) for line in lines if line], default=0)
        lines = [line[indent:] for line in lines]
        self.summary = summary
        self.brief = brief(summary)
        self.examples = [line for line in lines if line.startswith("hitdice ")]
        self.notes = "\n".join(line for line in lines if line not in self.examples).strip("\n")
        self.covers: tuple[str, ...] = ()  # the verbs that it takes, besides its own name
        self.ends_in_amount = False  # whether a last number may be an amount, or part of a name
        self.subcommands: list[Command] = []

    def subcommand(self, run: Run) -> "Command":
        """Decorate a function as a subcommand of this command, such as `add` in `room add`."""
        self.subcommands.append(command(run))
        return self.subcommands[-1]


def brief(doc: str) -> str:
    """Return the first line of a help text for a list, with no capital or full stop."""
    return doc[0].lower() + doc[1:].partition("\n")[0].rstrip(".")


def command(run: Run, **extra_params: Any) -> Command:
    """Decorate a function as a command of the same name, without any trailing underscore."""
    names = run.__code__.co_varnames[1 : run.__code__.co_argcount]
    params = dict(zip(names, run.__defaults__ or (), strict=True))
    return Command(run.__name__.rstrip("_"), run, run.__doc__, params | extra_params)


def acting(
    *covers: str, rolls: bool = False, ends_in_amount: bool = False
) -> Callable[[Run], Command]:
    """Return a decorator for a command that takes actions in a `Batch`.

    `covers` are the verbs that the command takes besides its own name, which therefore need no
    generated command. With `rolls`, the command accepts --dice, which the batch handles.
    """

    def describe(run: Run) -> Command:
        described = command(run, dice=DICE) if rolls else command(run)
        described.covers = covers
        described.ends_in_amount = ends_in_amount
        return described

    return describe


def commands_in(module: ModuleType | None) -> dict[str, Command]:
    """Return the commands in a module by name, leaving out subcommands."""
    if module is None:
        return {}
    commands = [value for value in vars(module).values() if isinstance(value, Command)]
    subcommands = [subcommand for parent in commands for subcommand in parent.subcommands]
    return {command.name: command for command in commands if command not in subcommands}
