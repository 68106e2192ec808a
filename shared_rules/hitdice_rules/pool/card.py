"""A pool game creature's card: the lines of text that describe the creature in full."""

from hitdice_rules import exact
from hitdice_rules.pool.experience import xp_to_go
from hitdice_rules.pool.state import CLASS_LIST, MAX_LEVEL, WALL_LEVEL
from hitdice_rules.pool.words import count_left
from hitdice_rules.table import FOE, STATES, UP
from hitdice_rules.titles import condition_texts, follower_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.pool.state import PoolCreature, PoolTable


def card(table: "PoolTable", creature: "PoolCreature") -> list[str]:
    """Return the lines of the creature's card, each short enough for a board's display."""
    lines = ["%d of %d HD, d%d" % (creature.hit_dice, creature.level, creature.die)]
    if creature.state != UP or creature.absent:
        lines[0] += ", " + (STATES[creature.state] if creature.state != UP else "absent")
    elif creature.hit_dice == 1 and creature.level > 1:
        lines.append("Last Hit Die!")
    lines += ["Is " + condition for condition in condition_texts(creature)]
    movement = 'Moves %d"' % creature.die
    if creature.side == FOE:
        lines += [movement, "Worth %d XP" % creature.xp_value()]
    elif creature.follower:
        lines += [
            follower_text(creature),
            "%s, %s gold" % (movement, exact.mixed_number(creature.gold)),
        ]
    else:
        lines.append("Level %d %s" % (creature.level, ancestry_and_class(creature)))
        lines += _daily_powers(table, creature)
        lines += [trait for name, _, trait in CLASS_LIST if trait and name == creature.kind]
        lines.append("%s XP" % exact.mixed_number(creature.xp))
        if creature.level < MAX_LEVEL:
            lines.append(
                "%s to level %d" % (exact.mixed_number(xp_to_go(creature)), creature.level + 1)
            )
        lines.append("%s, %s gold" % (movement, exact.mixed_number(creature.gold)))
        if table.master == creature.id:
            lines.append("Master Player")
        if creature.ancestry != "Human":
            lines.append("Sees in the dark")
    lines += creature.items
    if creature.undead:
        lines.append("Undead")
    if creature.player:
        lines.append("Played by " + creature.player)
    if creature.real_dice:
        lines.append("Rolls real dice")
    return lines


def ancestry_and_class(player: "PoolCreature") -> str:
    """Return text such as "Elf Fighty", or only the class for a Human."""
    return player.kind if player.ancestry == "Human" else player.ancestry + " " + player.kind


def _daily_powers(table: "PoolTable", player: "PoolCreature") -> list[str]:
    """Return the card's lines on what a Spelly or a Holy can still use today."""
    if player.kind == "Spelly":
        lines = [
            "%d of %d %ss left" % (player.fireballs(), 2 * player.level, player.spell),
            'Range %d"' % player.fireball_range(),
        ]
        if player.wall:
            lines.append("Wall of %s stands" % player.wall)
        elif table.advanced == "on" and player.level >= WALL_LEVEL:
            lines.append("Spell Wall " + ("used" if player.walls_raised else "ready"))
        return lines
    if player.kind == "Holy":
        if not player.answer:
            return ["May beseech today"]
        if player.answer == "refused":
            return ["Refused today"]
        return [count_left(player.restorations(), "restoration")]
    return []
