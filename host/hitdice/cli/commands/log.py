"""The `log` command, which prints the campaign's history with every die.

It also prints the actions that are kept on the shelf, outside the history: secrets, actions that
wait for a choice on the board, and actions that a sync set aside.
"""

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
from hitdice.core.command import arg, command, creature_arg, flag, number, repeatable
from hitdice.core.phrases import Phrases
from hitdice.progress import progress
from hitdice.words import bold, counted, dim, styled
from hitdice_rules.game import Game
from hitdice_rules.record import AMEND, REDO, UNDO, each_change, read_roll
from hitdice_rules.table import WHOLE_ROW, Table

# How many actions are printed without --limit or --all.
TERMINAL_LIMIT = 30
PIPE_LIMIT = 5000

Filter = Callable[[Entry], object]  # returns a true value for an entry that should be shown
LogLine = tuple[ActionSummary, Entry]


@command
def log(
    call: Call,
    name: list[str] = creature_arg(
        nargs="*", help="only actions that involved this creature, even if it is no longer in play"
    ),
    limit: int | None = number(
        "-n",
        "--limit",
        one_of="how many",
        type=parsing.within(1, 10**9),
        help=f"only the newest N actions (default: {TERMINAL_LIMIT} on a terminal, otherwise "
        f"{PIPE_LIMIT:,})",
    ),
    everything: bool = flag("--all", one_of="how many", help="the whole history"),
    verbs: list[str] = repeatable(
        "--action", metavar="ACTION", help="only actions of this kind, such as attack"
    ),
    source: str = arg(
        "--source",
        choices=("device", "laptop", "real"),
        help="only actions from the board (device), from a laptop, or with real dice",
    ),
    rolls: bool = flag("--rolls", help="only actions that rolled dice"),
    undone: bool = flag("--undone", help="only actions that were undone"),
    pending: bool = flag("--pending", help="only actions that have not been sent to a board yet"),
    set_aside: bool = flag(
        "--set-aside", help="only actions that a sync set aside because they no longer fitted"
    ),
    secret: bool = flag("--secret", help="only secret rolls and notes"),
    times: bool = flag("--times", help="show when this laptop first saw each action"),
) -> object:
    """Show what happened, with every die.

    hitdice log
    hitdice log Brand -n 5
    hitdice log --action set
    hitdice log --all --source real --json
    """
    with call.open() as session:
        campaign = session.campaign
        codes = _action_codes(session.table.game, verbs)
        # Each option's value, and the filter that applies if it is set. The filters test the raw
        # record, since summarising a record costs ten times as much.
        option_filters: list[tuple[object, Filter]] = [
            (verbs, lambda entry: entry.record.code in codes),
            (
                source == "real",
                lambda entry: any(read_roll(roll).is_real for roll in entry.record.rolls),
            ),
            (source == "laptop", lambda entry: entry.record.laptop_id),
            (source == "device", lambda entry: not entry.record.laptop_id),
            (rolls, lambda entry: entry.record.rolls),
            (undone, lambda entry: entry.undone),
            (pending, lambda entry: entry.pending),
            (name, _creature_filter(" ".join(name), session.table)),
        ]
        filters = [passes for option, passes in option_filters if option]
        limit = limit or (TERMINAL_LIMIT if sys.stdout.isatty() and not call.json else PIPE_LIMIT)
        lines: Iterable[LogLine] = ()
        truncated = False
        if everything and not (set_aside or secret):
            lines = _matching_lines(history.forwards(campaign), filters, 0)
        elif not (set_aside or secret):
            stop_at = campaign.agreed if pending else 0
            walk = _matching_lines(history.backwards(campaign), filters, stop_at, campaign.head)
            newest = list(islice(walk, limit + 1))
            lines = reversed(newest[:limit])
            truncated = len(newest) > limit
        with_shelf = not (filters or secret) or pending or set_aside
        waiting = shelf.waiting(campaign) if with_shelf and not set_aside else []
        set_aside_actions = shelf.set_aside_actions(campaign) if with_shelf and not pending else []
        gaps = campaign.gaps()
        amended = history.corrections_by_id(campaign)
        with_secrets = secret or not (filters or set_aside)
        secrets = secrets_of(campaign, session.table) if with_secrets else []
        if truncated:
            newest_omitted, _ = newest[limit]
            secrets = [
                (shelved, action)
                for shelved, action in secrets
                if shelved.after >= newest_omitted.number
            ]
        if call.json:
            return {
                "actions": [
                    action.as_json()
                    | {"time": entry.time, "undone": entry.undone, "pending": entry.pending}
                    | {"amended_by": amended[action.id].number if action.id in amended else None}
                    for action, entry in lines
                ],
                "secrets": [
                    action.as_json()
                    | {"number": None, "after": shelved.after, "time": shelved.time}
                    for shelved, action in secrets
                ],
                "more": truncated,
                "gaps": [{"first": first, "last": last} for first, last in gaps],
                "waiting": [_shelved_json(action) for action in waiting],
                "set_aside": [_shelved_json(action) for action in set_aside_actions],
            }
        if truncated:
            output.say(dim("Earlier actions are left out: see --limit and --all."))
        shown_gaps = [] if filters or set_aside or secret else gaps
        printed = _print_history(lines, shown_gaps, secrets, amended, truncated, campaign, times)
    _print_shelved("Waiting for a choice on the board", waiting)
    _print_shelved("Set aside", set_aside_actions)
    if not (printed or waiting or set_aside_actions):
        output.say(
            "Nothing matches." if filters or set_aside or secret else "Nothing has happened."
        )
    return None


