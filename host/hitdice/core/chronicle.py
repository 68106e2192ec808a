"""Collects the fights, deaths and characters' statistics from a range of the history.

Recaps and reports are made from the result. Undone actions are left out, and amended actions count
in their amended form.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from hitdice.campaign.history import is_undo_or_redo
from hitdice.campaign.merge_rules import MergeRules
from hitdice.campaign.store import Campaign
from hitdice.core.statistics import Statistics
from hitdice.rerun.corrected_history import amended_history
from hitdice.words import times
from hitdice_rules import exact
from hitdice_rules.game import load_game
from hitdice_rules.record import AMEND
from hitdice_rules.story import Story
from hitdice_rules.table import DEAD, DOWN, FOE, PARTY, UP, Creature, Table

# By the verb that starts a fight, what to give as its place instead of the current room.
_PLACE_BY_VERB = {"wander": "Wandering monster"}


@dataclass
class Hero:
    """A player character's statistics. Followers have none."""

    creature: Creature  # as last seen
    # (step, value) at each change of the value that the game charts, such as XP.
    track: list[tuple[int, Fraction]] = field(default_factory=list)
    left_at_step: int | None = None  # the step at which they died or left the table
    gained: Fraction = Fraction(0)  # the sum of their shares of XP or gold
    attacks: int = 0
    hits: int = 0
    kills: int = 0
    wounds: int = 0


@dataclass
class Fight:
    number: int  # counting from 1 in this chronicle
    action: int  # the number of the record that began it
    day: int
    place: str
    foes: Counter[str] = field(default_factory=Counter)  # how many of each kind
    outcome: str = "Unfinished"  # or Won, Lost, Fled or Broken off
    attacks: int = 0
    wounds: int = 0
    xp: int = 0
    gold: int = 0
    fallen: list[str] = field(default_factory=list)  # the characters who went down or died

    def foes_text(self) -> str:
        return ", ".join(times(count, kind) for kind, count in self.foes.items())


@dataclass
class Death:
    hero: Hero
    action: int  # the record's number
    day: int
    cause: str
    place: str


class Event(NamedTuple):
    """Something that a recap mentions."""

    action: int  # the record's number
    what: "str | Fight | Death"
    is_dm_note: bool = False  # whether the text is a note that the DM wrote


