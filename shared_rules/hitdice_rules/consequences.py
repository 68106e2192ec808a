"""Notes for either game: who has won, and where gold, items and foes have gone."""

from hitdice_rules import exact
from hitdice_rules.endings import outcome
from hitdice_rules.names import item_name
from hitdice_rules.table import FOE, HIDDEN, TURNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.story import Story
    from hitdice_rules.table import Creature


def describe(story: "Story") -> None:
    decided = "" if story.came or story.went else outcome(story.table, story)
    if story.verb == "side" and story.table.standing(FOE) == story.went[:1]:
        decided = "victory"  # the last foe has joined the party
    if decided and decided != outcome(story.table):
        story.note("The party wins!" if decided == "victory" else "The party is beaten", decided)
    _note_things(story)


def dismissed(story: "Story") -> "list[Creature]":
    """The standing foes that the end of a fight takes out of play, since no room keeps them."""
    if HIDDEN in story.record.changes[::4]:
        return []
    return [one for one in story.went if one.side and one.standing() and one.follower != TURNED]


def _note_things(story: "Story") -> None:
    """Say where gold, items and foes went, if the title does not."""
    table, after = story.table, story.after(story.table)
    said = []
    for field, place in (("pack", "In the party's pack: "), ("floor", "On the floor: ")):
        if after.get(field) and story.verb != "take":
            said.append(place + ", ".join(map(item_name, after[field])))
    treasure = after.get("treasure", table.treasure)
    # A new room's treasure is the DM's secret.
    dropped = story.went and treasure > table.treasure and story.verb != "enter"
    if dropped or (treasure and story.verb == "end"):
        said.append("Treasure to loot: %d gold" % treasure)
    gold, items, foes, rooms = story.record.lost or (0, [], [], [])
    if story.verb in ("end", "leave"):
        foes = foes + [foe.name for foe in dismissed(story)]
    if story.verb == "drop":
        items = items + story.answers[1:]
    for room in rooms:
        said.append("Short of space: room %d keeps less detail" % room)
    gone = foes + items + ([exact.mixed(gold) + " gold"] if gold else [])
    if gone:
        said.append("Out of play: " + ", ".join(gone))
    for text in said:
        story.note(text, "things")
        story.routine = False
