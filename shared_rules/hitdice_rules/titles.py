"""Words that both games share, and that no attack needs: some titles, and some lines of a card."""

from hitdice_rules.names import item_name
from hitdice_rules.table import FLED, FOE, PARTY, SIDES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.story import Story
    from hitdice_rules.table import Creature, Group

# A verb -> the end of its title when the setting is turned off, and when it is turned on.
_TOGGLE_WORDS = {"absent": ("present", "absent"), "real": ("digital dice", "real dice")}


def follower_text(creature: "Creature") -> str:
    """Return a description such as "Follower, half a share"."""
    return "Follower, %s share" % ("no", "half a", "a full")[creature.half_shares()]


def condition_texts(creature: "Creature") -> list[str]:
    """Return the conditions, such as "prone", or "dazed through round 3" for a timed one."""
    last_rounds = dict(creature.timers)
    return [
        "%s through round %d" % (name, last_rounds[name]) if name in last_rounds else name
        for name in creature.conditions
    ]


def name_of_group(group: "Group") -> str:
    """Return the name that a group's foes go by: the one given to them, or else their kind."""
    return item_name(group[3] if group[3:] else group[0])


def narrate(story: "Story") -> None:
    """Fill in the titles and notes that are the same in both games."""
    table = story.table
    arrivals = story.added
    if story.verb in _TOGGLE_WORDS:
        _, setting = story.answers
        when_off, when_on = _TOGGLE_WORDS[story.verb]
        story.title += when_on if setting == "yes" else when_off
    elif story.verb in ("evening", "enter"):  # whose last part may be empty
        story.title = story.title.rstrip(": ")
    elif story.verb == "condition" and story.answer("rounds"):
        rounds = story.answer("rounds")
        story.title += " for %d round%s" % (rounds, "s" if rounds > 1 else "")
    elif story.verb == "reveal":
        story.title += ", ".join(map(name_of_group, story.answer("foes")))
    elif story.verb == "give" and story.answer("gold"):
        giver, receiver, _, gold = story.answers
        story.title = "%s gives %d gold to %s" % (giver.name, gold, receiver.name)
    elif story.verb == "spring" and story.answer("trap")[1] == "harm":
        amount_rolls = [throw for throw in story.throws if not throw.roller]
        for victim, throw in zip(story.answer("targets"), amount_rolls):
            times, plus = story.answer("trap")[2][0][2:] or (1, 0)
            story.note("Harm for %s: %d" % (victim.name, max(0, sum(throw.faces) * times + plus)))
    elif story.verb == "side":
        joined = "foes" if story.answer("side") == SIDES[FOE] else "party"
        story.title = "%s joins the %s" % (story.answer("creature").name, joined)
        arrivals = []  # the creature is removed and added again, but is not a new arrival
    elif story.verb == "retreat" and not table.anyone_stands(PARTY):
        has_fled = FLED in [member.state for member in table.side(PARTY)]
        story.title = "The party gets away" if has_fled else "The fight ends"
    if story.verb in ("add", "hire", "replace", "foe", "custom"):
        story.is_routine = True
        story.actor = arrivals[0] if len(arrivals) == 1 else None
    if story.verb in ("foe", "custom"):
        if len(arrivals) > 1:
            story.title = "%d × %s appear" % (
                len(arrivals),
                story.answer("name") or arrivals[0].kind,
            )
        else:
            story.title = arrivals[0].name + " appears"
    elif story.verb == "wander" and not arrivals:
        from hitdice_rules.room_actions import entry_at

        entries, count = story.answers
        entry = entry_at(entries, sum(story.throws[0].faces) - count)
        story.note(entry if isinstance(entry, str) else "Nothing comes")
    for creature in arrivals:
        dice = story.table.game.dice_of(creature)
        story.note("%s, %s" % (creature.name, dice), "arrival", creature.name, dice)
