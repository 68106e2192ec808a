"""The `luck` command, which tests whether the campaign's dice have been fair.

Each size of die is tested for uneven faces, and each roller for good or bad luck. Generated dice
and real dice are tested separately.
"""

from textwrap import fill
from typing import Any

from hitdice.campaign import history, shelf
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.output import say
from hitdice.core import matching, parsing
from hitdice.core.command import arg, command, creature_arg
from hitdice.odds.formatting import one_in
from hitdice.odds.histogram import bar
from hitdice.odds.luck import FEWEST_ROLLS, Die, Luck, Roller, Test
from hitdice.progress import progress
from hitdice.words import bold, counted, dim, styled
from hitdice_rules.table import PARTY

MAX_FACES_LISTED = 12  # a die with more sides has no list of counts in its row


@command
def luck_(
    call: Call,
    name: str | None = creature_arg(nargs="?", help="only this player's rolls"),
    charted: int | None = arg(
        "--die", type=parsing.die, metavar="DIE", help="chart this die's faces"
    ),
) -> object:
    """Check whether anyone's rolls are unusually lucky or unlucky.

    Every roll in the campaign counts once, even if it was undone.
    hitdice luck
    hitdice luck Brand --die d10
    """
    luck = Luck()
    with call.open() as session, progress("Counting faces") as report:
        campaign = session.campaign
        head = session.ledger.head
        shelved = {
            action.record.id: action
            for action in shelf.set_aside_actions(campaign) + shelf.waiting(campaign)
        }
        for entry in history.forwards(campaign):
            if entry.record.rolls:
                luck.add(entry.record, entry.table)
                shelved.pop(entry.record.id, None)
            report(entry.record.number, head)
        for action in shelved.values():
            luck.add(action.record)
        party = {player.id: player.name for player in session.table.side(PARTY)}
    luck.names |= party
    only_id = None
    if name is not None:
        # If players share a name, take the player who is at the table, or else the latest.
        ids = {
            player_name: player_id
            for player_id, player_name in [*luck.names.items(), *party.items()]
        }
        only_id = ids[matching.word(name, ids, "player")]
    dice, rollers = luck.report(only_id)
    test_count = len(dice) + len(rollers)
    # Hide former players who have too few rolls to test. The foes have the id "".
    rollers = [
        roller for roller in rollers if roller.id in ("", only_id, *party) or roller.p is not None
    ]
    verdict, sentence = _overall_verdict(dice, rollers, test_count)
    for real, title in ((False, "Hit Dice's own dice"), (True, "Real dice")):
        if group := [die for die in dice if die.real == real]:
            say(bold(title))
            _print_dice(group, charted)
            _print_rollers([roller for roller in rollers if roller.real == real], party)
    if charted and charted not in [die.sides for die in dice]:
        say(f"No d{charted} has been rolled.")
    say(bold(fill(sentence, 79)))
    return {
        "verdict": verdict,
        "summary": sentence,
        "rolls": sum(die.rolls for die in dice),
        "dice": [_die_json(die) for die in dice],
        "players": [_roller_json(roller) for roller in rollers],
    }


def _verdict_word(test: Test, odd_word: str) -> str:
    """Return a test's verdict, which is `odd_word` if the result is beyond chance."""
    if test.p is None:
        return "too few"
    return odd_word if test.significant else "normal"


def _luck_word(roller: Roller) -> str:
    return _verdict_word(roller, "lucky" if roller.lead > 0 else "unlucky")


def _styled_verdict(word: str, test: Test, rolls_needed: int) -> str:
    """Return the verdict in colour, or the number of rolls needed if there are too few."""
    if test.p is None:
        return dim(f"too few (needs {rolls_needed:,})")
    return styled(word, "bold red" if test.significant else "green")


