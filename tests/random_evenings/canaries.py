"""A random evening in which every secret has a unique marker, which no player may ever be shown.

To add a kind of secret, give `Canaries` a `plant_…` method, or put a marker in `library`.
"""

import re
from contextlib import contextmanager

from hitdice.core.live import LiveCampaign
from hitdice.core.players.live import LiveView
from hitdice.files.tables import PARTS
from hitdice.web.address import Address
from hitdice.web.screen import TableScreen
from tests.random_evenings.evening import DICE, HEROES
from tests.random_evenings.model import ROOMS, VAULTS, WANDERER, WANDERERS_PURSE
from tests.rigs.command_line import Shell
from tests.rigs.web_server import ask, hear

# A marker is a word such as Canary7x, or an amount of gold such as 731,207. On a map, it is
# the width of a room that was not entered, or the sign of a door that was not found.
UNENTERED_ROOM, UNSEEN_FEET = 50, 3650
UNSEEN_SHAPE = f"h{2 * UNSEEN_FEET}v"
MARKER = re.compile(rf"canary\d+x|(?<![\d.])731,?2\d\d\b|{UNSEEN_SHAPE}|>S<", re.IGNORECASE)
# The commands whose output is for players.
COMMANDS = [
    "recap", "recap --evening 1", "report - --all", "report - --evening", "export --format md",
    *[f"export --format md --only {part}" for part in PARTS],
]  # fmt: skip


