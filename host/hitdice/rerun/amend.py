"""Amends an earlier action: changes its rolls or targets, or drops it, and reruns later actions.

History is never rewritten, since a board has it too. An amendment is one more record, whose changes
turn the table as it stands into the table as it should be.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from hitdice.campaign import history
from hitdice.campaign.history import AmendmentArgs, Entry, is_correction, reference_of
from hitdice.campaign.store import LAPTOP_UNDO_DEPTH, Campaign
from hitdice.rerun.corrected_history import RerunEntry, as_amended, first_to_rerun, rerun_history
from hitdice.rerun.effects import changes_between
from hitdice_rules.action import CREATURE, Action
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import AMEND, MAX_RECORD_BYTES, Record, read_roll
from hitdice_rules.refusal import Refused
from hitdice_rules.story import answer_text
from hitdice_rules.table import Table

_VERBS_WITH_VICTIM = ("harm", "trap", "touch", "risk")  # the victim is the first argument
# What to suggest, by verb, when the DM asks to change the target of an action that has none.
_NO_TARGET_REMEDIES = {
    "resolve": "Amend the attacker's own declaration, if it has one. Otherwise use `hitdice set`.",
    "foes": "The targets that it chose cannot be amended. Use `hitdice undo` or `hitdice set`.",
}


class Misfit(NamedTuple):
    """A later action that no longer fits once an amendment is made, and so stops counting."""

    number: int
    title: str
    reason: str


class Amendment(NamedTuple):
    """A new amendment, with what the DM should be told about its effect on later actions."""

    record: Record  # on top of the campaign's head, and not yet stored
    notes: list[str]
    misfits: list[Misfit]


def _amendable_entry(
    campaign: Campaign, number: int, amendments: list[Record]
) -> tuple[Entry, int]:
    """Return the entry with this number, and the number at which a rerun must start.

    Raise Refused if the action cannot be amended.
    """
    if not 1 <= number <= campaign.head:
        raise Refused(f"There is no action {number}", "`hitdice log` numbers them.")
    first = first_to_rerun(amendments, number)
    if number <= campaign.head - LAPTOP_UNDO_DEPTH or first <= campaign.stretch_starts()[-1]:
        raise Refused(
            f"Only the last {LAPTOP_UNDO_DEPTH:,} actions can be amended, and none before a gap",
            "Correct the numbers with `hitdice set`.",
        )
    entry = next(history.forwards(campaign, number - 1))
    if entry.undone:
        raise Refused(
            f"Action {number} was undone", "It has no effect, so there is nothing to amend."
        )
    if is_correction(entry.record):
        raise Refused(
            f"Action {number} is an undo, a redo or an amendment",
            f"Amend the action that it names, which is number {reference_of(entry.record).number}.",
        )
    return entry, first


def _state_before_action(campaign: Campaign, number: int) -> tuple[Ledger, Action, Record]:
    """Return the ledger before an action, its rule and its record, all as amended so far."""
    amendments = history.with_code(campaign, AMEND)
    entry, first = _amendable_entry(campaign, number, amendments)
    ledger = campaign.ledger(first - 1)
    action = as_amended(campaign, entry, amendments, history.corrections(amendments))
    for _ in rerun_history(campaign, ledger, number - 1, amendments):
        pass  # iterating advances the ledger
    rule = ledger.game.find(entry.record.code)
    if not rule:
        raise Refused("This version of Hit Dice has no such action")
    return ledger, rule, action.record


def args_with_targets(
    campaign: Campaign, number: int, find_target_ids: Callable[[Table], list[str]]
) -> list[Any]:
    """Return the arguments of action `number`, with its targets replaced.

    `find_target_ids` picks the new targets from the table as it stood before the action.
    """
    ledger, rule, record = _state_before_action(campaign, number)
    indices = [index for index, ask in enumerate(rule.asks) if ask.name in ("target", "targets")]
    if not indices and rule.verb not in _VERBS_WITH_VICTIM:
        remedy = _NO_TARGET_REMEDIES.get(rule.verb, "Use --drop.")
        raise Refused(f"Action {number} names no target", remedy)
    index = indices[0] if indices else 0
    targets = find_target_ids(ledger.table)
    takes_one_target = rule.asks[index].kind == CREATURE
    if takes_one_target and len(targets) > 1:
        raise Refused(f"Action {number} has one target", "Name one.")
    args = record.args + [None] * (index + 1 - len(record.args))  # None stands for a default
    args[index] = targets[0] if takes_one_target else targets
    if rule.answers(ledger.table, args, False)[index] is None:  # such as a declared move
        raise Refused(f"Action {number} names no target", "Use --drop.")
    return args


def amended_rolls(
    campaign: Campaign, number: int, dice: Dice | None, args: list[Any] | None = None
) -> list[list[int]]:
    """Return the rolls that action `number` would record with these dice and arguments.

    Where `dice` or `args` is None, the action's own are used.
    """
    ledger, rule, record = _state_before_action(campaign, number)
    if rule.verb == "expression" and history.story_of(record, ledger.table).answer("amount"):
        raise Refused(
            f"Action {number} rolled an amount, and other faces would not change its effect",
            f"If action {number + 1} used it, run `hitdice amend {number + 1} --drop`, and then "
            "enter that action again.",
        )
    dice = dice or Dice.recorded(record.rolls)
    return ledger.perform(rule.verb, args or record.args, dice, record.id).rolls


def amend(
    campaign: Campaign,
    number: int,
    rolls: list[list[int]] | None,
    laptop_id: str,
    args: list[Any] | None = None,
) -> Amendment:
    """Return the amendment that gives action `number` these rolls, or drops it if they are None.

    `args`, if given, replace the action's arguments. `laptop_id` is the id for the amendment's own
    record. Nothing is stored.
    """
    amendments = history.with_code(campaign, AMEND)
    current = campaign.ledger()
    entry, first = _amendable_entry(campaign, number, amendments)
    amended_id = entry.record.id
    action_title = entry.story().title
    if previous := history.corrections(amendments).get(amended_id):
        if rolls is None and previous.rolls is None:
            remedy = "`hitdice log` shows the amendment that dropped it."
            raise Refused(f"Action {number} has been dropped already", remedy)
        args = args or previous.args
    title = _amendment_title(campaign, number, action_title, rolls, args)
    misfit_ids: list[str] = []  # the record holds this list, which is filled in below
    stored = AmendmentArgs(
        amended_id, number, title[:200], 0 if rolls is None else rolls, misfit_ids, args or 0
    )
    record = Record(current.head + 1, AMEND, list(stored), [], [], 0, laptop_id)

    # Rerun without the new amendment first, to leave out the notes that earlier amendments cause.
    old_results = rerun_history(campaign, campaign.ledger(first - 1), current.head, amendments)
    old_notes = {note for result in old_results for note in result.notes}
    corrected = campaign.ledger(first - 1)
    results = rerun_history(campaign, corrected, current.head, [*amendments, record])
    notes, misfits = _collect_notes_and_misfits(results, amended_id, old_notes)
    misfit_ids.extend(action_id for action_id, _ in misfits)

    record.changes = changes_between(current.table, corrected.table)
    if len(record.seal(current.chain).line) > MAX_RECORD_BYTES:
        raise Refused(
            "That amendment changes too much to be saved as one action",
            "Correct the numbers with `hitdice set`.",
        )
    return Amendment(current.read(record.line), notes, [misfit for _, misfit in misfits])


def _collect_notes_and_misfits(
    results: Iterator[RerunEntry], amended_id: str, old_notes: set[str]
) -> tuple[list[str], list[tuple[str, Misfit]]]:
    """Run a rerun to its end. Return its new notes, and (action id, misfit) for each misfit.

    Raise Refused if the amended action itself does not fit.
    """
    notes = []
    misfits = []
    for result in results:
        record = result.entry.record
        if record.id == amended_id and not result.entry.undone:
            if verdict := result.entry.story().verdict:
                notes.append(f"It now gives {verdict}.")
        else:
            notes += [note for note in result.notes if note not in old_notes]
        if result.misfit_reason:
            if record.id == amended_id:
                raise Refused(result.misfit_reason)
            misfits.append((record.id, Misfit(record.number, result.title, result.misfit_reason)))
    return notes, misfits


def _amendment_title(
    campaign: Campaign,
    number: int,
    action_title: str,
    rolls: list[list[int]] | None,
    args: list[Any] | None,
) -> str:
    if rolls is None:
        return f"Dropped: {action_title}"
    faces = ", ".join(str(face) for roll in rolls for face in read_roll(roll).faces)
    title = f"Amended: {action_title}"
    if args:
        title += f", now {_describe_new_target(campaign, number, rolls, args)}"
    if faces:
        title += f", with {faces}"
    return title


def _describe_new_target(
    campaign: Campaign, number: int, rolls: list[list[int]], args: list[Any]
) -> str:
    """Return the action's title with its new arguments, or just "at TARGETS" for a `declare`."""
    ledger, rule, record = _state_before_action(campaign, number)
    retargeted = ledger.perform(rule.verb, args, Dice.recorded(rolls), record.id)
    story = history.story_of(retargeted, ledger.table)
    targets = [story.answers[index] for index, ask in enumerate(rule.asks) if ask.name == "targets"]
    return f"at {answer_text(targets[0])}" if rule.verb == "declare" else story.title


def amend_again(campaign: Campaign, original: Record) -> tuple[Record, list[str]]:
    """Work out an unsent amendment again, after a merge has added the board's new actions.

    Return its new record, and notes for the DM if its effect is different.
    """
    stored = AmendmentArgs(*original.args)
    recent = islice(history.backwards(campaign), LAPTOP_UNDO_DEPTH)
    number = next((entry.record.number for entry in recent if entry.record.id == stored.id), 0)
    if not number:
        raise Refused("The action that it amends is too far back")
    rolls = None if stored.rolls == 0 else stored.rolls
    record, _, misfits = amend(campaign, number, rolls, original.laptop_id, stored.args or None)
    same_misfits = AmendmentArgs(*record.args).misfit_ids == stored.misfit_ids
    if record.changes == original.changes and same_misfits:
        return record, []
    misfit_notes = [
        f'Action {misfit.number}, "{misfit.title}", does not fit the amendment: {misfit.reason}.'
        for misfit in misfits
    ]
    return record, [
        f'"{stored.title}" now also applies to what was played on the board.',
        *misfit_notes,
    ]
