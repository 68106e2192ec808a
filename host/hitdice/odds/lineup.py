"""A line-up as the DM types it, seated at a copy of the table: `Spelly:3`, `2x Goblin`, `3d8`."""

import re
from argparse import ArgumentTypeError
from typing import Any

from hitdice import arguments, matching
from hitdice.errors import Problem
from hitdice.library import Library
from hitdice_rules import seating
from hitdice_rules.dice import Dice
from hitdice_rules.play import Play, run
from hitdice_rules.pool.state import CLASSES
from hitdice_rules.refusal import Refused
from hitdice_rules.table import DEAD, DOWN, FOE, MOST_FOES, PARTY, STATES, UP

_COUNTED = (
    r"(?P<count>\d{1,9})(?:\s*[x×*]\s*|\s+(?!d\s*\d))(?P<what>.+)",
    r"(?P<what>.+?)(?:\s+x|\s*[×*])\s*(?P<count>\d{1,9})",
)


def entries(words: list[str]) -> list[tuple[int, str]]:
    """(how many, what). Commas part entries too, and a count may be a word of its own."""
    found: list[tuple[int, str]] = []
    count = ""
    for text in filter(None, (part.strip() for word in words for part in word.split(","))):
        if re.fullmatch(r"\d+\s*[x×*]?", text) and not count:
            count = text + " "
            continue
        text, count = count + text, ""
        counted = re.fullmatch(_COUNTED[0], text, re.I) or re.fullmatch(_COUNTED[1], text, re.I)
        found.append((int(counted["count"]), counted["what"]) if counted else (1, text))
    if count or not found or not all(1 <= count <= MOST_FOES for count, _ in found):
        raise Problem(
            f"A line-up needs names or dice, each with an optional count from 1 to {MOST_FOES}.",
            'Write it like "Orc Chief" 2xGoblin 3d8.',
        )
    return found


def _pool(text: str) -> tuple[int, int] | None:
    try:
        return arguments.pool(text)
    except ArgumentTypeError:
        return None


def _singular(typed: str, known: list[str]) -> str:
    """Goblins, Mummies and Werewolves are found too."""
    forms = [re.sub(f"(?i){end}$", new, typed) for end, new in (("ies", "y"), ("ves", "f"))]
    forms = [typed, re.sub("(?i)s$", "", typed), *forms]
    return next((form for form in forms if matching.matches(form, known)), typed)


class LineUp:
    def __init__(self, table: Any, library: Library) -> None:
        self.table = table.copy()
        self.game = table.game
        self.library = library
        self._actions = 0

    def _id(self) -> str:
        self._actions += 1
        return f"~{self._actions}"

    def _do(self, verb: str, *args: Any) -> None:
        run(self.table, verb, list(args), Dice(), self._id())

    def start_afresh(self, keep_foes: bool) -> None:
        """Forget whose turn it is, and any round that is under way."""
        play = Play(self.table, Dice(), self._id())
        if self.game.choice(self.table):
            play.set(self.table, "choices", [])
        if keep_foes:
            self.game.fight_ends(play)
        else:
            seating.end_fight(play)

    def seat_foes(self, groups: list[tuple[Any, int]]) -> None:
        for monster, count in groups:
            self._do("foe", monster, count)

    def monster(self, text: str) -> Any:
        known = [entry[0] for entry in (*self.game.bestiary, *self.library.monsters)]
        what, *extras = [text] if matching.matches(text, known) else text.split(":")
        pool = _pool(what)
        if pool and self.game.name == "step":
            return [f"d{pool[1]}", self._die(pool), 0, self._items(extras), []]
        if extras:
            raise Problem(f'"{text}" is not a foe.', "Give a monster's name, or just its dice.")
        if pool:
            return ["{}d{}".format(*pool), *pool, 0]
        return matching.monster(self.game, _singular(what, known), self.library.monsters)

    def seat_party(self, wanted: list[tuple[int, str]]) -> None:
        players = self.table.side(PARTY)
        self.table.creatures = self.table.side(FOE)
        for count, text in wanted:
            for _ in range(count):
                self._seat_player(text, players)

    def _seat_player(self, text: str, players: list[Any]) -> None:
        by_name = {player.name: player for player in players}
        what, *extras = [text] if matching.matches(text, by_name) else text.split(":")
        known = [*by_name, *(CLASSES if self.game.name == "pool" else ())]
        pool = _pool(what)
        if pool and self.game.name == "step":
            self._do("add", self._die(pool), self._free(f"d{pool[1]}"), self._items(extras))
            return
        if not pool:
            dice = "3d10, or a class" if self.game.name == "pool" else "d8 or d8:Shield"
            remedy = f"Give a player's name, or dice such as {dice}."
            what = matching.pick(_singular(what, known), set(known), "player or class", str, remedy)
        levels = [extra for extra in extras if re.fullmatch(r"\s*\d{1,9}\s*", extra)]
        if extras and (pool or what not in CLASSES or extras != levels[:1]):
            raise Problem(f'"{text}" is not a player.', "Only a class takes a level: Spelly:3.")
        if pool:
            self._do("add", "Fighty", self._free("{}d{}".format(*pool)), pool[0])
            self._do("set", self.table.side(PARTY)[-1].id, "die", pool[1])
        elif what in by_name and not extras:
            self._seat_again(by_name[what])
        else:
            self._do("add", what, self._free(what), int(extras[0]) if extras else 1)

    def _seat_again(self, player: Any) -> None:
        if player.state in (DOWN, DEAD):
            raise Refused(f"{player.name} is {STATES[player.state]}", "Leave them out.")
        if player in self.table.creatures:
            raise Refused(f"{player.name} is named twice", "Name each player once.")
        seating.has_a_seat(self.table)
        player.state, player.absent, player.name = UP, 0, self._free(player.name)
        self.table.creatures.insert(len(self.table.side(PARTY)), player)

    def _free(self, name: str) -> str:
        return seating.unused(self.table, name, False)

    def _items(self, typed: list[str]) -> list[Any]:
        return [matching.item(self.game, item, self.library.items) for item in typed]

    @staticmethod
    def _die(pool: tuple[int, int]) -> int:
        if pool[0] != 1:
            raise Problem(
                "A creature in the step game has one die, not {}d{}.".format(*pool),
                "Write d8 for one, and 2xd8 for two of them.",
            )
        return pool[1]
