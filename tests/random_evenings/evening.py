"""Plays a seeded random evening on two laptops and a virtual board, and checks every step.

It uses only commands and buttons, so it runs on an earlier release too. To add a feature, add its
command to `Laptop.any_command`, and anything that it creates or removes to `model.py`.
Give any secret a marker in `canaries.py`.
"""

import json
import random
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction

from tests.compat.releases import Device, Host
from tests.random_evenings.model import (
    RELIC,
    ROOMS,
    WAITING,
    WANDERER,
    WANDERERS_PURSE,
    Model,
    Seen,
    State,
    kind,
    step_of,
)
from tests.tiers import ROOT

DICE = {"pool": 'pool = "1d6"', "step": 'die = "d6"'}
HEROES = {
    "pool": ["--class Fighty --level 2", "--class Spelly --level 2", "--class Holy"],
    "step": ["--die d10 --item Shield", "--item Firebomb", "--die d6"],
}


def dungeon(game, is_current):
    """Only the current release has items, waiting creatures and doors that open."""
    monsters = [(name, purse) for _, name, _, purse in ROOMS.values() if name]
    text = ""
    for name, purse in [*monsters, (WANDERER, WANDERERS_PURSE), ("Sleeper", 0)]:
        text += f'[[monster]]\nname = "{name}"\n{DICE[game]}\ntreasure = {purse}\n'
    for number, (gold, name, count, _) in ROOMS.items():
        foes = json.dumps([f"{count} {name}"] if name else [])
        text += f"[[room]]\nnumber = {number}\nfoes = {foes}\ntreasure = {gold}\n"
        text += 'traps = ["Darts: harm 1"]\n'
        if is_current:
            text += f'items = ["{RELIC} {number}"]\n'
            text += f"exits = [{number + 1}]\n" if number + 1 in ROOMS else ""
        if is_current and number in WAITING:
            text += 'waiting = ["{1} Sleeper as {0}"]\n'.format(*WAITING[number])
    text += f'[wandering]\nfoes = ["nothing", "{WANDERER}"]\n'
    own_table = f'[wandering.level0]\nfoes = ["1-2: note: Drums", "3-4: {WANDERER}"]\n'
    return text + own_table if is_current else text


