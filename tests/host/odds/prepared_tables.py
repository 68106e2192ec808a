"""Sets up tables to take the odds of."""

from hitdice_rules.dice import Dice, Generator
from hitdice_rules.ledger import Ledger

CLASSES = ("Fighty", "Spelly", "Holy", "Searchy")


class Game:
    def __init__(self, game, seed=0, **house_rules):
        self.ledger = Ledger.start(game, "odds", house_rules)
        self.table = self.ledger.table
        self.moves = self.ledger.done
        self.generator = Generator(str(seed).encode())

    def do(self, verb, *args, faces=()):
        self.ledger.append(self.ledger.perform(verb, list(args), Dice(self.generator, faces)))
        return self

    def id(self, name):
        return next(creature.id for creature in self.table.creatures if creature.name == name)

    def foes(self, *kinds):
        for kind in kinds:
            self.do("foe", kind)
        return self


def pool(classes=CLASSES, level=1, seed=0, **house_rules):
    """Players are called A, B, C…"""
    game = Game("pool", seed, **house_rules)
    for name, kind in zip("ABCDEFGHIJKL", classes):
        game.do("add", kind, name, level)
    return game


def step(*kits, die=8, seed=0, **house_rules):
    game = Game("step", seed, **house_rules)
    for name, kit in zip("ABCDEFGHIJKL", kits):
        game.do("add", die, name, list(kit))
    return game
