"""The one interface that each game is behind, and the list of games."""

from hitdice_rules.action import CREATURE
from hitdice_rules.refusal import Refused
from hitdice_rules.table import MAX_ITEMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hitdice_rules.action import Action, Answers
    from hitdice_rules.ledger import Move
    from hitdice_rules.play import Play
    from hitdice_rules.record import Args, Changes
    from hitdice_rules.story import Story
    from hitdice_rules.table import Creature, Definition, FieldValues, Monster, StoredItem, Table

    # A line of a turn card: what to do, to whom, what it leaves or costs, its verb and arguments.
    Option = tuple[str, Creature | None, str, str, Args]
    Suggestion = tuple[str, Args]  # a verb, and the first of its arguments
    Contents = tuple[tuple[int | str, ...], tuple[str, ...]]  # see `Game.contents`

# (name, title). A game is the package of that name, whose `game.GAME` is its Game.
GAMES = [("pool", "Dungeons & Hit Dice"), ("step", "Hit Dice Dungeons")]


class Game:
    """A game must supply what raises NotImplementedError, and a `words` module with `narrate`.

    A game's methods are only ever given its own subclasses of Table, Creature and Play.
    """

    name: str
    revision: int  # raised whenever a rule is changed, which changes the fingerprint
    table: "type[Table]"
    creature: "type[Creature]"
    house_rules: tuple[tuple[str, tuple[str, ...]], ...] = ()  # (name, values), default first
    advanced: tuple[str, ...] = ()  # the house rules that an advanced game turns on
    items: "tuple[Any, ...]" = ()  # each with a name, a kind, a modifier and tags
    # The catalog, by module of the game's package. A board loads each only when it is needed.
    everyday_modules: tuple[str, ...]
    attack_modules: tuple[str, ...] = ()  # other modules that every attack needs
    rare_modules: tuple[str, ...] = ()  # menus keep these behind "More…"
    shared_modules: tuple[str, ...] = ()  # likewise, but of this package: they need certain FIELDS
    menu_order: tuple[str, ...] = ("foe", "end", "retreat", "add")  # any others follow
    after_fight_verbs: tuple[str, ...] = (
        "end",
        "retreat",
        "loot",
        "replace",
    )  # then `replace` is offered
    friendly_verbs: tuple[str, ...] = ("give",)  # actions whose target is not likely to be an enemy
    ending_verbs: tuple[str, ...] = ("end", "day")  # a board asks first, while a foe stands
    turn_card_verbs: tuple[str, ...] = ()  # suggestions that a player gets to choose on a turn card
    repeatable_verbs: tuple[str, ...] = ()  # between fights, OK on the result takes these again
    has_standings = False
    # The actions of a fight: code -> (verb, how many of its first answers are creatures).
    # List only those that it does not import. A board then need not load them to follow a fight.
    fight_actions: dict[int, tuple[str, int]] = {}
    # `hitdice flash` sets this and `index`, so that a board need not load the catalog for them.
    known_fingerprint = 0

    def __init__(self, turns: "list[Action]", *verbs: str) -> None:
        """The actions of an ordinary turn: those that it imports itself, and any others' verbs."""
        self.title = dict(GAMES)[self.name]
        self.turn_actions: dict[int | str, Action | None] = dict.fromkeys(verbs)
        self.turn_actions.update(
            {key: action for action in turns for key in (action.code, action.verb)}
        )
        self.fight_actions = self.fight_actions.copy()
        for action in turns:
            kinds = [ask.kind == CREATURE for ask in action.asks[:2]]
            self.fight_actions[action.code] = (action.verb, (kinds + [False]).index(False))
        own = self.name + "."
        parts = [own + part for part in self.everyday_modules] + ["common"]
        parts += [own + part for part in self.rare_modules] + list(self.shared_modules)
        parts += ["edits", "room_actions"]
        self._modules = ["hitdice_rules." + part for part in parts]
        self._words = "hitdice_rules.%s.words" % self.name
        self.index: dict[str, Contents] = {}  # by module

    @property
    def bestiary(self) -> "Sequence[Definition]":
        """Definitions, each starting with its name."""
        raise NotImplementedError

    @property
    def actions(self) -> "list[Action]":
        """The whole catalog."""
        return [action for module in self._modules for action in actions_in(module)]

    def action_modules(self, rare: bool) -> list[str]:
        """The modules of the everyday actions, or of the others. See `actions_in`."""
        count = len(self.everyday_modules) + 1
        return self._modules[count:] if rare else self._modules[:count]

    def turn_modules(self) -> list[str]:
        """The modules that every attack needs, besides those that this one imports."""
        own = ["hitdice_rules.%s.%s" % (self.name, part) for part in self.attack_modules]
        return [self._words] + own

    def action_index(self, module: str) -> "Contents":
        """The code and then the verb of each action in a module of the catalog; their groups."""
        if module not in self.index:
            actions = actions_in(module)
            keys = [key for one in actions for key in (one.code, one.verb)]
            self.index[module] = tuple(keys), tuple(sorted({one.group for one in actions}))
        return self.index[module]

    def find(self, key: int | str) -> "Action | None":
        """The action with this code or verb."""
        found = self.turn_actions.get(key)
        if found:
            return found
        for module in self._modules:
            keys, _ = self.action_index(module)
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

    def sample_foe(self, monster: "Monster") -> "Creature":
        """A foe of this kind, at no table."""
        creature = self.creature()
        for field, value in self.monster_fields(monster).items():
            setattr(creature, field, value)
        return creature

    # The course of play.

    def guard_open_choice(self, table: "Table", verb: str) -> None:
        """Refuse an action that must wait for an open choice."""

    def guard_lost_fight(self, table: "Table", verb: str, args: "Args") -> None:
        """Refuse loot or a new character in a lost fight.

        `play.run` does not call this, since release 1.1 allowed both and its records must replay.
        """
        if verb in ("replace", "loot") and table.is_fight_lost():
            why = "A beaten party loots nothing, and gains no new character."
            raise Refused("End the lost fight first", why)
        if verb == "end" and any(args) and table.only_foes_stand():
            raise Refused("A beaten party loots nothing", "End the fight with no gold.")

    def after_action(self, play: "Play") -> None:
        """Bring up to date what follows from any action."""

    def fight_starts(self, play: "Play") -> None:
        """Called before the first foe is seated."""

    def fight_ends(self, play: "Play") -> None:
        """Called after the foes are cleared."""

    def reset_for_fight(self, creature: "Creature", healed: bool) -> None:
        """Make a copy of a creature ready for another fight. It is at no table."""

    def with_item(self, items: "list[StoredItem]", item: "StoredItem") -> "list[StoredItem]":
        """A creature's items with one more, or a refusal."""
        if len(items) >= MAX_ITEMS:
            raise Refused("The limit is %d items" % MAX_ITEMS, "Drop one first.")
        return items + [item]

    def item_gone(self, play: "Play", creature: "Creature", name: str) -> None:
        """Called when a creature parts with an item."""

    def dropped_items(self, creature: "Creature") -> "list[StoredItem]":
        """The items that stay behind when it falls."""
        return creature.items

    def delay_retreat(self, play: "Play") -> bool:
        """True if something must be played out before the party's flight ends the fight."""
        return False

    def repair(self, table: "Table") -> "Changes":
        """The changes that make a table playable again after a record was lost."""
        return []

    def monster_fields(self, monster: "Monster") -> "FieldValues":
        """A new foe's fields, from a name in the bestiary or a definition; or a refusal."""
        raise NotImplementedError

    def suggest(self, table: "Table", moves: "list[Move]") -> "Suggestion | None":
        """The likely next action in a fight, and its first arguments. `moves` is `Ledger.done`."""
        raise NotImplementedError

    def suggest_between_fights(self, table: "Table", last: str) -> "Suggestion | None":
        """What a board may offer between fights, just after the action with this verb."""
        return None

    def options(
        self, table: "Table", actor: "Creature | None", target: "Creature | None"
    ) -> "list[Option]":
        """A creature's real choices now, the likeliest first. With no actor, everyone's."""
        return []

    def uses_resource(self, table: "Table", verb: str, answers: "Answers") -> bool:
        """Whether it may use something up. A board then always shows its `options` first."""
        return False

    def likely_target(self, table: "Table", actor: "Creature", moves: "list[Move]") -> str:
        """The id of the creature that this one would attack next, if there is one."""
        return ""

    def matchup(
        self, table: "Table", verb: str, answers: "Answers"
    ) -> "tuple[Creature, Creature] | None":
        """Who would attack whom, if this action is or declares an attack."""
        return None

    def chance(self, table: "Table", verb: str, answers: "Answers") -> "tuple[int, bool] | None":
        """An attack's chance to hit as a rounded percentage, and whether it was found exactly."""
        return None

    def standings(self, table: "Table") -> "list[tuple[Creature, str]]":
        """With `has_standings`: the living players, the best first, each with their score."""
        return []

    # Words, short enough for a board.

    def narrate(self, story: "Story") -> None:
        """Add this game's verdict and notes."""
        __import__(self._words, None, None, ("narrate",)).narrate(story, story.table)

    def dice_of(self, creature: "Creature") -> str:
        """The creature's dice as they stand, such as 2d10."""
        raise NotImplementedError

    def card(self, table: "Table", creature: "Creature") -> list[str]:
        """All that there is to know about a creature, a short line at a time."""
        raise NotImplementedError

    def status_texts(self, table: "Table", creature: "Creature") -> tuple[str, ...]:
        """How a creature stands and what it has left, in ever shorter forms. See `text.SIGNS`."""
        return (self.dice_of(creature),)

    def rank(self, table: "Table", player: "Creature") -> str:
        """Such as Level 2 Spelly."""
        return str(player.kind)

    def action_row(self, action: "Action", actor: "Creature") -> "tuple[str, str] | None":
        """The left and right of a menu's line, if there is more to say than the action's label."""
        return None

    def word_hint(self, verb: str, answers: "Answers", word: "str | int") -> str:
        """A few characters on what choosing this word would mean, after these answers."""
        return ""

    def shared_wealth(self, table: "Table") -> str:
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
