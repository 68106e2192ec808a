"""The step game's implementation of `Game`, which documents each attribute and method.

A board keeps this module in RAM, so methods import other modules only when called. Codes such as S4
are the numbered rules in docs/rules.md.
"""

# These methods take the step game's own table, creature and play types, which are narrower than
# the types in `Game`.
# mypy: disable-error-code="override"

from hitdice_rules.exact import percent
from hitdice_rules.game import Game
from hitdice_rules.refusal import ChoicePending
from hitdice_rules.step.state import HOUSE_RULES, StepCreature, StepTable
from hitdice_rules.table import DEAD, DOWN, FLED, PARTY

# Import each after the modules that it depends on, since nested imports use up a board's stack.
from hitdice_rules.step import equipment, threat, rounds  # isort: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hitdice_rules.action import Answers
    from hitdice_rules.game import Option, Suggestion
    from hitdice_rules.ledger import Move
    from hitdice_rules.record import Changes
    from hitdice_rules.step.state import StepPlay
    from hitdice_rules.table import Creature, Definition, FieldValues, Monster, StoredItem


# The actions that are allowed while play waits for a choice about a shield or broken morale.
_DURING_A_CHOICE = (
    "sunder", "rout", "flee", "surrender", "roll", "expression", "set", "rename", "remove",
    "note", "evening",
)  # fmt: skip


