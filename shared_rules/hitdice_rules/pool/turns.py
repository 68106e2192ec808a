"""The pool game's order of play: the round, whose turn it is, and their likely target (P5).

These are only suggestions, and anyone may act out of turn. Codes such as P5 are the numbered rules
in docs/rules.md.
"""

from hitdice_rules.table import FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.action import Answers
    from hitdice_rules.game import Suggestion
    from hitdice_rules.ledger import Move
    from hitdice_rules.pool.state import PoolCreature, PoolPlay, PoolTable

    Attack = tuple[PoolCreature, PoolCreature]  # (attacker, target)

_ATTACK_VERBS = ("attack", "fireball", "scare")
# The actions that use up a creature's turn.
_TURN_VERBS = _ATTACK_VERBS + ("restore", "wall", "search", "flee", "pass")


def track_turn(play: "PoolPlay", verb: str, answers: "Answers") -> None:
    """Record who has had a turn, and begin a new round once everyone has.

    The game calls this after every action in a fight.
    """
    table = play.table
    acted = table.acted  # one bit for each slot
    if acted and table.creatures != play.seats_before:
        # Creatures have come or gone, so move each bit to its creature's new slot.
        acted_ids = [
            creature.id for slot, creature in enumerate(play.seats_before) if acted >> slot & 1
        ]
        acted = sum(
            [1 << slot for slot, creature in enumerate(table.creatures) if creature.id in acted_ids]
        )
    if verb in _TURN_VERBS:
        actor = answers[0]
        replying = ""
        if table.counter == "every":
            if verb in _ATTACK_VERBS and actor.side == PARTY:
                target = answers[1]
                if target.side == FOE:
                    replying = target.id
        elif table.round == 1 and not acted:
            play.set(table, "first_side", actor.side)
        play.set(table, "replying", replying)
        acted |= 1 << table.creatures.index(actor)
    if not _next_actor(table, acted) and table.anyone_stands(FOE) and table.anyone_stands(PARTY):
        play.set(table, "round", table.round + 1)
        acted = 0
    play.set(table, "acted", acted)


def reset_order(play: "PoolPlay") -> None:
    """Reset the order of play for the next fight."""
    table = play.table
    play.set(table, "round", 1)
    play.set(table, "acted", 0)
    play.set(table, "first_side", PARTY)
    play.set(table, "replying", "")


def _next_actor(table: "PoolTable", acted: int) -> "PoolCreature | None":
    """Return the creature whose turn it is, or None if the round is complete.

    Bit N of `acted` is set if the creature in slot N has had its turn.
    """
    sides: tuple[int, ...] = (table.first_side, 1 - table.first_side)
    if table.counter == "every":
        foe = table.find(table.replying)
        if foe and foe.side == FOE and foe.standing():
            return foe
        sides = (PARTY,)  # under this house rule, foes only reply and have no turns of their own
    for side in sides:
        for slot, creature in enumerate(table.creatures):
            if creature.side == side and not acted >> slot & 1 and creature.standing():
                return creature
    return None


def recent_attacks(table: "PoolTable", moves: "list[Move]") -> "list[Attack]":
    """Return (attacker, target) for each attack of this fight in `moves`, newest first."""
    by_id = {creature.id: creature for creature in table.creatures}
    actions = table.game.fight_actions
    attacks = []
    for move in reversed(moves):
        if move.code not in actions:
            continue
        verb, _ = actions[move.code]
        if verb in ("end", "retreat", "enter"):
            break
        if verb in _ATTACK_VERBS and move.actor in by_id and move.target in by_id:
            attacks.append((by_id[move.actor], by_id[move.target]))
    return attacks


def _target(table: "PoolTable", actor: "PoolCreature", moves: "list[Move]") -> "PoolCreature":
    """Return the standing enemy that the actor is most likely to attack. There must be one.

    A foe prefers its latest attacker, then its own latest target. Failing those, the foes spread
    out over the party. A party member prefers their own latest target, then the foe that was
    attacked most recently, then the first foe.
    """
    side = actor.side
    attacks = recent_attacks(table, moves)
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
    """Return the id of the actor's likely target, or "" if the actor cannot attack an enemy."""
    if not (actor.standing() and table.anyone_stands(1 - actor.side)):
        return ""
    return _target(table, actor, moves).id


def suggest(table: "PoolTable", moves: "list[Move]") -> "Suggestion | None":
    """Return the verb and first arguments of the likely next action, if there is one."""
    if not table.in_fight():
        return ("loot", []) if table.treasure and not table.waiting else None
    if not (table.anyone_stands(FOE) and table.anyone_stands(PARTY)):
        from hitdice_rules.endings import suggest_ending

        return suggest_ending(table)
    # There is always a next actor, unless another program or damaged data has changed the table.
    actor = _next_actor(table, table.acted) or table.standing(PARTY)[0]
    verb = "fireball" if actor.is_a("Spelly") and actor.fireballs() else "attack"
    return verb, [actor.id, _target(table, actor, moves).id]
