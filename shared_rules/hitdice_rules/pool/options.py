"""What a board offers a creature in the pool game: on its turn, and between fights."""

from hitdice_rules.pool.state import pips
from hitdice_rules.table import FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.game import Option, Suggestion
    from hitdice_rules.pool.state import PoolCreature, PoolTable


def _most_hurt(table: "PoolTable", holy: "PoolCreature") -> "PoolCreature | None":
    """The friend who is nearest death, of those whom this Holy could restore now."""
    whom = table.game.action("restore").asks[1]
    hurt = [p for p in table.side(PARTY) if not (p.absent or whom.why_not(table, p, [holy]))]
    if not (hurt and holy.restorations()):
        return None
    return min(hurt, key=lambda player: (player.hit_dice, -player.level))


def options(
    table: "PoolTable", actor: "PoolCreature", target: "PoolCreature | None"
) -> "list[Option]":
    """A board leaves out any that the rules refuse."""
    me = actor.id
    rows: list[Option] = []
    if target:
        spell = actor.spell[0].upper() + actor.spell[1:]
        left = pips(actor.fireballs(), 2 * actor.level, "♦", "◊")[actor.level > 2]
        rows.append((spell, target, left, "fireball", [me, target.id]))
        rows.append(("Attack", target, "", "attack", [me, target.id]))
    else:
        rows.append(("Beseech the DM", None, "", "beseech", [me]))
        for task in ("Search", "Unlock", "Climb"):
            rows.append((task, None, "", "search", [me, task.lower()]))
    if actor.is_a("Holy"):
        friend = _most_hurt(table, actor)
        if friend:
            left = "✚%d" % actor.restorations()
            rows.append(("Restore", friend, left, "restore", [me, friend.id]))
        for undead in [foe for foe in [target] + table.standing(FOE) if foe and foe.undead][:1]:
            rows.append(("Scare", undead, "", "scare", [me, undead.id]))
    return rows + [("Spell Wall", None, "1 left", "wall", [me])] * bool(target)


def suggest_between_fights(table: "PoolTable", last: str) -> "Suggestion | None":
    holies = [player for player in table.standing(PARTY) if player.is_a("Holy")]
    # On the first morning, a party that has no Hit Die to spare need not be held up.
    first = last == "add" and table.day == 1 and max([p.level for p in table.creatures]) > 1
    for holy in holies:
        if not holy.answer and (first or last in ("day", "beseech")):
            return "beseech", [holy.id]
    for holy in holies:
        friend = _most_hurt(table, holy)
        if friend:
            return "restore", [holy.id, friend.id]
    return None
