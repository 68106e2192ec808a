"""The round, whose turn it is, and their likely target (P5). None of these is enforced."""

from hitdice_rules.table import FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.action import Answers
    from hitdice_rules.game import Suggestion
    from hitdice_rules.ledger import Move
    from hitdice_rules.pool.state import PoolCreature, PoolPlay, PoolTable

    Attack = tuple[PoolCreature, PoolCreature]

_ATTACK_VERBS = ("attack", "fireball", "scare")
_TURN_VERBS = _ATTACK_VERBS + ("restore", "wall", "search", "flee", "pass")


def track_turn(play: "PoolPlay", verb: str, answers: "Answers") -> None:
    """After any action in a fight: note who has had a turn, and begin a round once all have."""
    table, acted = play.table, play.table.acted
    if acted and table.creatures != play.seats_before:
        ids = [one.id for seat, one in enumerate(play.seats_before) if acted >> seat & 1]
        acted = sum([1 << seat for seat, one in enumerate(table.creatures) if one.id in ids])
    if verb in _TURN_VERBS:
        actor, replying = answers[0], ""
        if table.counter == "every":
            if verb in _ATTACK_VERBS and actor.side == PARTY and answers[1].side == FOE:
                replying = answers[1].id
        elif table.round == 1 and not acted:
            play.set(table, "first_side", actor.side)
        play.set(table, "replying", replying)
        acted |= 1 << table.creatures.index(actor)
    if not _next_actor(table, acted) and table.anyone_stands(FOE) and table.anyone_stands(PARTY):
        play.set(table, "round", table.round + 1)
        acted = 0
    play.set(table, "acted", acted)


def reset_order(play: "PoolPlay") -> None:
    table = play.table
    play.set(table, "round", 1)
    play.set(table, "acted", 0)
    play.set(table, "first_side", PARTY)
    play.set(table, "replying", "")


def _next_actor(table: "PoolTable", acted: int) -> "PoolCreature | None":
    """None once the round is complete."""
    sides: tuple[int, ...] = (table.first_side, 1 - table.first_side)
    if table.counter == "every":
        foe = table.find(table.replying)
        if foe and foe.side == FOE and foe.standing():
            return foe
        sides = (PARTY,)
    for side in sides:
        for seat, creature in enumerate(table.creatures):
            if creature.side == side and not acted >> seat & 1 and creature.standing():
                return creature
    return None


def recent_attacks(table: "PoolTable", moves: "list[Move]") -> "list[Attack]":
    """(who attacked, whom) in this fight, newest first."""
    by_id = {creature.id: creature for creature in table.creatures}
    actions = table.game.fight_actions
    attacks = []
    for move in reversed(moves):
        verb = actions[move.code][0] if move.code in actions else ""
        if verb in ("end", "retreat", "enter"):
            break
        if verb in _ATTACK_VERBS and move.actor in by_id and move.target in by_id:
            attacks.append((by_id[move.actor], by_id[move.target]))
    return attacks


def _target(table: "PoolTable", actor: "PoolCreature", moves: "list[Move]") -> "PoolCreature":
    side, attacks = actor.side, recent_attacks(table, moves)
    if side == FOE:
        for attacker, target in attacks:
            if target is actor and attacker.side != side and attacker.standing():
                return attacker
    for attacker, target in attacks:
        if attacker is actor and target.side != side and target.standing():
            return target
    if side == FOE:
        players = table.standing(PARTY)
        return players[table.standing(FOE).index(actor) % len(players)]
    for _, target in attacks:
        if target.side != side and target.standing():
            return target
    return table.standing(FOE)[0]


def likely_target(table: "PoolTable", actor: "PoolCreature", moves: "list[Move]") -> str:
    if not (actor.standing() and table.anyone_stands(1 - actor.side)):
        return ""
    return _target(table, actor, moves).id


def suggest(table: "PoolTable", moves: "list[Move]") -> "Suggestion | None":
    if not table.in_fight():
        return ("loot", []) if table.treasure else None
    if not (table.anyone_stands(FOE) and table.anyone_stands(PARTY)):
        from hitdice_rules.endings import suggest_ending

        return suggest_ending(table)
    # Everyone can have acted only if another program, or damage, has changed the table.
    actor = _next_actor(table, table.acted) or table.standing(PARTY)[0]
    verb = "fireball" if actor.is_a("Spelly") and actor.fireballs() else "attack"
    return verb, [actor.id, _target(table, actor, moves).id]
