"""Notes that either game adds to a Story: who has won, what has ended, and where things went."""

from hitdice_rules import exact
from hitdice_rules.endings import outcome
from hitdice_rules.names import item_name
from hitdice_rules.record import each_change
from hitdice_rules.table import DEAD, DEFECTED, FOE, ROOMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.story import Story
    from hitdice_rules.table import Creature


def describe(story: "Story") -> None:
    """Add a note if the action decided the fight, and notes on what it moved or took from play."""
    decided = "" if story.added or story.removed else outcome(story.table, story)
    if story.verb == "side" and story.table.standing(FOE) == story.removed[:1]:
        decided = "victory"  # the last foe has joined the party
    if decided and decided != outcome(story.table):
        story.note("The party wins!" if decided == "victory" else "The party is beaten", decided)
    _note_ended_conditions(story)
    _note_gold_and_items(story)


def _note_ended_conditions(story: "Story") -> None:
    """Add a note for each timed condition that ended by itself."""
    added = [creature.id for creature in story.added]  # a change of sides removes, and adds again
    for owner, after in story.changed:
        is_gone = owner in story.removed and owner.id not in added
        if "timers" not in after or is_gone or owner.state == DEAD:
            continue
        for name, _ in owner.timers:
            if name not in after.get("conditions", (name,)) and story.verb != "clear":
                story.note("%s is no longer %s" % (owner.name, name))
                story.is_routine = False


def dismissed_foes(story: "Story") -> "list[Creature]":
    """Return the standing foes that the end of a fight took out of play, as no room kept them."""
    if any(change.slot == ROOMS for change in each_change(story.record.changes)):
        return []
    return [
        creature
        for creature in story.removed
        if creature.side and creature.standing() and creature.follower != DEFECTED
    ]


def _note_gold_and_items(story: "Story") -> None:
    """Add notes on where gold, items and foes went, for whatever the title does not say."""
    table = story.table
    after = story.after(table)
    messages = []
    # What lies in a room that was just entered is not announced: only the DM may know it.
    for field, place in (("pack", "In the party's pack: "), ("floor", "On the floor: ")):
        if after.get(field) and story.verb not in ("take", "enter"):
            messages.append(place + ", ".join(map(item_name, after[field])))
    treasure = after.get("treasure", table.treasure)
    dropped = story.removed and treasure > table.treasure and story.verb != "enter"
    if dropped or (treasure and story.verb == "end"):
        messages.append("Treasure to loot: %d gold" % treasure)
    gold, items, foes, rooms = story.record.lost or (0, [], [], [])
    if story.verb in ("end", "leave"):
        foes = foes + [foe.name for foe in dismissed_foes(story)]
    if story.verb == "drop":
        items = items + [story.answer("item")]
    for room in rooms:
        messages.append("Short of space: room %d keeps less detail" % room)
    gone = foes + items + ([exact.mixed_number(gold) + " gold"] if gold else [])
    if gone:
        messages.append("Out of play: " + ", ".join(gone))
    for text in messages:
        story.note(text, "things")
        story.is_routine = False