def _action_codes(game: Game, typed: list[str]) -> set[int]:
    """Return the record codes of the actions that --action names."""
    known = {action.verb: action.code for action in game.actions}
    known |= {"undo": UNDO, "redo": REDO, "amend": AMEND}
    verbs = {matching.word(word, known, "action") for word in typed}
    # The other verbs that a command of that name may record.
    related = {
        "roll": ["expression"],
        "set": ["table", "rule", *Phrases.of(game).titles],
        "foe": ["custom"],
    }
    for verb in list(verbs):
        verbs.update(related.get(verb, ()))
    return {known[verb] for verb in verbs if verb in known}


def _creature_filter(typed: str, table: Table) -> Filter:
    """Return a filter for the entries that involve the creature with the typed name.

    If no creature at the table has that name, it is matched against the names in the history.
    """
    matches = matching.matches(typed, table.creatures, lambda creature: creature.name)
    ids = {creature.id for creature in matches}
    names = {creature.name for creature in matches}

    @cache
    def is_named(name: str) -> bool:
        return name in names if names else bool(matching.matches(typed, [name]))

    def involves(entry: Entry) -> bool:
        present = [
            creature
            for creature in entry.table.creatures
            if creature.id in ids or is_named(creature.name)
        ]
        # A creature that is not at the table yet can only be involved by a change that adds it.
        if not present and all(
            change.field != WHOLE_ROW for change in each_change(entry.record.changes)
        ):
            return False
        story = entry.story()
        touched = [throw.roller for throw in story.throws] + [owner for owner, _ in story.changed]
        for answer in story.answers + story.removed:
            touched += answer if isinstance(answer, list) else [answer]
        arrived = any(creature.id in ids or is_named(creature.name) for creature in story.added)
        return arrived or any(creature in touched for creature in present)

    return involves


def _matching_lines(
    entries: Iterator[Entry], filters: list[Filter], stop_at: int, head: int = 0
) -> Iterator[LogLine]:
    """Yield each entry that passes every filter, with its summary.

    The walk ends at a record numbered `stop_at` or lower. For a backward walk, pass `head` to show
    a progress bar.
    """
    with progress("Reading the log", after=1) as report:
        for entry in entries:
            number = entry.record.number
            if number <= stop_at:
                return
            if head and number % 500 == 0:
                report(head - number, head)
            if all(passes(entry) for passes in filters):
                yield summarize(entry.story()), entry


def _print_history(
    lines: Iterable[LogLine],
    gaps: list[tuple[int, int]],
    secrets: list[tuple[shelf.Shelved, ActionSummary]],
    amended: dict[str, history.Correction],
    truncated: bool,
    campaign: Campaign,
    show_times: bool,
) -> bool:
    """Print the actions, with the secrets and gaps in their places among them.

    Return whether there was anything to print. This empties `secrets` and `gaps`. `truncated` says
    that earlier actions are left out, in which case so are the gaps before the first action.
    """
    digits = len(str(campaign.head))
    has_synced = campaign.agreed > 0
    printed = False

    def print_secrets_and_gaps(before: float) -> None:
        """Print and remove the secrets and gaps that come before this record number."""
        while secrets and secrets[0][0].after < before:
            prefix = " " * digits + "  secret  "
            _, secret = secrets.pop(0)
            narration.print_action(secret, styled(prefix, "magenta"), "", digits + 12)
        while gaps and gaps[0][1] < before:
            first, last = gaps.pop(0)
            if printed or not truncated:
                missing = counted(last - first + 1, "action")
                text = f"Gap: {missing} ({first} to {last}) that the board no longer had."
                output.say(styled(text, "yellow"))

    for action, entry in lines:
        print_secrets_and_gaps(action.number)
        printed = True
        prefix = f"{action.number:>{digits}}  {action.source}  "
        if show_times:
            prefix += time.strftime("%Y-%m-%d %H:%M  ", time.localtime(entry.time))
        marks = []
        if entry.undone:
            marks.append("undone")
        if entry.pending and has_synced:
            marks.append("pending")
        if correction := amended.get(action.id):
            marks.append(
                f"{'dropped' if correction.rolls is None else 'amended'} by {correction.number}"
            )
        suffix = styled(f"  ({', '.join(marks)})" if marks else "", "yellow")
        narration.print_action(action, dim(prefix), suffix, digits + 12)
    printed = printed or bool(gaps or secrets)
    print_secrets_and_gaps(math.inf)
    return printed


def _shelved_rolls(action: shelf.Shelved) -> list[RollSummary]:
    return [RollSummary.from_stored_roll(roll, "laptop") for roll in action.record.rolls]


def _shelved_json(action: shelf.Shelved) -> dict[str, object]:
    about = {"id": action.record.id, "title": action.title, "reason": action.reason or None}
    return about | {
        "time": action.time,
        "rolls": [roll.as_json() for roll in _shelved_rolls(action)],
    }


def _print_shelved(heading: str, actions: list[shelf.Shelved]) -> None:
    if actions:
        output.say("\n", styled(heading, "bold yellow"))
    for action in actions:
        output.say(
            "  ", bold(action.title), "  ", dim(" · ".join(map(str, _shelved_rolls(action))))
        )
        if action.reason:
            output.say("    ", action.reason)
