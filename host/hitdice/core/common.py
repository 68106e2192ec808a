"""The commands that every game has, unless it has its own of the same name."""

from hitdice.core import parsing
from hitdice.core.command import MONSTERS, acting, arg, flag, number, who
from hitdice.core.turn import Turn
from hitdice.errors import Misuse, Problem
from hitdice_rules.table import SHARES

NEW_NAME = arg(help="up to 24 characters, in any script")
REAL_DICE = flag("--real-dice", help="this player rolls their own")
KIND = arg(nargs="*", offer=MONSTERS, help="see `hitdice bestiary`")
CALLED = arg("--name", help="what to call it")
COUNT = number("--count", "-n", help="default: 1")
FOLLOWER = flag("--follower", help="a hireling or a pet, who has no class")
SHARE = arg("--share", metavar="none|half|full", offer=SHARES, help="a follower's (default: none)")


def add_player(turn: Turn, answers: dict[str, object], real_dice: bool, verb: str = "add") -> str:
    """Gives the newcomer's id."""
    [player] = turn.do(verb, answers).added
    if real_dice:
        turn.do("real", {"creature": player, "real_dice": "yes"})
    return player.id


def add_foes(turn: Turn, kind: list[str], name: str | None, count: int | None) -> list[str]:
    """Of the bestiary or the homebrew. Gives their ids."""
    if not kind:
        raise Misuse("give a KIND from the bestiary, or a custom foe's dice")
    many, typed = parsing.group(" ".join(kind), turn.library.monster_names(turn.game))
    if isinstance(many, tuple) or None not in (many, count):
        raise Problem("Give one number of foes.", "Write it like `hitdice foe 3 goblins`.")
    story = turn.do("foe", {"kind": typed, "count": count if many is None else many, "name": name})
    return [foe.id for foe in story.added]


def add_custom_foes(turn: Turn, name: str, answers: dict[str, object]) -> list[str]:
    if not name:
        raise Misuse("a custom foe needs a --name")
    return [foe.id for foe in turn.do("custom", answers | {"name": name}).added]


def suggested(turn: Turn) -> tuple[str, list[object]]:
    suggestion = turn.game.suggest(turn.table, turn.draft.ledger.done)
    if not suggestion:
        remedy = "Start a fight with `hitdice foe KIND`, or `hitdice room enter ROOM`."
        raise Problem("Nothing is suggested now.", remedy)
    return suggestion


@acting(rolls=True)
def foe(turn: Turn, kind: list[str] = KIND, name: str = CALLED, count: int = COUNT) -> None:
    """Bring in foes, which starts a fight.

    hitdice foe Goblin --count 3
    hitdice foe 2 mummies
    hitdice foe orc chief --name Grukk
    """
    add_foes(turn, kind, name, count)


@acting()
def absent(
    turn: Turn,
    name: list[str] = who(nargs="+"),
    back: bool = flag("--no", "--back", help="they are back at the table"),
) -> None:
    """Mark a player absent, or back.

    An absent player shares no XP.
    hitdice absent Pip
    hitdice absent Pip --no
    """
    for player in turn.creatures(name):
        turn.do("absent", {"creature": player, "absent": "no" if back else "yes"})


@acting()
def remove(turn: Turn, name: list[str] = who(nargs="+")) -> None:
    """Take a creature off the table.

    It gives no XP. `hitdice undo` brings it back.
    hitdice remove Kobold
    """
    for creature in turn.creatures(name):
        turn.do("remove", {"creature": creature})


@acting()
def pass_(turn: Turn, name: list[str] = who(nargs="+")) -> None:
    """Give up a turn.

    In the step game it is a declaration with no roll, for this round only.
    hitdice pass Mira
    hitdice pass Odo Pip
    """
    for creature in turn.creatures(name):
        turn.do("pass", {"creature": creature})


@acting("retreat", rolls=True)
def flee(
    turn: Turn,
    name: list[str] = who(nargs="*"),
    party: bool = flag("--party", help="everyone runs, and the fight ends"),
) -> None:
    """Let a creature or the whole party run away.

    Attacks that have been declared land first.
    hitdice flee Kobold
    hitdice flee --party
    """
    if bool(name) == party:
        raise Misuse("give either a NAME or --party")
    if party:
        turn.do("retreat")
        while turn.table.resolving and not turn.table.choices:
            turn.perform(*suggested(turn))
        if turn.table.in_fight() and not turn.table.choices:
            turn.do("retreat")
    for creature in turn.creatures(name):
        turn.do(*turn.phrases.giving_up(turn.table, creature, "flee"))


@acting(rolls=True)
def next_(turn: Turn) -> None:
    """Take the suggested action, like OK on the board.

    hitdice next
    hitdice next --dice 7,3
    """
    turn.perform(*suggested(turn))