class StepGame(Game):
    name = "step"
    revision = 7
    table = StepTable
    creature = StepCreature
    house_rules = HOUSE_RULES
    advanced = ("death_table", "morale", "three_dice")
    items = equipment.ITEMS
    everyday_modules = ("declarations", "rounds", "rests", "risks", "party")
    attack_modules = ("turns", "harm")
    rare_modules = ("gear", "followers", "overrides")
    shared_modules = ("possessions", "followers")
    menu_order = ("foe", "end", "foes", "again", "resolve", "retreat", "add", "day")
    after_fight_verbs = Game.after_fight_verbs + ("tend",)
    turn_card_verbs = ("declare", "again", "clear")
    # An action's code -> (its verb, how many of its first answers are creatures).
    fight_actions = {
        70: ("declare", 1), 71: ("attack", 1), 72: ("again", 0), 74: ("pass", 1), 75: ("foes", 0),
    }  # fmt: skip

    @property
    def bestiary(self) -> "Sequence[Definition]":
        from hitdice_rules.step.bestiary import BESTIARY

        return BESTIARY

    def guard_open_choice(self, table: StepTable, verb: str) -> None:
        choice = self.choice(table)
        if choice and verb not in _DURING_A_CHOICE:
            kind, creature = choice
            if kind == "shield":
                raise ChoicePending(
                    creature.name + " must choose first", "Sunder the shield, or keep it."
                )
            raise ChoicePending(creature.name + " must flee or surrender first")

    def after_action(self, play: "StepPlay") -> None:
        if play.table.choices:
            from hitdice_rules.step.harm import drop_stale_choices

            drop_stale_choices(play)
        rounds.close_round(play)

    def fight_starts(self, play: "StepPlay") -> None:
        """Cancel any short rest that was not taken after the last fight (S6)."""
        for creature in play.table.creatures:
            play.set(creature, "harmed", 0)

    def fight_ends(self, play: "StepPlay") -> None:
        rounds.clear_declarations(play)
        for creature in play.table.creatures:
            play.set(creature, "plan", [])
            play.set(creature, "fired", 0)
        play.set(play.table, "round", 1)

    def reset_for_fight(self, creature: StepCreature, healed: bool) -> None:
        creature.plan = []
        creature.order = creature.blows = creature.fired = 0
        if healed:
            creature.die = creature.size
            creature.conditions = []

    def with_item(self, items: "list[StoredItem]", item: "StoredItem") -> "list[StoredItem]":
        from hitdice_rules.step.item_checks import with_item

        return with_item(items, item)

    def item_gone(self, play: "StepPlay", creature: StepCreature, name: str) -> None:
        from hitdice_rules.step.harm import wipe_poison

        wipe_poison(play, creature, name)

    def dropped_items(self, creature: StepCreature) -> "list[StoredItem]":
        """Return the items that a fallen creature leaves, which exclude a monster's own attacks."""
        items = creature.items
        if not creature.side:
            return items
        return [item for item in items if equipment.definition(item).kind != "attack"]

    def delay_retreat(self, play: "StepPlay") -> bool:
        """If declared attacks remain, mark the party as fled and return True.

        Those attacks must be resolved before the fight ends (S4).
        """
        if not rounds.next_attack(play.table):
            return False
        for player in play.table.standing(PARTY):
            play.set(player, "state", FLED)
        play.set(play.table, "resolving", 1)
        return True

    def repair(self, table: StepTable) -> "Changes":
        from hitdice_rules.step.repair import repair

        return repair(table)

    def monster_fields(self, monster: "Monster") -> "FieldValues":
        from hitdice_rules.step import bestiary

        return bestiary.monster_fields(monster)

    def suggest(self, table: StepTable, moves: "list[Move]") -> "Suggestion | None":
        from hitdice_rules.step.turns import suggest

        return suggest(table)

    def suggest_between_fights(self, table: StepTable, last: str) -> "Suggestion | None":
        """Suggest a night's rest if nobody stands, or clearing a condition after a fight."""
        if not table.anyone_stands(PARTY) and any(one.state == DOWN for one in table.side(PARTY)):
            return "day", []
        if last not in self.after_fight_verbs + ("rest", "clear"):
            return None
        for player in table.creatures:
            if player.conditions and player.state != DEAD:
                return "clear", [player.id, player.conditions[0]]
        return None

    def options(
        self, table: StepTable, actor: "StepCreature | None", target: "StepCreature | None"
    ) -> "list[Option]":
        from hitdice_rules.step.options import options

        return options(table, actor, target)

    def uses_resource(self, table: StepTable, verb: str, answers: "Answers") -> bool:
        attack = rounds.first_attack(table, verb, answers)
        return "used up" in attack.weapon.tags if attack else verb == "sunder"

    def likely_target(self, table: StepTable, actor: StepCreature, moves: "list[Move]") -> str:
        from hitdice_rules.step.declarations import likely_targets

        target_ids = likely_targets(table, actor, equipment.PLAIN_ATTACK.name)
        return target_ids[0] if target_ids else ""

    def dice_of(self, creature: StepCreature) -> str:
        return "d%d" % creature.die

    def status_texts(self, table: StepTable, creature: StepCreature) -> tuple[str, ...]:
        """Return the creature's Hit Die and gear in ever shorter forms, from "⛊ d6/d8" down.

        That example is a d8 that has stepped down to a d6. ⛊ is a shield, and ✹ is an item that one
        attack uses up.
        """
        if creature.die < creature.size:
            die = "d%d/d%d" % (creature.die, creature.size)
        else:
            die = "d%d" % creature.die
        gear = ""
        for _, kind, _, tags in map(equipment.definition, creature.items):
            if kind == "shield":
                gear += "⛊"
            elif "used up" in tags:
                gear += "✹"
        prefix = gear[:3] + " " if gear else ""
        short = die.replace("/d", "/")
        # A screen shortens the name if even the last form leaves too little space. So that a name
        # of up to five characters stays whole, its last form leaves out the original size. A
        # longer name is shortened instead, and both sizes stay.
        shortest = "d%d" % creature.die if len(creature.name) <= 5 else short
        return prefix + die, prefix + die, prefix + short, short, shortest

    def rank(self, table: StepTable, player: StepCreature) -> str:
        if player.state == DEAD:
            return "Hit Die d%d" % player.size
        return "Follower" if player.follower else ""

    def word_hint(self, verb: str, answers: "Answers", word: "str | int") -> str:
        """Return the modifiers of the weapon that is being chosen, such as "+2"."""
        if verb not in ("attack", "declare") or len(answers) != 1:
            return ""
        from hitdice_rules.step.words import signed

        attacker = answers[0]
        weapons = rounds.weapons_in(attacker, str(word))
        return " ".join([signed(weapon.modifier) for weapon in weapons])

    def card(self, table: StepTable, creature: StepCreature) -> list[str]:
        from hitdice_rules.step.card import card

        return card(table, creature)

    def matchup(
        self, table: StepTable, verb: str, answers: "Answers"
    ) -> "tuple[Creature, Creature] | None":
        attack = rounds.first_attack(table, verb, answers)
        return (attack.attacker, attack.targets[0]) if attack else None

    def chance(self, table: StepTable, verb: str, answers: "Answers") -> "tuple[int, bool] | None":
        attack = rounds.first_attack(table, verb, answers)
        if not attack:
            return None
        attacker, weapon, targets, situation, roll, _ = attack
        target = targets[0]
        sides = target.die
        top = threat.top_of_range(threat.attack_parts(attacker, weapon, target, situation))
        hit_faces = min(sides, top)
        # How many of the sides × sides rolls of two dice are hits. A plain roll ignores one die.
        ways = {
            "plain": hit_faces * sides,
            "advantage": hit_faces * hit_faces,
            "disadvantage": sides * sides - (sides - hit_faces) ** 2,
        }
        return percent(ways[threat.roll_with_silver(weapon, target, roll)], sides * sides), True


# The verbs name the other actions of an ordinary turn, which are in declarations.py.
GAME = StepGame(rounds.ACTIONS, "declare", "again", "foes")
