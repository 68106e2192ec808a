"""`Game`, the interface between one game's rules and all other code, and the list of games."""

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

    # A line of a turn card, which is a board's menu of a player's choices on their turn:
    # (label, target, what the action leaves or costs, verb, args).
    Option = tuple[str, Creature | None, str, str, Args]
    Suggestion = tuple[str, Args]  # a verb, and as many of its leading args as are known
    Contents = tuple[tuple[int | str, ...], tuple[str, ...]]  # see `Game.action_index`

# (name, title). Each game is the subpackage of that name, and `GAME` in its game.py is its Game.
GAMES = [("pool", "Dungeons & Hit Dice"), ("step", "Hit Dice Dungeons")]


class Game:
    """The base class of a game: its catalog of actions, its hooks into shared rules, and its text.

    A subclass sets the fields below that have no default, and overrides the methods that raise
    NotImplementedError. Its package also needs a `words` module with `narrate(story, table)`. The
    other methods are optional. A game's methods only ever receive its own subclasses of Table,
    Creature and Play.

    To add a house rule, list it in `house_rules`, and add a field of the same name at the end of
    the FIELDS of the game's Table. Rules then read that field. docs/mods.md has an example.
    """

    name: str  # as in GAMES
    revision: int  # raise it whenever a rule changes, so that `wire.fingerprint` changes too
    table: "type[Table]"  # the game's own subclass
    creature: "type[Creature]"  # likewise
    house_rules: tuple[tuple[str, tuple[str, ...]], ...] = ()  # (name, values), default first
    advanced: tuple[str, ...] = ()  # the house rules that an advanced game turns on
    items: "tuple[Any, ...]" = ()  # the built-in items, each as (name, kind, modifier, tags)

    # The catalog is split into modules, each with an ACTIONS list, which a board loads on demand.
    everyday_modules: tuple[str, ...]  # in the game's package. Menus list their actions directly.
    rare_modules: tuple[str, ...] = ()  # in the game's package. Menus list these under "More…".
    # Optional modules of `hitdice_rules` itself, also under "More…". Each needs certain FIELDS.
    shared_modules: tuple[str, ...] = ()
    # Other modules of the game's package that every attack needs, which a board tries to keep.
    attack_modules: tuple[str, ...] = ()

    # The order of the verbs in a board's main menu. Verbs that are not listed come last.
    menu_order: tuple[str, ...] = ("foe", "end", "retreat", "add")
    # After one of these actions, a board suggests replacing a dead character.
    after_fight_verbs: tuple[str, ...] = ("end", "retreat", "loot", "replace")
    friendly_verbs: tuple[str, ...] = ("give",)  # actions whose target is not likely to be an enemy
    ending_verbs: tuple[str, ...] = ("end", "day")  # a board asks to confirm these if a foe stands
    turn_card_verbs: tuple[str, ...] = ()  # when suggested for a player, these open a turn card
    repeatable_verbs: tuple[str, ...] = ()  # between fights, OK on the result repeats these
    has_standings = False  # whether the game ranks its players: see `standings`

    # The actions of a fight: code -> (verb, how many of its leading answers are creatures). With
    # this, a board can track who acted on whom without loading the actions. A subclass lists only
    # those that it does not pass to `__init__`, which adds the rest.
    fight_actions: dict[int, tuple[str, int]] = {}
    # `hitdice flash` precomputes this value of `wire.fingerprint`, and also `index`, so that a
    # board need not load the catalog to work them out.
    known_fingerprint = 0

    def __init__(self, turns: "list[Action]", *verbs: str) -> None:
        """Set up the catalog, and note which actions make up an ordinary turn.

        `turns` are the turn actions that the game's module imports itself, so they are always
        loaded. `verbs` name any other turn actions.
        """
        self.title = dict(GAMES)[self.name]
        # Code or verb -> action. Each of `verbs` maps to None, since its action is not loaded.
        self.turn_actions: dict[int | str, Action | None] = dict.fromkeys(verbs)
        self.turn_actions.update(
            {key: action for action in turns for key in (action.code, action.verb)}
        )
        self.fight_actions = self.fight_actions.copy()
        for action in turns:
            creature_count = 0
            for ask in action.asks[:2]:
                if ask.kind != CREATURE:
                    break
                creature_count += 1
            self.fight_actions[action.code] = (action.verb, creature_count)
        prefix = self.name + "."
        parts = [prefix + part for part in self.everyday_modules] + ["common"]
        parts += [prefix + part for part in self.rare_modules] + list(self.shared_modules)
        parts += ["edits", "room_actions"]
        self._modules = ["hitdice_rules." + part for part in parts]
        self._words = "hitdice_rules.%s.words" % self.name
        self.index: dict[str, Contents] = {}  # the results of `action_index`, by module name

    @property
    def bestiary(self) -> "Sequence[Definition]":
        """The definitions of the built-in monsters, each starting with the monster's name."""
        raise NotImplementedError

    @property
    def actions(self) -> "list[Action]":
        """Every action in the catalog. Reading this imports all of the catalog's modules."""
        return [action for module in self._modules for action in actions_in(module)]

    def action_modules(self, rare: bool) -> list[str]:
        """Return the names of the rare or the everyday actions' modules, for `actions_in`."""
        count = len(self.everyday_modules) + 1  # and `common`
        return self._modules[count:] if rare else self._modules[:count]

    def turn_modules(self) -> list[str]:
        """Return the modules that every attack needs, besides those that the game imports."""
        modules = ["hitdice_rules.%s.%s" % (self.name, part) for part in self.attack_modules]
        return [self._words] + modules

    def action_index(self, module: str) -> "Contents":
        """Return what one module of the catalog holds, importing it only if that is not yet known.

        The result is ((code, verb, code, verb, …), the menu groups that its actions are in).
        """
        if module not in self.index:
            actions = actions_in(module)
            keys = [key for action in actions for key in (action.code, action.verb)]
            self.index[module] = tuple(keys), tuple(sorted({action.group for action in actions}))
        return self.index[module]

    def find(self, key: int | str) -> "Action | None":
        """Return the action with this code or verb, or None."""
        found = self.turn_actions.get(key)
        if found:
            return found
        for module in self._modules:
            keys, _ = self.action_index(module)
            if key in keys:
                return actions_in(module)[keys.index(key) // 2]
        return None

    def action(self, verb: str) -> "Action":
        """Return the action with this verb, or raise Refused."""
        action = self.find(verb)
        if not action:
            raise Refused("%s has no %s" % (self.title, verb))
        return action

    def choice(self, table: "Table") -> "tuple[str, Creature] | None":
        """Return the kind of the first open choice and the creature that must make it, or None.

        A choice is a question that stops play, such as whether to sunder a shield.
        """
        if not table.choices:
            return None
        creature_id, kind, _ = table.choices[0]
        return kind, table.get(creature_id)

    def sample_foe(self, monster: "Monster") -> "Creature":
        """Return a new creature with this monster's fields, without adding it to any table."""
        creature = self.creature()
        for field, value in self.monster_fields(monster).items():
            setattr(creature, field, value)
        return creature

    # Hooks that the shared rules and the screens call during play.

    def guard_open_choice(self, table: "Table", verb: str) -> None:
        """Raise Refused if this action must wait until an open choice is answered."""

    def guard_lost_fight(self, table: "Table", verb: str, args: "Args") -> None:
        """Raise Refused for looting, or for replacing a character, during a lost fight.

        `play.run` does not call this, since release 1.1 allowed both and its actions must still
        rerun.
        """
        if verb in ("replace", "loot") and table.is_fight_lost():
            remedy = "A beaten party loots nothing, and gains no new character."
            raise Refused("End the lost fight first", remedy)
        if verb == "end" and any(args) and table.only_foes_stand():
            raise Refused("A beaten party loots nothing", "End the fight with no gold.")

    def after_action(self, play: "Play") -> None:
        """Update whatever depends on the action, such as the turn order. Runs after every rule."""

    def fight_starts(self, play: "Play") -> None:
        """Prepare for a fight. Runs before the first foe is added."""

    def fight_ends(self, play: "Play") -> None:
        """Clear up after a fight. Runs after the foes are removed."""

    def reset_for_fight(self, creature: "Creature", healed: bool) -> None:
        """Clear a creature's state from its last fight, and also its wounds if `healed`.

        The creature is not at the table, so set its fields directly.
        """

    def with_item(self, items: "list[StoredItem]", item: "StoredItem") -> "list[StoredItem]":
        """Return a creature's items with one added, or raise Refused if it cannot be carried."""
        if len(items) >= MAX_ITEMS:
            raise Refused("The limit is %d items" % MAX_ITEMS, "Drop one first.")
        return items + [item]

    def item_gone(self, play: "Play", creature: "Creature", name: str) -> None:
        """Update whatever depended on an item. Runs when a creature at the table loses the item."""

    def dropped_items(self, creature: "Creature") -> "list[StoredItem]":
        """Return the items that a creature leaves behind when it falls."""
        return creature.items

    def delay_retreat(self, play: "Play") -> bool:
        """Return True if something must be played out before the party's retreat ends the fight."""
        return False

    def repair(self, table: "Table") -> "Changes":
        """Return the changes that make a table playable again after a record was lost."""
        return []

    def monster_fields(self, monster: "Monster") -> "FieldValues":
        """Return a new foe's fields, from a bestiary name or a definition, or raise Refused."""
        raise NotImplementedError

    def suggest(self, table: "Table", moves: "list[Move]") -> "Suggestion | None":
        """Return the likely next action in a fight, or None. `moves` is `Ledger.done`."""
        raise NotImplementedError

    def suggest_between_fights(self, table: "Table", last: str) -> "Suggestion | None":
        """Return an action to offer between fights, or None. `last` is the last action's verb."""
        return None

    def options(
        self, table: "Table", actor: "Creature | None", target: "Creature | None"
    ) -> "list[Option]":
        """Return the turn card's lines for `actor`, the likeliest first, or everyone's if None."""
        return []

    def uses_resource(self, table: "Table", verb: str, answers: "Answers") -> bool:
        """Return whether the action may use something up. If so, a board shows `options` first."""
        return False

    def likely_target(self, table: "Table", actor: "Creature", moves: "list[Move]") -> str:
        """Return the id of the creature that `actor` would attack next, or ""."""
        return ""

    def matchup(
        self, table: "Table", verb: str, answers: "Answers"
    ) -> "tuple[Creature, Creature] | None":
        """Return the attacker and the target if this action is or declares an attack, or None."""
        return None

    def chance(self, table: "Table", verb: str, answers: "Answers") -> "tuple[int, bool] | None":
        """Return an attack's rounded percentage chance to hit and whether it is exact, or None.

        It is not exact if it had to be estimated.
        """
        return None

    def standings(self, table: "Table") -> "list[tuple[Creature, str]]":
        """Return the living players and their scores, best first, if the game `has_standings`."""
        return []

    # Text, which must be short enough for a board's display.

    def narrate(self, story: "Story") -> None:
        """Add this game's verdict and notes to a story, by calling its `words.narrate`."""
        __import__(self._words, None, None, ("narrate",)).narrate(story, story.table)

    def dice_of(self, creature: "Creature") -> str:
        """Return the creature's current dice, such as "2d10"."""
        raise NotImplementedError

    def card(self, table: "Table", creature: "Creature") -> list[str]:
        """Return a full description of a creature, as short lines."""
        raise NotImplementedError

    def status_texts(self, table: "Table", creature: "Creature") -> tuple[str, ...]:
        """Return a creature's health and remaining resources in several forms, the longest first.

        They may use the symbols in `SIGNS` in the firmware's ui/text.py.
        """
        return (self.dice_of(creature),)

    def rank(self, table: "Table", player: "Creature") -> str:
        """Return a player's level and class, such as "Level 2 Spelly"."""
        return str(player.kind)

    def action_row(self, action: "Action", actor: "Creature") -> "tuple[str, str] | None":
        """Return the left and right text of an action's menu line, or None to use its label."""
        return None

    def word_hint(self, verb: str, answers: "Answers", word: "str | int") -> str:
        """Return a few characters to show beside one choice for a WORD ask, such as a class's die.

        `answers` are the action's answers so far.
        """
        return ""

    def shared_wealth(self, table: "Table") -> str:
        """Return what the party owns in common, such as "30 gold", or ""."""
        return ""


def actions_in(module: str) -> "list[Action]":
    """Import one module of a catalog, and return its actions.

    On a board, a reference to one of the actions keeps the module in RAM.
    """
    actions: list[Action] = __import__(module, None, None, ("ACTIONS",)).ACTIONS
    return actions


def load_game(name: str) -> Game:
    """Return the Game with this name, or raise Refused. No other game is imported."""
    if name not in dict(GAMES):
        raise Refused(
            "There is no such game", "Choose %s." % " or ".join([known for known, _ in GAMES])
        )
    game: Game = __import__("hitdice_rules.%s.game" % name, None, None, ("GAME",)).GAME
    return game