class Canaries:
    def __init__(self, evening, live, screens):
        self.evening, self.dm, self.pick = evening, evening.dm, evening.chance.choice
        self.live, self.screens = live, screens
        self.hit = Shell(f"--offline -c '{evening.folder / 'dm'}'")
        self.secrets = {}  # what each marker stands for
        evening.board_may_enter_rooms = False  # since it offers the secret ones
        self.disguise = self.marker("a foe's kind")
        (evening.folder / "secrets.toml").write_text(self.library(), "utf-8")
        assert self.dm.run("room load secrets.toml"), evening.transcript[-1]

    def marker(self, what):
        word = f"Canary{len(self.secrets)}x"
        self.secrets[word.lower()] = what
        return word

    def amount(self, what):
        gold = 731210 + sum(marker.isdigit() for marker in self.secrets) % 90
        self.secrets[str(gold)] = what
        return gold

    def library(self):
        game, marker = self.evening.game, self.marker
        unmet = marker("a monster that was not met")
        text = f'[[monster]]\nname = "{unmet}"\n{DICE[game]}\n'
        text += f'[[monster]]\nname = "{self.disguise}"\n{DICE[game]}\n'
        text += f'treasure = {WANDERERS_PURSE}\nnotes = ["{marker("a note on a monster")}"]\n'
        if game == "step":
            text += f'traits = ["{marker("a trait")}"]\n'
            text += f'[[item]]\nname = "{marker("an item")}"\nkind = "gear"\n'
        text += f'[[roll]]\nname = "{marker("a saved roll")}"\nexpression = "1d6"\n'
        text += f'[[room]]\nnumber = {UNENTERED_ROOM}\nname = "{marker("a room")}"\n'
        text += f'foes = ["{unmet}"]\ntreasure = {self.amount("a room that was not entered")}\n'
        for number, (gold, *_) in VAULTS.items():
            self.secrets[str(gold)] = "untaken treasure"
            text += f'[[room]]\nnumber = {number}\nname = "Vault"\ntreasure = {gold}\n'
            text += f'traps = ["{marker("a trap")}: harm 1"]\nnotes = ["{marker("a note")}"]\n'
            text += f'exits = ["{UNENTERED_ROOM}: hidden"]\n'
            text += f'items = ["{marker("an untaken item")}"]\n'
        text += self.map_of_the_vaults()
        text += f'[wandering.level1]\nfoes = ["1-2: note: {marker("a wandering note")}"]\n'
        text += f'[[table]]\nname = "Omens {marker("a random table")}"\n'
        return text + f'entries = ["{marker("an entry")}"]\n'

    def map_of_the_vaults(self):
        """Each vault has a hidden door to the room that is not entered. The rest are not drawn."""
        self.secrets[UNSEEN_SHAPE] = "the shape of a room that was not entered"
        self.secrets[">s<"] = "a hidden door"
        places = {number: 50 * index for index, number in enumerate(VAULTS)}
        doors = [f"hidden at {x},20" for x in places.values()]
        text = f'[[map]]\ntitle = "{self.marker("a title")}"\ndoors = {doors}\n[map.rooms]\n'
        text += "".join(f'{number} = "40x20 at {x},0"\n' for number, x in places.items())
        return text + f'{UNENTERED_ROOM} = "{UNSEEN_FEET}x20 at 0,30"\n'

    def do(self, line):
        """Runs a command. The screens see its result, but need not keep any secret yet."""
        done = self.dm.run(line)
        self.live.poll()
        return done

    def secretly(self, line):
        done = self.do(line)
        self.check_screens()
        return done

    def plant_a_disguised_foe(self):
        return self.secretly(f"foe {self.disguise} --name '{self.evening.new_name(WANDERER)}'")

    def plant_a_former_name(self):
        name = f"Canary{len(self.secrets)}x"
        if self.do(f"foe {WANDERER} --name {name}"):
            self.do(f"pass {name}")
            # A room gives the foe a new id, if the party leaves it there and comes back.
            room = self.dm.seen.status["room"]
            if room and self.do("flee --party"):
                self.do(f"room enter {room}")
            assert self.do(f"rename {name} '{self.evening.new_name(WANDERER)}'")
            return self.marker("a name before a rename")
        return None

    def plant_a_purse_and_an_item(self):
        """Two foes pass them on. They are then taken away, so that nobody can loot them."""
        giver, taker = (f"'{self.evening.new_name(WANDERER)}'" for _ in range(2))
        if not all(self.do(f"foe {WANDERER} --name {name}") for name in (giver, taker)):
            return None
        gold, item = self.amount("a purse"), self.marker("a foe's item")
        kind = " --kind gear" if self.evening.game == "step" else ""
        if not self.secretly(f"set {giver} gold +{gold}"):
            return None
        assert self.secretly(f"give {giver} {taker} {gold}")
        if self.secretly(f"equip {giver} {item}{kind}"):
            holder = taker if self.secretly(f"give {giver} {taker} {item}") else giver
            self.check_commands()
            assert self.secretly(f"equip {holder} {item} --drop")
        return self.secretly(f"set {taker} gold -{gold}")

    def plant_untaken_treasure(self):
        self.do("flee --party")
        if not self.secretly(f"room enter {self.pick([*VAULTS])}"):
            return None
        self.secretly(f"foe {WANDERER}")
        self.secretly(f"harm {WANDERER} 5")
        self.secretly("end" if self.evening.game == "step" else "end 0")
        self.check_commands()
        assert self.secretly(f"room enter {self.pick([*ROOMS])}")
        return True

    def plant_a_waiting_creature(self):
        """Two wait in a vault. One is revealed, in disguise, and the other never is."""
        vault, name = self.pick([*VAULTS]), self.evening.new_name(WANDERER)
        hidden = f"--waiting '{WANDERER} as {self.marker('a waiting creature')}'"
        assert self.do(f"room edit {vault} --waiting '{self.disguise} as {name}' {hidden}")
        self.do("flee --party")
        self.do(f"room restock {vault}")
        if not self.secretly(f"room enter {vault}"):
            return None
        assert self.secretly(f"room reveal {name}")
        self.check_commands()
        assert self.secretly(f"remove '{name}'")
        return self.secretly(f"room enter {self.pick([*ROOMS])}")

    def plant_a_wandering_note_and_a_random_roll(self):
        assert self.secretly("random roll Omens")
        return self.secretly("room wander --level 1")

    def plant_a_secret_note_and_roll(self):
        self.secretly(f"note --secret {self.marker('a secret note')}")
        return self.secretly(f"roll 1d20 {self.marker('a secret roll')} --secret")

    def _mistake(self, what):
        """Takes an action with a marker in it, and gives the numbers of its records."""
        marker = f"Canary{len(self.secrets)}x"
        anyone = self.pick([one["name"] for one in self.dm.seen.table] or ["Nobody"])
        lines = [
            f"note {marker}", f"evening {marker}", f"roll 2d6kh1 {marker}",
            f"add {marker} {HEROES[self.evening.game][0]}", f"foe {WANDERER} --name {marker}",
            f"condition '{anyone}' {marker}", f"rename '{anyone}' {marker}",
            f"room enter {UNENTERED_ROOM}",
        ]  # fmt: skip
        head = self.dm.seen.status["head"]
        if not self.do(self.pick(lines)):
            return []
        self.marker(what)
        return range(head + 1, self.dm.run("status")["head"] + 1)

    def plant_an_undone_action(self):
        numbers = self._mistake("what was undone")
        assert not numbers or self.do(f"undo {len(numbers)}")
        return numbers

    def plant_a_dropped_action(self):
        numbers = self._mistake("what was amended away")
        self.do("roll 1d6")
        for number in numbers:
            assert self.do(f"amend {number} --drop")
        return numbers

    def plant(self, name):
        if self.dm.seen.status["pending"] or not self.dm.is_in_step():
            return
        if getattr(self, name)():
            self.evening.counts[name] += 1
        self.dm.begin()  # the evening must not undo or amend any of that
        self.check_screens()
        self.check_commands()

    def check(self, where, text):
        found = {marker.lower().replace(",", "") for marker in MARKER.findall(text)}
        # An amount may have had a few coins added. A word is not yet secret until it is listed.
        secret = [one for one in found if one.isdigit() or one in self.secrets]
        if leaks := [f"{self.secrets.get(one, 'gold')} ({one})" for one in secret]:
            self.evening.broke("secrets", where, f"the players are shown {', '.join(leaks)}")
        self.evening.counts["outputs checked"] += 1

    def check_screens(self):
        self.live.poll()
        for screen in self.screens:
            url = screen.address.url
            self.check("the page", ask(url).read().decode())
            self.check("state.json", ask(url + "state.json").read().decode())
            with ask(url + "events") as stream:
                self.check("the event stream", hear(stream, "data: "))
            fresh = LiveView(self.live, screen.view.foe_dice).scene()
            running = screen.view.scene()
            if stale := [
                key for key in fresh._fields if getattr(fresh, key) != getattr(running, key)
            ]:
                self.evening.broke("view", "a step", f"a new screen would have other {stale}")

    def check_commands(self):
        for line in COMMANDS:
            self.check(line, self.hit(line))
        page = self.evening.folder / "map.html"
        if self.hit.run(["map", str(page), "--players"]).status == 0:  # once a room is entered
            self.check("the map's page", page.read_text("utf-8"))
            self.check("the map", self.hit("map - --players"))

    def play(self, steps):
        plants = [name for name in dir(self) if name.startswith("plant_")]
        for step in range(steps):
            self.evening.step()
            self.check_screens()
            if step % 4 == 0:  # the least used ways come first
                self.plant(self.pick(sorted(plants, key=self.evening.counts.__getitem__)[:3]))
        self.check_commands()
        backup = (self.hit("export") + self.hit("map -")).lower()
        planted = {what for marker, what in self.secrets.items() if marker in backup}
        assert planted == set(self.secrets.values())


@contextmanager
def canaries_in(evening):
    """The table screen is served twice: with the foes' dice, and without."""
    with (
        LiveCampaign(evening.folder / "dm", offline=True, follows=False) as live,
        TableScreen(LiveView(live), Address(("127.0.0.1", 0))) as first,
        TableScreen(LiveView(live, foe_dice=False), Address(("127.0.0.1", 0))) as second,
    ):
        yield Canaries(evening, live, [first, second])
