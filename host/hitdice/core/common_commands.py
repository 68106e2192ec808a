"""The commands that every game has, unless it has its own of the same name."""

from hitdice.core import parsing
from hitdice.core.batch import Batch
from hitdice.core.command import MONSTERS, acting, arg, flag, number, who
from hitdice.errors import Misuse, Problem
from hitdice_rules.table import SHARES

NEW_NAME = arg(help="up to 24 characters, in any script")
REAL_DICE = flag("--real-dice", help="this player rolls their own")
KIND = arg(nargs="*", offer=MONSTERS, help="see `hitdice bestiary`")
CALLED = arg("--name", help="what to call it")
COUNT = number("--count", "-n", help="default: 1")
FOLLOWER = flag("--follower", help="a hireling or a pet, who has no class")
SHARE = arg("--share", metavar="none|half|full", offer=SHARES, help="a follower's (default: none)")


def add_player(batch: Batch, answers: dict[str, object], real_dice: bool, verb: str = "add") -> str:
    """Gives the newcomer's id."""
    [player] = batch.do(verb, answers).added
    if real_dice:
        batch.do("real", {"creature": player, "real_dice": "yes"})
    return player.id


def add_foes(batch: Batch, kind: list[str], name: str | None, count: int | None) -> list[str]:
    """Of the bestiary or the homebrew. Gives their ids."""
    if not kind:
        raise Misuse("give a KIND from the bestiary, or a custom foe's dice")
    many, typed = parsing.group(" ".join(kind), batch.library.monster_names(batch.game))
    if isinstance(many, tuple) or None not in (many, count):
        raise Problem("Give one number of foes.", "Write it like `hitdice foe 3 goblins`.")
    story = batch.do("foe", {"kind": typed, "count": count if many is None else many, "name": name})
    return [foe.id for foe in story.added]


def add_custom_foes(batch: Batch, name: str, answers: dict[str, object]) -> list[str]:
    if not name:
        raise Misuse("a custom foe needs a --name")
    return [foe.id for foe in batch.do("custom", answers | {"name": name}).added]


def suggested(batch: Batch) -> tuple[str, list[object]]:
    suggestion = batch.game.suggest(batch.table, batch.draft.ledger.done)
    if not suggestion:
        remedy = "Start a fight with `hitdice foe KIND`, or `hitdice room enter ROOM`."
        raise Problem("Nothing is suggested now.", remedy)
    return suggestion


@acting(rolls=True)
def foe(batch: Batch, kind: list[str] = KIND, name: str = CALLED, count: int = COUNT) -> None:
    """Bring in foes, which starts a fight.

    hitdice foe Goblin --count 3
    hitdice foe 2 mummies
    hitdice foe orc chief --name Grukk
    """
    add_foes(batch, kind, name, count)


@acting()
def absent(
    batch: Batch,
    name: list[str] = who(nargs="+"),
    back: bool = flag("--no", "--back", help="they are back at the table"),
) -> None:
    """Mark a player absent, or back.

    An absent player shares no XP.
    hitdice absent Pip
    hitdice absent Pip --no
    """
    for player in batch.creatures(name):
        batch.do("absent", {"creature": player, "absent": "no" if back else "yes"})


@acting()
def remove(batch: Batch, name: list[str] = who(nargs="+")) -> None:
    """Take a creature off the table.

    It gives no XP. `hitdice undo` brings it back.
    hitdice remove Kobold
    """
    for creature in batch.creatures(name):
        batch.do("remove", {"creature": creature})


@acting()
def pass_(batch: Batch, name: list[str] = who(nargs="+")) -> None:
    """Give up a turn.

    In the step game it is a declaration with no roll, for this round only.
    hitdice pass Mira
    hitdice pass Odo Pip
    """
    for creature in batch.creatures(name):
        batch.do("pass", {"creature": creature})


@acting("retreat", rolls=True)
def flee(
    batch: Batch,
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
        batch.do("retreat")
        while batch.table.resolving and not batch.table.choices:
            batch.perform(*suggested(batch))
        if batch.table.in_fight() and not batch.table.choices:
            batch.do("retreat")
    for creature in batch.creatures(name):
        batch.do(*batch.phrases.giving_up(batch.table, creature, "flee"))


@acting(rolls=True)
def next_(batch: Batch) -> None:
    """Take the suggested action, like OK on the board.

    hitdice next
    hitdice next --dice 7,3
    """
    batch.perform(*suggested(batch))
