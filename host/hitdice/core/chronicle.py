"""What happened in a stretch of history: its fights, its deaths and each character's deeds.

Undone actions count for nothing, and amended ones count as they should have gone.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from hitdice.campaign.merge_rules import MergeRules
from hitdice.campaign.store import Campaign
from hitdice.core.statistics import Statistics
from hitdice.rerun.amend import amended_history
from hitdice.words import times
from hitdice_rules import exact
from hitdice_rules.game import load_game
from hitdice_rules.record import AMEND, REDO
from hitdice_rules.story import Story
from hitdice_rules.table import DEAD, DOWN, FOE, PARTY, UP, Creature, Table

_ARRIVALS = {"wander": "Wandering monster"}


@dataclass
class Hero:
    """`track` is (step, value) at each change of what the game tracks."""

    creature: Creature  # as last seen
    track: list[tuple[int, Fraction]] = field(default_factory=list)
    left: int | None = None  # the step at which they died or left the table
    gained: Fraction = Fraction(0)
    attacks: int = 0
    hits: int = 0
    kills: int = 0
    wounds: int = 0


@dataclass
class Fight:
    number: int
    action: int
    day: int
    place: str
    foes: Counter[str] = field(default_factory=Counter)
    outcome: str = "Unfinished"
    attacks: int = 0
    wounds: int = 0
    xp: int = 0
    gold: int = 0
    fallen: list[str] = field(default_factory=list)

    def foes_text(self) -> str:
        return ", ".join(times(n, kind) for kind, n in self.foes.items())


@dataclass
class Death:
    hero: Hero
    action: int
    day: int
    cause: str
    place: str


class Event(NamedTuple):
    action: int
    what: "str | Fight | Death"
    noted: bool = False  # the words are the DM's own


class Chronicle:
    def __init__(
        self,
        campaign: Campaign,
        first: int = 1,
        last: int | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> None:
        self.statistics = Statistics.of(load_game(campaign.game))
        self.heroes: dict[str, Hero] = {}
        self.fights: list[Fight] = []
        self.deaths: list[Death] = []
        self.events: list[Event] = []  # all that is worth telling, in order
        self.days: list[tuple[int, int]] = []  # (step, the day that it begins)
        self.steps = self.dice = self.gold = self.kills = self.missing = self.undone = 0
        self.times: list[int] = []  # the first and the last
        self._records = MergeRules.of(self.statistics.game)
        self._fight: Fight | None = None
        self._just_fought: Fight | None = None  # until the party moves on
        self._place = ""
        self._last_blow: dict[str, tuple[Hero | None, str]] = {}  # by the id of who took it
        last = campaign.head if last is None else last
        reached = final = None
        for entry in amended_history(campaign, first - 1):
            if entry.record.number > last:
                final = None if entry.gap else entry.table
                break
            if reached is None or entry.gap:
                self._take_stock(entry.table)
            reached = entry.record.number
            self.missing += entry.gap
            self.times = [(self.times or [entry.time])[0], entry.time]
            if entry.undone:
                self.undone += 1
            elif entry.record.code > REDO and entry.record.code != AMEND:
                self.steps += 1
                self._take_in(entry.story())
            if progress and reached % 500 == 0:
                progress(reached - first, last - first)
        self.table = final or campaign.ledger(reached).table
        self._take_stock(self.table)
        if self._fight and self.table.in_fight():
            self._fight.outcome = self._outcome(self.table, "") or "Unfinished"

    def _take_stock(self, table: Table) -> None:
        """At the start, the end and after a gap, where the records do not tell."""
        if not self.days or self.days[-1][1] != table.day:
            self.days.append((self.steps, table.day))
        self._place = self._place or (f"Room {table.room}" if table.room else "")
        for hero in self.heroes.values():
            if hero.left is None and not table.find(hero.creature.id):
                hero.left = self.steps
        for player in table.side(PARTY):
            if not player.follower and (player.state != DEAD or player.id in self.heroes):
                self._follow(table.creature_from_row(player.row()))

    def _follow(self, player: Creature) -> Hero:
        hero = self.heroes.setdefault(player.id, Hero(player))
        hero.creature = player
        value = self.statistics.tracked(player)
        if not hero.track or hero.track[-1][1] != value:
            hero.track.append((self.steps, value))
        if player.state != DEAD:
            hero.left = None
        elif hero.left is None:
            hero.left = self.steps
        return hero

    def _take_in(self, story: Story) -> None:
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
            self._begin(story, table.side(FOE))
        self._blows(story)
        for creature, changes in story.changed:
            if creature is not table:
                self._change(story, creature, changes)
        self._loot(story)
        self._comings_and_goings(story)
        newcomer = story.verb == "add" and self.dice
        words = [story.title] * bool(newcomer or story.verb in self.statistics.milestones)
        words += [note.text for note in story.typed_notes if note.kind in ("level", "title")]
        self.events += [Event(story.record.number, text) for text in words]
        if story.verb == "note":
            self.events.append(Event(story.record.number, story.answer("text"), True))

    def _begin(self, story: Story, foes: list[Creature]) -> None:
        place = _ARRIVALS.get(story.verb, self._place)
        self._fight = Fight(len(self.fights) + 1, story.record.number, story.table.day, place)
        self._fight.foes.update(foe.kind or foe.name for foe in foes)
        self.fights.append(self._fight)
        self.events.append(Event(story.record.number, self._fight))

    def _blows(self, story: Story) -> None:
        attacker, targets = story.actor, story.targets
        if attacker and story.verb in self.statistics.perils:
            self._last_blow[attacker.id] = (None, self.statistics.perils[story.verb])
        for victim in story.answer("targets") if story.verb == "spring" else ():
            self._last_blow[victim.id] = (None, "a trap")
        if not (attacker and targets):
            return
        hero = self.heroes.get(attacker.id)
        numbered = attacker.side == FOE and attacker.name.rstrip("0123456789 ") == attacker.kind
        for target in targets:
            self._last_blow[target.id] = (hero, attacker.kind if numbered else attacker.name)
        if hero:
            hero.attacks += len(targets)
            hero.hits += story.hits
        if self._fight:
            self._fight.attacks += len(targets)

    def _change(self, story: Story, before: Creature, changes: dict[str, Any]) -> None:
        state = changes.get("state", before.state)
        fell = state in (DOWN, DEAD) and before.state not in (DOWN, DEAD)
        by_hand = story.verb == "set"
        striker, cause = self._last_blow.get(before.id, (None, ""))
        if by_hand and before.state != DOWN:
            striker, cause = None, ""
        fight = self._fight
        if before.side == FOE:
            self.kills += fell
            if fell and striker:
                striker.kills += 1
            if fell and fight and story.share:
                fight.xp += self.statistics.worth(before)
            return
        if before.follower:
            if state == DEAD != before.state:
                self.events.append(Event(story.record.number, f"{before.name}, a follower, dies"))
            return
        if before.id not in self.heroes and state == DEAD:
            return
        player = story.table.creature_from_row(before.row())
        for name, value in changes.items():
            setattr(player, name, value)
        hero = self._follow(player)
        if story.share and changes.keys() & before.FRACTIONS:
            hero.gained += Fraction(*exact.parts(story.share))
        wounds = 0 if by_hand else self.statistics.wounds(before, player, fell)
        hero.wounds += wounds
        if fight:
            fight.wounds += wounds
            fight.fallen += [player.name] * fell
        if state == DEAD != before.state:
            place = fight.place if fight else self._place
            self.deaths.append(Death(hero, story.record.number, story.table.day, cause, place))
            self.events.append(Event(story.record.number, self.deaths[-1]))
        elif before.state == DEAD != state:
            self.events.append(Event(story.record.number, f"{player.name} lives again"))
            self.deaths = [death for death in self.deaths if death.hero is not hero]

    def _loot(self, story: Story) -> None:
        gold = self._records.looted(story)
        self.gold += gold
        if self._fight:
            self._fight.gold += gold
        elif self._just_fought and story.table.treasure:
            self._just_fought.gold += gold
        elif gold:
            self.events.append(Event(story.record.number, f"The party finds {gold:,} gold"))

    def _comings_and_goings(self, story: Story) -> None:
        foes = story.table.side(FOE)
        if self._fight and foes and all(foe in story.removed for foe in foes):
            self._fight.outcome = self._outcome(story.table, story.verb) or "Broken off"
            self._fight, self._just_fought = None, self._fight
        if story.verb in ("enter", "leave"):
            self._just_fought = None
        for creature in story.removed:
            self._last_blow.pop(creature.id, None)
            if creature.id in self.heroes and self.heroes[creature.id].left is None:
                self.heroes[creature.id].left = self.steps
        arrivals = [creature for creature in story.added if creature.side == FOE]
        if arrivals and self._fight:
            self._fight.foes.update(foe.kind or foe.name for foe in arrivals)
        elif arrivals:
            self._begin(story, arrivals)
        for creature in story.added:
            if creature.side == PARTY and not creature.follower:
                self._follow(creature)

    def _outcome(self, table: Table, verb: str) -> str:
        party = [player for player in table.side(PARTY) if not player.absent]
        if party and all(player.state in (DOWN, DEAD) for player in party):
            return "Lost"
        if not table.standing(FOE) or verb == "side":
            return "Won"
        if verb == "retreat" or (party and all(player.state != UP for player in party)):
            return "Fled"
        return ""
