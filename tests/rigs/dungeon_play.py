"""Plays a loaded dungeon through the real rules, by the policy that `dungeon odds` states.

It shares no code with `hitdice.dungeon` or with a game's `expedition.py`.
"""

from random import Random

from hitdice.core.rooms import action_to_enter
from hitdice.odds.game_odds import GameOdds
from hitdice.odds.simulation import SimulatedPlay
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.play import run
from hitdice_rules.step.rests import can_rest
from hitdice_rules.table import DEAD, DOWN, FOE, PARTY


class Party:
    def __init__(self, table, seed):
        self.table = table.copy()
        self.is_pool = table.game.name == "pool"
        self.random = Random(seed)
        self.dice = Dice(Generator(self.random.randbytes(16)))
        self.actions = 0

    def do(self, verb, *args):
        self.actions += 1
        run(self.table, verb, list(args), self.dice, f"x{self.actions}")

    def stands(self):
        return bool(self.table.standing(PARTY))

    def deaths(self):
        party = self.table.side(PARTY)
        return sum(one.state == DEAD or (not self.is_pool and one.is_bleeding()) for one in party)

    def fight(self):
        if self.table.standing(FOE):
            play = SimulatedPlay(self.table, self.random.getrandbits(32))
            GameOdds.of(self.table.game).play_out(play, [])
            if not self.stands():
                return False
            self.do("end")
            self.tend()
            for member in [] if self.is_pool else self.table.side(PARTY):
                if can_rest(self.table, member):
                    self.do("rest", member.id)
        return True

    def tend(self):
        for member in [] if self.is_pool else self.table.side(PARTY):
            if member.is_bleeding():
                self.do("tend", member.id, "tended")

    def restore(self):
        for holy in [one for one in self.table.standing(PARTY) if one.is_a("Holy")]:
            if not holy.answer:
                self.do("beseech", holy.id, "granted")
            while holy.restorations() and (
                wounded := [one for one in self.table.standing(PARTY) if one.hit_dice < one.level]
            ):
                self.do("restore", holy.id, min(wounded, key=lambda one: one.hit_dice).id)

    def recover(self, is_night):
        if self.is_pool:
            self.restore()
        if is_night or any(one.state == DOWN for one in self.table.side(PARTY)):
            self.do("day")
            if self.is_pool:
                self.restore()

    def clear(self, library, order):
        """Play the rooms in order, and say whether the party got through them all."""
        self.recover(False)
        for count, number in enumerate(order, 1):
            traps = [] if self.table.has_visited(number) else library.rooms[number].traps
            verb, args = action_to_enter(library, self.table, number)
            self.do(verb, *args)
            if not self.fight():
                return False
            if self.table.waiting:
                self.do("reveal", number, self.table.waiting)
                if not self.fight():
                    return False
            for trap in traps:
                self.do("spring", trap, [self.random.choice(self.table.standing(PARTY)).id])
                while not self.is_pool and self.table.choices:
                    self.do("sunder", self.table.choices[0][0], "yes")
                if not self.stands():
                    return False
                self.tend()
            self.recover(count % 12 == 0)
        return True


def play_through(table, library, order, trials):
    """Give the share of parties that clear the rooms, and each party's deaths."""
    parties = [Party(table, seed) for seed in range(trials)]
    cleared = sum(party.clear(library, order) for party in parties)
    return cleared / trials, [party.deaths() for party in parties]
