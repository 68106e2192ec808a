"""The one interface that each game is behind."""

import sys
from binascii import crc32

from hitdice_rules.record import dump
from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from hitdice_rules.action import Action
    from hitdice_rules.play import Play
    from hitdice_rules.story import Story
    from hitdice_rules.table import Creature, Table

GAMES = (("pool", "Dungeons & Hit Dice"), ("step", "Hit Dice Dungeons"))


class Game:
    name: str
    revision: int  # raised whenever a rule is added or changed, which changes the fingerprint
    table: "type[Table]"
    creature: "type[Creature]"
    house_rules: tuple[tuple[str, tuple[str, ...]], ...]  # (name, values), default first
    advanced: tuple[str, ...]  # the house rules that an advanced game turns on
    items: "tuple[tuple[Any, ...], ...]" = ()

    # The catalog, by module. A board loads each of them only when it is needed.
    everyday_parts: tuple[str, ...]
    rare_parts: tuple[str, ...]  # menus keep these behind "More…"

    def __init__(self, turns: "list[Action]") -> None:
        """`turns` are the actions of a fight, which the game imports itself."""
        self.title = dict(GAMES)[self.name]
        self.turns = {action.code: action for action in turns}
        self._verbs = {action.verb: action for action in turns}
        parts = self.everyday_parts + self.rare_parts + ("edits", "prepared")
        self._modules = ["hitdice_rules." + part for part in parts]
        self._words = "hitdice_rules.%s.words" % self.name
        self._homes: dict[int | str, str] = {}  # code or verb -> module, for all but the unseen
        self._unseen = self._modules[:]

    @property
    def bestiary(self) -> "tuple[tuple[Any, ...], ...]":
        raise NotImplementedError

    @property
    def actions(self) -> "list[Action]":
        """The whole catalog."""
        return list(_catalog(self._modules))

    @property
    def everyday(self) -> "Iterator[Action]":
        return _catalog(self._modules[: len(self.everyday_parts)])

    @property
    def rare(self) -> "Iterator[Action]":
        return _catalog(self._modules[len(self.everyday_parts) :])

    def everyday_modules(self) -> list[str]:
        """What ordinary play needs besides the game's own module, the most used first."""
        return ["hitdice_rules.play", self._words] + self._modules[: len(self.everyday_parts)]

    @property
    def by_code(self) -> "dict[int, Action]":
        return {action.code: action for action in self.actions}

    @property
    def by_verb(self) -> "dict[str, Action]":
        return {action.verb: action for action in self.actions}

    def find(self, key: int | str) -> "Action | None":
        """The action with this code or verb."""
        found = self._verbs.get(key) if isinstance(key, str) else self.turns.get(key)
        if found:
            return found
        while key not in self._homes and self._unseen:
            module = ([one for one in self._unseen if one in sys.modules] or self._unseen)[0]
            keys = [(action.code, action.verb) for action in _catalog([module])]
            self._homes.update({one: module for pair in keys for one in pair})
            self._unseen.remove(module)
        for action in _catalog([self._homes[key]]) if key in self._homes else ():
            if key in (action.code, action.verb):
                return action
        return None

    def action(self, verb: str) -> "Action":
        action = self.find(verb)
        if not action:
            raise Refused("%s has no %s" % (self.title, verb))
        return action

    def fingerprint(self) -> int:
        """Differs between two ends that would play differently."""
        verbs = sorted([(action.code, action.verb) for action in self.everyday])
        return crc32(dump([self.revision, verbs, self.house_rules, self.bestiary, self.items]))

    def guard(self, table: "Any", verb: str) -> None:
        """Refuse an action that must wait for an open choice."""

    def choice(self, table: "Any") -> "tuple[str, Any] | None":
        """The open choice: its kind, and whose it is."""
        return None

    def settle(self, play: "Play") -> None:
        """Bring up to date what follows from any action."""

    def fight_starts(self, play: "Play") -> None:
        """Called before the first foe is seated."""

    def fight_ends(self, play: "Play") -> None:
        """Called after the foes are cleared."""

    def monster(self, monster: "Any") -> "dict[str, Any]":
        """A new foe's fields, from a name in the bestiary or a definition; or a refusal."""
        raise NotImplementedError

    def suggest(self, table: "Any", moves: "list[list[Any]]") -> "tuple[str, list[Any]] | None":
        """The likely next action in a fight, and its first arguments. `moves` is `Ledger.done`."""
        raise NotImplementedError

    def likely_target(self, table: "Any", actor: "Any", moves: "list[list[Any]]") -> str:
        """The id of the creature that this one would attack next, if there is one."""
        raise NotImplementedError

    def narrate(self, story: "Story") -> None:
        """Add this game's verdict and notes."""
        __import__(self._words, None, None, ("narrate",)).narrate(story)

    def dice_of(self, creature: "Any") -> str:
        """The creature's dice as they stand, such as 2d10."""
        raise NotImplementedError

    def gloss(self, verb: str, answers: "list[Any]", word: "Any") -> str:
        """A few characters on what choosing this word would mean, after these answers."""
        raise NotImplementedError

    def card(self, table: "Any", creature: "Any") -> list[str]:
        """All that there is to know about a creature, a short line at a time."""
        raise NotImplementedError

    def matchup(self, table: "Any", verb: str, answers: "list[Any]") -> "tuple[Any, Any] | None":
        """Who would attack whom, if this action is or declares an attack."""
        raise NotImplementedError

    def chance(self, table: "Any", verb: str, answers: "list[Any]") -> "tuple[int, bool] | None":
        """An attack's chance to hit as a rounded percentage, and whether it was found exactly."""
        raise NotImplementedError


def _catalog(modules: list[str]) -> "Iterator[Action]":
    """A module at a time, since a board may not have room for them all."""
    for module in modules:
        yield from __import__(module, None, None, ("ACTIONS",)).ACTIONS


def load_game(name: str) -> Game:
    """Imports only the game that is played."""
    if name not in dict(GAMES):
        raise Refused("There is no such game", "Choose pool or step.")
    game: Game = __import__("hitdice_rules.%s.game" % name, None, None, ("GAME",)).GAME
    return game
