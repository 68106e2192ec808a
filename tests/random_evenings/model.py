"""What must be true of any evening, worked out from what the commands print.

It imports nothing of Hit Dice, and knows no rule of either game. It counts gold, marked items and
creatures, lists who has had a turn, and follows the doors and the timed conditions.
"""

import re
import shlex
from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction

# By room: its gold, and the name, number and purse of its foes. Each name is used in one room.
ROOMS = {
    1: (34, "Gatekeeper", 1, 0),
    2: (0, "Cook", 2, 7),
    3: (120, "", 0, 0),
    4: (55, "Miner", 3, 2),
    5: (500, "Warden", 1, 40),
    6: (9, "Scribe", 2, 0),
}
# By room: the name and number of the creatures that wait there. Room N has an exit to room N + 1.
WAITING = {2: ("Snorer", 2), 3: ("Lurker", 1), 5: ("Beggar", 1)}
# Rooms that only the canaries enter, and whose gold is never taken.
VAULTS = {11: (731201, "", 0, 0), 12: (731202, "", 0, 0)}
WANDERER, WANDERERS_PURSE = "Stray", 5
FOES = {
    WANDERER,
    *(name for _, name, _, _ in ROOMS.values()),
    *(name for name, _ in WAITING.values()),
}
RELIC = "Relic"  # the items that are counted have names such as Relic 7
TURN_VERBS = ("attack", "fireball", "scare", "restore", "wall", "search", "flee", "pass")


def kind(name):
    return name.rstrip("0123456789 ")


class Seen:
    """One look at a campaign, from the JSON of `status` and `room`."""

    def __init__(self, status, rooms):
        self.status, self.table = status, status["creatures"]
        self.rooms = {room["number"]: room["now"] for room in rooms if room["entered"]}
        remembered = [foe for now in self.rooms.values() for foe in now["foes"] if not foe["id"]]
        everyone = self.table + remembered
        self.present = Counter(kind(one["name"]) for one in everyone)
        self.standing = Counter(kind(one["name"]) for one in everyone if one["state"] == "up")
        # What a room holds counts from the start, since entering it must add nothing.
        contents = [room["now"] or room for room in rooms]
        for group in [group for room in contents for group in room.get("waiting", ())]:
            count, name = re.fullmatch(r"(?:(\d+) × )?(?:.* as )?(.*)", group).groups()
            for counter in (self.present, self.standing):
                counter[kind(name)] += int(count or 1)
        self.open_doors = {
            frozenset((number, int(text.partition(":")[0])))
            for number, now in self.rooms.items()
            for text in now.get("exits", ())
            if "open" in text
        }
        gold = [Fraction(one["gold"]) for one in everyone] + [status.get("haul", 0)]
        items = [item for one in everyone for item in one["items"]] + status.get("pack", [])
        for number, now in self.rooms.items():
            treasure, _, count, purse = (ROOMS | VAULTS)[number]
            gold.append(now["treasure"] - treasure - count * purse)
        items += [item for room in contents for item in room.get("items", ())]
        if not status["room"]:
            gold.append(status["floor"]["gold"])
            items += status["floor"]["items"]
        self.gold = sum(gold)  # beyond what the entered rooms were stocked with
        self.relics = Counter(item for item in items if kind(item) == RELIC)

    def everything(self):
        keys = ("creatures", "haul", "floor", "pack", "room", "day", "round", "pending")
        return [self.status.get(key) for key in keys], self.rooms

    def up(self, side):
        return [
            c for c in self.table if (c["side"], c["state"], c["absent"]) == (side, "up", False)
        ]

    def timers(self):
        """The last round of each timed condition, by (a creature's name, the condition)."""
        return {
            (one["name"], condition): last
            for one in self.table
            for condition, last in one.get("last_rounds", {}).items()
        }

    def foe_ids(self):
        return {one["id"] for one in self.table if one["side"] == "foe"}


@dataclass(frozen=True)
class Step:
    """One action, and what it should have done to the totals."""

    action: dict
    gold: Fraction
    relics: Counter
    # What it adds or removes hangs on the table, so it may rightly differ when it is taken again.
    varies: bool

    def words(self):
        return "; ".join([self.action["title"], *self.action["notes"]])

    def felled(self):
        """The names of foes."""
        deaths = (re.fullmatch(r"(.+) (dies|is bleeding out.*)", n) for n in self.action["notes"])
        return [death[1] for death in deaths if death and kind(death[1]) in FOES]


