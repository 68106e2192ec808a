"""A board and two laptops, checked against a model of the merge that knows only lists."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from hitdice.campaign import shelf
from hitdice.campaign.store import new_id
from hitdice.transport.ports import PortProblem
from hitdice_rules.refusal import Refused
from tests.rigs.random_play import RandomPlayer
from tests.rigs.simulated_link.ends import HeadlessBoard, Laptop, assert_in_step, pair
from tests.tiers import FULL


class Event(NamedTuple):
    id: str
    verb: str
    value: object = None  # gold, a die's size, or the id that an undo or redo names


def stacks(log):
    done, undone = [], []
    for event in log:
        if event.verb == "undo":
            undone.append(done.pop())
        elif event.verb == "redo":
            done.append(undone.pop())
        else:
            done.append(event)
            undone.clear()
    return {"undo": done, "redo": undone}


def state(log):
    """The day, the haul, and the size of Brand's die."""
    live = stacks(log)["undo"]
    return (
        1 + sum(event.verb == "day" for event in live),
        sum(event.value for event in live if event.verb == "loot"),
        ([10] + [event.value for event in live if event.verb == "set"])[-1],
    )


def days(events, log):
    return [event for event in events if event.verb == "day" and event in stacks(log)["undo"]]


class Seen:
    """A laptop in the model: how much of the board's log it has, and what it did since."""

    def __init__(self, log):
        self.log, self.pending, self.aside = list(log), [], []

    def merge(self, board):
        theirs = [event for event in board[len(self.log) :] if event not in self.pending]
        ours = [event for event in self.pending if event not in board]
        repeated = days(ours, self.log + self.pending)[: len(days(theirs, board))]
        self.log, self.pending = list(board), []
        for event in ours:
            now = self.log + self.pending
            if event.verb in ("undo", "redo"):
                fits = [top.id for top in stacks(now)[event.verb][-1:]] == [event.value]
            else:
                fits = event.verb != "attack" or event.value == state(now)[2]
            (self.pending if fits and event not in repeated else self.aside).append(event)


VERBS = st.sampled_from(["loot", "day", "set", "attack", "undo", "undo", "redo"])
LAPTOPS = st.integers(0, 1)


class BothEnds(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.table = HeadlessBoard(self.folder / "flash", "pool")
        for _ in range(2):
            self.table.do("add", "Fighty")
        self.log = [Event("1", "add"), Event("2", "add")]
        self.laptops = [Laptop(self.folder / name) for name in "ab"]
        for laptop in self.laptops:
            laptop.sync(self.table)
        self.seen = [Seen(self.log), Seen(self.log)]

    def teardown(self):
        shutil.rmtree(self.folder)

    def act(self, end, log, verb, number):
        if verb in ("undo", "redo"):
            stack = stacks(log)[verb]
            if not stack or stack[-1].verb == "add":
                return []
            value, done = stack[-1].id, end.do(verb)
        elif verb == "attack":
            value, done = state(log)[2], end.do(verb, "@Brand", "@Mira", faces=[1, 9])
        else:
            value = 2 * number
            args = {"loot": [value], "day": [], "set": ["@Brand", "die", value]}[verb]
            done = end.do(verb, *args)
        return [Event(getattr(done, "record", done).id, verb, value)]

    @rule(verbs=st.lists(VERBS, min_size=1, max_size=3), number=st.integers(2, 5))
    def play_at_the_table(self, verbs, number):
        for verb in verbs:
            self.log += self.act(self.table, self.log, verb, number)

    @rule(which=LAPTOPS, verbs=st.lists(VERBS, min_size=1, max_size=3), number=st.integers(2, 5))
    def act_on_a_laptop(self, which, verbs, number):
        seen = self.seen[which]
        for verb in verbs:
            seen.pending += self.act(self.laptops[which], seen.log + seen.pending, verb, number)

    @rule(which=LAPTOPS)
    def sync(self, which):
        seen = self.seen[which]
        self.laptops[which].sync(self.table)
        seen.merge(self.log)
        self.log += seen.pending
        seen.merge(self.log)
        assert_in_step(self.table, self.laptops[which])

    @rule(which=LAPTOPS, frames=st.integers(0, 12), power_cut=st.booleans())
    def sync_and_pull_the_cable(self, which, frames, power_cut):
        def meddle(index, to_board, frame):
            if index >= frames:
                raise OSError("unplugged")
            return frame

        laptop, seen = self.laptops[which], self.seen[which]
        with suppress(PortProblem):
            laptop.sync(self.table, meddle=meddle)
        if power_cut:
            self.table.reset()
        # The model is told how far the sync got, and nothing else.
        agreed = laptop.read(lambda campaign: campaign.agreed)
        if agreed >= len(self.log):
            seen.merge(self.log)
            self.log += seen.pending[: self.table.ledger.head - len(self.log)]
            seen.merge(self.log[:agreed])

    @invariant()
    def every_end_is_as_the_model_says(self):
        journal = self.table.journal
        assert [journal.fetch(n + 1).id for n in range(journal.ledger.head)] == ids(self.log)
        assert facts(journal.ledger) == state(self.log)
        for laptop, seen in zip(self.laptops, self.seen):
            assert laptop.ids() == ids(seen.log + seen.pending)
            assert facts(laptop.ledger) == state(seen.log + seen.pending)
            assert [action.record.id for action in laptop.set_aside()] == ids(seen.aside)


def ids(events):
    return [event.id for event in events]


def facts(ledger):
    return ledger.table.day, ledger.table.haul, ledger.table.creatures[0].die


TestBothEnds = BothEnds.TestCase
TestBothEnds.settings = settings(max_examples=500 if FULL else 25, stateful_step_count=25)


@pytest.mark.parametrize("game", ["pool", "step"])
@pytest.mark.parametrize("seed", range(25 if FULL else 1))
def test_any_actions_on_both_ends_are_each_applied_once_or_set_aside(tmp_path, game, seed):
    table, laptop = pair(tmp_path, game)
    made = []
    for turn in range(100 if FULL else 40):
        player = RandomPlayer(table.ledger, f"table {seed} {turn}")
        player.records = Earlier(table.journal.fetch)
        for _ in range(player.between(0, 4)):
            table.journal.append(player.next_record())
        with laptop.session() as session, session.campaign.transaction():
            player = RandomPlayer(session.ledger, f"laptop {seed} {turn}")
            player.records = Earlier(session.campaign.fetch)
            for _ in range(player.between(0, 6)):
                record = player.next_record(new_id())
                session.campaign.append(session.ledger, [session.ledger.read(record.line)])
                made.append(record.id)
        with laptop.session() as session, suppress(Refused):
            if player.one_in(3):
                made.append(
                    session.amend(session.ledger.head - player.between(0, 8), None)[0].record.id
                )
        report = laptop.sync(table)
        assert not report.waiting or table.ledger.game.choice(table.ledger.table)
    while table.ledger.game.choice(table.ledger.table):
        kind, creature = table.ledger.game.choice(table.ledger.table)
        with suppress(Refused):
            table.do("sunder" if kind == "shield" else "rout", creature.id)
        laptop.sync(table)
    assert_in_step(table, laptop)
    aside = [action.record.id for action in laptop.read(shelf.set_aside_actions)]
    applied = [one for one in laptop.ids() if not one.isdigit()]
    assert sorted(applied + aside) == sorted(made)
    assert 0 < len(aside) < len(applied)
    print("applied:", len(applied), "set aside:", len(aside))


class Earlier(dict):
    """A player's memory of records, backed by an end's own."""

    def __init__(self, fetch):
        self.get = fetch
