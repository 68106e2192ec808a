"""All that the table screen shows: the table as the players know it, and the latest actions."""

from typing import Any, NamedTuple

from hitdice.core.phrases import Phrases
from hitdice.core.players.actions import KnownAction, Moment
from hitdice.core.players.creatures import KnownCreature, known_creature
from hitdice.core.players.explored_map import explored_map
from hitdice.core.players.feed import Feed
from hitdice.core.players.history import occupied_rooms
from hitdice.core.players.map_view import MapPage
from hitdice.core.views import Views, facts_of
from hitdice.words import with_commas
from hitdice_rules.endings import outcome
from hitdice_rules.ledger import Ledger
from hitdice_rules.names import item_name
from hitdice_rules.table import FOE, PARTY, Creature

MAX_ACTIONS = 12
_OUTCOME_WORDS = {"victory": "Victory!", "defeat": "Defeat"}
# What to say, by the suggested verb, when it is no creature's turn. A game adds its own.
_TURN_WORDS = {"end": "The fight is over", "retreat": "The party gets away"}


class Turn(NamedTuple):
    id: str | None  # of the creature whose turn it is, if any
    words: str


class Place(NamedTuple):
    """Where the party is."""

    room: int  # 0 for none
    name: str
    is_outside: bool  # whether the party has withdrawn from the room, which foes still hold


class PlayersScene(NamedTuple):
    campaign: str  # its id
    game: str
    title: str
    facts: list[str]
    day: int
    place: Place
    haul: str  # such as "30 gold"
    pack: list[str]
    round: int
    outcome: str  # "victory" or "defeat" while a decided fight has not been ended
    turn: Turn | None  # None between fights
    party: list[KnownCreature]
    foes: list[KnownCreature]
    standings: list[KnownCreature]  # best first
    successors: dict[str, str]  # by a dead character's id, the new character's id
    current: KnownAction | None  # the newest action, unless it is out of date
    actions: list[KnownAction]  # newest first
    last_roll: KnownAction | None
    moments: list[Moment]  # oldest first
    map: MapPage | None  # of the party's level, between fights

    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "title": self.title,
            "facts": self.facts,
            "room": self.place.name,
            "turn": self.turn and self.turn._asdict(),
            "party": [member.as_json() for member in self.party],
            "foes": [foe.as_json() for foe in self.foes],
            "standings": [
                {"name": one.name, "title": one.title, "score": one.wealth[0] if one.wealth else ""}
                for one in self.standings
            ],
            "current": self.current and self.current.as_json(),
            "last_roll": self.last_roll and self.last_roll.as_json(),
            "actions": [action.as_json() for action in self.actions],
        }


def players_scene(feed: Feed, with_map: bool = True) -> PlayersScene:
    table, game = feed.ledger.table, feed.ledger.game
    known = {one.id: known_creature(table, one, feed.foe_dice) for one in table.creatures}
    newest_first = feed.actions[::-1]
    is_outside = table.room in occupied_rooms(table)
    decided = outcome(table)
    return PlayersScene(
        campaign=feed.ledger.campaign,
        game=game.name,
        title=game.title,
        # The round after the one that decided the fight will never be played.
        facts=[fact for fact in facts_of(table) if not (decided and fact.startswith("round"))],
        day=table.day,
        place=Place(table.room, feed.room_names.get(table.room, ""), is_outside),
        haul=with_commas(game.shared_wealth(table)),
        pack=[item_name(item) for item in table.pack],
        round=table.round,
        outcome=decided,
        turn=_turn(feed.ledger),
        party=[known[member.id] for member in table.side(PARTY)],
        foes=[known[foe.id] for foe in table.side(FOE)],
        standings=[known[player.id] for player, _ in game.standings(table)],
        successors={old: new for one in feed.actions for old, new in one.successors.items()},
        current=feed.current,
        actions=newest_first[:MAX_ACTIONS],
        last_roll=next((action for action in newest_first if action.rolls), None),
        moments=[moment for action in feed.actions for moment in action.moments],
        map=_map_here(feed) if with_map and table.room and not table.in_fight() else None,
    )


def _map_here(feed: Feed) -> MapPage | None:
    """Return the page that has the party's room, unless it is only boxes with no way between."""
    with feed.campaign.transaction(write=False):
        pages = explored_map(feed.campaign, feed.ledger.table)
    for page in pages:
        if (page.sections or page.links) and any(room.has_party for room in page.rooms()):
            return page
    return None


def _turn(ledger: Ledger) -> Turn | None:
    """Return whose turn it is or how the fight ended, or None if no fight is in progress."""
    table, game = ledger.table, ledger.game
    if not table.in_fight():
        return None
    if decided := outcome(table):
        return Turn(None, _OUTCOME_WORDS[decided])
    verb, args = game.suggest(table, ledger.done) or ("", [])
    actor: Creature | None
    if args:
        actor = table.find(args[0])
    else:
        pair = game.matchup(table, verb, [])
        actor = pair[0] if pair else None
    if not actor:
        return Turn(None, (_TURN_WORDS | Views.of(game).turn_words).get(verb, ""))
    return Turn(actor.id, Phrases.of(game).open_choice_text(table) or f"{actor.name}’s turn")