def step_of(action, before, gold=0, relics=None, varies=False):
    """`gold` and `relics` are what the command itself said to add. The rest is in its words."""
    relics = Counter(relics or {})
    if action["action"] in ("wander", "foe"):
        gold += WANDERERS_PURSE * sum(kind(one["name"]) == WANDERER for one in action["added"])
    for note in action["notes"]:
        for thing in note.split(": ", 1)[1].split(", ") if note.startswith("Out of play") else ():
            varies = True
            if thing.endswith(" gold"):
                gold -= _amount(thing.removesuffix(" gold"))
            elif kind(thing) == RELIC:
                relics[thing] -= 1
    fled = any(one["state"] == "fled" for one in before.table if one["side"] == "foe")
    leaves = action["action"] in ("flee", "rout", "remove", "leave", "side")
    return Step(action, gold, relics, varies or fled or leaves or not before.status["room"])


def _amount(text):
    for sign, fraction in (("½", " 1/2"), ("⅓", " 1/3"), ("⅔", " 2/3")):
        text = text.replace(sign, fraction)
    return sum(map(Fraction, text.split()))


@dataclass(frozen=True)
class State:
    seen: Seen
    steps: tuple = ()  # the live actions that may be amended
    acted: frozenset | None = frozenset()  # ids, in this round; None until the next, if unknown
    round: int = 1