class Chronicle:
    """What happened from record `first` to record `last`, which defaults to the head.

    `progress` is called every 500 records with the number read and the number to read.
    """

    def __init__(
        self,
        campaign: Campaign,
        first: int = 1,
        last: int | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> None:
        self.statistics = Statistics.of(load_game(campaign.game))
        self.heroes: dict[str, Hero] = {}  # by creature id
        self.fights: list[Fight] = []
        self.deaths: list[Death] = []  # of players who stayed dead, and not of followers
        self.events: list[Event] = []  # in order
        self.days: list[tuple[int, int]] = []  # (step, the day that begins at that step)
        self.steps = 0  # actions counted; a step is also a position on a chart's time axis
        self.dice = 0  # dice rolled
        self.gold = 0  # gold looted
        self.kills = 0
        self.missing = 0  # actions lost in gaps in the history
        self.undone = 0
        self.times: list[int] = []  # the times of the first and the last record
        self._merge_rules = MergeRules.of(self.statistics.game)
        self._fight: Fight | None = None  # the fight in progress
        self._previous_fight: Fight | None = None  # the last fight, until the party moves on
        self._place = ""
        # By a creature's id, the last thing to attack it: (the hero if it was one, its name).
        self._last_attacker: dict[str, tuple[Hero | None, str]] = {}
        last = campaign.head if last is None else last
        last_read = final_table = None
        for entry in amended_history(campaign, first - 1):
            if entry.record.number > last:
                final_table = None if entry.gap else entry.table
                break
            if last_read is None or entry.gap:
                self._update_from_table(entry.table)
            last_read = entry.record.number
            self.missing += entry.gap
            start_time = self.times[0] if self.times else entry.time
            self.times = [start_time, entry.time]
            if entry.undone:
                self.undone += 1
            elif (
                not is_undo_or_redo(entry.record) and entry.record.code != AMEND
            ):  # an ordinary action
                self.steps += 1
                self._count_action(entry.story())
            if progress and last_read % 500 == 0:
                progress(last_read - first, last - first)
        self.table = final_table or campaign.ledger(last_read).table
        self._update_from_table(self.table)
        if self._fight and self.table.in_fight():
            self._fight.outcome = self._outcome(self.table, "") or "Unfinished"

    def _update_from_table(self, table: Table) -> None:
        """Update the day, the place and the heroes from the table itself.

        This is needed at the start, at the end and after a gap, where no record has the changes.
        """
        if not self.days or self.days[-1][1] != table.day:
            self.days.append((self.steps, table.day))
        if not self._place and table.room:
            self._place = f"Room {table.room}"
        for hero in self.heroes.values():
            if hero.left_at_step is None and not table.find(hero.creature.id):
                hero.left_at_step = self.steps
        for player in table.side(PARTY):
            if not player.follower and (player.state != DEAD or player.id in self.heroes):
                self._update_hero(table.creature_from_row(player.row()))

    def _update_hero(self, player: Creature) -> Hero:
        """Create or update the Hero for a character's latest state, and return the Hero."""
        hero = self.heroes.setdefault(player.id, Hero(player))
        hero.creature = player
        value = self.statistics.tracked_value(player)
        if not hero.track or hero.track[-1][1] != value:
            hero.track.append((self.steps, value))
        if player.state != DEAD:
            hero.left_at_step = None
        elif hero.left_at_step is None:
            hero.left_at_step = self.steps
        return hero

    def _count_action(self, story: Story) -> None:
        table = story.table
        after = story.after(table)
        self.dice += sum(throw.count for throw in story.throws)
        if "day" in after:
            self.days.append((self.steps, after["day"]))
        if story.verb == "enter":
            self._place = f"Room {story.answer('room')}: {story.answer('name')}".rstrip(": ")
        elif story.verb == "leave":
            self._place = ""
        if not self._fight and table.in_fight():
            self._begin_fight(story, table.side(FOE))
        self._count_attacks(story)
        for creature, changes in story.changed:
            if creature is not table:
                self._count_change(story, creature, changes)
        self._count_loot(story)
        self._count_arrivals_and_departures(story)
        # Characters who are added before any dice are rolled are the starting party.
        newcomer = story.verb == "add" and self.dice > 0
        texts = [story.title] if newcomer or story.verb in self.statistics.milestones else []
        texts += [note.text for note in story.full_notes if note.kind in ("level", "title")]
        self.events += [Event(story.record.number, text) for text in texts]
        if story.verb == "note":
            self.events.append(Event(story.record.number, story.answer("text"), True))

    def _begin_fight(self, story: Story, foes: list[Creature]) -> None:
        place = _PLACE_BY_VERB.get(story.verb, self._place)
        self._fight = Fight(len(self.fights) + 1, story.record.number, story.table.day, place)
        self._fight.foes.update(foe.kind or foe.name for foe in foes)
        self.fights.append(self._fight)
        self.events.append(Event(story.record.number, self._fight))

    def _count_attacks(self, story: Story) -> None:
        """Count an action's attacks, and note who or what last attacked each creature."""
        attacker = story.actor
        targets = story.targets
        if attacker and story.verb in self.statistics.perils:
            self._last_attacker[attacker.id] = (None, self.statistics.perils[story.verb])
        if story.verb == "spring":
            for victim in story.answer("targets"):
                self._last_attacker[victim.id] = (None, "a trap")
        if not (attacker and targets):
            return
        hero = self.heroes.get(attacker.id)
        # A foe with a name such as "Goblin 2" is called by its kind.
        numbered = attacker.side == FOE and attacker.name.rstrip("0123456789 ") == attacker.kind
        for target in targets:
            self._last_attacker[target.id] = (hero, attacker.kind if numbered else attacker.name)
        if hero:
            hero.attacks += len(targets)
            hero.hits += story.hits
        if self._fight:
            self._fight.attacks += len(targets)

    def _count_change(self, story: Story, before: Creature, changes: dict[str, Any]) -> None:
        """Count the kill, wounds, share, death or revival in the changes to one creature."""
        state = changes.get("state", before.state)
        fell = state in (DOWN, DEAD) and before.state not in (DOWN, DEAD)
        died = state == DEAD and before.state != DEAD
        revived = before.state == DEAD and state != DEAD
        by_hand = story.verb == "set"
        attacking_hero, cause = self._last_attacker.get(before.id, (None, ""))
        # A change by hand is nobody's doing, unless an attack had already put the creature down.
        if by_hand and before.state != DOWN:
            attacking_hero, cause = None, ""
        fight = self._fight
        if before.side == FOE:
            if fell:
                self.kills += 1
                if attacking_hero:
                    attacking_hero.kills += 1
                if fight and story.share:
                    fight.xp += self.statistics.worth(before)
            return
        if before.follower:
            if died:
                self.events.append(Event(story.record.number, f"{before.name}, a follower, dies"))
            return
        if before.id not in self.heroes and state == DEAD:
            return
        player = story.table.creature_from_row(before.row())
        for name, value in changes.items():
            setattr(player, name, value)
        hero = self._update_hero(player)
        if story.share and changes.keys() & before.FRACTIONS:
            hero.gained += Fraction(*exact.parts(story.share))
        wounds = 0 if by_hand else self.statistics.wounds(before, player, fell)
        hero.wounds += wounds
        if fight:
            fight.wounds += wounds
            if fell:
                fight.fallen.append(player.name)
        if died:
            place = fight.place if fight else self._place
            self.deaths.append(Death(hero, story.record.number, story.table.day, cause, place))
            self.events.append(Event(story.record.number, self.deaths[-1]))
        elif revived:
            self.events.append(Event(story.record.number, f"{player.name} lives again"))
            self.deaths = [death for death in self.deaths if death.hero is not hero]

    def _count_loot(self, story: Story) -> None:
        """Credit looted gold to the current or previous fight, or else add an event for it."""
        gold = self._merge_rules.looted(story)
        self.gold += gold
        if self._fight:
            self._fight.gold += gold
        elif self._previous_fight and story.table.treasure:
            self._previous_fight.gold += gold
        elif gold:
            self.events.append(Event(story.record.number, f"The party finds {gold:,} gold"))

    def _count_arrivals_and_departures(self, story: Story) -> None:
        """Note the creatures that an action adds or removes, which may begin or end a fight."""
        foes = story.table.side(FOE)
        if self._fight and foes and all(foe in story.removed for foe in foes):
            self._fight.outcome = self._outcome(story.table, story.verb) or "Broken off"
            self._previous_fight = self._fight
            self._fight = None
        if story.verb in ("enter", "leave"):
            self._previous_fight = None
        for creature in story.removed:
            self._last_attacker.pop(creature.id, None)
            if creature.id in self.heroes and self.heroes[creature.id].left_at_step is None:
                self.heroes[creature.id].left_at_step = self.steps
        arrivals = [creature for creature in story.added if creature.side == FOE]
        if arrivals and self._fight:
            self._fight.foes.update(foe.kind or foe.name for foe in arrivals)
        elif arrivals:
            self._begin_fight(story, arrivals)
        for creature in story.added:
            if creature.side == PARTY and not creature.follower:
                self._update_hero(creature)

    def _outcome(self, table: Table, verb: str) -> str:
        """Return "Lost", "Won" or "Fled" for the fight at this table, or "" if it is undecided."""
        party = [player for player in table.side(PARTY) if not player.absent]
        if party and all(player.state in (DOWN, DEAD) for player in party):
            return "Lost"
        if not table.standing(FOE) or verb == "side":
            return "Won"
        if verb == "retreat" or (party and all(player.state != UP for player in party)):
            return "Fled"
        return ""
