import random

import pytest

from hitdice_device.drivers.keys import STUCK, Keys

FOUR = ("up", "down", "ok", "back")
WRAP = 2**30


class Hands:
    """Presses keys against a clock, taking events every 5 ms as the firmware would."""

    def __init__(self, names=FOUR, start=0):
        self.time = start
        self.keys = Keys(names, lambda: self.time % WRAP)
        self.events = []

    def set(self, name, closed):
        self.keys.edge(name, closed, self.time % WRAP)

    def wait(self, ms):
        for _ in range(ms // 5):
            self.time += 5
            self.events += iter(self.keys.take, None)

    def press(self, name, ms=50):
        self.set(name, True)
        self.wait(ms)
        self.set(name, False)
        self.wait(50)
        return self.events


def test_a_press_acts_on_its_first_edge():
    hands = Hands()
    hands.set("ok", True)
    assert hands.keys.take() == "ok"
    assert hands.keys.down() == ["ok"]


def test_a_hundred_presses_wait_while_the_firmware_is_busy():
    hands = Hands()
    for _ in range(100):
        for closed in (True, False):
            hands.set("ok", closed)
            hands.time += 50
    hands.wait(5)
    assert hands.events == ["ok"] * 100


@pytest.mark.parametrize("start", [0, WRAP - 300])
@pytest.mark.parametrize(
    ("key", "ms", "events"),
    [
        ("ok", 5000, ["ok"]),
        ("d20", 50, ["d20"]),
        ("back", 600, ["back"]),
        ("back", 5000, ["back", "undo"]),
        ("down", 350, ["down"]),
        ("key0", 100, ["down"]),
        ("key0", 700, ["up"]),
        ("key1", 100, ["ok"]),
        ("key1", 900, ["back"]),
        ("key1", 5000, ["back", "undo"]),
        ("push", 100, ["ok"]),
    ],
)
def test_each_gesture_gives_its_events_also_across_the_tick_wrap(key, ms, events, start):
    assert Hands([key], start).press(key, ms) == events


def test_holding_down_repeats_and_speeds_up():
    hands = Hands()
    hands.set("down", True)
    hands.wait(1400)
    early = len(hands.events)
    hands.wait(1000)
    assert 5 < early < len(hands.events) - early
    assert hands.keys.repeats == len(hands.events) - 1


def test_repeats_do_not_pile_up_behind_a_busy_firmware():
    hands = Hands()
    hands.set("down", True)
    hands.time += 3000
    hands.set("down", False)
    hands.wait(100)
    assert hands.events == ["down"]


@pytest.mark.parametrize(("ms", "events"), [(80, ["ok"]), (600, ["back"])])
def test_a_press_is_timed_by_its_edges_and_not_by_when_it_is_read(ms, events):
    hands = Hands(["key0", "key1"])
    hands.set("key1", True)
    hands.time += ms
    hands.set("key1", False)
    hands.time += 2000
    hands.wait(5)
    assert hands.events == events


def test_a_forgotten_key_does_nothing_more_until_released():
    hands = Hands()
    hands.set("back", True)
    assert hands.keys.take() == "back"
    hands.keys.forget()
    hands.wait(2000)
    hands.set("back", False)
    hands.wait(50)
    assert hands.press("back", 800) == ["back", "undo"]


def test_a_key_stuck_from_power_on_is_ignored_and_the_others_work():
    hands = Hands()
    hands.keys.ignore("down")
    hands.wait(3000)
    assert hands.press("ok") == ["ok"]
    assert hands.keys.down() == ["down"]


def test_a_key_that_sticks_in_play_gives_up():
    hands = Hands()
    hands.set("down", True)
    hands.wait(STUCK)
    hands.events.clear()
    hands.wait(2000)
    assert hands.events == []


def test_another_key_silences_one_that_is_repeating():
    hands = Hands()
    hands.set("down", True)
    hands.wait(1000)
    hands.events.clear()
    assert hands.press("ok", 500) == ["ok"]


def presses_seen(seed, down_ms):
    """100 bouncing presses at 10 a second, with 45 ms erases hiding about half of the time."""
    chance = random.Random(seed)
    edges = []
    for press in range(100):
        for at, closed in ((100 * press + 50, True), (100 * press + 50 + down_ms, False)):
            bounce = sorted(chance.uniform(0, 5) for _ in range(2 * chance.randrange(4)))
            edges += [(at + lag, closed ^ n % 2 == 1) for n, lag in enumerate([0, *bounce])]
    erases, time = [], 0
    while time < 10200:
        time += chance.choice([10, 20, 60, 150]) * chance.uniform(1, 1.5)
        erases.append(time)
        time += 45
    seen = {}
    for at, closed in edges:
        start = next((start for start in erases if start <= at < start + 45), None)
        if start is None:  # the driver cannot tell one that comes just after an erase
            seen[at] = (closed, 50 * any(45 <= at - start < 47 for start in erases))
        else:  # the driver's heartbeat dates the start of an erase to within 10 ms
            seen[start + 45] = (closed, 45 + chance.randrange(11))
    keys, count = Keys(FOUR, lambda: int(now)), 0
    for now, (closed, blind) in seen.items():
        keys.edge("ok", closed, int(now), blind)
        count += len(list(iter(keys.take, None)))
    now = 11000
    return count + len(list(iter(keys.take, None)))


@pytest.mark.parametrize("down_ms", [30, 40, 50, 70])
def test_no_press_is_missed_or_doubled_by_bounce_and_erases(down_ms):
    assert [presses_seen(seed, down_ms) for seed in range(20)] == [100] * 20
