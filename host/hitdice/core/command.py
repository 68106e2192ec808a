"""How a command describes itself: a function whose defaults say how each argument is typed.

Its docstring is its help: a summary, any notes, and examples that start with `hitdice `.
"""

from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import Any

from hitdice.core import parsing
from hitdice_rules.game import GAMES

# What Tab can offer from the campaign.
CREATURES, MONSTERS, ITEMS = "creatures", "monsters", "items"

Offer = str | Iterable[str] | Callable[[], Iterable[str]]
Run = Callable[..., object]


class Param:
    """`settings` are those of `add_argument`. Options with the same `one_of` exclude each other."""

    def __init__(self, flags: tuple[str, ...], offer: Offer, one_of: str, settings: Any) -> None:
        self.flags = flags  # none for an argument that goes by its place
        self.offer = offer
        self.one_of = one_of
        self.settings: dict[str, Any] = settings


def arg(*flags: str, offer: Offer = "", one_of: str = "", **settings: Any) -> Any:
    return Param(flags, offer, one_of, settings)


def who(*flags: str, **settings: Any) -> Any:
    """The name of someone at the table."""
    return arg(*flags, offer=CREATURES, **settings)


def flag(*flags: str, **settings: Any) -> Any:
    return arg(*flags, action="store_true", **settings)


def several(*flags: str, **settings: Any) -> Any:
    """An option that may be repeated."""
    return arg(*flags, action="append", default=[], **settings)


def number(*flags: str, type: object = parsing.number, metavar: str = "N", **settings: Any) -> Any:
    return arg(*flags, type=type, metavar=metavar, **settings)


def choice(one_of: str = "", required: bool = False, **flags: tuple[object, str]) -> Any:
    """Flags that exclude each other, each with the value that it stands for and its help."""
    return [
        arg(
            "--" + name.replace("_", "-"),
            one_of=(one_of or " ".join(flags)) + "!" * required,
            action="store_const",
            const=value,
            help=about,
        )
        for name, (value, about) in flags.items()
    ]


def game_option(about: str, **settings: Any) -> Any:
    """Its choices are read when a line is parsed."""
    return arg("--game", type=str.lower, choices=_GameNames(), help=about, **settings)


class _GameNames:
    def __iter__(self) -> Iterator[str]:
        return iter(dict(GAMES))


def _given_faces(text: str) -> list[int]:
    return [] if parsing.plain(text) == "ask" else parsing.faces(text)


DICE = arg(
    "--dice",
    type=_given_faces,
    metavar="FACES",
    help="real dice, in the order rolled, such as 7,3,2; or `ask`, to be asked roll by roll",
)
SECRET = flag("--secret", help="log it on this laptop alone: no board or player's page gets it")
EXPRESSION = arg(nargs="+", metavar="EXPRESSION", help="such as 2d6+1")


class Command:
    """A game's is run with a `Batch`, and the command line's own with a `Call`."""

    def __init__(self, name: str, run: Run, doc: str | None, params: dict[str, Any]) -> None:
        self.name, self.run = name, run
        self.params = [
            (dest, param)
            for dest, given in params.items()
            for param in (given if isinstance(given, list) else [given])
        ]
        summary, *lines = (doc or name).strip().split("\n")
        # Python 3.13 and later take the indentation out of a docstring themselves.
        indent = min([len(line) - len(line.lstrip()) for line in lines if line], default=0)
        lines = [line[indent:] for line in lines]
        self.summary, self.brief = summary, brief(summary)
        self.examples = [line for line in lines if line.startswith("hitdice ")]
        self.notes = "\n".join(line for line in lines if line not in self.examples).strip("\n")
        self.covers: tuple[str, ...] = ()
        self.steps: list[Command] = []

    def step(self, run: Run) -> "Command":
        """A command within this one, as `room add` is in `room`."""
        self.steps.append(command(run))
        return self.steps[-1]


def brief(doc: str) -> str:
    """Its summary, for a list."""
    return doc[0].lower() + doc[1:].partition("\n")[0].rstrip(".")


def command(run: Run, **more: Any) -> Command:
    names = run.__code__.co_varnames[1 : run.__code__.co_argcount]
    params = dict(zip(names, run.__defaults__ or (), strict=True))
    return Command(run.__name__.rstrip("_"), run, run.__doc__, params | more)


def acting(*covers: str, rolls: bool = False) -> Callable[[Run], Command]:
    """A command that takes actions. `covers` are the verbs besides its name that it reaches.

    If it `rolls`, it takes --dice, which the turn deals with.
    """

    def describe(run: Run) -> Command:
        described = command(run, **{"dice": DICE} if rolls else {})
        described.covers = covers
        return described

    return describe


def commands_in(module: ModuleType | None) -> dict[str, Command]:
    found = [one for one in vars(module).values() if isinstance(one, Command)] if module else []
    steps = [step for one in found for step in one.steps]
    return {one.name: one for one in found if one not in steps}
