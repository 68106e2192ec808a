"""The step game's part in a generated dungeon: its traps, its rewards and its policy."""

from random import Random

from hitdice.dungeon.game_dungeon import GameDungeon
from hitdice.games.step.expedition import StepExpedition
from hitdice.games.step.odds import StepOdds
from hitdice_rules.step.equipment import ITEMS
from hitdice_rules.step.state import StepTable
from hitdice_rules.table import PARTY

_GOLD_FOR_EACH_ROOM = 10  # for each of the party. The game itself puts no price on anything.


class StepDungeon(GameDungeon):
    policy = (
        f"{StepOdds.policy} After a fight the fallen are tended, and the harmed take a short rest. "
        "The party also sleeps after any room that leaves someone down. "
        "It uses nothing that it finds."
    )
    trap_effects = [["risk", ["hit", difficulty]] for difficulty in range(-2, 4)]
    usual_trap_effect = ["risk", ["hit", 0]]
    gear = tuple(item.name for item in ITEMS if item.kind != "attack")
    demo_monsters = ("Goblin Guard", "Iron Golem")

    def expedition(self, table: StepTable, random: Random) -> StepExpedition:
        return StepExpedition(table, random)

    def reward(self, table: StepTable, room_count: int) -> int:
        return _GOLD_FOR_EACH_ROOM * room_count * len(table.standing(PARTY))
