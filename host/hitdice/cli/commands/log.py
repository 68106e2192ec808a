"""`log`: the campaign's history, with every die."""

import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice

from hitdice.campaign import history, shelf
from hitdice.campaign.history import Entry
from hitdice.campaign.store import Campaign
from hitdice.cli import narration, output
from hitdice.cli.call import Call
from hitdice.core import matching, parsing
from hitdice.core.action_summary import ActionSummary, RollSummary, secrets_of, summarize
from hitdice.core.command import arg, command, flag, number, several, who
from hitdice.core.phrases import Phrases
from hitdice.progress import progress
from hitdice.words import bold, counted, dim, styled
from hitdice_rules.game import Game
from hitdice_rules.record import AMEND, REDO, UNDO, each_change, read_roll
from hitdice_rules.table import WHOLE_ROW, Table

ON_A_TERMINAL, IN_A_PIPE = 30, 5000  # how many actions, unless told

Filter = Callable[[Entry], object]
Line = tuple[ActionSummary, Entry]


@command
def log(
    call: Call,
    name: list[str] = who(nargs="*", help="only what involved this creature, living or gone"),
    limit: int | None = number(
        "-n",
        "--limit",
        one_of="how many",
        type=parsing.within(1, 10**9),
        help=f"the newest N (default: {ON_A_TERMINAL} on a terminal, otherwise {IN_A_PIPE:,})",
    ),
    everything: bool = flag("--all", one_of="how many", help="the whole history"),
    verbs: list[str] = several("--action", metavar="ACTION", help="only this, such as attack"),
    source: str = arg(
        "--source", choices=("device", "laptop", "real"), help="only what came from it"
    ),
    rolls: bool = flag("--rolls", help="only actions that rolled dice"),
    undone: bool = flag("--undone", help="only actions that were undone"),
    pending: bool = flag("--pending", help="only what no board has yet"),
    set_aside: bool = flag("--set-aside", help="only what a sync set aside"),
    secret: bool = flag("--secret", help="only secret rolls and notes"),
    times: bool = flag("--times", help="when the laptop first saw each"),
) -> object:
    """Show what happened, with every die.

    hitdice log
    hitdice log Brand -n 5
    hitdice log --action set
    hitdice log --all --source real --json
    """
    with call.open() as session:
        campaign, codes = session.campaign, _codes(session.table.game, verbs)
        # Each judges a bare record, since putting one into words costs ten times as much.
        wanted: list[tuple[object, Filter]] = [
            (verbs, lambda entry: entry.record.code in codes),
            (
                source == "real",
                lambda entry: any(read_roll(one).is_real for one in entry.record.rolls),
            ),
            (source == "laptop", lambda entry: entry.record.laptop_id),
            (source == "device", lambda entry: not entry.record.laptop_id),
            (rolls, lambda entry: entry.record.rolls),
            (undone, lambda entry: entry.undone),
            (pending, lambda entry: entry.pending),
            (name, _involves(" ".join(name), session.table)),
        ]
        filters = [passes for asked, passes in wanted if asked]
        limit = limit or (ON_A_TERMINAL if sys.stdout.isatty() and not call.json else IN_A_PIPE)
        lines: Iterable[Line] = ()
        more = False
        if everything and not (set_aside or secret):
            lines = _walk(history.forwards(campaign), filters, 0)
        elif not (set_aside or secret):
            floor = campaign.agreed if pending else 0
            walk = _walk(history.backwards(campaign), filters, floor, campaign.head)
            newest = list(islice(walk, limit + 1))
            lines, more = reversed(newest[:limit]), len(newest) > limit
        whole = not (filters or secret) or pending or set_aside
        waiting = shelf.waiting(campaign) if whole and not set_aside else []
        aside = shelf.set_aside(campaign) if whole and not pending else []
        gaps, amended = campaign.gaps(), history.amended(campaign)
        with_secrets = secret or not (filters or set_aside)
        secrets = secrets_of(campaign, session.table) if with_secrets else []
        if more:
            secrets = [one for one in secrets if one[0].after >= newest[limit][0].number]
        if call.json:
            return {
                "actions": [
                    action.as_json()
                    | {"time": e.time, "undone": e.undone, "pending": e.pending}
                    | {"amended_by": amended.get(action.id, [None])[0]}
                    for action, e in lines
                ],
                "secrets": [
                    action.as_json() | {"number": None, "after": one.after, "time": one.time}
                    for one, action in secrets
                ],
                "more": more,
                "gaps": [{"first": first, "last": last} for first, last in gaps],
                "waiting": [_shelved(action) for action in waiting],
                "set_aside": [_shelved(action) for action in aside],
            }
        if more:
            output.say(dim("Earlier actions are left out: see --limit and --all."))
        shown = [] if filters or set_aside or secret else gaps
        printed = _print(lines, shown, secrets, amended, more, campaign, times)
    _print_shelved("Waiting for a choice on the board", waiting)
    _print_shelved("Set aside", aside)
    if not (printed or waiting or aside):
        output.say(
            "Nothing matches." if filters or set_aside or secret else "Nothing has happened."
        )
    return None


