"""Sets up a hypothetical fight on a copy of the table, from a line-up that the DM types.

A line-up lists players or foes by name, class or dice, such as `Spelly:3`, `2x Goblin` or `3d8`.
"""

import re
from collections.abc import Sequence
from math import ceil
from typing import Any, Self

from hitdice.addons import games
from hitdice.campaign.library import Library, dice_parts
from hitdice.core import matching, parsing
from hitdice.core.rooms import current_contents, find_room
from hitdice.core.session import Session
from hitdice.errors import Problem
from hitdice.odds.game_odds import GameOdds
from hitdice.words import fold
from hitdice_rules import seating
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.ledger import UNDO_DEPTH, Ledger, Move
from hitdice_rules.play import Play, run
from hitdice_rules.refusal import Refused
from hitdice_rules.table import DEAD, DOWN, FOE, MAX_FOES, PARTY, STATES, UP, Creature, Table

AVERAGE_COUNT = "A count that is rolled is taken at its average, rounded up."


def _average_count(count: int | Sequence[int]) -> int:
    if isinstance(count, int):
        return count
    dice, sides, factor, plus = dice_parts(list(count))
    return max(1, ceil(dice * (sides + 1) / 2 * factor + plus))


def _with_names_joined(words: list[str], known_names: list[str]) -> list[str]:
    """Return the words with each whole name as one word, and without the name's own commas.

    A name may follow a count in the same word, as in `2xOrc Chief`.
    """
    apart = [part for word in words for part in re.split(r"(?i)^(\d+[x×*])(?=\D)", word) if part]
    plurals = [name + "s" for name in known_names]
    joined: list[str] = []
    for word in matching.with_names_joined(apart, known_names + plurals):
        # Dice before a plural are its count. Before anything else, they are a creature.
        if joined and fold(word) in map(fold, plurals) and re.match(r"\d*[dD]\d", joined[-1]):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return [
        word.replace(",", "") if fold(word) in map(fold, known_names) else word for word in joined
    ]


def _parse_entries(words: list[str], known_names: list[str]) -> list[tuple[parsing.Count, str]]:
    """Return (count, text) for each entry of a line-up, or raise a Problem.

    Commas separate entries too, and a count may be a word of its own.
    """
    words = _with_names_joined(words, known_names)
    # Join the words with commas, and then attach each lone count to the entry that follows it:
    # "2x,Goblin" becomes "2x Goblin".
    joined = re.sub(r"(?<![^,])\s*(\d+\s*[x×*]?)\s*,", r"\1 ", ",".join(words))
    groups = [parsing.foe_group(text, known_names) for text in joined.split(",") if text.strip()]
    # A name that is given with `as` makes no difference to the odds.
    entries = [(1 if count is None else count, name) for count, name, _ in groups]
    valid = [(count, name) for count, name in entries if 1 <= _average_count(count) <= MAX_FOES]
    ends_with_lone_count = bool(entries) and entries[-1][1].rstrip(" x×*").isdigit()
    if not entries or valid != entries or ends_with_lone_count:
        raise Problem(
            f"A line-up needs names or dice, each with an optional count from 1 to {MAX_FOES}.",
            'Write it like "Orc Chief" 2xGoblin 3d8.',
        )
    return valid