def _print_dice(dice: list[Die], charted: int | None) -> None:
    """Print a row for each size of die, then a bar chart for the die with `charted` sides."""
    rows = [
        [
            f"d{die.sides}",
            f"{die.rolls:,}",
            f"{die.average():.2f}",
            _styled_verdict(_verdict_word(die, "uneven"), die, die.rolls_needed()),
            f"{die.rolls / die.sides:,.1f}",
            " ".join(map(str, die.counts())) if die.sides <= MAX_FACES_LISTED else "",
        ]
        for die in dice
    ]
    heads = ["Die", "Rolls", "Average", "Verdict", "Expected", "Seen, from 1 up"]
    output.table(rows, heads, ">>><><", indent=2)
    say()
    for die in dice:
        if die.sides == charted:
            counts = die.counts()
            expected = die.rolls / die.sides
            chart = [
                [str(face), f"{count:,}", f"{count - expected:+,.1f}", bar(count / max(counts))]
                for face, count in enumerate(counts, 1)
            ]
            output.table(chart, [f"d{charted}", "Seen", "Over expected"], ">>><", indent=2)
            say()


def _print_rollers(rollers: list[Roller], party: dict[str, str]) -> None:
    """Print a row for each roller. `party` has the current players' names, by id."""
    rows = [
        [
            roller.name + ("" if roller.id in ("", *party) else " (gone)"),
            f"{roller.rolls:,}",
            "" if roller.p is None else f"{min(0.99, max(0.01, roller.luckier_than())):.0%}",
            _styled_verdict(_luck_word(roller), roller, FEWEST_ROLLS),
        ]
        for roller in rollers
    ]
    if rows:
        output.table(rows, ["Who", "Rolls", "Luckier than", "Verdict"], "<>><", indent=2)
        say()


def _overall_verdict(dice: list[Die], rollers: list[Roller], test_count: int) -> tuple[str, str]:
    """Return the overall verdict, as a word for scripts and as a sentence.

    `test_count` includes hidden rows. It scales the smallest p-value, since more tests make an
    extreme result more likely.
    """
    rolls = sum(die.rolls for die in dice)
    tests: list[Test] = [*dice, *rollers]
    p_values = [test.p for test in tests if test.p is not None]
    if not p_values:
        so_far = f"{counted(rolls, 'roll')} so far" if rolls else "No dice have been rolled"
        return "too few", f"{so_far}: too few to tell bad luck from bad dice."
    oddities = []
    for die in dice:
        if die.significant:
            oddities.append(f"the {'real ' if die.real else ''}d{die.sides} is uneven")
    for roller in rollers:
        if roller.significant:
            suffix = " with real dice" if roller.real else ""
            oddities.append(f"{roller.name}: {_luck_word(roller)}{suffix}")
    if oddities:
        rarity = one_in(max(1e-300, min(p_values) * test_count))
        return "odd", (
            f"This is beyond ordinary luck ({'; '.join(oddities)}). "
            f"Fair dice would look as odd in about {rarity} campaigns."
        )
    untested = len(tests) - len(p_values)
    untested_note = f" {counted(untested, 'row has', 'rows have')} too few rolls to judge."
    return "normal", (
        f"The dice do not hate anyone: nothing in {counted(rolls, 'roll')} is beyond ordinary luck."
        + (untested_note if untested else "")
        + (" With so few rolls, only a strong bias would show." if rolls < 1000 else "")
    )


def _die_json(die: Die) -> dict[str, Any]:
    return {
        "die": die.sides,
        "real": die.real,
        "rolls": die.rolls,
        "counts": die.counts(),
        "expected": die.rolls / die.sides,
        "p_value": die.p,
        "verdict": _verdict_word(die, "uneven"),
    }


def _roller_json(roller: Roller) -> dict[str, Any]:
    return {
        "name": roller.name,
        "real": roller.real,
        "rolls": roller.rolls,
        "z": roller.z(),
        "p_value": roller.p,
        "verdict": _luck_word(roller),
    }
