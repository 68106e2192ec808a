"""Picks out the events that a recap mentions, from one action at a time."""

from hitdice.campaign.library import Library
from hitdice.core.players.actions import is_public
from hitdice.core.players.chronicle import Event, EventKind
from hitdice.core.players.creatures import Group, combine_groups, group_name
from hitdice.core.statistics import Statistics
from hitdice.words import with_commas
from hitdice_rules import exact
from hitdice_rules.game import Game
from hitdice_rules.story import Story
from hitdice_rules.table import DEAD, DOWN, FLED, FOE, PARTY, SURRENDERED, Creature

_GIVING_UP: dict[int, EventKind] = {FLED: "flight", SURRENDERED: "surrender"}  # by the new state


class Namer:
    """Gives the words by which a chronicle refers to a creature."""

    def __init__(self, game: Game, library: Library, for_dm: bool) -> None:
        self._for_dm = for_dm
        # The article depends only on the name, so that it cannot give away a disguise. A homebrew
        # monster may be the only one of its kind, such as the Salt Queen.
        self._articles = {monster[0]: "the" for monster in library.monsters}
        self._articles |= {monster[0]: "a" for monster in game.bestiary}

    def introduce(self, creature: Creature) -> Group:
        """Return the creature as it is first mentioned, such as "a Goblin"."""
        if creature.side != FOE:
            return Group(creature.name)
        name = group_name(creature)
        article = self._articles.get(name, "") if name == creature.name else "a"
        is_disguised = self._for_dm and creature.kind != name
        return Group(name, 1, article, creature.kind if is_disguised else "")

    def mention(self, creature: Creature) -> Group:
        """Return the creature as it is mentioned again: "the Goblin", unless there are several."""
        group = self.introduce(creature)
        is_alone = group.article and group.name == creature.name
        return group._replace(article="the") if is_alone else group


def action_events(story: Story, namer: Namer, for_dm: bool) -> list[Event]:
    """Return the events that the action itself is, such as entering a room or giving a gift."""
    number, verb = story.record.number, story.verb
    if verb == "note":
        return [Event(number, "note", text=story.answer("text"))]
    if verb == "enter":
        room = story.answer("room")
        kind: EventKind = "return" if story.table.has_visited(room) else "room"
        return [Event(number, kind, text=story.answer("name"), amount=room)]
    if verb == "day":
        return [Event(number, "day", amount=story.after(story.table)["day"])]
    if verb in ("add", "hire"):
        newcomers = [namer.introduce(creature) for creature in story.added]
        return [Event(number, "join" if verb == "add" else "hire", newcomers)]
    if verb == "absent" and story.actor and story.after(story.actor).get("absent") == 0:
        return [Event(number, "rejoin", [namer.mention(story.actor)])]
    if verb == "side":
        creature = story.answer("creature")
        return [
            Event(number, "won over" if creature.side else "defection", [namer.mention(creature)])
        ]
    if verb == "spring":
        targets = story.answer("targets")
        is_whole_party = len(targets) > 2 and set(targets) == set(story.table.standing(PARTY))
        victims = (
            [Group("party", article="the")] if is_whole_party else [*map(namer.mention, targets)]
        )
        return [Event(number, "trap", victims, story.answer("trap")[0])]
    if verb in Statistics.of(story.table.game).milestones and (for_dm or is_public(story)):
        if verb == "give":
            giver, receiver, item, gold = story.answers
            gift = f"{gold:,} gold" if gold else item
            return [Event(number, "gift", [namer.mention(receiver)], gift, by=namer.mention(giver))]
        text = story.title
        if story.share:
            text += (
                f", and a share of the haul is {with_commas(exact.mixed_number(story.share))} gold"
            )
        return [Event(number, "title", text=text)]
    return []


def kill_event(story: Story, namer: Namer) -> Event | None:
    """Return the event of a party member's felling foes, if the action is that."""
    felled = [one for one in story.targets if story.after(one).get("state") in (DOWN, DEAD)]
    foes = combine_groups(namer.mention(creature) for creature in felled if creature.side == FOE)
    if not (foes and story.actor and story.actor.side == PARTY):
        return None
    return Event(story.record.number, "kill", foes, by=namer.mention(story.actor))


def giving_up_events(story: Story, namer: Namer) -> list[Event]:
    """Return an event for each creature that flees or surrenders, unless the whole party does."""
    scarer = namer.mention(story.actor) if story.verb == "scare" and story.actor else None
    return [
        Event(story.record.number, _GIVING_UP[changes["state"]], [namer.mention(one)], by=scarer)
        for one, changes in story.changed
        if changes.get("state") in _GIVING_UP and story.verb != "retreat"
    ]


def level_and_title_events(story: Story) -> list[Event]:
    """Return an event for each new level and each new Master Player."""
    number = story.record.number
    levels = {
        creature.name: changes["level"]
        for creature, changes in story.changed
        if "level" in changes and changes.get("state") != DEAD
    }
    return [
        Event(number, "level", [Group(note.who)], amount=levels[note.who])
        if note.kind == "level"
        else Event(number, "master", [Group(note.who)])
        for note in story.full_notes
        if note.kind in ("level", "title")
    ]
