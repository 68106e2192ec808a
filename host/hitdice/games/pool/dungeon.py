"""The pool game's part in a generated dungeon: its traps, its rewards and its policy."""

from math import ceil
from random import Random

from hitdice.dungeon.game_dungeon import GameDungeon
from hitdice.games.pool.expedition import PoolExpedition
from hitdice_rules.pool.experience import starting_xp, xp_for_next_level
from hitdice_rules.pool.state import PoolTable
from hitdice_rules.table import PARTY


class PoolDungeon(GameDungeon):
    policy = (
        "Fights go as the board suggests, and a Spelly casts while fireballs last. "
        "Nobody flees or scares. The DM grants each Holy's plea, and between rooms a Holy restores "
        "whoever of the wounded has the fewest Hit Dice."
    )
    trap_effects = [
        *[["trap", [1, sides]] for sides in (2, 3, 4, 6, 8)],
        *[["trap", [count, 6]] for count in (2, 3, 4, 5, 6, 8, 10, 15, 20)],
    ]
    usual_trap_effect = ["trap", [1, 6]]
    has_xp = True
    demo_monsters = ("Kobold", "Mummy")

    def expedition(self, table: PoolTable, random: Random) -> PoolExpedition:
        return PoolExpedition(table, random)

    def can_pass_any_door(self, table: PoolTable) -> bool:
        return any(member.is_a("Searchy") for member in table.standing(PARTY))

    def reward(self, table: PoolTable, room_count: int) -> int:
        """Return the XP whose full share is what one level costs the average player (P14, P15)."""
        party = table.standing(PARTY)
        levels = [member.level for member in party if not member.follower] or [1]
        costs = [xp_for_next_level(level) - starting_xp(table, level) for level in levels]
        shares = sum(member.half_shares() for member in party) / 2
        return ceil(sum(costs) / len(costs) * shares)
