"""Reads a range of the history into a Chronicle.

Undone actions are left out, and amended actions count in their amended form.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from hitdice.campaign import shelf
from hitdice.campaign.evenings import Evening, evening_by_number, evenings_of
from hitdice.campaign.library import Library
from hitdice.campaign.merge_rules import MergeRules
from hitdice.campaign.store import Campaign
from hitdice.core.players import events
from hitdice.core.players.actions import is_public, room_title
from hitdice.core.players.chronicle import (
    Chronicle,
    Death,
    Event,
    EventKind,
    Fight,
    Hero,
    Situation,
)
from hitdice.core.players.creatures import Group, combine_groups, known_creature
from hitdice.core.players.history import KnownHistory, occupied_rooms
from hitdice.core.statistics import Statistics
from hitdice.core.views import house_rules, unusual_rules
from hitdice.errors import Problem
from hitdice.words import with_commas
from hitdice_rules import exact
from hitdice_rules.endings import outcome
from hitdice_rules.names import item_name
from hitdice_rules.story import Story
from hitdice_rules.table import DEAD, DOWN, FOE, PARTY, UP, Creature, Table

NOTE_CODE = 200  # the code of the `note` action
_OUTCOME_EVENTS: dict[str, EventKind] = {
    "Won": "won", "Lost": "lost", "Fled": "fled", "Broken off": "broken off",
}  # fmt: skip


def read_chronicle(
    campaign: Campaign,
    first: int = 1,
    last: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    for_dm: bool = False,
    evenings: Sequence[Evening] = (),
) -> Chronicle:
    """Return what happened from record `first` to record `last`, which defaults to the head.

    It has only what the players know, unless it is `for_dm`. `progress` is called every 500 records
    with the number read and the number to read. A report divides the events among the `evenings`.
    """
    last = campaign.head if last is None else last
    ledger = campaign.ledger()
    history = KnownHistory(campaign, ledger.table, first - 1)
    library = Library(campaign.library())
    reader = _Reader(ledger.table, library, history.room_names(first - 1), for_dm)
    chronicle = reader.chronicle
    last_read = final_table = None
    for entry, story in history.entries():
        if entry.record.number > last:
            final_table = None if entry.gap else entry.table
            break
        if last_read is None or entry.gap:
            reader.update_from_table(history.with_latest_names(entry.table, entry.record.number))
        last_read = entry.record.number
        chronicle.missing += entry.gap
        chronicle.times = [chronicle.times[0] if chronicle.times else entry.time, entry.time]
        if story:
            reader.count_action(story)
        elif entry.undone and for_dm:
            chronicle.undone += 1
        if progress and last_read % 500 == 0:
            progress(last_read - first, last - first)
    final_table = final_table or campaign.ledger(last_read).table
    reader.finish(history.with_latest_names(final_table, last + 1), history.room_names(last))
    chronicle.evenings = list(evenings)
    if for_dm:
        _add_secret_notes(chronicle, campaign, first, last)
    return chronicle


def read_evening(campaign: Campaign, number: int | None = None) -> tuple[Evening, Chronicle]:
    """Return the evening with this number, and its chronicle.

    With no number, use the last evening, or the one before it if the last has no events or rolls.
    """
    evenings = evenings_of(campaign)
    if number is None and not evenings:
        raise Problem("Nothing has happened yet.", "`hitdice note` begins the story.")
    candidates = evenings[-2:] if number is None else [evening_by_number(evenings, number)]
    for evening in reversed(candidates):
        chronicle = read_chronicle(campaign, evening.first, evening.last)
        if chronicle.events or chronicle.dice:
            break
    return evening, chronicle


def _add_secret_notes(chronicle: Chronicle, campaign: Campaign, first: int, last: int) -> None:
    for secret in shelf.secrets(campaign):
        action = max(1, secret.after)
        if secret.record.code == NOTE_CODE and first <= action <= last:
            chronicle.events.append(Event(action, "secret", text=secret.record.args[0]))
    chronicle.events.sort(key=lambda event: event.action)


class _LastAttack(NamedTuple):
    """Who or what last attacked a creature."""

    cause: str = ""  # such as "Goblin" or "a trap"
    attacker: Group | None = None  # if it was a creature or a trap
    hero: Hero | None = None  # if it was a hero


_TRAP = _LastAttack("a trap", Group("trap", article="a"))


class _Reader:
    """Fills in a Chronicle from the actions that count, in order."""

    def __init__(self, table: Table, library: Library, names: dict[int, str], for_dm: bool) -> None:
        """`names` are those of the rooms that were entered before the first action."""
        game = table.game
        self.chronicle = Chronicle(game.title, for_dm)
        self._statistics = Statistics.of(game)
        self._merge_rules = MergeRules.of(game)
        self._namer = events.Namer(game, library, for_dm)
        self._earlier_room_names = names
        self._characters: dict[str, Creature] = {}  # each hero as last seen, by id
        self._last_attacks: dict[
            str, _LastAttack
        ] = {}  # by the id of the creature that was attacked
        self._place = ""
        self._has_begun = False  # whether play has begun, so that a new character is a newcomer
        self._last_verb = ""
        self._fight: Fight | None = None  # the fight in progress
        self._first_fight_event = 0  # the index of the event with which that fight began
        self._is_unhurt = True  # whether nobody in the party has been hurt in that fight
        self._previous_fight: Fight | None = None  # the last fight, until the party moves on
        # The event that decided the fight in progress, and its place in the list of events. It is
        # added only when the fight ends, since the DM may yet bring a creature back.
        self._decision: tuple[Event, int] | None = None

    def update_from_table(self, table: Table) -> None:
        """Update the day, the place and the heroes from the table itself.

        This is needed at the start, at the end and after a gap, where no record has the changes.
        """
        chronicle = self.chronicle
        if not chronicle.days or chronicle.days[-1][1] != table.day:
            chronicle.days.append((chronicle.steps, table.day))
        if not self._place and table.room:
            self._place = room_title(table.room, self._earlier_room_names.get(table.room, ""))
        self._has_begun = self._has_begun or bool(table.creatures)
        for hero_id, hero in chronicle.heroes.items():
            if hero.left_at_step is None and not table.find(hero_id):
                hero.left_at_step = chronicle.steps
        for player in table.side(PARTY):
            if not player.follower and (player.state != DEAD or player.id in chronicle.heroes):
                self._update_hero(table, table.creature_from_row(player.row()))

    def count_action(self, story: Story) -> None:
        chronicle, table = self.chronicle, story.table
        chronicle.steps += 1
        if story.throws and (chronicle.for_dm or is_public(story)):
            chronicle.dice += sum(throw.count for throw in story.throws)
            self._has_begun = True
        if day := story.after(table).get("day"):
            chronicle.days.append((chronicle.steps, day))
        if not self._fight and table.in_fight() and not outcome(table):
            self._begin_fight(story, table.standing(FOE), "resumed")
        first_event = len(chronicle.events)
        # Characters who are added before play begins are the starting party.
        is_starting_party = story.verb == "add" and not self._has_begun
        leaves_again = story.verb == "leave" == self._last_verb and not story.share
        self._last_verb = story.verb
        if not (is_starting_party or leaves_again):
            chronicle.events += events.action_events(story, self._namer, chronicle.for_dm)
        self._count_attacks(story)
        for creature, changes in story.changed:
            if creature is not table:
                self._count_change(story, creature, changes)
        chronicle.events += events.giving_up_events(story, self._namer)
        self._note_decision(story)
        self._count_loot(story)
        if self._has_begun:
            chronicle.events += events.level_and_title_events(story)
        if self._fight and table.in_fight() and set(table.side(FOE)) <= set(story.removed):
            result = _outcome(table, story.verb) or "Broken off"
            is_untouched = not (self._fight.attacks or self._fight.wounds or self._fight.xp)
            if (story.verb, result) == ("remove", "Broken off") and is_untouched:
                self._forget_fight()
            else:
                self._end_fight(result, story.record.number, first_event)
        if story.verb in ("enter", "leave"):
            self._place = ""
            if story.verb == "enter":
                self._place = room_title(story.answer("room"), story.answer("name"))
            self._previous_fight = None
            self._has_begun = True
        self._count_arrivals_and_departures(story)

    def finish(self, table: Table, names: dict[int, str]) -> None:
        """Complete the chronicle from the table at its end. `names` are those of the rooms."""
        chronicle, game = self.chronicle, table.game
        self.update_from_table(table)
        if self._fight and table.in_fight() and (result := _outcome(table, "")):
            last_action = chronicle.events[-1].action
            self._end_fight(result, last_action, len(chronicle.events))
        for hero_id, hero in chronicle.heroes.items():
            hero.character = known_creature(table, self._characters[hero_id])
            hero.standing = self._statistics.standings_cells(self._characters[hero_id])
        if game.has_standings:
            chronicle.ranked = [chronicle.heroes[player.id] for player, _ in game.standings(table)]
        else:
            living = [hero for hero in chronicle.heroes.values() if hero.left_at_step is None]
            chronicle.ranked = sorted(living, key=lambda hero: (-hero.kills, -hero.hits))
        if chronicle.heroes and chronicle.steps:
            chronicle.chart = self._statistics.chart(table)
        chronicle.house_rules = house_rules(table)
        chronicle.unusual_rules = unusual_rules(table)
        chronicle.situation = Situation(
            table.day,
            (table.room, names.get(table.room, "")) if table.room else None,
            [known_creature(table, member) for member in table.side(PARTY)],
            [known_creature(table, foe) for foe in table.side(FOE)],
            combine_groups(map(self._namer.mention, table.standing(FOE))),
            with_commas(game.shared_wealth(table)),
            [item_name(item) for item in table.pack],
            [(number, names.get(number, "")) for number in occupied_rooms(table)],
        )

    def _update_hero(self, table: Table, player: Creature) -> Hero:
        """Create or update the Hero for a character's latest state, and return the Hero."""
        heroes, steps = self.chronicle.heroes, self.chronicle.steps
        if player.id not in heroes:
            heroes[player.id] = Hero(known_creature(table, player))
        hero = heroes[player.id]
        self._characters[player.id] = player
        value = self._statistics.tracked_value(player)
        if not hero.track or hero.track[-1][1] != value:
            hero.track.append((steps, value))
        if player.state != DEAD:
            hero.left_at_step = None
        elif hero.left_at_step is None:
            hero.left_at_step = steps
        return hero

    def _begin_fight(self, story: Story, foes: list[Creature], kind: EventKind) -> None:
        chronicle = self.chronicle
        place = "Wandering monster" if story.verb == "wander" and chronicle.for_dm else self._place
        groups = combine_groups(
            map(self._namer.introduce if kind == "fight" else self._namer.mention, foes)
        )
        self._fight = Fight(len(chronicle.fights) + 1, story.table.day, place, groups)
        self._decision = None
        self._is_unhurt = kind == "fight"
        self._has_begun = True
        self._first_fight_event = len(chronicle.events)
        chronicle.fights.append(self._fight)
        chronicle.events.append(Event(story.record.number, kind, groups))

    def _note_decision(self, story: Story) -> None:
        """Keep the event of a victory or a defeat, or else tell of a foe that was one of a kind."""
        kinds = {note.kind for note in story.full_notes}
        kill = events.kill_event(story, self._namer)
        event = Event(story.record.number, "won" if "victory" in kinds else "lost")
        if "victory" in kinds and kill:
            event = kill._replace(kind="won")
        if kinds & {"victory", "defeat"}:
            self._decision = event, len(self.chronicle.events)
        elif kill and (unique_foes := [foe for foe in kill.who if foe.article != "a"]):
            self.chronicle.events.append(kill._replace(who=unique_foes))

    def _forget_fight(self) -> None:
        """Leave out the fight in progress, whose foes the DM has removed before any blow."""
        chronicle = self.chronicle
        chronicle.fights.pop()
        chronicle.events[self._first_fight_event :] = [
            event
            for event in chronicle.events[self._first_fight_event :]
            if event.kind not in ("fight", "resumed", "reinforcements")
        ]
        self._fight = None

    def _end_fight(self, result: str, action: int, position: int) -> None:
        """End the fight. Its event goes where it was decided, or else at `position`."""
        fight = self._fight
        assert fight
        fight.outcome = result
        event = Event(action, _OUTCOME_EVENTS[result])
        if self._decision and self._decision[0].kind == event.kind:
            event, position = self._decision
        if event.kind == "won" and fight.attacks and self._is_unhurt:
            event = event._replace(kind="won unhurt")
        self.chronicle.events.insert(position, event)
        self._previous_fight = fight
        self._fight = None

    def _count_attacks(self, story: Story) -> None:
        """Count an action's attacks, and note who or what last attacked each creature."""
        attacker, targets = story.actor, story.targets
        if attacker and story.verb in self._statistics.perils:
            cause = self._statistics.perils[story.verb]
            peril = _TRAP if cause == _TRAP.cause else _LastAttack(cause)
            others = story.answer("others") if story.verb == "harm" else []
            self._last_attacks |= {victim.id: peril for victim in (attacker, *others)}
        if story.verb == "spring":
            for victim in story.answer("targets"):
                self._last_attacks[victim.id] = _TRAP._replace(
                    attacker=Group("trap", article="the")
                )
        if not (attacker and targets):
            return
        hero = self.chronicle.heroes.get(attacker.id)
        group = self._namer.mention(attacker)
        for target in targets:
            self._last_attacks[target.id] = _LastAttack(str(group), group, hero)
        if hero:
            hero.attacks += len(targets)
            hero.hits += story.hits
        if self._fight:
            self._fight.attacks += len(targets)

    def _count_change(self, story: Story, before: Creature, changes: dict[str, Any]) -> None:
        """Count the kill, wounds, share, death or revival in the changes to one creature."""
        chronicle, fight, number = self.chronicle, self._fight, story.record.number
        state = changes.get("state", before.state)
        fell = state in (DOWN, DEAD) and before.state not in (DOWN, DEAD)
        died = state == DEAD and before.state != DEAD
        revived = before.state == DEAD and state != DEAD
        by_hand = story.verb == "set"
        attack = self._last_attacks.get(before.id, _LastAttack())
        # A change by hand is nobody's doing, unless an attack had already put the creature down.
        if by_hand and before.state != DOWN:
            attack = _LastAttack()
        if before.side == FOE:
            if fell:
                chronicle.kills += 1
                if attack.hero:
                    attack.hero.kills += 1
                if fight and story.share:
                    fight.xp += self._statistics.worth(before)
            return
        if story.hurts_party or fell:
            self._is_unhurt = False
        if died or fell:
            attacker = attack.attacker if fell else None
            kind: EventKind = "death" if died else "down"
            chronicle.events.append(Event(number, kind, [Group(before.name)], by=attacker))
        elif revived:
            chronicle.events.append(Event(number, "revival", [Group(before.name)]))
        if before.follower or (before.id not in chronicle.heroes and state == DEAD):
            return
        player = story.table.creature_from_row(before.row())
        for name, value in changes.items():
            setattr(player, name, value)
        player.name = before.name  # which is already the latest name
        hero = self._update_hero(story.table, player)
        if story.share and changes.keys() & before.FRACTIONS:
            hero.gained += Fraction(*exact.parts(story.share))
        wounds = 0 if by_hand else self._statistics.wounds(before, player, fell)
        hero.wounds += wounds
        if fight:
            fight.wounds += wounds
            if fell:
                fight.fallen.append(player.name)
        if died:
            place = fight.place if fight else self._place
            chronicle.deaths.append(Death(hero, number, story.table.day, attack.cause, place))
        elif revived:
            chronicle.deaths = [death for death in chronicle.deaths if death.hero is not hero]

    def _count_loot(self, story: Story) -> None:
        """Count looted gold, and credit it to the current or previous fight if it came from one."""
        gold = self._merge_rules.looted(story)
        if not gold:
            return
        self.chronicle.gold += gold
        fight = self._fight or (self._previous_fight if story.table.treasure else None)
        if fight:
            fight.gold += gold
        kind: EventKind = "spoils" if fight else "find"
        self.chronicle.events.append(Event(story.record.number, kind, amount=gold))

    def _count_arrivals_and_departures(self, story: Story) -> None:
        """Note the creatures that an action adds or removes. Foes begin a fight or join one."""
        chronicle = self.chronicle
        for creature in story.removed:
            self._last_attacks.pop(creature.id, None)
            hero = chronicle.heroes.get(creature.id)
            if hero and hero.left_at_step is None:
                hero.left_at_step = chronicle.steps
        foes = [creature for creature in story.added if creature.side == FOE]
        if foes and self._fight:
            groups = combine_groups(map(self._namer.introduce, foes))
            self._fight.foes = combine_groups(self._fight.foes + groups)
            # Foes that the DM adds before the first blow were there from the start.
            is_late = self._fight.attacks or chronicle.events[-1].kind != "fight"
            if story.verb != "side":  # which has an event already
                kind: EventKind = "reinforcements" if is_late else "fight"
                chronicle.events.append(Event(story.record.number, kind, groups))
        elif foes:
            self._begin_fight(story, foes, "fight")
        for creature in story.added:
            if creature.side == PARTY and not creature.follower:
                self._update_hero(story.table, creature)


def _outcome(table: Table, verb: str) -> str:
    """Return "Lost", "Won" or "Fled" for the fight at this table, or "" if it is undecided."""
    party = [player for player in table.side(PARTY) if not player.absent]
    if party and all(player.state in (DOWN, DEAD) for player in party):
        return "Lost"
    if not table.standing(FOE) or verb == "side":
        return "Won"
    if verb == "retreat" or (party and all(player.state != UP for player in party)):
        return "Fled"
    return ""
