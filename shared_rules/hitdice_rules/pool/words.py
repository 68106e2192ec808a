"""The pool game's results, in words."""

from hitdice_rules import exact
from hitdice_rules.record import COUNTS, SUCCEEDS
from hitdice_rules.table import DEAD, FLED, FOE, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.pool.state import PoolCreature, PoolTable
    from hitdice_rules.story import Story
    from hitdice_rules.table import FieldValues

_SEARCH_VERDICTS = {"search": "FOUND", "unlock": "OPENED", "climb": "CLIMBED"}


def narrate(story: "Story", table: "PoolTable") -> None:
    verb = story.verb
    # A death is told before the XP and the levels that it brings.
    for dying in (True, False):
        for owner, after in story.changed:
            if owner is not table and (after.get("state") == DEAD) == dying:
                _creature_notes(story, owner, after)
    _table_notes(story, story.after(table))
    if verb in ("attack", "fireball", "trap", "scare"):
        _opposed_roll(story, story.answer("creature" if verb == "trap" else "target"))
    if verb == "attack":
        attacker, target, _, _ = story.answers
        story.caption = "%s attacks\n%s" % (attacker.name, target.name)
    elif verb == "trap":
        story.caption = "A trap attacks\n" + story.answer("creature").name
    elif verb == "fireball":
        caster, target, _, _ = story.answers
        story.symbol = "☄"
        story.title = "%s casts %s at %s" % (caster.name, caster.spell, target.name)
        story.caption = "%s: %s →\n%s" % (caster.name, caster.spell, target.name)
        story.note(count_left(caster.fireballs() - 1, caster.spell))
    elif verb == "search":
        story.verdict = _SEARCH_VERDICTS[story.answer("task")] if story.record.outcome else "FAILED"
        story.cue = "hit" if story.record.outcome else "miss"
        story.terms = ["Any 1 succeeds"]
        story.throws[0].marks = [SUCCEEDS if f == 1 else COUNTS for f in story.throws[0].faces]
    elif verb == "spring":
        for at in range(1, len(story.throws), 2):
            trap, victim = story.throws[at - 1 : at + 1]
            assert victim.roller
            name, rolled = victim.roller.name, "%d vs %d" % (sum(victim.faces), sum(trap.faces))
            story.note("%s rolls %s" % (name, rolled), "roll", name, "rolls " + rolled)
    elif verb == "pass":
        story.is_routine = True
    elif verb == "beseech":
        holy, answer = story.answers
        story.verdict = answer.upper()
        if answer == "granted":
            story.note(count_left(holy.level - holy.restored, "restoration"))
    elif verb == "restore":
        story.symbol = "✚"
        story.note(count_left(story.answer("holy").restorations() - 1, "restoration"))
    elif verb == "set" and isinstance(story.answer("value"), list):  # a fraction
        creature, field, value, _ = story.answers
        story.title = table.game.action(verb).title.format(creature.name, field, exact.text(value))
    elif verb == "leave" and not table.haul:
        story.note("No haul to share")


def count_left(count: int, thing: str) -> str:
    return "%s %s%s left" % (count or "No", thing, "" if count == 1 else "s")


def _opposed_roll(story: "Story", target: "PoolCreature") -> None:
    story.totals = totals = [sum(throw.faces) for throw in story.throws]
    bonuses = [story.answer("bonus"), story.answer("defence")]
    if bonuses != [0, 0]:
        rolled = (totals + [0])[:2]
        sums = [
            "%d%s" % (one, " %+d bonus" % more * bool(more)) for one, more in zip(rolled, bonuses)
        ]
        story.terms = [sums[0], "vs " + sums[1]]
        totals[:] = [one + more for one, more in zip(totals, bonuses)]
    after = story.after(target)
    if story.verb in ("attack", "fireball"):
        story.targets, story.hits = [target], int("hit_dice" in after)
    if after.get("state") == DEAD:
        story.verdict, story.cue = "KILL" if target.side == FOE else "DEAD", story.cue or "kill"
    elif "hit_dice" in after or after.get("state") == FLED:
        story.verdict, story.cue = "FLEES" if story.verb == "scare" else "HIT", "hit"
    else:
        story.verdict, story.cue = "TIE" if totals[0] == totals[-1] else "MISS", "miss"


def _creature_notes(story: "Story", creature: "PoolCreature", after: "FieldValues") -> None:
    name = creature.name
    level: int = after.get("level", creature.level)
    if after.get("hit_dice", level) < min(level, creature.hit_dice) and creature.side != FOE:
        story.hurts_party = True
    if after.get("state") == DEAD:
        story.note(name + " dies", "kill" if creature.side == FOE else "death", name)
    elif level > creature.level and creature.side != FOE:
        parts = "LEVEL %d" % level, "grows to %dd%d" % (level, creature.die)
        story.note("%s reaches level %d" % (name, level), "level", name, *parts)
        story.cue = "level"
    elif "hit_dice" in after:
        last = after["hit_dice"] == 1 < creature.hit_dice
        now = "last Hit Die!" if last else "%d of %d HD" % (after["hit_dice"], level)
        story.note(name + ": " + now, "change", name, now)
    elif "state" in after and story.verb not in ("flee", "set", "retreat"):
        story.note(name + (" is back" if after["state"] == UP else " flees"))
    if story.verb == "leave" and "gold" in after:
        gain = exact.subtract(after["gold"], creature.gold)
        if gain != story.share:  # a follower's half share
            story.note("%s: +%s gold" % (name, exact.mixed_number(gain)))
    notes = story.typed_notes
    if story.share and "xp" in after and "share" not in [note.kind for note in notes]:
        share = exact.mixed_number(story.share)
        story.note("+%s %s each" % (share, "gold and XP" if "gold" in after else "XP"), "share")
        notes.insert(1 if story.verb != "leave" else 0, notes.pop())


def _table_notes(story: "Story", after: "FieldValues") -> None:
    if after.get("haul") and story.verb == "replace":
        dead, story.is_routine = story.answer("creature"), False
        story.note("%s's %d gold goes to the haul" % (dead.name, exact.whole(dead.gold)))
    if after.get("haul"):
        story.note("Haul: %d gold" % after["haul"])
    if "day" in after and story.verb == "day":
        story.title = "Day %d begins" % after["day"]
    for player in story.table.creatures + story.added if "master" in after else ():
        if player.id == after["master"]:
            parts = "MASTER", "is the Master Player"
            story.note(player.name + " is Master Player", "title", player.name, *parts)
