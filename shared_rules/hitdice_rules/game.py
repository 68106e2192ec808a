"""The one interface that each game is behind, and the list of games."""

from hitdice_rules.action import CREATURE
from hitdice_rules.refusal import Refused
from hitdice_rules.table import MOST_ITEMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.action import Action
    from hitdice_rules.ledger import Move
    from hitdice_rules.story import Story
    from hitdice_rules.table import Creature, Table

    # A line of a turn card: what to do, to whom, what it leaves or costs, its verb and arguments.
    Option = tuple[str, Creature | None, str, str, list[Any]]
    Contents = tuple[tuple[int | str, ...], tuple[str, ...]]  # see `Game.contents`

# (name, title). A game is the package of that name, whose `game.GAME` is its Game.
GAMES = [("pool", "Dungeons & Hit Dice"), ("step", "Hit Dice Dungeons")]


class Game:
    """A game must supply what raises NotImplementedError, and a `words` module with `narrate`.

    Where a table, a creature or a play is `Any` here, the game's method names its own kind.
    """

    name: str
    revision: int  # raised whenever a rule is changed, which changes the fingerprint
    table: "type[Table]"
    creature: "type[Creature]"
    house_rules: tuple[tuple[str, tuple[str, ...]], ...] = ()  # (name, values), default first
    advanced: tuple[str, ...] = ()  # the house rules that an advanced game turns on
    items: "tuple[Any, ...]" = ()  # each with a name, a kind, a modifier and tags
    # The catalog, by module of the game's package. A board loads each only when it is needed.
    everyday_parts: tuple[str, ...]
    turn_parts: tuple[str, ...] = ()  # other modules that every attack needs
    rare_parts: tuple[str, ...] = ()  # menus keep these behind "More…"
    shared_parts: tuple[str, ...] = ()  # likewise, but of this package: they need certain FIELDS
    menu_order: tuple[str, ...] = ("foe", "end", "retreat", "add")  # any others follow
    aftermath: tuple[str, ...] = ("end", "retreat", "loot", "replace")  # then `replace` is offered
    helping: tuple[str, ...] = ("give",)  # actions whose target is not likely to be an enemy
    endings: tuple[str, ...] = ("end", "day")  # a board asks first, while a foe stands
    chosen: tuple[str, ...] = ()  # suggestions that a player gets to choose on a turn card
    repeated: tuple[str, ...] = ()  # between fights, OK on the result takes these again
    has_standings = False
    # The actions of a fight: code -> (verb, how many of its first answers are creatures).
    # List only those that it does not import. A board then need not load them to follow a fight.
    moves: dict[int, tuple[str, int]] = {}
    # `hitdice flash` sets this and `index`, so that a board need not load the catalog for them.
    known_fingerprint = 0

    def __init__(self, turns: "list[Action]", *verbs: str) -> None:
        """The actions of an ordinary turn: those that it imports itself, and any others' verbs."""
        self.title = dict(GAMES)[self.name]
        self.turns: dict[int | str, Action | None] = dict.fromkeys(verbs)
        self.turns.update({key: action for action in turns for key in (action.code, action.verb)})
        self.moves = self.moves.copy()
        for action in turns:
            kinds = [ask.kind == CREATURE for ask in action.asks[:2]]
            self.moves[action.code] = (action.verb, (kinds + [False]).index(False))
        own = self.name + "."
        parts = [own + part for part in self.everyday_parts] + ["common"]
        parts += [own + part for part in self.rare_parts] + list(self.shared_parts)
        parts += ["edits", "prepared"]
        self._modules = ["hitdice_rules." + part for part in parts]
        self._words = "hitdice_rules.%s.words" % self.name
        self.index: dict[str, Contents] = {}  # by module

    @property
    def bestiary(self) -> "tuple[tuple[Any, ...], ...]":
        """Definitions, each starting with its name."""
        raise NotImplementedError

    @property
    def actions(self) -> "list[Action]":
        """The whole catalog."""
        return [action for module in self._modules for action in actions_in(module)]

    def parts(self, rare: bool) -> list[str]:
        """The modules of the everyday actions, or of the others. See `actions_in`."""
        count = len(self.everyday_parts) + 1
        return self._modules[count:] if rare else self._modules[:count]

    def turn_modules(self) -> list[str]:
        """The modules that every attack needs, besides those that this one imports."""
        own = ["hitdice_rules.%s.%s" % (self.name, part) for part in self.turn_parts]
        return [self._words] + own

    def contents(self, module: str) -> "Contents":
        """The code and then the verb of each action in a module of the catalog; their groups."""
        if module not in self.index:
            actions = actions_in(module)
            keys = [key for one in actions for key in (one.code, one.verb)]
            self.index[module] = tuple(keys), tuple(sorted({one.group for one in actions}))
        return self.index[module]

    def find(self, key: int | str) -> "Action | None":
        """The action with this code or verb."""
        found = self.turns.get(key)
        if found:
            return found
        for module in self._modules:
            keys, _ = self.contents(module)
            if key in keys:
                return actions_in(module)[keys.index(key) // 2]
        return None

    def action(self, verb: str) -> "Action":
        action = self.find(verb)
        if not action:
            raise Refused("%s has no %s" % (self.title, verb))
        return action

    def choice(self, table: "Table") -> "tuple[str, Creature] | None":
        """The open choice: its kind, and whose it is."""
        for creature_id, kind, _ in table.choices:
            return kind, table.get(creature_id)
        return None

    def specimen(self, monster: "Any") -> "Creature":
        """A foe of this kind, at no table."""
        creature = self.creature()
        for field, value in self.monster(monster).items():
            setattr(creature, field, value)
        return creature

    # The course of play.

    def guard(self, table: "Any", verb: str) -> None:
        """Refuse an action that must wait for an open choice."""

    def guard_lost_fight(self, table: "Table", verb: str, args: "list[Any]") -> None:
        """Refuse loot or a new character in a lost fight.

        `play.run` does not call this, since release 1.1 allowed both and its records must replay.
        """
        if verb in ("replace", "loot") and table.is_fight_lost():
            why = "A beaten party loots nothing, and gains no new character."
            raise Refused("End the lost fight first", why)
        if verb == "end" and any(args) and table.only_foes_stand():
            raise Refused("A beaten party loots nothing", "End the fight with no gold.")

    def settle(self, play: "Any") -> None:
        """Bring up to date what follows from any action."""

    def fight_starts(self, play: "Any") -> None:
        """Called before the first foe is seated."""

    def fight_ends(self, play: "Any") -> None:
        """Called after the foes are cleared."""

    def rest(self, creature: "Any", healed: bool) -> None:
        """Make a copy of a creature ready for another fight. It is at no table."""

    def with_item(self, items: "list[Any]", item: "Any") -> "list[Any]":
        """A creature's items with one more, or a refusal."""
        if len(items) >= MOST_ITEMS:
            raise Refused("The limit is %d items" % MOST_ITEMS, "Drop one first.")
        return items + [item]

    def item_gone(self, play: "Any", creature: "Any", name: str) -> None:
        """Called when a creature parts with an item."""

    def belongings(self, creature: "Creature") -> "list[Any]":
        """The items that stay behind when it falls."""
        return creature.items

    def delay_retreat(self, play: "Any") -> bool:
        """True if something must be played out before the party's flight ends the fight."""
        return False

    def mend(self, table: "Any") -> "list[Any]":
        """The changes that make a table playable again after a record was lost."""
        return []

    def monster(self, monster: "Any") -> "dict[str, Any]":
        """A new foe's fields, from a name in the bestiary or a definition; or a refusal."""
        raise NotImplementedError

    def suggest(self, table: "Any", moves: "list[Move]") -> "tuple[str, list[Any]] | None":
        """The likely next action in a fight, and its first arguments. `moves` is `Ledger.done`."""
        raise NotImplementedError

    def chore(self, table: "Any", last: str) -> "tuple[str, list[Any]] | None":
        """What a board may offer between fights, just after the action with this verb."""
        return None

    def options(self, table: "Any", actor: "Any", target: "Any") -> "list[Option]":
        """A creature's real choices now, the likeliest first. With no actor, everyone's."""
        return []

    def spends(self, table: "Any", verb: str, answers: "list[Any]") -> bool:
        """Whether it may use something up. A board then always shows its `options` first."""
        return False

    def likely_target(self, table: "Any", actor: "Any", moves: "list[Move]") -> str:
        """The id of the creature that this one would attack next, if there is one."""
        return ""

    def matchup(self, table: "Any", verb: str, answers: "list[Any]") -> "tuple[Any, Any] | None":
        """Who would attack whom, if this action is or declares an attack."""
        return None

    def chance(self, table: "Any", verb: str, answers: "list[Any]") -> "tuple[int, bool] | None":
        """An attack's chance to hit as a rounded percentage, and whether it was found exactly."""
        return None

    def standings(self, table: "Any") -> "list[tuple[Creature, str]]":
        """With `has_standings`: the living players, the best first, each with their score."""
        return []

    # Words, short enough for a board.

    def narrate(self, story: "Story") -> None:
        """Add this game's verdict and notes."""
        __import__(self._words, None, None, ("narrate",)).narrate(story, story.table)

    def dice_of(self, creature: "Any") -> str:
        """The creature's dice as they stand, such as 2d10."""
        raise NotImplementedError

    def card(self, table: "Any", creature: "Any") -> list[str]:
        """All that there is to know about a creature, a short line at a time."""
        raise NotImplementedError

    def marks(self, table: "Any", creature: "Any") -> tuple[str, ...]:
        """How a creature stands and what it has left, in ever shorter forms. See `text.SIGNS`."""
        return (self.dice_of(creature),)

    def rank(self, table: "Any", player: "Any") -> str:
        """Such as Level 2 Spelly."""
        return str(player.kind)

    def action_row(self, action: "Action", actor: "Any") -> "tuple[str, str] | None":
        """The left and right of a menu's line, if there is more to say than the action's label."""
        return None

    def gloss(self, verb: str, answers: "list[Any]", word: "Any") -> str:
        """A few characters on what choosing this word would mean, after these answers."""
        return ""

    def wealth(self, table: "Any") -> str:
        """What the party has between them, if anything."""
        return ""


def actions_in(module: str) -> "list[Action]":
    """The actions in one module of a catalog. On a board, holding one keeps that module in RAM."""
    actions: list[Action] = __import__(module, None, None, ("ACTIONS",)).ACTIONS
    return actions


def load_game(name: str) -> Game:
    """Imports only the game that is played."""
    if name not in dict(GAMES):
        raise Refused(
            "There is no such game", "Choose %s." % " or ".join([one for one, _ in GAMES])
        )
    game: Game = __import__("hitdice_rules.%s.game" % name, None, None, ("GAME",)).GAME
    return game