class Laptop:
    def __init__(self, evening, file):
        self.evening, self.file, self.chance = evening, file, evening.chance
        self.online = True
        self.model = None
        self.undoable = []  # (how many actions, the state before them)
        self.redoable = []

    def run(self, line, online=None):
        """Its JSON, or None if it was refused."""
        evening = self.evening
        link = f"--port {evening.board.url}" if (self.online if online is None else online) else ""
        ran = evening.host.run(
            evening.folder, f"{link or '--offline'} -c {self.file} {line} --json"
        )
        evening.transcript.append(f"{self.file}{'' if link else ' offline'}: {line} {ran.err}")
        return None if ran.status else json.loads(ran.out)

    def look(self):
        mark = len(self.evening.transcript)
        status = self.run("status")
        if "floor" not in status:  # release 1.1 shows this only in an export
            gold = self.run("export", False)["table"]["treasure"]
            status["floor"] = {"gold": gold, "items": []}
        seen = Seen(status, self.run("room", False)["rooms"])
        del self.evening.transcript[mark:]
        return seen

    def begin(self):
        self.model = Model(self.evening.broke, State(self.look(), acted=None), self.evening.counts)
        self.undoable, self.redoable = [], []

    @property
    def seen(self):
        return self.model.state.seen

    def is_in_step(self):
        """It is not while its actions wait for a choice on the board."""
        return not self.seen.status["unsynced"]

    def do(self, line, **claims):
        """`claims` are those of `step_of`, for the first of its actions."""
        done = self.run(line)
        self._took(done["actions"] if done else [], claims)

    def press(self, button):
        head = self.seen.status["head"]
        screen = self.evening.board.play(button)
        self.evening.transcript.append(f"board: {button} → {screen}")
        if "Which room?" in screen and not self.evening.board_may_enter_rooms:
            self.evening.board.play("back")
        newest = self.run("log -n 3")["actions"]
        actions = [one for one in newest if one["number"] > head]
        self.evening.counts["actions on the board"] += len(actions)
        self._took(actions, {})

    def _took(self, actions, claims):
        before = self.model.state
        steps = [
            step_of(action, before.seen, **claims if action is actions[0] else {})
            for action in actions
        ]
        self.evening.counts.update(action["action"] for action in actions)
        self.model.after_actions(steps, self.look())
        if steps:
            self.undoable.append((len(steps), before))
            self.redoable = []

    def retrace(self, verb):
        source, to = self.undoable, self.redoable
        if verb == "redo":
            source, to = to, source
        if not source:
            return
        count, expected = source.pop()
        to.append((count, self.model.state))
        if verb == "undo" and count == 1 and self.is_in_step() and self.chance.random() < 0.3:
            self.evening.transcript.append("board: hold back")
            self.evening.board.play("restart", "hold back")
        else:
            assert self.run(f"{verb} {count}")
        self.evening.counts[verb] += 1
        self.model.after_undo_or_redo(expected, self.look())

    def amend(self):
        before = self.model.state
        recent = [step for step in before.steps[-8:] if step.action["action"] != "note"]
        kills = [step for step in recent if step.felled()]
        if not recent:
            return
        target = self.chance.choice(kills if kills and self.chance.random() < 0.6 else recent)
        number, rolls = target.action["number"], target.action["rolls"]
        drop = not (rolls and target.felled()) or self.chance.random() < 0.3
        # The attacker's dice show 1, and the last roller's their highest face.
        faces = [1 for roll in rolls[:-1] for _ in roll["faces"]]
        faces += [roll["die"] for roll in rolls[-1:] for _ in roll["faces"]]
        how = "--drop" if drop else "--dice " + ",".join(map(str, faces))
        done = self.run(f"amend {number} {how}")
        if not done:
            self._took([], {})
            return
        self.evening.counts["amend"] += 1
        dropped = [one["number"] for one in done["misfits"]] + ([number] if drop else [])
        misses = any(f"It now gives {word}." in done["changes"] for word in ("MISS", "SAFE"))
        self.model.after_amend(target, dropped, misses, self.look())
        self.undoable.append((1, before))
        self.redoable = []

    def any_command(self):
        """One that suits the table, though the rules may still refuse it."""
        evening, seen, pick, between = (
            self.evening,
            self.seen,
            self.chance.choice,
            self.chance.randint,
        )
        party = [one for one in seen.table if one["side"] == "party"]
        foes, fight = seen.up("foe"), seen.status["fight"]
        dead = [one for one in party if one["state"] == "dead" and not one["follower"]]
        holders = [one for one in seen.table if any(kind(item) == RELIC for item in one["items"])]
        lying = seen.status["floor"]["items"] + seen.status.get("pack", [])
        gold, room = between(1, 300), pick([*ROOMS])

        def name(creatures):
            return f"'{pick(creatures)['name']}'"

        def relic(holder):
            return pick([item for item in holder["items"] if kind(item) == RELIC])

        def equip():
            new = evening.new_name(RELIC)
            own = " --kind gear" if evening.game == "step" else ""
            self.do(f"equip {name(seen.table)} '{new}'{own}", relics={new: 1})

        def drop():
            holder = pick(holders)
            item = relic(holder)
            self.do(f"equip {name([holder])} '{item}' --drop")

        def give_a_relic():
            holder = pick(holders)
            self.do(f"give {name([holder])} {name(seen.table)} '{relic(holder)}'")

        def set_a_purse():
            one = pick(seen.table)
            line = f"set {name([one])} gold {gold}"
            self.do(line, gold=gold - Fraction(one["gold"]), varies=True)

        def loot_an_amount():
            here = seen.status["floor"]["gold"]
            self.do(f"loot {gold}", gold=max(0, gold - here), varies=True)

        def hire():
            share = pick(["none", "half", "full"])
            self.do(f"add '{evening.new_name('Hireling')}' --follower --share {share}")

        def plain(make):
            return lambda: self.do(make())

        moves = [
            (25 if seen.status["next"] else 0, plain(lambda: "next")),
            (2 if foes else 14, plain(lambda: f"room enter {room}")),
            (3, plain(lambda: "room wander")),
            (2, plain(lambda: f"foe {WANDERER} --name '{evening.new_name(WANDERER)}'")),
            (7 if foes else 0, plain(lambda: f"harm {name(foes)} 5")),
            (3 if foes and party else 0, plain(lambda: f"attack {name(party)} {name(foes)}")),
            (2 if fight else 0, plain(lambda: f"pass {name(seen.table)}")),
            (3 if foes else 0, plain(lambda: "flee --party")),
            (1 if fight else 0, plain(lambda: f"flee {name(seen.table)}")),
            (0 if not fight else 1 if foes else 15, plain(lambda: "end")),
            (3, plain(lambda: "loot")),
            (1, loot_an_amount),
            (1, plain(lambda: "leave")),
            (2, plain(lambda: "day")),
            (1, plain(lambda: "room trap --party")),
            (1, plain(lambda: "note It rains")),
            (1 if len(party) < 6 else 0, hire),
            (8 if len(seen.up("party")) < 2 else 0, lambda: evening.add_hero(self)),
            (2 if party else 0, plain(lambda: f"set {name(party)} state dead")),
            (8 if dead else 0, plain(lambda: f"replace {name(dead)} '{evening.new_name('Hero')}'")),
            (2 if holders else 0, give_a_relic),
            (1 if holders else 0, drop),
            (3 if lying and party else 0, plain(lambda: f"take {name(party)} '{pick(lying)}'")),
        ]
        if seen.table:
            moves += [
                (5, equip),
                (3, lambda: self.do(f"set {name(seen.table)} gold +{gold}", gold=gold)),
                (1, set_a_purse),
                (3, plain(lambda: f"give {name(seen.table)} {name(seen.table)} {between(1, 9)}")),
                (1, plain(lambda: f"set {name(seen.table)} side {pick(['party', 'foe'])}")),
                (1, plain(lambda: f"remove {name(seen.table)}")),
                (1, plain(lambda: f"absent {name(seen.table)} {pick(['', '--no', '--no'])}")),
            ]
        if evening.is_current:
            moves += self._room_and_condition_moves(name)
        weights, commands = zip(*moves)
        [command] = self.chance.choices(commands, weights)
        command()

    def _room_and_condition_moves(self, name):
        seen, pick = self.seen, self.chance.choice
        standing, party = seen.up("party") + seen.up("foe"), seen.up("party")
        here, floor = seen.status["room"], seen.status["floor"]["items"]

        def two_names():
            return " ".join(name([one]) for one in self.chance.sample(standing, 2))

        def timed_condition():
            condition = self.evening.new_name("dazed")
            self.do(f"condition {two_names()} {condition} --rounds {pick([1, 1, 2])}")

        return [
            (10 if seen.status["waiting"] else 0, lambda: self.do("room reveal")),
            (
                5 if here in ROOMS and floor and party else 0,
                lambda: self.do(f"room take '{pick(floor)}' --by {name(party)}"),
            ),
            (
                6 if here in ROOMS and not seen.up("foe") else 0,
                lambda: self.do(f"room enter {here + pick([-1, 1])}"),
            ),
            (5 if standing[1:] else 0, timed_condition),
            (1 if standing[1:] else 0, lambda: self.do(f"harm {two_names()}")),
        ]


