"""The pool game's class powers, other than casting a fireball (P6, P7, P9, P10, P19).

Codes such as P6 are the numbered rules in docs/rules.md.
"""

from hitdice_rules import checks
from hitdice_rules.action import CREATURE, CREATURE_EDIT, NAME, TURN, WORD, Action, Ask, action
from hitdice_rules.pool.combat import BONUS, DEFENCE, beats, require_class, roll_pool, wound
from hitdice_rules.pool.state import WALL_LEVEL
from hitdice_rules.refusal import NotApplicable, Refused
from hitdice_rules.table import DEAD, FLED, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hitdice_rules.pool.state import PoolCreature, PoolPlay, PoolTable

ACTIONS: list[Action] = []


def _member_of(kind: str) -> Ask:
    """Return an ask for a standing player of the class `kind`."""
    return Ask(
        kind.lower(),
        CREATURE,
        "Who?",
        check=lambda table, creature, _: require_class(table, creature, kind),
    )


@action(
    ACTIONS, 30, "search", "Search, pick, climb", "{0} tries to {1}", TURN,
    _member_of("Searchy"),
    Ask("task", WORD, "To do what?", ("search", "unlock", "climb"), "search"),
)  # fmt: skip
def search(play: "PoolPlay", searchy: "PoolCreature", task: str) -> None:
    """Roll the Searchy's pool. The outcome is 1, a success, if any die shows 1 (P6)."""
    play.outcome = 1 if 1 in play.roll(searchy.hit_dice, searchy.die, searchy) else 0


def _require_undead(
    table: "PoolTable", target: "PoolCreature", answers: "Sequence[PoolCreature]"
) -> None:
    checks.require_target(table, target, answers)
    if not target.undead:
        raise NotApplicable(target.name + " is not undead", "Only the undead can be scared.")


@action(
    ACTIONS, 31, "scare", "Scare undead", "{0} tries to scare {1}", TURN,
    _member_of("Holy"),
    Ask("target", CREATURE, "Which undead?", check=_require_undead), BONUS, DEFENCE,
    options_label="Scare, with a bonus",
)  # fmt: skip
def scare(
    play: "PoolPlay", holy: "PoolCreature", undead: "PoolCreature", bonus: int, defence: int
) -> None:
    """Roll both pools. The undead creature flees if the Holy wins (P9)."""
    if beats(play, roll_pool(play, holy), undead, bonus, defence):
        play.set(undead, "state", FLED)


def _require_no_answer(table: "PoolTable", holy: "PoolCreature", answers: object) -> None:
    """Raise Refused unless this is a standing Holy who has not beseeched the DM today."""
    require_class(table, holy, "Holy")
    if holy.answer:
        raise Refused(holy.name + " has beseeched today", "A new day renews the right.")


@action(
    ACTIONS, 32, "beseech", "Beseech the DM", "{0} beseeches the DM", TURN,
    Ask("holy", CREATURE, "Who?", check=_require_no_answer),
    Ask("answer", WORD, "The DM's answer?", ("granted", "refused")),
)  # fmt: skip
def beseech(play: "PoolPlay", holy: "PoolCreature", answer: str) -> None:
    """Record the DM's answer to the Holy's daily request for the power to heal (P10)."""
    play.set(holy, "answer", answer)


def _require_restoration(table: "PoolTable", holy: "PoolCreature", answers: object) -> None:
    require_class(table, holy, "Holy")
    if not holy.answer:
        raise Refused(holy.name + " must beseech the DM first")
    if holy.answer == "refused":
        raise Refused("The DM refused today", "Beseech again on a new day.")
    if not holy.restorations():
        raise Refused("No restorations left today", "Beseech again on a new day.")


def _require_wounded(table: "PoolTable", target: "PoolCreature", answers: object) -> None:
    """Raise Refused unless the target has lost a Hit Die and, if dead, may be revived."""
    if target.state == DEAD:
        if table.restore != "fallen":
            raise NotApplicable(
                target.name + " is dead", "Only the house rule restore=fallen revives."
            )
        if not target.fell:
            raise NotApplicable(target.name + " is not a player who died in this fight")
    elif target.hit_dice >= target.level:
        raise Refused(target.name + " has lost no Hit Dice")


@action(
    ACTIONS, 33, "restore", "Restore a Hit Die", "{0} restores {1}", TURN,
    Ask("holy", CREATURE, "Who?", check=_require_restoration),
    Ask("target", CREATURE, "Restore whom?", check=_require_wounded),
)  # fmt: skip
def restore(play: "PoolPlay", holy: "PoolCreature", target: "PoolCreature") -> None:
    """Spend one of the Holy's restorations to give the target back one Hit Die (P10)."""
    play.set(holy, "restored", holy.restored + 1)
    play.set(target, "hit_dice", target.hit_dice + 1)
    if target.state == DEAD:
        play.set(target, "state", UP)
        play.set(target, "fell", 0)


@action(
    ACTIONS, 34, "spell", "Rename fireball", "{0}'s spell is now {1}", CREATURE_EDIT,
    _member_of("Spelly"),
    Ask("name", NAME, "Call it?", ("fireball", "iceball", "acidball", "thunderball", "slimeball")),
)  # fmt: skip
def spell(play: "PoolPlay", spelly: "PoolCreature", name: str) -> None:
    play.set(spelly, "spell", name)


def _require_wall_left(table: "PoolTable", spelly: "PoolCreature", answers: object) -> None:
    require_class(table, spelly, "Spelly")
    if table.advanced != "on":
        raise NotApplicable("Spell Walls need the advanced game", "Set the house rule advanced=on.")
    if spelly.level < WALL_LEVEL:
        raise Refused("A Spell Wall needs level %d" % WALL_LEVEL)
    if spelly.walls_raised:
        raise Refused("No Spell Wall left today", "A new day renews it.")


@action(
    ACTIONS, 35, "wall", "Spell Wall", "{0} raises a wall of {1}", TURN,
    Ask("spelly", CREATURE, "Who?", check=_require_wall_left),
    Ask("material", NAME, "A wall of?", ("fire", "ice", "thorns", "stone", "acid"), "fire"),
)  # fmt: skip
def wall(play: "PoolPlay", spelly: "PoolCreature", material: str) -> None:
    """Raise the Spelly's one Spell Wall of the day (P19)."""
    play.set(spelly, "walls_raised", 1)
    play.set(spelly, "wall", material)


def _require_own_wall(table: "PoolTable", spelly: "PoolCreature", answers: object) -> None:
    if not spelly.wall:
        raise NotApplicable(spelly.name + " has no Spell Wall standing")


@action(
    ACTIONS, 36, "dismiss", "Dismiss wall", "{0} dismisses the Spell Wall", TURN,
    Ask("spelly", CREATURE, "Whose?", check=_require_own_wall),
)  # fmt: skip
def dismiss(play: "PoolPlay", spelly: "PoolCreature") -> None:
    play.set(spelly, "wall", "")


def _require_any_wall(table: "PoolTable") -> None:
    if not [creature for creature in table.creatures if creature.wall]:
        raise NotApplicable("No Spell Wall is standing")


@action(
    ACTIONS, 37, "touch", "Touch the wall", "{0} touches the Spell Wall", TURN,
    checks.ACTOR, check=_require_any_wall,
)  # fmt: skip
def touch(play: "PoolPlay", creature: "PoolCreature") -> None:
    """Take one Hit Die, with no roll, from a creature that touches a Spell Wall (P19)."""
    wound(play, creature)
