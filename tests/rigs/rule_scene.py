"""A campaign for a rule case to play in, by name and with chosen faces. Runs on MicroPython too."""

from hitdice_rules import exact
from hitdice_rules.action import CREATURE, CREATURES, WORD_EACH
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Ledger
from hitdice_rules.refusal import Refused
from hitdice_rules.story import tell
from hitdice_rules.table import STATES


def raised(kind, function, *args):
    """The exception that the call must raise."""
    try:
        function(*args)
    except kind as error:
        return error
    raise AssertionError("%s was not raised" % kind.__name__)


def rows(table):
    return [table.row()] + [creature.row() for creature in table.creatures]


class Scene:
    def __init__(self, game, advanced=False, **house_rules):
        self.ledger = Ledger.start(game, "scene", house_rules, advanced)
        self.game = self.ledger.game
        self.records = {}

    @property
    def table(self):
        return self.ledger.table

    def __getitem__(self, name):
        return [creature for creature in self.table.creatures if creature.name == name][0]

    def names(self):
        return [creature.name for creature in self.table.creatures]

    def state(self, name):
        return STATES[self[name].state]

    def xp(self, *names):
        return [exact.text(self[name].xp) for name in names]

    def master(self):
        holder = self.table.find(self.table.master)
        return holder.name if holder else None

    def card(self, name):
        return self.game.card(self.table, self[name])

    def arguments(self, verb, args, named):
        """Answers in order, with ids in place of names."""
        action = self.game.action(verb)
        answers = list(args) + action.args_in_order(named)[len(args) :]
        for at, ask in enumerate(action.asks):
            answer = answers[at]
            if answer is None:
                continue
            if ask.kind == CREATURE:
                answers[at] = self[answer].id
            elif ask.kind == CREATURES:
                answers[at] = [self[n].id for n in ([answer] if type(answer) is str else answer)]
            elif ask.kind == WORD_EACH:
                answers[at] = [[self[name].id, word] for name, word in answer]
        return answers

    def do(self, verb, *args, faces=(), **named):
        """Take an action that must use exactly these faces, and give its story."""
        dice = Dice(None, faces)
        record = self.ledger.perform(verb, self.arguments(verb, args, named), dice)
        dice.finish()
        return self.append(record)

    def append(self, record):
        record = self.ledger.read(record.line)
        story = tell(record, self.table)
        self.records[record.number] = record
        self.ledger.append(record)
        return story

    def refuses(self, words, verb, *args, **named):
        before = rows(self.table), self.ledger.head
        refusal = raised(Refused, lambda: self.do(verb, *args, **named))
        assert words in refusal.reason, refusal.reason
        assert (rows(self.table), self.ledger.head) == before
        return refusal

    def undo(self):
        return self.append(self.ledger.undo(self.records.get))

    def redo(self):
        return self.append(self.ledger.redo(self.records.get))

    def restart(self):
        """Come back from a snapshot, as after a power cut."""
        self.ledger = Ledger.restore(list(self.ledger.snapshot()))

    def suggested(self):
        """The suggestion as one line, with names in place of ids."""
        suggestion = self.game.suggest(self.table, self.ledger.done)
        if not suggestion:
            return None
        words = [suggestion[0]]
        for arg in suggestion[1]:
            for word in arg if isinstance(arg, list) else [arg]:
                creature = self.table.find(word)
                words.append(creature.name if creature else word)
        return " ".join(words)

    def chance(self, verb, *args, **named):
        answers = self.game.action(verb).answers(self.table, self.arguments(verb, args, named))
        return self.game.chance(self.table, verb, answers)


POOL_PLAYERS = {"Brand": "Fighty", "Mira": "Spelly", "Odo": "Holy", "Pip": "Searchy"}


def pool(players="", *foes, level=1, **house_rules):
    scene = Scene("pool", **house_rules)
    for name in players.split():
        scene.do("add", POOL_PLAYERS[name], name, level)
    for foe in foes:
        scene.do("foe", foe)
    return scene


def step(players="", *foes, die=8, items=(), **house_rules):
    """The first player carries `items`."""
    scene = Scene("step", **house_rules)
    for at, name in enumerate(players.split()):
        scene.do("add", die, name, [] if at else list(items))
    for foe in foes:
        scene.do("foe", foe)
    return scene
