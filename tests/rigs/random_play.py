"""Seeded players for soaks and prepared histories. They play alike on CPython and MicroPython.

    player = TypicalPlayer(ledger, seed)   # or RandomPlayer
    record = player.next_record()          # not yet appended: save it, then append it
    for record in player.play(5000): ...   # each is appended after the loop's body has seen it

A `TypicalPlayer` keeps a party in fights and follows the rules' suggestions. A `RandomPlayer`
draws from the whole catalog, undo and redo included, and sometimes answers wrongly.
"""

from hitdice_rules import action as kinds
from hitdice_rules.dice import Dice, Generator, NeedFaces
from hitdice_rules.game import load_game
from hitdice_rules.ledger import Ledger
from hitdice_rules.refusal import Refused
from hitdice_rules.table import DEAD, PARTY

NAMES = (
    "Éowyn", "éowyn", "D'Arcy", "李", "王", "Ζωή", "ИВАН", "иван", "brand", " Pip ",
    "\u3000Odo\xa0", 'a"b\\c/', "{0} %s", "🐉 Wyrm", "Goblin 2", "Move", "W" * 24, "İı ß",
)  # fmt: skip
HOMEBREW_ITEMS = (
    ["Épée", "weapon", 2, ["silver"]],
    ["Cannon", "weapon", 3, ["blast", "slow", "two-handed"]],
    ["Bolas", "weapon", 0, ["used up", "harmless", "leaves prone"]],
    ["Buckler", "shield", -1, []],
    ["Wyvern venom", "poison", 4, []],
    ["Rope", "gear", 0, []],
)
HOMEBREW_MONSTERS = {
    "pool": (["Draugr Jarl", 3, 8, 1], ["龍", 50, 1000, 0], ["Rat", 1, 2, 0, {"gold": 3}]),
    "step": (
        ["Höhlenbär", 12, -1, ["Claw", "Firebomb", "Firebomb", "Shield"], ["every attack"]],
        ["Sapper", 6, 0, [HOMEBREW_ITEMS[1], "Poison"], ["every attack", "fears silver"]],
    ),
}
WRONG = (
    -1, 0, 7, 10**12, 8.0, True, "", " ", "nobody", "x" * 300, "a\nb", "\x1b[2J", [], [[]], [0],
    [1, 0], ["1a", "1a"], [["1a"]], [["1a", "hit", 0]], [[0, 0]], [[101, 6]], [["Orc", 0]],
    [["Orc", [1]]], ["x", 1, 6], ["x", 1, 6, 0, 0], ["x", 8, 0, 5, []], ["x", 8, 0, [], 5],
    ["x", "weapon", 1, 5], ["x", "weapon", 1, "slow"], ["Move", "weapon", 1, []], [1, 2, 3, 4],
    {"a": 1},
)  # fmt: skip


def random_ledger(game, seed):
    """A new campaign under house rules that the seed chooses."""
    generator = Generator(str(seed).encode())
    rules = load_game(game).house_rules
    return Ledger.start(game, "random", {n: v[generator.face(len(v)) - 1] for n, v in rules})


class Player:
    def __init__(self, ledger, seed=0, remembered=200):
        self.ledger = ledger
        self.records = {}  # the newest few, for undo
        self.remembered = remembered
        self.reseed(seed)

    def reseed(self, seed):
        self.generator = Generator(str(seed).encode())

    def between(self, low, high):
        return low + self.generator.face(min(high - low + 1, 60000)) - 1

    def one_in(self, count):
        return self.generator.face(count) == 1

    def pick(self, options):
        return options[self.generator.face(len(options)) - 1]

    def attempt(self, verb, args, laptop_id=""):
        """The record of a move, not yet appended; or Refused. Real dice get their faces."""
        ledger = self.ledger
        if verb in ("undo", "redo"):
            return getattr(ledger, verb)(self.records.get, laptop_id)
        dice = Dice(self.generator)
        while True:
            try:
                record = ledger.perform(verb, args, dice, laptop_id)
                break
            except NeedFaces as need:
                dice.supply([self.generator.face(need.sides) for _ in range(need.count)])
        self.records[record.number] = record
        if len(self.records) > self.remembered:
            del self.records[min(self.records)]
        return record

    def next_record(self, laptop_id=""):
        while True:
            try:
                return self.attempt(*self.move(), laptop_id=laptop_id)
            except Refused:
                pass

    def play(self, count):
        for _ in range(count):
            record = self.next_record()
            yield record
            self.ledger.append(record)

    def suggestion(self):
        return self.ledger.game.suggest(self.ledger.table, self.ledger.done)


