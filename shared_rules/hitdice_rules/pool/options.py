"""The actions that a board offers in the pool game, on a creature's turn and between fights."""

from hitdice_rules.pool.state import pips
from hitdice_rules.table import FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.game import Option, Suggestion
    from hitdice_rules.pool.state import PoolCreature, PoolTable


def _most_hurt(table: "PoolTable", holy: "PoolCreature") -> "PoolCreature | None":
    """Return the party member nearest to death whom this Holy could restore now, if any."""
    _, target_ask = table.game.action("restore").asks
    hurt = [
        member
        for member in table.side(PARTY)
        if not (member.absent or target_ask.why_not(table, member, [holy]))
    ]
    if not (hurt and holy.restorations()):
        return None
    return min(hurt, key=lambda player: (player.hit_dice, -player.level))


def options(
    table: "PoolTable", actor: "PoolCreature", target: "PoolCreature | None"
) -> "list[Option]":
    """Return the rows of the actor's turn card. `target` is the enemy to attack, if there is one.

    Each row is (label, creature acted on, uses left, verb, args). The rows are not all legal for
    this actor: a board leaves out any that the rules refuse.
    """
    actor_id = actor.id
    rows: list[Option] = []
    if target:
        spell = actor.spell[0].upper() + actor.spell[1:]
        long_form, short_form = pips(actor.fireballs(), 2 * actor.level, "♦", "◊")
        uses_left = short_form if actor.level > 2 else long_form
        rows.append((spell, target, uses_left, "fireball", [actor_id, target.id]))
        rows.append(("Attack", target, "", "attack", [actor_id, target.id]))
    else:
        rows.append(("Beseech the DM", None, "", "beseech", [actor_id]))
        for task in ("Search", "Unlock", "Climb"):
            rows.append((task, None, "", "search", [actor_id, task.lower()]))
    if actor.is_a("Holy"):
        friend = _most_hurt(table, actor)
        if friend:
            uses_left = "✚%d" % actor.restorations()
            rows.append(("Restore", friend, uses_left, "restore", [actor_id, friend.id]))
        for foe in [target] + table.standing(FOE):  # prefer the likely target, if it is undead
            if foe and foe.undead:
                rows.append(("Scare", foe, "", "scare", [actor_id, foe.id]))
                break
    if target:
        rows.append(("Spell Wall", None, "1 left", "wall", [actor_id]))
    return rows


def suggest_between_fights(table: "PoolTable", last: str) -> "Suggestion | None":
    """Suggest that a Holy beseech the DM or restore a Hit Die. `last` is the last action's verb."""
    holies = [player for player in table.standing(PARTY) if player.is_a("Holy")]
    # While players are being added on day 1, suggest beseeching only if someone is above level 1.
    # At level 1 the first wound kills, so there would be no wound to heal.
    first_morning = (
        last == "add" and table.day == 1 and max([member.level for member in table.creatures]) > 1
    )
    for holy in holies:
        if not holy.answer and (first_morning or last in ("day", "beseech")):
            return "beseech", [holy.id]
    for holy in holies:
        friend = _most_hurt(table, holy)
        if friend:
            return "restore", [holy.id, friend.id]
    return None
