"""A throw hits on 4 or more, and three hits send anyone indoors."""

from hitdice_rules import checks, common, seating
from hitdice_rules.action import CREATURE, PARTY_WIDE, TURN, Ask, action
from hitdice_rules.game import Game
from hitdice_rules.table import DOWN, FOE, PARTY, Creature, Table

ACTIONS = []


class Child(Creature):
    FIELDS = ("id", "name", "side", "kind", "die", "state", "warmth", "absent", "real_dice")
    die = 6
    warmth = 3


@action(ACTIONS, 20, "add", "Add player", "{0} joins", PARTY_WIDE, seating.PLAYER_NAME)
def add(play, name):
    seating.seat_player(play, name, kind="Child")


@action(
    ACTIONS, 21, "attack", "Throw", "{0} pelts {1}", TURN,
    Ask("attacker", CREATURE, "Who?", check=checks.require_standing),
    Ask("target", CREATURE, "At whom?", check=checks.require_target),
)  # fmt: skip
def attack(play, attacker, target):
    if play.roll(1, attacker.die, attacker)[0] >= 4:
        play.set(target, "warmth", target.warmth - 1)
        play.set(target, "state", target.state if target.warmth else DOWN)


@action(ACTIONS, 22, "end", "End fight", "The fight ends", PARTY_WIDE, check=checks.require_fight)
def end(play):
    seating.end_fight(play)


class SnowGame(Game):
    name = "snow"
    revision = 1
    table = Table
    creature = Child
    everyday_modules = ("game",)
    bestiary = (("Snowman", 2), ("Yeti", 5))

    def monster_fields(self, monster):
        kind, warmth = seating.find_definition(self.bestiary, monster, "monster")
        return {"kind": kind, "warmth": warmth}

    def suggest(self, table, moves):
        party, foes = table.standing(PARTY), table.standing(FOE)
        if party and foes:
            return "attack", [party[0].id, foes[0].id]
        return ("end", []) if table.in_fight() else None

    def dice_of(self, creature):
        return "%dd%d" % (creature.warmth, creature.die)

    def card(self, table, creature):
        return ["Warmth %d" % creature.warmth]


GAME = SnowGame(ACTIONS + common.ACTIONS)
