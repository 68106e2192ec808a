"""`log`: the campaign's history, with every die."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import Any

from hitdice import arguments, matching, narration, output
from hitdice.acting import looking
from hitdice.arguments import add_creature, examples
from hitdice.campaign import history, shelf
from hitdice.campaign.history import Entry
from hitdice.campaign.store import Campaign
from hitdice.narration import Told
from hitdice.output import dim, styled
from hitdice_rules.record import REDO, UNDO, Record
from hitdice_rules.table import WHOLE

ON_A_TERMINAL, IN_A_PIPE = 30, 5000  # how many actions, unless told
_SOURCES = ("device", "laptop", "real")


def configure_log(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, nargs="*", help="only what involved this creature, living or gone")
    many = parser.add_mutually_exclusive_group()
    many.add_argument(
        "-n",
        "--limit",
        type=arguments.count,
        metavar="N",
        help=f"the newest N (default: {ON_A_TERMINAL} on a terminal, otherwise {IN_A_PIPE:,})",
    )
    many.add_argument("--all", action="store_true", help="the whole history")
    parser.add_argument("--action", action="append", help="only this, such as attack; repeatable")
    parser.add_argument("--source", choices=_SOURCES, help="only what came from there")
    parser.add_argument("--rolls", action="store_true", help="only actions that rolled dice")
    parser.add_argument("--undone", action="store_true", help="only actions that were undone")
    parser.add_argument("--pending", action="store_true", help="only what no board has yet")
    parser.add_argument("--set-aside", action="store_true", help="only what a sync set aside")
    parser.add_argument("--times", action="store_true", help="when the laptop first saw each")
    examples(parser, "log", "log Brand -n 5", "log --action set", "log --all --source real --json")


def run_log(args: argparse.Namespace) -> None:
    with looking(args) as session:
        campaign = session.campaign
        filters = _filters(args, session.table)
        limit = args.limit or (
            ON_A_TERMINAL if sys.stdout.isatty() and not args.json else IN_A_PIPE
        )
        more = False
        actions: Iterator[Told]
        if args.set_aside:
            actions = iter(())
        elif args.all:
            actions = _walk(history.forwards(campaign), filters, 0)
        else:
            floor = campaign.agreed if args.pending else 0
            walk = _walk(history.backwards(campaign), filters, floor, campaign.head)
            newest = list(islice(walk, limit + 1))
            actions, more = reversed(newest[:limit]), len(newest) > limit
        whole = not filters or args.pending or args.set_aside
        waiting = shelf.waiting(campaign) if whole and not args.set_aside else []
        aside = shelf.set_aside(campaign) if whole and not args.pending else []
        gaps = _gaps(campaign)
        if args.json:
            output.print_json(
                {
                    "actions": list(actions),
                    "more": more,
                    "gaps": [{"first": first, "last": last} for first, last in gaps],
                    "waiting": [_shelved(action) for action in waiting],
                    "set_aside": [_shelved(action) for action in aside],
                }
            )
            return
        if more:
            output.say(dim("Earlier actions are left out: see --limit and --all."))
        printed = _print(actions, [] if filters or args.set_aside else gaps, more, campaign, args)
        _print_shelved("Waiting for a choice on the board", waiting)
        _print_shelved("Set aside", aside)
        if not (printed or waiting or aside):
            output.say("Nothing matches." if filters or args.set_aside else "Nothing has happened.")


def _filters(args: argparse.Namespace, table: Any) -> list[Callable[[Entry], object]]:
    """Each judges a bare record, since putting one into words costs ten times as much."""
    filters: list[Callable[[Entry], object]] = []
    if args.action:
        known = {action.verb: action.code for action in table.game.actions}
        known |= {"undo": UNDO, "redo": REDO}
        verbs = {matching.word(typed, known, "action") for typed in args.action}
        kin = {"roll": ["expression"], "set": ["table", "master", "rule"], "foe": ["custom"]}
        verbs.update(*[kin.get(verb, ()) for verb in verbs])
        codes = {known[verb] for verb in verbs if verb in known}
        filters.append(lambda entry: entry.record.code in codes)
    if args.source == "real":
        filters.append(lambda entry: any(roll[1] < 0 for roll in entry.record.rolls))
    elif args.source:
        filters.append(lambda entry: bool(entry.record.laptop_id) == (args.source == "laptop"))
    if args.rolls:
        filters.append(lambda entry: entry.record.rolls)
    if args.undone:
        filters.append(lambda entry: entry.undone)
    if args.pending:
        filters.append(lambda entry: entry.pending)
    if args.name:
        filters.append(_involves(" ".join(args.name), table))
    return filters


def _involves(typed: str, table: Any) -> Callable[[Entry], bool]:
    meant = matching.matches(typed, table.creatures, lambda creature: creature.name)
    ids, names = {one.id for one in meant}, {one.name for one in meant}

    @cache
    def is_named(name: str) -> bool:
        return name in names if names else bool(matching.matches(typed, [name]))

    def involves(entry: Entry) -> bool:
        seated = [one for one in entry.table.creatures if one.id in ids or is_named(one.name)]
        if not seated and WHOLE not in entry.record.changes[1::4]:
            return False
        story = entry.story()
        touched = [throw.roller for throw in story.throws] + [owner for owner, _ in story.changed]
        for answer in story.answers + story.went:
            touched += answer if isinstance(answer, list) else [answer]
        arrived = any(one.id in ids or is_named(one.name) for one in story.came)
        return arrived or any(one in touched for one in seated)

    return involves


def _walk(
    entries: Iterator[Entry], filters: list[Callable[[Entry], object]], floor: int, head: int = 0
) -> Iterator[Told]:
    with output.progress("Reading the log", after=1) as report:
        for entry in entries:
            number = entry.record.number
            if number <= floor:
                return
            if head and not number % 500:
                report(head - number, head)
            if all(passes(entry) for passes in filters):
                marks = {"time": entry.time, "undone": entry.undone, "pending": entry.pending}
                yield narration.told(entry.story()) | marks


def _gaps(campaign: Campaign) -> list[tuple[int, int]]:
    """The first and last number of each run of actions that this laptop never saw."""
    gaps: list[tuple[int, int]] = []
    known = 0
    for start, end in campaign.stretches():
        if start > known:
            first = gaps.pop()[0] if gaps and gaps[-1][1] == known else known + 1
            gaps.append((first, start))
        known = end
    return gaps


def _print(
    actions: Iterator[Told],
    gaps: list[tuple[int, int]],
    more: bool,
    campaign: Campaign,
    args: argparse.Namespace,
) -> bool:
    digits = len(str(campaign.head))
    has_met_a_board = campaign.agreed > 0
    printed = False

    def print_gaps(before: int) -> None:
        while gaps and gaps[0][1] < before:
            first, last = gaps.pop(0)
            if printed or not more:
                missing = output.counted(last - first + 1, "action")
                text = f"Gap: {missing} ({first} to {last}) that the board no longer had."
                output.say(styled(text, "yellow"))

    for action in actions:
        print_gaps(action["number"])
        printed = True
        lead = f"{action['number']:>{digits}}  {action['source']}  "
        if args.times:
            lead += time.strftime("%Y-%m-%d %H:%M  ", time.localtime(action["time"]))
        marks = ["undone"] * action["undone"] + ["pending"] * (
            action["pending"] and has_met_a_board
        )
        flags = styled(f"  ({', '.join(marks)})" if marks else "", "yellow")
        narration.print_action(action, dim(lead), flags, digits + 12)
    printed = printed or bool(gaps)
    print_gaps(campaign.head + 1)
    return printed


def _rolls(record: Record) -> list[Told]:
    return [
        {"roller": None, "die": abs(sides), "faces": faces, "source": _SOURCES[1 + (sides < 0)]}
        for _, sides, *faces in record.rolls
    ]


def _shelved(action: shelf.Shelved) -> Told:
    return {
        "id": action.record.id,
        "title": action.title,
        "reason": action.reason or None,
        "time": action.time,
        "rolls": _rolls(action.record),
    }


def _print_shelved(heading: str, actions: list[shelf.Shelved]) -> None:
    if actions:
        output.say("\n", styled(heading, "bold yellow"))
    for action in actions:
        dice = " · ".join(map(narration.roll_text, _rolls(action.record)))
        output.say("  ", output.bold(action.title), "  ", dim(dice))
        if action.reason:
            output.say("    ", action.reason)
