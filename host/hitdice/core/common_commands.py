"""The commands that every game has, unless the game defines its own of the same name."""

import re
from contextlib import suppress
from typing import Any

from hitdice.core import matching, parsing
from hitdice.core.batch import Batch
from hitdice.core.command import MONSTERS, acting, arg, creature_arg, flag, number
from hitdice.core.dice import amounts
from hitdice.core.dice.amounts import NumberOrDice
from hitdice.errors import Misuse, Problem
from hitdice.words import fold
from hitdice_rules.table import SHARES

# Arguments that the games' own commands share.
NEW_NAME = arg(help="a name of up to 24 characters, in any alphabet")
REAL_DICE = flag("--real-dice", help="this player rolls real dice, and the faces are typed in")
KIND = arg(nargs="*", offer=MONSTERS, help="a kind of monster from `hitdice bestiary`")
FOE_NAME = arg("--name", help="what to call the foe")
COUNT = number(
    "--count",
    "-n",
    type=amounts.number_or_dice,
    help="how many foes, as a number or dice (default: 1)",
)
MORE_VICTIMS = creature_arg(
    nargs="*",
    metavar="NAME_OR_N",
    help="the exact names of any other victims, and then how many Hit Dice or steps each loses, "
    "as a number or dice",
)
FOLLOWER = flag("--follower", help="add a follower, such as a hireling or a pet, who has no class")
SHARE = arg(
    "--share",
    metavar="none|half|full",
    offer=SHARES,
    help="the share of gold and XP that a follower takes (default: none)",
)
AMOUNT = number(
    "--amount",
    type=amounts.number_or_dice,
    help="another way to give the Hit Dice or steps lost (default: 1)",
)


def add_player(batch: Batch, answers: dict[str, object], real_dice: bool, verb: str = "add") -> str:
    """Add a creature to the party, and return its id."""
    [player] = batch.do(verb, answers).added
    if real_dice:
        batch.do("real", {"creature": player, "real_dice": "yes"})
    return player.id


def add_foes(
    batch: Batch, kind: list[str], name: str | None, count: NumberOrDice | None
) -> list[str]:
    """Add foes from the bestiary or the homebrew, and return their ids.

    `kind` holds the typed words, which may include a count, as in `2 mummies` or `1d4 Goblins`,
    a name, as in `Vampire as Old Beggar`, and gold, as in `2 Kobolds with 1d6 gold`.
    """
    if not kind:
        raise Misuse("give a KIND from the bestiary, or a custom foe's dice")
    known = batch.library.monster_names(batch.game)
    foes_text, gold_text = parsing.foes_and_gold(" ".join(kind), known)
    gold = amounts.gold_or_dice(gold_text) if gold_text else None
    typed_count, monster, given_name = parsing.foe_group(foes_text, known)
    if name and given_name:
        raise Misuse("give the foe one name")
    answers = {"kind": monster, "name": given_name or name}
    foe_ids = _add_counted_foes(batch, "foe", answers, typed_count, count)
    if gold is not None:
        for foe_id in foe_ids:
            batch.perform("set", [foe_id, "gold", batch.rolled(gold, "gold")])
    return foe_ids


def add_custom_foes(
    batch: Batch,
    kind: list[str],
    name: str | None,
    count: NumberOrDice | None,
    answers: dict[str, Any],
) -> list[str]:
    """Add foes that `answers` describes, and return their ids.

    They are named by `name` or by the typed words in `kind`, which may include a count.
    """
    typed_count, typed_name = parsing.count_and_name(" ".join(kind), [], False)
    if name and kind:
        raise Misuse("give a custom foe one name: either KIND or --name")
    if not (name or kind):
        raise Misuse("a custom foe needs a --name")
    answers = answers | {"name": name or typed_name}
    return _add_counted_foes(batch, "custom", answers, typed_count, count)


def _add_counted_foes(
    batch: Batch,
    verb: str,
    answers: dict[str, Any],
    typed_count: parsing.Count | None,
    count_option: NumberOrDice | None,
) -> list[str]:
    if typed_count is not None and count_option is not None:
        raise Problem("Give one number of foes.", "Write it like `hitdice foe 3 goblins`.")
    amount = count_option if typed_count is None else amounts.from_count(typed_count)
    count = batch.rolled(amount, "foes")
    if batch.comes_to_nothing(amount, count):
        return []
    return [foe.id for foe in batch.do(verb, answers | {"count": count}).added]