def _codes(game: Game, typed: list[str]) -> set[int]:
    known = {action.verb: action.code for action in game.actions}
    known |= {"undo": UNDO, "redo": REDO, "amend": AMEND}
    verbs = {matching.word(one, known, "action") for one in typed}
    by_hand = ["table", "rule", *Phrases.of(game).titles]
    kin = {"roll": ["expression"], "set": by_hand, "foe": ["custom"]}
    verbs.update(*[kin.get(verb, ()) for verb in verbs])
    return {known[verb] for verb in verbs if verb in known}


def _involves(typed: str, table: Table) -> Filter:
    meant = matching.matches(typed, table.creatures, lambda creature: creature.name)
    ids, names = {one.id for one in meant}, {one.name for one in meant}

    @cache
    def is_named(name: str) -> bool:
        return name in names if names else bool(matching.matches(typed, [name]))

    def involves(entry: Entry) -> bool:
        seated = [one for one in entry.table.creatures if one.id in ids or is_named(one.name)]
        if not seated and WHOLE_ROW not in [one.field for one in each_change(entry.record.changes)]:
            return False
        story = entry.story()
        touched = [throw.roller for throw in story.throws] + [owner for owner, _ in story.changed]
        for answer in story.answers + story.removed:
            touched += answer if isinstance(answer, list) else [answer]
        arrived = any(one.id in ids or is_named(one.name) for one in story.added)
        return arrived or any(one in touched for one in seated)

    return involves


def _walk(
    entries: Iterator[Entry], filters: list[Filter], floor: int, head: int = 0
) -> Iterator[Line]:
    with progress("Reading the log", after=1) as report:
        for entry in entries:
            number = entry.record.number
            if number <= floor:
                return
            if head and not number % 500:
                report(head - number, head)
            if all(passes(entry) for passes in filters):
                yield summarize(entry.story()), entry


def _print(
    lines: Iterable[Line],
    gaps: list[tuple[int, int]],
    secrets: list[tuple[shelf.Shelved, ActionSummary]],
    amended: dict[str, history.Correction],
    more: bool,
    campaign: Campaign,
    times: bool,
) -> bool:
    digits, has_met_a_board = len(str(campaign.head)), campaign.agreed > 0
    printed = False

    def print_between(before: float) -> None:
        while secrets and secrets[0][0].after < before:
            lead = " " * digits + "  secret  "
            narration.print_action(secrets.pop(0)[1], styled(lead, "magenta"), "", digits + 12)
        while gaps and gaps[0][1] < before:
            first, last = gaps.pop(0)
            if printed or not more:
                missing = counted(last - first + 1, "action")
                text = f"Gap: {missing} ({first} to {last}) that the board no longer had."
                output.say(styled(text, "yellow"))

    for action, entry in lines:
        print_between(action.number)
        printed = True
        lead = f"{action.number:>{digits}}  {action.source}  "
        if times:
            lead += time.strftime("%Y-%m-%d %H:%M  ", time.localtime(entry.time))
        marks = ["undone"] * entry.undone + ["pending"] * (entry.pending and has_met_a_board)
        if by := amended.get(action.id):
            marks.append(f"{'dropped' if by.rolls is None else 'amended'} by {by.number}")
        flags = styled(f"  ({', '.join(marks)})" if marks else "", "yellow")
        narration.print_action(action, dim(lead), flags, digits + 12)
    printed = printed or bool(gaps or secrets)
    print_between(math.inf)
    return printed


def _rolls(action: shelf.Shelved) -> list[RollSummary]:
    return [RollSummary.by_nobody(roll, "laptop") for roll in action.record.rolls]


def _shelved(action: shelf.Shelved) -> dict[str, object]:
    about = {"id": action.record.id, "title": action.title, "reason": action.reason or None}
    return about | {"time": action.time, "rolls": [roll.as_json() for roll in _rolls(action)]}


def _print_shelved(heading: str, actions: list[shelf.Shelved]) -> None:
    if actions:
        output.say("\n", styled(heading, "bold yellow"))
    for action in actions:
        output.say("  ", bold(action.title), "  ", dim(" · ".join(map(str, _rolls(action)))))
        if action.reason:
            output.say("    ", action.reason)
