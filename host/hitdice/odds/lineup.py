"""A line-up as the DM types it, seated at a copy of the table: `Spelly:3`, `2x Goblin`, `3d8`."""

import re
from math import ceil
from typing import Any, Self

from hitdice.addons import games
from hitdice.campaign.library import Library
from hitdice.core import matching, parsing
from hitdice.core.rooms import find_room, present
from hitdice.core.session import Session
from hitdice.errors import Problem
from hitdice.odds.game_odds import GameOdds
from hitdice_rules import seating
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.ledger import UNDO_DEPTH, Ledger, Move
from hitdice_rules.play import Play, run
from hitdice_rules.refusal import Refused
from hitdice_rules.table import DEAD, DOWN, FOE, MAX_FOES, PARTY, STATES, UP, Creature, Table


def _entries(words: list[str], known: list[str]) -> list[tuple[int, str]]:
    """(how many, what). Commas part entries too, and a count may be a word of its own."""
    joined = re.sub(r"(?<![^,])\s*(\d+\s*[x×*]?)\s*,", r"\1 ", ",".join(words))
    found = [parsing.group(text, known) for text in joined.split(",") if text.strip()]
    entries = [(1 if count is None else count, what) for count, what in found]
    sound = [(n, what) for n, what in entries if isinstance(n, int) and 1 <= n <= MAX_FOES]
    if not entries or sound != entries or sound[-1][1].rstrip(" x×*").isdigit():
        raise Problem(
            f"A line-up needs names or dice, each with an optional count from 1 to {MAX_FOES}.",
            'Write it like "Orc Chief" 2xGoblin 3d8.',
        )
    return sound


class LineUp:
    """Nothing here is saved."""

    def __init__(self, table: Table, library: Library) -> None:
        self.table, self.game, self.library = table.copy(), table.game, library
        self.odds = GameOdds.of(self.game)
        self.moves: list[Move] = []
        self._actions = 0

    @classmethod
    def of(cls, session: Session | None, game: str, rules: list[str]) -> Self:
        """The campaign's table if it is of this game, or an empty one. `rules` are as typed."""
        own = session if session and session.campaign.game == game else None
        ledger = own.ledger if own else Ledger.start(game, "")
        line_up = cls(ledger.table, own.library() if own else Library())
        # As many as the board remembers, so that it would suggest the same turns.
        line_up.moves = ledger.done[-UNDO_DEPTH:]
        for name, value in parsing.house_rules(ledger.game, rules).items():
            setattr(line_up.table, name, value)
        return line_up

    def _id(self) -> str:
        self._actions += 1
        return f"~{self._actions}"

    def do(self, verb: str, *args: Any) -> None:
        run(self.table, verb, list(args), Dice(Generator(b"purses")), self._id())

    def free(self, name: str) -> str:
        return seating.unused_name(self.table, name)

    def seat(self, party: list[str] | None, foes: list[str] | None) -> None:
        """None keeps a side as it is. Any change forgets whose turn it is."""
        if party is not None or foes is not None:
            play, self.moves, self.table.choices = Play(self.table, Dice(), self._id()), [], []
            (self.game.fight_ends if foes is None else seating.end_fight)(play)
        if party:
            players = {player.name: player for player in self.table.side(PARTY)}
            self.table.creatures = self.table.side(FOE)
            for count, text in _entries(party, [*players, *self.odds.classes]):
                for _ in range(count):
                    self._seat_player(text, players)
        for count, text in _entries(foes, self.library.monster_names(self.game)) if foes else ():
            self.do("foe", self.monster(text), count)

    def seat_room(self, typed: str) -> str:
        """Seat what a room holds now, as the only foes. Gives a sentence on any assumption."""
        room = find_room(self.library, typed)
        now = present(self.table, room.number)
        self.seat(None, [])
        if now:
            play = Play(self.table, Dice(), self._id())
            for foe in now.foes:
                self.game.reset_for_fight(foe, False)
                play.add(**vars(foe) | {"name": self.free(foe.name)})
        rolled = False
        for monster, count, *_ in () if now else room.foes:
            if isinstance(count, list):
                dice, sides, factor, plus = [*count, 1, 0][:4]
                count, rolled = max(1, ceil(dice * (sides + 1) / 2 * factor + plus)), True
            self.do("foe", monster, count)
        if not self.table.standing(FOE):
            raise Problem(f"Room {room.number} has no foes.", "`hitdice room` lists the rooms.")
        return "A count that is rolled is taken at its average, rounded up." if rolled else ""

    def monster(self, text: str) -> Any:
        known = self.library.monster_names(self.game)
        what, *extras = [text] if matching.matches(text, known) else text.split(":")
        if pool := parsing.attempt(parsing.pool, what):
            if foe := self.odds.foe_of(pool, extras, self):
                return foe
        elif not extras:
            return matching.monster(self.game, parsing.group(what, known)[1], self.library.monsters)
        raise Problem(f'"{text}" is not a foe.', "Give a monster's name, or just its dice.")

    def _seat_player(self, text: str, players: dict[str, Creature]) -> None:
        what, *extras = [text] if matching.matches(text, players) else text.split(":")
        known, pool = [*players, *self.odds.classes], parsing.attempt(parsing.pool, what)
        if not pool:
            remedy = f"Give a player's name, or dice such as {self.odds.dice_example}."
            what = parsing.group(what, known)[1]
            what = matching.pick(what, set(known), "player or class", str, remedy)
        if what in players and not (pool or extras):
            self._seat_again(players[what])
        elif not (
            (pool or what in self.odds.classes) and self.odds.seat(pool or what, extras, self)
        ):
            raise Problem(f'"{text}" is not a player.', "Only a class takes a level: Spelly:3.")

    def _seat_again(self, player: Creature) -> None:
        if player.state in (DOWN, DEAD):
            raise Refused(f"{player.name} is {STATES[player.state]}", "Leave them out.")
        if player in self.table.creatures:
            raise Refused(f"{player.name} is named twice", "Name each player once.")
        seating.require_free_seat(self.table)
        player.state, player.absent, player.name = UP, 0, self.free(player.name)
        self.table.creatures.insert(len(self.table.side(PARTY)), player)


def line_up(
    session: Session | None,
    game: str | None,
    rules: list[str],
    party: list[str] | None,
    foes: list[str] | None,
    kinds: list[str],
) -> LineUp:
    """With no campaign and no `game`, it is the first that the words fit.

    `kinds` are monsters that the game must know, though they are not seated.
    """
    game = game or (session.campaign.game if session else None)
    problems = []
    for name in [game] if game else [one.name for one in games()]:
        try:
            seated = LineUp.of(session, name, rules)
            seated.seat(party, foes)
            for kind in kinds:
                seated.monster(kind)
        except Problem as problem:
            problems.append(problem)
            continue
        if not seated.table.standing(PARTY):
            raise Problem(
                "No player is standing." if session else "There is no party.",
                "Add players to a campaign, or name some: --party Fighty Spelly:2 3d8",
            )
        return seated
    other = f" For the {name} game, add --game {name}." * (len(problems) > 1)
    raise Problem(problems[0].cause, problems[0].remedy + other)
