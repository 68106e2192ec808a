"""`luck`: settles "these dice hate me"."""

from textwrap import fill
from typing import Any

from hitdice.campaign import history, shelf
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.output import say
from hitdice.core import matching, parsing
from hitdice.core.command import arg, command, who
from hitdice.odds.formatting import one_in
from hitdice.odds.histogram import bar
from hitdice.odds.luck import FEWEST_ROLLS, Die, Luck, Roller, Test
from hitdice.progress import progress
from hitdice.words import bold, counted, dim, styled
from hitdice_rules.table import PARTY

MAX_FACES_LISTED = 12


@command
def luck_(
    call: Call,
    name: str | None = who(nargs="?", help="only this player's rolls"),
    charted: int | None = arg(
        "--die", type=parsing.die, metavar="DIE", help="chart this die's faces"
    ),
) -> object:
    """See whether the dice really hate someone.

    Every roll in the campaign counts once, even if it was undone.
    hitdice luck
    hitdice luck Brand --die d10
    """
    luck = Luck()
    with call.open() as session, progress("Counting faces") as report:
        campaign, head = session.campaign, session.ledger.head
        shelved = {s.record.id: s for s in shelf.set_aside(campaign) + shelf.waiting(campaign)}
        for entry in history.forwards(campaign):
            if entry.record.rolls:
                luck.add(entry.record, entry.table)
                shelved.pop(entry.record.id, None)
            report(entry.record.number, head)
        for action in shelved.values():
            luck.add(action.record)
        seated = {player.id: player.name for player in session.table.side(PARTY)}
    luck.names |= seated
    only = None
    if name is not None:
        # Of namesakes, the one at the table is meant, or else the latest.
        ids = {called: one for one, called in [*luck.names.items(), *seated.items()]}
        only = ids[matching.word(name, ids, "player")]
    dice, rollers = luck.report(only)
    tests = len(dice) + len(rollers)
    rollers = [r for r in rollers if r.id in ("", only, *seated) or r.p is not None]
    verdict, sentence = _verdict(dice, rollers, tests)
    for real, title in enumerate(("Hit Dice's own dice", "Real dice")):
        if own := [die for die in dice if die.real == real]:
            say(bold(title))
            _print_dice(own, charted)
            _print_rollers([roller for roller in rollers if roller.real == real], seated)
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


def _word(test: Test, odd: str) -> str:
    return "too few" if test.p is None else odd if test.odd else "normal"


def _luck_word(roller: Roller) -> str:
    return _word(roller, "lucky" if roller.lead > 0 else "unlucky")


def _marked(word: str, test: Test, needs: int) -> str:
    if test.p is None:
        return dim(f"too few (needs {needs:,})")
    return styled(word, "bold red" if test.odd else "green")


def _print_dice(dice: list[Die], charted: int | None) -> None:
    rows = [
        [
            f"d{die.sides}",
            f"{die.rolls:,}",
            f"{die.average():.2f}",
            _marked(_word(die, "uneven"), die, die.needs()),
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
            counts, each = die.counts(), die.rolls / die.sides
            chart = [
                [str(face), f"{count:,}", f"{count - each:+,.1f}", bar(count / max(counts))]
                for face, count in enumerate(counts, 1)
            ]
            output.table(chart, [f"d{charted}", "Seen", "Over expected"], ">>><", indent=2)
            say()


def _print_rollers(rollers: list[Roller], seated: dict[str, str]) -> None:
    rows = [
        [
            roller.name + ("" if roller.id in ("", *seated) else " (gone)"),
            f"{roller.rolls:,}",
            "" if roller.p is None else f"{min(0.99, max(0.01, roller.luckier_than())):.0%}",
            _marked(_luck_word(roller), roller, FEWEST_ROLLS),
        ]
        for roller in rollers
    ]
    if rows:
        output.table(rows, ["Who", "Rolls", "Luckier than", "Verdict"], "<>><", indent=2)
        say()


def _verdict(dice: list[Die], rollers: list[Roller], rows: int) -> tuple[str, str]:
    """A word for scripts, and a sentence."""
    rolls = sum(die.rolls for die in dice)
    tests: list[Test] = [*dice, *rollers]
    chances = [test.p for test in tests if test.p is not None]
    if not chances:
        so_far = f"{counted(rolls, 'roll')} so far" if rolls else "No dice have been rolled"
        return "too few", f"{so_far}: too few to tell bad luck from bad dice."
    odd = [f"the {'real ' * d.real}d{d.sides} is uneven" for d in dice if d.odd]
    odd += [f"{r.name}: {_luck_word(r)}{' with real dice' * r.real}" for r in rollers if r.odd]
    if odd:
        rarity = one_in(max(1e-300, min(chances) * rows))
        return "odd", (
            f"This is beyond ordinary luck ({'; '.join(odd)}). "
            f"Fair dice would look as odd in about {rarity} campaigns."
        )
    untested = len(tests) - len(chances)
    unsure = f" {counted(untested, 'row has', 'rows have')} too few rolls to judge."
    return "normal", (
        f"The dice do not hate anyone: nothing in {counted(rolls, 'roll')} is beyond ordinary luck."
        + (unsure if untested else "")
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
        "verdict": _word(die, "uneven"),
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