class LineUp:
    """A copy of a table at which players and foes can be seated. No change to it is saved."""

    def __init__(self, table: Table, library: Library) -> None:
        self.table = table.copy()
        self.game = table.game
        self.library = library
        self.odds = GameOdds.of(self.game)
        self.moves: list[Move] = []  # the recent actions, which decide whose turn it is
        self.used_average = False  # whether a count was dice, and was taken at its average
        self._action_count = 0

    @classmethod
    def of(cls, session: Session | None, game: str, rules: list[str]) -> Self:
        """Return a line-up at the campaign's table if it is of this game, or at an empty table.

        `rules` are house rules, as the user typed them.
        """
        game_session = session if session and session.campaign.game == game else None
        ledger = game_session.ledger if game_session else Ledger.start(game, "")
        line_up = cls(ledger.table, game_session.library() if game_session else Library())
        # Keep as many moves as a board does, so that the turns match the board's suggestions.
        line_up.moves = ledger.done[-UNDO_DEPTH:]
        for name, value in parsing.house_rules(ledger.game, rules).items():
            setattr(line_up.table, name, value)
        return line_up

    def _next_action_id(self) -> str:
        """Return a new placeholder id for an action."""
        self._action_count += 1
        return f"~{self._action_count}"

    def do(self, verb: str, *args: Any) -> None:
        """Run an action on the copied table. Any dice have a fixed seed, so results repeat."""
        # Only purses are rolled here, and they do not affect the odds, so any seed will do.
        run(self.table, verb, list(args), Dice(Generator(b"purses")), self._next_action_id())

    def unused_name(self, name: str) -> str:
        """Return the name, altered if a creature at the table already has it."""
        return seating.unused_name(self.table, name)

    def seat(self, party: list[str] | None, foes: list[str] | None) -> None:
        """Seat these line-ups in place of the party and the foes. None leaves a side as it is.

        Any change resets the order of turns.
        """
        if party is not None or foes is not None:
            play = Play(self.table, Dice(), self._next_action_id())
            self.moves = []
            self.table.choices = []  # drop unanswered questions
            if foes is None:
                self.game.fight_ends(play)  # resets the turns, and keeps the foes
            else:
                seating.end_fight(play)  # removes the foes too
        if party:
            players = {player.name: player for player in self.table.side(PARTY)}
            self.table.creatures = self.table.side(FOE)
            for count, text in _parse_entries(party, [*players, *self.odds.classes]):
                for _ in range(self._number_of(count)):
                    self._seat_player(text, players)
        if foes:
            for count, text in _parse_entries(foes, self.library.monster_names(self.game)):
                self.do("foe", self.monster(text), self._number_of(count))

    def seat_room(self, typed: str) -> None:
        """Seat a room's current foes in place of any others."""
        room = find_room(self.library, typed)
        contents = current_contents(self.table, room.number)  # None until the room has been entered
        self.seat(None, [])
        if contents:
            play = Play(self.table, Dice(), self._next_action_id())
            for foe in contents.foes:
                self.game.reset_for_fight(foe, healed=False)
                play.add(**vars(foe) | {"name": self.unused_name(foe.name)})
        else:
            for monster, count, *_ in room.foes:
                self.do("foe", monster, self._number_of(count))
        if not self.table.standing(FOE):
            raise Problem(f"Room {room.number} has no foes.", "`hitdice room` lists the rooms.")

    def _number_of(self, count: int | Sequence[int]) -> int:
        self.used_average = self.used_average or not isinstance(count, int)
        return _average_count(count)

    def monster(self, text: str) -> Any:
        """Return the bestiary name or the definition of a foe that was typed as a name or dice."""
        known_names = self.library.monster_names(self.game)
        name, *extras = [text] if matching.matches(text, known_names) else text.split(":")
        if pool := parsing.try_parse(parsing.pool, name):
            if foe := self.odds.foe_of(pool, extras, self):
                return foe
        elif not extras:
            return matching.monster(
                self.game, parsing.count_and_name(name, known_names)[1], self.library.monsters
            )
        raise Problem(f'"{text}" is not a foe.', "Give a monster's name, or just its dice.")

    def _seat_player(self, text: str, players: dict[str, Creature]) -> None:
        """Seat a player who was typed as a name from `players`, as a class or as dice."""
        name, *extras = [text] if matching.matches(text, players) else text.split(":")
        known_names = [*players, *self.odds.classes]
        pool = parsing.try_parse(parsing.pool, name)
        if not pool:
            remedy = f"Give a player's name, or dice such as {self.odds.dice_example}."
            name = parsing.count_and_name(name, known_names)[1]
            name = matching.pick(name, set(known_names), "player or class", str, remedy)
        if name in players and not (pool or extras):
            self._seat_existing_player(players[name])
            return
        is_dice_or_class = pool or name in self.odds.classes
        if not (is_dice_or_class and self.odds.seat(pool or name, extras, self)):
            raise Problem(f'"{text}" is not a player.', "Only a class takes a level: Spelly:3.")

    def _seat_existing_player(self, player: Creature) -> None:
        """Put one of the campaign's players back at the table, standing and present."""
        if player.state in (DOWN, DEAD):
            raise Refused(f"{player.name} is {STATES[player.state]}", "Leave them out.")
        if player in self.table.creatures:
            raise Refused(f"{player.name} is named twice", "Name each player once.")
        seating.require_free_seat(self.table)
        player.name = self.unused_name(player.name)
        player.state = UP
        player.absent = 0
        self.table.creatures.insert(len(self.table.side(PARTY)), player)


def line_up(
    session: Session | None,
    game: str | None,
    rules: list[str],
    party: list[str] | None,
    foes: list[str] | None,
    required_monsters: list[str],
) -> LineUp:
    """Return a LineUp with this party and these foes seated, or raise a Problem.

    With no campaign and no `game`, use the first game in which the line-up is valid.
    `required_monsters` are monsters that the game must know, though they are not seated.
    """
    game = game or (session.campaign.game if session else None)
    problems = []
    game_names = [game] if game else [known_game.name for known_game in games()]
    for name in game_names:
        try:
            seated = LineUp.of(session, name, rules)
            seated.seat(party, foes)
            for monster in required_monsters:
                seated.monster(monster)
        except Problem as problem:
            problems.append(problem)
            continue
        if not seated.table.standing(PARTY):
            raise Problem(
                "No player is standing."
                if session and session.campaign.game == name
                else "There is no party.",
                "Add players to a campaign, or name some: --party Fighty Spelly:2 3d8",
            )
        return seated
    remedy = problems[0].remedy
    if len(problems) > 1:
        remedy += f" For the {game_names[-1]} game, add --game {game_names[-1]}."
    raise Problem(problems[0].cause, remedy)