class Evening:
    def __init__(self, host, board, folder, game, seed, broke, is_current):
        self.host, self.board, self.folder, self.game = host, board, folder, game
        self.chance, self.counts, self.transcript = random.Random(seed), Counter(), []
        self.broke = broke or self._fail
        self.board_may_enter_rooms, self.is_current = True, is_current
        self._names = 0
        self.dm, self.other = Laptop(self, "dm"), Laptop(self, "other")
        (folder / "dungeon.toml").write_text(dungeon(game, is_current), "utf-8")
        assert self.dm.run(f"new --game {game}" + (" --advanced" if seed % 2 else ""))
        assert self.dm.run("room load dungeon.toml")
        self.dm.begin()
        for _ in range(3):
            self.add_hero(self.dm)

    def _fail(self, invariant, verb, detail):
        lately = "\n".join(self.transcript[-30:])
        raise AssertionError(f"{lately}\n\nAfter {verb}, {invariant}: {detail}")

    def new_name(self, stem):
        self._names += 1
        return f"{stem} {100 + self._names}"

    def add_hero(self, laptop):
        laptop.do(f"add '{self.new_name('Hero')}' {self.chance.choice(HEROES[self.game])}")

    def step(self):
        dm = self.dm
        moves = {
            dm.any_command: 60,
            lambda: self.press_ok(dm): 8,
            lambda: dm.retrace("undo"): 6,
            lambda: dm.retrace("redo"): 4,
            dm.amend: 10,
            self.play_apart: 3,
        }
        self.chance.choices([*moves], [*moves.values()])[0]()

    def play(self, steps):
        dm = self.dm
        for _ in range(steps):
            self.step()
        verified = dm.run("verify")
        assert (verified["ok"], verified["other_rules"]) == (True, [])
        assert dm.run("recap") and dm.run("report page.html") and dm.run("export log.md")

    def press_ok(self, laptop):
        for _ in range(self.chance.randint(1, 5) if laptop.is_in_step() else 0):
            laptop.press("ok")

    def play_apart(self):
        """The DM's laptop is unplugged while the board and another laptop play on."""
        dm, other = self.dm, self.other
        if not dm.is_in_step():
            return
        other.begin()
        dm.online = False
        dm.model.state = replace(dm.model.state, steps=())
        if dm.seen.table and self.chance.random() < 0.3:
            for laptop, gold in ((dm, 200), (other, 50)):
                laptop.do(f"set '{dm.seen.table[0]['name']}' gold +{gold}", gold=gold)
        else:
            for _ in range(self.chance.randint(1, 4)):
                dm.any_command()
            other.any_command()
            self.press_ok(other)
        while other.seen.status["pending"]:  # or the DM's actions would wait for the answer
            other.do("next")
        dm.online = True
        report = dm.run("sync")
        self.counts["merge"] += 1
        set_aside = [one["id"] for one in report["set_aside"]]
        dm.model.after_merge(other.model, dm.model.state.steps, set_aside, dm.look())
        dm.undoable, dm.redoable = [], []
        if not report["waiting"] and other.look().everything() != dm.seen.everything():
            self.broke("sync", "sync", "the two laptops differ")


@contextmanager
def evening_of(source, folder, game, seed, broke=None):
    """With no `broke`, the first fault fails the test, and shows the steps that led to it."""
    folder.mkdir()
    with Host(source, seed) as host, Device(source, folder / "flash") as board:
        yield Evening(host, board, folder, game, seed, broke, source == ROOT)