@dataclass
class Model:
    """Each `after_…` checks one step, and calls `broke(invariant, step, detail)` for a fault."""

    broke: object
    state: State
    counts: Counter = field(default_factory=Counter)

    def after_actions(self, steps, seen):
        before, verb = self.state.seen, steps[-1].action["action"] if steps else "nothing"
        self._check_totals(verb, before, seen, steps, [])
        self._check_creatures(verb, before, seen, steps)
        self._check_doors(verb, before, seen)
        self._check_timers(verb, before, seen, steps)
        acted, round_ = self._turns_after(steps, seen)
        self.state = State(seen, self.state.steps + tuple(steps), acted, round_)
        self._check_turn(verb)

    def after_undo_or_redo(self, expected, seen):
        if seen.everything() != expected.seen.everything():
            self.broke("undo", "undo", f"{expected.seen.everything()} became {seen.everything()}")
        self.state = replace(expected, seen=seen)
        self._check_turn("undo")

    def after_amend(self, target, dropped, misses, seen):
        """`dropped` are the numbers that no longer count. A target that `misses` fells nobody."""
        before, steps = self.state.seen, self.state.steps
        span = steps[steps.index(target) :]
        gone = [step for step in span if step.action["number"] in dropped]
        kept = [step for step in span if step not in gone]
        if not any(step.varies for step in span):
            self.counts["exact amendments"] += 1
            self._check_totals("amend", before, seen, [], gone)
            arrivals = ("enter", "reveal", "foe", "wander", "add", "hire", "replace")
            if (misses or target in gone) and not [
                s for s in gone if s.action["action"] in arrivals
            ]:
                for name in target.felled():
                    touched = any(name in step.words() for step in kept if step is not target)
                    if not (touched or seen.standing[kind(name)]):
                        self.broke("creatures", "amend", f"nothing fells {name}, who is nowhere")
        # What the later actions now do is not printed, so they cannot be amended again exactly.
        steps = steps[: -len(span)] + tuple(replace(step, varies=True) for step in kept)
        self._start_afresh("amend", seen, steps)

    def after_merge(self, board, pending, set_aside, seen):
        """`board` is the other end's model. `pending` are this laptop's steps since they met."""
        kept = [step for step in pending if step.action["id"] not in set_aside]
        verb = "sync of " + ", ".join(sorted({step.action["action"] for step in pending}))
        if not any(step.varies for step in (*pending, *board.state.steps)):
            self.counts["exact merges"] += 1
            self._check_totals(verb, board.state.seen, seen, kept, [])
        self._start_afresh(verb, seen, ())

    def _start_afresh(self, verb, seen, steps):
        if twice := [relic for relic, count in seen.relics.items() if count > 1]:
            self.broke("items", verb, f"{twice} are in two places")
        self.state = State(seen, steps, None if seen.foe_ids() else frozenset())

    def _check_totals(self, verb, before, seen, added, removed):
        gold = before.gold + sum(s.gold for s in added) - sum(s.gold for s in removed)
        if seen.gold != gold:
            self.broke("gold", verb, f"{seen.gold - gold} gold appeared")
        relics = before.relics.copy()
        for step in added:
            relics.update(step.relics)
        for step in removed:
            relics.subtract(step.relics)
        if relics != seen.relics:
            self.broke("items", verb, f"{relics - seen.relics} went, {seen.relics - relics} came")

    def _check_creatures(self, verb, before, seen, steps):
        if emptied := before.rooms.keys() - seen.rooms.keys():
            self.broke("rooms", verb, f"{emptied} will be stocked again")
        words = " ".join(step.words() for step in steps)
        fled_outside = verb == "retreat" and not before.status["room"]
        for name, count in (before.standing - seen.present).items():
            if words.count(name) < count and not fled_outside:
                self.broke("creatures", verb, f"{name} left play without a word")
        came = Counter()
        for step in steps:
            if step.action["action"] not in ("enter", "reveal"):
                came.update(kind(one["name"]) for one in step.action["added"])
        for number in seen.rooms.keys() - before.rooms.keys():
            _, name, count, _ = (ROOMS | VAULTS)[number]
            came[name] += count
        if extra := seen.present - before.present - came:
            self.broke("creatures", verb, f"{extra} came from nowhere")

    def _check_doors(self, verb, before, seen):
        rooms = {before.status["room"], seen.status["room"]}
        has_exits = any("exits" in now for now in seen.rooms.values())  # release 1.1 has none
        is_next_door = has_exits and rooms <= ROOMS.keys() and max(rooms) - min(rooms) == 1
        expected = before.open_doors | ({frozenset(rooms)} if is_next_door else set())
        if seen.open_doors != expected:
            self.broke("doors", verb, f"{seen.open_doors} are open, and not {expected}")

    def _check_timers(self, verb, before, seen, steps):
        if late := [timer for timer, last in seen.timers().items() if last < seen.status["round"]]:
            self.broke("conditions", verb, f"{late} should have ended")
        words = " ".join(step.words() for step in steps)
        living = {one["name"]: one for one in seen.table if one["state"] != "dead"}
        is_same_fight = before.foe_ids() & seen.foe_ids() and verb != "day"
        for (name, condition), last in before.timers().items():
            if name in living and condition not in living[name]["conditions"]:
                self.counts["conditions that ended"] += 1
                is_same_creature = living[name]["id"] in [one["id"] for one in before.table]
                if is_same_creature and f"{name} is no longer {condition}" not in words:
                    self.broke("conditions", verb, f"{condition} ended without a word")
                if is_same_fight and seen.status["round"] <= last:
                    self.broke("conditions", verb, f"{condition} ended before round {last} did")

    def _turns_after(self, steps, seen):
        before, acted, round_ = self.state.seen, self.state.acted, self.state.round
        if not before.foe_ids() & seen.foe_ids():
            return frozenset(), 1
        if acted is None:
            now = seen.status.get("round")
            return (None, 1) if now == before.status.get("round") else (frozenset(), now)
        for step in steps:
            if step.action["action"] in TURN_VERBS:
                named = [
                    c for c in before.table if step.action["title"].startswith(c["name"] + " ")
                ]
                acted |= {max(named, key=lambda one: len(one["name"]))["id"]}
        party, foes = seen.up("party"), seen.up("foe")
        if party and foes and all(one["id"] in acted for one in party + foes):
            return frozenset(), round_ + 1
        return acted, round_

    def _check_turn(self, verb):
        seen, acted = self.state.seen, self.state.acted
        party, foes = seen.up("party"), seen.up("foe")
        if seen.status["game"] != "pool" or acted is None or not (party and foes):
            return
        self.counts["turns"] += 1
        waiting = [one["name"] for one in party + foes if one["id"] not in acted]
        suggested = shlex.split(seen.status["next"])[-2]
        if suggested not in waiting:
            self.broke("turn", verb, f"{suggested} is suggested while {waiting} wait")
            self.state = replace(self.state, acted=None)
        elif seen.status.get("round", self.state.round) != self.state.round:
            self.broke("round", verb, f"it is {seen.status['round']}, not {self.state.round}")
