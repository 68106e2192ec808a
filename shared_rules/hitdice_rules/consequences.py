"""Notes for either game: who has won, and where gold, items and foes have gone."""

from hitdice_rules import exact
from hitdice_rules.endings import outcome
from hitdice_rules.names import item_name
from hitdice_rules.record import each_change
from hitdice_rules.table import DEFECTED, FOE, ROOMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.story import Story
    from hitdice_rules.table import Creature


def describe(story: "Story") -> None:
    decided = "" if story.added or story.removed else outcome(story.table, story)
    if story.verb == "side" and story.table.standing(FOE) == story.removed[:1]:
        decided = "victory"  # the last foe has joined the party
    if decided and decided != outcome(story.table):
        story.note("The party wins!" if decided == "victory" else "The party is beaten", decided)
    _note_gold_and_items(story)


def dismissed_foes(story: "Story") -> "list[Creature]":
    """The standing foes that the end of a fight takes out of play, since no room keeps them."""
    if any(change.slot == ROOMS for change in each_change(story.record.changes)):
        return []
    return [
        one for one in story.removed if one.side and one.standing() and one.follower != DEFECTED
    ]


def _note_gold_and_items(story: "Story") -> None:
    """Say where gold, items and foes went, if the title does not."""
    table, after = story.table, story.after(story.table)
    said = []
    for field, place in (("pack", "In the party's pack: "), ("floor", "On the floor: ")):
        if after.get(field) and story.verb != "take":
            said.append(place + ", ".join(map(item_name, after[field])))
    treasure = after.get("treasure", table.treasure)
    # A new room's treasure is the DM's secret.
    dropped = story.removed and treasure > table.treasure and story.verb != "enter"
    if dropped or (treasure and story.verb == "end"):
        said.append("Treasure to loot: %d gold" % treasure)
    gold, items, foes, rooms = story.record.lost or (0, [], [], [])
    if story.verb in ("end", "leave"):
        foes = foes + [foe.name for foe in dismissed_foes(story)]
    if story.verb == "drop":
        items = items + [story.answer("item")]
    for room in rooms:
        said.append("Short of space: room %d keeps less detail" % room)
    gone = foes + items + ([exact.mixed_number(gold) + " gold"] if gold else [])
    if gone:
        said.append("Out of play: " + ", ".join(gone))
    for text in said:
        story.note(text, "things")
        story.is_routine = False