class TypicalPlayer(Player):
    """`party` players meet up to `foes` of a kind, rest now and then, and replace their dead."""

    def __init__(self, ledger, seed=0, remembered=1, party=4, foes=3):
        super().__init__(ledger, seed, remembered)
        self.party = party
        self.foes = foes

    def move(self):
        table = self.ledger.table
        pool = table.game.name == "pool"
        suggestion = self.suggestion()
        if suggestion:
            return ("end", [self.between(5, 60)]) if pool and suggestion[0] == "end" else suggestion
        players = table.side(PARTY)
        if table.in_fight():
            return "end", []
        if len(players) < self.party:
            return "add", [] if pool else [8, None, [self.pick(("Shield", "Helmet", "+1 Sword"))]]
        for player in players:
            if player.state == DEAD:
                return "replace", [player.id]
        if self.one_in(3) or len(table.standing(PARTY)) < len(players):
            return "leave" if pool and table.haul and self.one_in(2) else "day", []
        while True:
            monster, count = self.pick(table.game.bestiary), self.between(1, self.foes)
            if not pool or self.is_fair(players, monster[1], monster[2], count):
                return "foe", [monster[0], count]

    def is_fair(self, players, hit_dice, die, count):
        """The DM aims for narrow victories. A pool's strength grows with the square of its dice."""
        strength = sum(player.hit_dice**2 * player.die for player in players)
        return count * hit_dice**2 * die <= max(4, strength * 3 // 4)


class RandomPlayer(Player):
    """`wrong` is how rare a wrong answer is: one in so many, or never if 0."""

    def __init__(self, ledger, seed=0, remembered=200, wrong=12):
        super().__init__(ledger, seed, remembered)
        self.wrong = wrong

    def move(self):
        table = self.ledger.table
        lot = self.between(1, 20)
        if lot <= 2:
            return "undo" if lot == 1 else "redo", []
        suggestion = self.suggestion()
        if lot <= 6 and suggestion:
            return suggestion
        if lot == 7 and len(table.standing(PARTY)) < 4:
            return self.move_for(table.game.action("add"))
        for _ in range(6):
            action = self.pick(table.game.actions)
            if self.is_wrong() or self.is_open(action):
                break
        return self.move_for(action)

    def is_wrong(self):
        return self.wrong and self.one_in(self.wrong)

    def is_open(self, action):
        table = self.ledger.table
        if action.asks and action.asks[0].kind == kinds.CREATURE:
            return any(not action.why_not(table, creature) for creature in table.creatures)
        return not action.why_not(table)

    def move_for(self, action):
        """Answers each ask in turn, as a menu would, and stops at the first that is refused."""
        table = self.ledger.table
        args, earlier = [], []
        for general in action.asks:
            ask = general.adapted(table, earlier)
            if self.is_wrong():
                wrong = self.pick(WRONG)
                # Any number is a valid `change`, but a laptop sends only the one that fits.
                args.append(str(wrong) + "?" if general.name == "change" else wrong)
            else:
                args.append(self.answer(action, ask, earlier) if ask else None)
            try:
                earlier.append(ask.validate(table, args[-1], earlier) if ask else None)
            except Refused:
                break
        one_too_many = self.is_wrong() and (self.one_in(4) or not action.asks)
        return action.verb, args + ([0] if one_too_many else [])

    def answer(self, action, ask, earlier):
        table, kind = self.ledger.table, ask.kind
        if ask.default is not None and self.one_in(3):
            return None
        if kind in (kinds.CREATURE, kinds.CREATURES):
            allowed = [c for c in table.creatures if not ask.why_not(table, c, earlier)]
            ids = [c.id for c in (table.creatures if self.is_wrong() else allowed)] or ["0a"]
            if kind == kinds.CREATURE:
                return self.pick(ids)
            low, high = ask.options(table, earlier)
            return [self.pick(ids) for _ in range(self.between(low, min(high, 3)))]
        if action.verb == "reveal":
            return table.room if kind == kinds.NUMBER else table.waiting[: self.between(1, 2)]
        if kind == kinds.DATA:
            return self.prepared(ask.name)
        options = ask.options(table, earlier)
        if kind == kinds.NUMBER:
            low, high = options
            if self.one_in(6):
                return self.pick((low, high, self.between(low, high)))
            return self.between(max(low, -2), min(high, 5))
        if kind in (kinds.NAME, kinds.TEXT):
            return self.pick(options if options and self.one_in(2) else NAMES)
        if kind == kinds.MONSTER:
            return self.monster()
        if kind == kinds.ITEM:
            return self.item()
        if kind == kinds.ITEMS:
            return [self.item() for _ in range(self.between(0, 3))]
        if kind == kinds.WORDS:
            return [word for word in options if self.one_in(2)]
        if kind == kinds.WORD_EACH:
            return [[creature.id, self.pick(words)] for creature, words in options]
        return self.pick(options) if options else None

    def monster(self):
        game = self.ledger.game
        if self.one_in(5):
            return self.pick(HOMEBREW_MONSTERS[game.name])
        return self.pick(game.bestiary)[0]

    def item(self):
        if self.one_in(4):
            return self.pick(HOMEBREW_ITEMS)
        return self.pick(self.ledger.game.items[:10])[0]

    def prepared(self, name):
        """What a laptop would have worked out."""
        if name == "change":
            return None
        if name == "total":
            return self.between(-5, 40)
        if name == "pools":
            return [
                [self.between(1, 4), self.pick((1, 6, 1000))] for _ in range(self.between(0, 2))
            ]
        if name == "treasure":
            return self.pick((0, 5, [2, 6, 10, 0]))
        if name == "trap":
            own = ["trap", [2, 6]] if self.ledger.game.name == "pool" else ["risk", ["hit", 2]]
            return ["Pit"] + self.pick((["harm", [1]], own))
        if name == "door":
            return [self.ledger.table.room] + self.pick(([], [1]))
        if name == "items":
            has_items = self.ledger.game.items
            return [self.item() if has_items else "Idol" for _ in range(self.between(0, 2))]
        groups = [
            [self.monster(), self.pick((1, 2, [1, 4], [1, 4, 1, -1]))]
            + self.pick(([], [[1, 6]], [0, "Éowyn"]))
            for _ in range(self.between(0, 2))
        ]
        return groups + [[], 0, "A cold wind"] if name == "table" else groups
