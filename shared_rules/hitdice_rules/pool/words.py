"""Puts the results of the pool game's actions into words, by filling in a Story.

The table and its creatures are as they were before the action. A dict named `after` holds the new
values of the fields that the action changed.
"""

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
    """Add the pool game's verdict, notes and captions to the story of an action."""
    verb = story.verb
    # Describe those who die first, so that a death comes before the XP and levels that it earns.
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
        story.throws[0].marks = [
            SUCCEEDS if face == 1 else COUNTS for face in story.throws[0].faces
        ]
    elif verb == "spring" and story.answer("trap")[1] == "trap":  # a pair of rolls for each victim
        for index in range(1, len(story.throws), 2):
            trap_roll, victim_roll = story.throws[index - 1 : index + 1]
            assert victim_roll.roller
            name = victim_roll.roller.name
            rolled = "%d vs %d" % (sum(victim_roll.faces), sum(trap_roll.faces))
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
        title = table.game.action(verb).title
        story.title = title.format(creature.name, field, exact.mixed_number(value))
    elif verb == "leave" and not table.haul:
        story.note("No haul to share")


def count_left(count: int, thing: str) -> str:
    """Return text such as "2 fireballs left" or "No fireballs left"."""
    return "%s %s%s left" % (count or "No", thing, "" if count == 1 else "s")


def _opposed_roll(story: "Story", target: "PoolCreature") -> None:
    """Set the totals, verdict and sound of an attack, fireball, trap or scare."""
    story.totals = totals = [sum(throw.faces) for throw in story.throws]
    bonuses = [story.answer("bonus"), story.answer("defence")]
    if bonuses != [0, 0]:
        # With the house rule fireball=literal, the defender rolls nothing.
        rolled = totals if len(totals) > 1 else totals + [0]
        attack_text, defence_text = [
            "%d%s" % (total, " %+d bonus" % bonus if bonus else "")
            for total, bonus in zip(rolled, bonuses)
        ]
        story.terms = [attack_text, "vs " + defence_text]
        totals[:] = [total + bonus for total, bonus in zip(totals, bonuses)]
    after = story.after(target)
    if story.verb in ("attack", "fireball"):
        story.targets = [target]
        story.hits = 1 if "hit_dice" in after else 0
    if after.get("state") == DEAD:
        story.verdict = "KILL" if target.side == FOE else "DEAD"
        story.cue = story.cue or "kill"  # the sound for a new level takes priority
    elif "hit_dice" in after or after.get("state") == FLED:
        story.verdict = "FLEES" if story.verb == "scare" else "HIT"
        story.cue = "hit"
    else:
        story.verdict = "TIE" if totals[0] == totals[-1] else "MISS"
        story.cue = "miss"


def _creature_notes(story: "Story", creature: "PoolCreature", after: "FieldValues") -> None:
    """Add notes on what happened to one creature: death, a new level, wounds, flight or a share."""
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
        down_to_last = after["hit_dice"] == 1 and creature.hit_dice > 1
        health = "last Hit Die!" if down_to_last else "%d of %d HD" % (after["hit_dice"], level)
        story.note(name + ": " + health, "change", name, health)
    elif "state" in after and story.verb not in ("flee", "set", "retreat"):
        story.note(name + (" is back" if after["state"] == UP else " flees"))
    if story.verb == "leave" and "gold" in after:
        gain = exact.subtract(after["gold"], creature.gold)
        if gain != story.share:  # a follower's half share
            story.note("%s: +%s gold" % (name, exact.mixed_number(gain)))
    notes = story.full_notes
    if story.share and "xp" in after and "share" not in [note.kind for note in notes]:
        share = exact.mixed_number(story.share)
        story.note("+%s %s each" % (share, "gold and XP" if "gold" in after else "XP"), "share")
        # Move that note to just after the foe's death, or to the top when dividing the haul.
        notes.insert(1 if story.verb != "leave" else 0, notes.pop())


def _table_notes(story: "Story", after: "FieldValues") -> None:
    """Describe any change to the haul, the day or the Master Player."""
    if after.get("haul") and story.verb == "replace":
        dead = story.answer("creature")
        story.is_routine = False
        story.note("%s's %d gold goes to the haul" % (dead.name, exact.whole(dead.gold)))
    if after.get("haul"):
        story.note("Haul: %d gold" % after["haul"])
    if "day" in after and story.verb == "day":
        story.title = "Day %d begins" % after["day"]
    if "master" in after:
        for player in story.table.creatures + story.added:
            if player.id == after["master"]:
                parts = "MASTER", "is the Master Player"
                story.note(player.name + " is Master Player", "title", player.name, *parts)
