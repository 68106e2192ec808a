"""The commands that every game has, unless the game defines its own of the same name."""

from typing import Any

from hitdice.core import matching, parsing
from hitdice.core.batch import Batch
from hitdice.core.command import MONSTERS, acting, arg, creature_arg, flag, number
from hitdice.errors import Misuse, Problem
from hitdice_rules.table import SHARES

# Arguments that the games' own commands share.
NEW_NAME = arg(help="up to 24 characters, in any script")
REAL_DICE = flag("--real-dice", help="this player rolls their own")
KIND = arg(nargs="*", offer=MONSTERS, help="see `hitdice bestiary`")
FOE_NAME = arg("--name", help="what to call it")
COUNT = number("--count", "-n", help="default: 1")
MORE_VICTIMS = creature_arg(
    nargs="*", metavar="NAME_OR_N", help="more victims' exact names, then Hit Dice or steps lost"
)
FOLLOWER = flag("--follower", help="a hireling or a pet, who has no class")
SHARE = arg("--share", metavar="none|half|full", offer=SHARES, help="a follower's (default: none)")


def add_player(batch: Batch, answers: dict[str, object], real_dice: bool, verb: str = "add") -> str:
    """Add a creature to the party, and return its id."""
    [player] = batch.do(verb, answers).added
    if real_dice:
        batch.do("real", {"creature": player, "real_dice": "yes"})
    return player.id


def add_foes(batch: Batch, kind: list[str], name: str | None, count: int | None) -> list[str]:
    """Add foes from the bestiary or the homebrew, and return their ids.

    `kind` holds the typed words, which may include a count, as in `2 mummies`, and a name, as
    in `Vampire as Old Beggar`.
    """
    if not kind:
        raise Misuse("give a KIND from the bestiary, or a custom foe's dice")
    typed_count, monster, given_name = parsing.foe_group(
        " ".join(kind), batch.library.monster_names(batch.game)
    )
    if name and given_name:
        raise Misuse("give the foe one name")
    count_is_dice = isinstance(typed_count, tuple)
    if count_is_dice or (typed_count is not None and count is not None):
        raise Problem("Give one number of foes.", "Write it like `hitdice foe 3 goblins`.")
    foe_count = count if typed_count is None else typed_count
    story = batch.do("foe", {"kind": monster, "count": foe_count, "name": given_name or name})
    return [foe.id for foe in story.added]


def add_custom_foes(batch: Batch, name: str, answers: dict[str, object]) -> list[str]:
    """Add foes that `answers` describes in full, and return their ids."""
    if not name:
        raise Misuse("a custom foe needs a --name")
    return [foe.id for foe in batch.do("custom", answers | {"name": name}).added]


def victims_and_amount(
    batch: Batch, name: str, words: list[str], amount: int | None
) -> tuple[list[Any], int | None]:
    """Return the creatures that `harm` names, and its amount. `amount` is that of --amount."""
    table = batch.table
    number_at_end = parsing.try_parse(parsing.number, words[-1]) if words else None
    if len(words) == 1 and number_at_end is not None:
        victims, rest = [batch.creature(name)], words
    else:
        victims, rest = matching.leading_creatures(table, [name, *words])
    if rest and (rest[1:] or number_at_end is None):
        raise Misuse(f'"{" ".join(rest)}" is neither a number nor the exact name of a creature')
    if rest and amount is not None:
        raise Misuse("give only one of N and --amount")
    # With a Kobold and a Kobold 2 at the table, `harm Pip Kobold 2` could mean either.
    ends_in_name = number_at_end is not None and not rest
    if ends_in_name and not matching.leading_creatures(table, [name, *words[:-1]])[1]:
        remedy = f'Put "{victims[-1].name}" in quotes, or give --amount {number_at_end}.'
        raise Problem(f"{number_at_end} could be part of a name, or the amount.", remedy)
    return victims, number_at_end if rest else amount


def suggested_action(batch: Batch) -> tuple[str, list[object]]:
    """Return the verb and args of the action that the game suggests, or raise a Problem."""
    suggestion = batch.game.suggest(batch.table, batch.draft.ledger.done)
    if not suggestion:
        remedy = "Start a fight with `hitdice foe KIND`, or `hitdice room enter ROOM`."
        raise Problem("Nothing is suggested now.", remedy)
    return suggestion


@acting(rolls=True)
def foe(batch: Batch, kind: list[str] = KIND, name: str = FOE_NAME, count: int = COUNT) -> None:
    """Bring in foes, which starts a fight.

    hitdice foe Goblin --count 3
    hitdice foe 2 mummies
    hitdice foe orc chief --name Grukk
    hitdice foe Vampire as Old Beggar
    """
    add_foes(batch, kind, name, count)


@acting()
def absent(
    batch: Batch,
    name: list[str] = creature_arg(nargs="+"),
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
def remove(batch: Batch, name: list[str] = creature_arg(nargs="+")) -> None:
    """Take a creature off the table.

    It gives no XP. `hitdice undo` brings it back.
    hitdice remove Kobold
    """
    for creature in batch.creatures(name):
        batch.do("remove", {"creature": creature})


@acting()
def pass_(batch: Batch, name: list[str] = creature_arg(nargs="+")) -> None:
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
    name: list[str] = creature_arg(nargs="*"),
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
        # Resolve any attacks that were declared, and then retreat again to end the fight.
        while batch.table.resolving and not batch.table.choices:
            batch.perform(*suggested_action(batch))
        if batch.table.in_fight() and not batch.table.choices:
            batch.do("retreat")
    for creature in batch.creatures(name):
        batch.do(*batch.phrases.give_up_action(batch.table, creature, "flee"))


@acting(rolls=True)
def next_(batch: Batch) -> None:
    """Take the suggested action, like OK on the board.

    hitdice next
    hitdice next --dice 7,3
    """
    batch.perform(*suggested_action(batch))