def victims_and_amount(
    batch: Batch, name: str, words: list[str], amount: NumberOrDice | None
) -> tuple[list[Any], NumberOrDice | None]:
    """Return the creatures that `harm` names, and its amount. `amount` is that of --amount."""
    table = batch.table
    last_word = parsing.try_parse(amounts.number_or_dice, words[-1]) if words else None
    if last_word is not None and words[1:] and re.search(r"\d,$", words[-2]):
        raise Misuse(f'"{words[-1]}" could be a creature or the amount: give each whole name')
    victims, rest = matching.leading_creatures(table, [name, *words])
    if len(words) == 1 and last_word is not None and not rest and amount is None:
        # `harm Kobold 2` names Kobold 2 only if "Kobold" alone names nobody.
        with suppress(Problem):
            victim, whole_name = batch.creature(name), victims[0].name
            batch.reminder = (
                f"{last_word} was taken as the amount. To name {whole_name}, put it in quotes."
            )
            return [victim], last_word
    if rest and (rest[1:] or last_word is None):
        raise Misuse(f'"{" ".join(rest)}" is neither a number nor the exact name of a creature')
    if rest and amount is not None:
        raise Misuse("give only one of N and --amount")
    # With a Kobold and a Kobold 2 at the table, `harm Pip Kobold 2` could mean either.
    names = {fold(creature.name) for creature in table.creatures}
    ends_in_name = last_word is not None and not rest and amount is None
    if ends_in_name and fold(victims[-1].name.rpartition(" ")[0]) in names:
        remedy = f'Put "{victims[-1].name}" in quotes, or give --amount {last_word}.'
        raise Problem(f"{last_word} could be part of a name, or the amount.", remedy)
    return victims, last_word if rest else amount


def suggested_action(batch: Batch) -> tuple[str, list[object]]:
    """Return the verb and args of the action that the game suggests, or raise a Problem."""
    suggestion = batch.game.suggest(batch.table, batch.draft.ledger.done)
    if not suggestion:
        remedy = "Start a fight with `hitdice foe KIND`, or `hitdice room enter ROOM`."
        raise Problem("Nothing is suggested now.", remedy)
    return suggestion


@acting(rolls=True)
def foe(
    batch: Batch, kind: list[str] = KIND, name: str = FOE_NAME, count: NumberOrDice | None = COUNT
) -> None:
    """Bring in foes, which starts a fight.

    hitdice foe Goblin --count 3
    hitdice foe 2 mummies
    hitdice foe 1d4+1 Goblins
    hitdice foe orc chief --name Grukk
    hitdice foe Vampire as Old Beggar
    """
    add_foes(batch, kind, name, count)


@acting()
def absent(
    batch: Batch,
    name: list[str] = creature_arg(nargs="+"),
    back: bool = flag("--no", "--back", help="mark the player present again"),
) -> None:
    """Mark a player as absent, or as present again.

    An absent player gets no share of XP.
    hitdice absent Pip
    hitdice absent Pip --no
    """
    names = {fold(creature.name) for creature in batch.table.creatures}
    if name[1:] and fold(name[-1]) in {"no", "back", "yes"} - names:
        raise Misuse(f'"{name[-1]}" is not a name: give --no for a player who is back')
    for player in batch.creatures(name):
        batch.do("absent", {"creature": player, "absent": "no" if back else "yes"})


@acting()
def remove(batch: Batch, name: list[str] = creature_arg(nargs="+")) -> None:
    """Remove a creature from play.

    Nobody earns XP for the creature. `hitdice undo` brings it back.
    hitdice remove Kobold
    """
    for creature in batch.creatures(name):
        batch.do("remove", {"creature": creature})


@acting()
def pass_(batch: Batch, name: list[str] = creature_arg(nargs="+")) -> None:
    """Skip a creature's turn.

    In the step game, passing is the creature's declaration for this round only.
    hitdice pass Mira
    hitdice pass Odo Pip
    """
    for creature in batch.creatures(name):
        batch.do("pass", {"creature": creature})


@acting("retreat", rolls=True)
def flee(
    batch: Batch,
    name: list[str] = creature_arg(nargs="*", help="who runs away"),
    party: bool = flag("--party", help="the whole party runs, and the fight ends"),
) -> None:
    """Let a creature or the whole party run away.

    Any attacks that have been declared are rolled first.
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
