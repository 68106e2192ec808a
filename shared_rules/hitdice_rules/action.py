"""Declaring an action: its rule, its arguments and when it is refused.

Menus and commands are built from these declarations, so they contain no rules themselves. To add an
action, write a function under the `action` decorator, with one `Ask` for each argument.

An action's arguments have two forms. "Args" are plain values, as a record stores them. "Answers"
are what the rule receives: defaults are filled in, and creatures replace their ids.
"""

from hitdice_rules import names
from hitdice_rules.record import MAX_SIDES
from hitdice_rules.refusal import NotApplicable, Refused, require_integer, require_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, Literal, TypeVar

    from hitdice_rules.record import Args
    from hitdice_rules.table import Creature, Table

    Rule = TypeVar("Rule", bound=Callable[..., None])
    Check = Callable[..., object]  # raises Refused. See Ask and Action for its arguments.
    # An action's arguments as its rule takes them: with defaults filled in, and creatures in place
    # of their ids. The type of each one depends on the kind of its Ask.
    Answers = list[Any]
    # The asks whose answers are read by name, with `Story.answer`.
    AnswerName = Literal[
        "amount", "answer", "armour", "bonus", "caster", "creature", "defence", "expression",
        "field", "foes", "gold", "holy", "item", "label", "name", "others", "pools", "roll", "room",
        "rounds", "side", "target", "targets", "task", "text", "threat", "total", "trap",
        "treasure", "value", "with",
    ]  # fmt: skip

# The kinds of Ask. Each comment says what the argument is, and what `Ask.values` holds.
CREATURE = "creature"  # a creature's id, or its slot in a record that a board made
CREATURES = "creatures"  # a list of ids; values: (fewest, most)
NUMBER = "number"  # values: (lowest, highest)
DIE = "die"  # any number of sides; values: the sizes to offer
WORD = "word"  # one of values
WORDS = "some"  # a list of any of values
NAME = "name"  # short text; values: suggestions
TEXT = "text"  # longer text, typed on the laptop
MONSTER = "monster"  # a name in the bestiary, or a homebrew definition
ITEM = "item"  # a built-in item's name, or a homebrew definition
ITEMS = "items"  # a list of ITEM arguments
WORD_EACH = "each"  # a list of [id, word]; values: (creature, words) for all who have a choice
DATA = "data"  # something prepared on the laptop, such as a room

# The groups of actions, which decide where a board's menus list each action:
#   TURN           what a creature does on its turn. The first ask must be the creature.
#   CREATURE_EDIT  other changes to one creature. The first ask must be the creature.
#   PARTY_WIDE     the main menu's actions, such as adding a foe
#   TABLE_EDIT     the DM's changes to the table, such as a house rule
#   UNLISTED       left out of those lists, and started by a screen or a command of its own
TURN, CREATURE_EDIT, PARTY_WIDE, TABLE_EDIT, UNLISTED = "turn", "care", "party", "hand", "unlisted"

YES_NO = ("no", "yes")
USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)  # the sizes of die that menus offer


def _set_non_defaults(owner: object, names: tuple[str, ...], values: tuple[object, ...]) -> None:
    """Set only the attributes that differ from the class's, since each one costs a board RAM."""
    for name, value in zip(names, values):
        if value is not getattr(owner, name):
            setattr(owner, name, value)


class Ask:
    """The description of one argument of an action: how to ask for it, and how to check it.

        name      the argument's name in commands, in refusals and in `Story.answer`
        kind      CREATURE, NUMBER, WORD or another of the kinds above
        prompt    the question that a menu shows
        values    the range or the choices, depending on the kind
        default   the answer to use if there is no argument. With None, an argument is required.
        check     a function of (table, answer, earlier) that raises Refused for a bad answer.
                  For CREATURES, it is called with each creature in turn.
        optional  whether menus skip the question, unless the user asks for more options
        adapt     a function of (table, earlier) that returns the Ask to use instead, or None
                  if the argument does not apply
        form      the % format that displays an answer, such as "d%d"

    `values` and `default` may also be functions of (table, earlier). `earlier` is the list of
    answers to the action's previous asks. The games' own functions call that list `answers`.
    """

    values: "Any" = ()
    default: "Any" = None
    check: "Check | None" = None
    optional = False
    adapt: "Callable[..., Ask | None] | None" = None
    form = "%s"

    def __init__(
        self,
        name: str,
        kind: str,
        prompt: str,
        values: object = (),
        default: object = None,
        check: "Check | None" = None,
        optional: bool = False,
        adapt: "Callable[..., Ask | None] | None" = None,
        form: str = "%s",
    ) -> None:
        self.name = name
        self.kind = kind
        self.prompt = prompt
        _set_non_defaults(
            self,
            ("values", "default", "check", "optional", "adapt", "form"),
            (values, default, check, optional, adapt, form),
        )

    def adapted(self, table: "Table", earlier: "Answers") -> "Ask | None":
        """Return the Ask to use after the earlier answers, or None if there is nothing to ask."""
        return self.adapt(table, earlier) if self.adapt else self

    def options(self, table: "Table", earlier: "Answers") -> "Any":
        """Return `values`, calling it first if it is a function."""
        return self.values(table, earlier) if callable(self.values) else self.values

    def default_value(self, table: "Table", earlier: "Answers") -> "Any":
        """Return `default`, calling it first if it is a function."""
        return self.default(table, earlier) if callable(self.default) else self.default

    def why_not(self, table: "Table", answer: object, earlier: "Answers") -> "Refused | None":
        """Return the refusal that `check` raises for this answer, or None if there is none."""
        try:
            if self.check:
                self.check(table, answer, earlier)
        except Refused as refusal:
            return refusal
        return None

    def candidates(self, table: "Table", earlier: "Answers") -> "list[Creature]":
        """Return the creatures that a menu should list for this argument.

        Those that `check` finds NotApplicable are left out. Those with any other refusal are
        listed, so that the user can read the reason.
        """
        return [
            creature
            for creature in table.creatures
            if not isinstance(self.why_not(table, creature, earlier), NotApplicable)
        ]

    def read(self, table: "Table", answer: "Any", earlier: "Answers") -> "Any":
        """Convert an argument to an answer: fill in the default, and look up any creatures."""
        if answer is None:
            answer = self.default_value(table, earlier)
        if answer is None:
            raise Refused("The %s is missing" % self.name)
        if self.kind == CREATURE:
            return _find_creature(table, answer)
        if self.kind == CREATURES:
            ids = answer if isinstance(answer, list) else [answer]
            return [_find_creature(table, creature_id) for creature_id in ids]
        return answer

    def validate(self, table: "Table", answer: "Any", earlier: "Answers") -> "Any":
        """Return the answer as `read` does, but raise Refused unless the rules allow it."""
        answer = self.read(table, answer, earlier)
        kind = self.kind
        if kind in (NUMBER, DIE):
            low, high = self.options(table, earlier) if kind == NUMBER else (2, MAX_SIDES)
            require_integer(answer, low, high, self.name)
        elif kind == WORD or (kind == WORDS and answer != []):
            words = self.options(table, earlier)
            chosen = (answer,) if kind == WORD else require_list(answer, "list")
            for choice in chosen:
                if choice not in words or type(choice) not in (int, str):
                    what = "weapon" if self.name == "with" else self.name
                    if kind == WORDS:
                        what = "item"
                    raise Refused(
                        "That %s is not on offer" % what,
                        "Choose from %s." % ", ".join([self.form % word for word in words]),
                    )
        elif kind in (NAME, TEXT) and (answer != "" or self.default != ""):
            # Empty text skips this check only where the default is empty too.
            answer = names.checked_text(answer, names.MAX_NAME_LENGTH if kind == NAME else 500)
        elif kind == CREATURES:
            low, high = self.options(table, earlier)
            if not low <= len(answer) <= high:
                count = str(low) if low == high else "%d to %d" % (low, high)
                raise Refused("Name %s creature%s" % (count, "" if high == 1 else "s"))
        if self.check and kind == CREATURES:
            for creature in answer:
                self.check(table, creature, earlier)
        elif self.check:
            self.check(table, answer, earlier)
        return answer


def _find_creature(table: "Table", answer: "Any") -> "Creature":
    """Return the creature with this slot or id, or raise Refused."""
    is_slot = type(answer) is int and 0 <= answer < len(table.creatures)
    return table.creatures[answer] if is_slot else table.get(answer)


class Action:
    """One entry in a game's catalog: a rule, with all that menus and commands need to offer it.

    The `action` decorator creates these, and its docstring describes each field.
    """

    check: "Check | None" = None
    options_label = ""
    omits_defaults = False

    def __init__(
        self,
        code: int,
        verb: str,
        label: str,
        title: str,
        group: str,
        asks: tuple[Ask, ...],
        rule: "Callable[..., None]",
        check: "Check | None",
        options_label: str,
        omits_defaults: bool,
    ) -> None:
        self.code = code
        self.verb = verb
        self.label = label
        self.title = title
        self.group = group
        self.asks = asks
        self.rule = rule
        _set_non_defaults(
            self,
            ("check", "options_label", "omits_defaults"),
            (check, options_label, omits_defaults),
        )

    def args_in_order(self, answers: "Mapping[str, object]") -> "Args":
        """Convert a dict of arguments, keyed by ask name, to a list in the order of the asks."""
        known = [ask.name for ask in self.asks]
        for name in answers:
            if name not in known:
                raise Refused("%s takes no %s" % (self.verb, name))
        return [answers.get(name) for name in known]

    def next_ask(
        self, table: "Table", args: "Args", answers: "Answers", strict: bool = True
    ) -> "Ask | None":
        """Convert the arguments so far to answers, and return the next Ask, or None if all are in.

        Each of `args` that has no answer yet gets one, appended to `answers`. An argument that does
        not apply is skipped, with None as both its argument and its answer. To collect arguments
        one at a time, append each to `args` and call this again. The answers are validated only if
        `strict`.
        """
        for index in range(len(answers), len(self.asks)):
            ask = self.asks[index].adapted(table, answers)
            if index == len(args):
                if ask:
                    return ask
                args.append(None)
            if not ask:
                answers.append(None)
            elif strict:
                answers.append(ask.validate(table, args[index], answers))
            else:
                answers.append(ask.read(table, args[index], answers))
        return None

    def answers(self, table: "Table", args: "Args", strict: bool = True) -> "Answers":
        """Return the answer to every ask. An argument that is missing or None gets its default.

        The answers are validated only if `strict`.
        """
        if len(args) > len(self.asks):
            raise Refused("%s takes %d arguments" % (self.verb, len(self.asks)))
        padded = [None] * len(self.asks)
        padded[: len(args)] = args
        answers: Answers = []
        self.next_ask(table, padded, answers, strict)
        return answers

    def stored_args(self, answers: "Answers", seats: "list[Creature] | None") -> "Args":
        """Convert answers to the args that a record stores.

        A default that depends on the table is stored, so that the action means the same after a
        merge. Constant defaults are left off the end. A board passes the table's creatures as
        `seats`: a merge keeps its records in place, so they can name a creature by its slot, which
        is shorter than its id. A laptop passes None.
        """
        args: Args = []
        needed = 0
        for ask, answer in zip(self.asks, answers):
            if ask.kind == CREATURE:
                answer = seats.index(answer) if seats else answer.id
            elif ask.kind == CREATURES and answer:
                answer = [creature.id for creature in answer]
            args.append(answer)
            if answer is not None and answer != ask.default:
                needed = len(args)
        return args[:needed]

    def why_not(self, table: "Table", actor: "Creature | None" = None) -> "Refused | None":
        """Return the refusal that stops this action from being started, or None if there is none.

        `actor`, if there is one, is checked as the answer to the first ask.
        """
        refusal = self.asks[0].why_not(table, actor, []) if actor else None
        try:
            if self.check and type(refusal) is not NotApplicable:
                self.check(table)
            if not refusal:
                table.game.guard_open_choice(table, self.verb)
                table.game.guard_lost_fight(table, self.verb, [])
        except Refused as table_refusal:
            return table_refusal
        return refusal


def action(
    catalog: list[Action],
    code: int,
    verb: str,
    label: str,
    title: str,
    group: str,
    *asks: Ask,
    check: "Check | None" = None,
    options_label: str = "",
    omits_defaults: bool = False,
) -> "Callable[[Rule], Rule]":
    """Return a decorator that adds a rule to a catalog as an Action.

    The rule is called with a Play and then one answer for each ask. It must roll dice and change
    the table only through the Play. It may raise Refused at any point, which reverts its changes.

        catalog         the module's ACTIONS list. `Game` lists the modules.
        code            the number that records store. It is unique in a game, and never changes.
        verb            the action's name in code and on the command line, such as "flee"
        label           its text in a menu, such as "Flee"
        title           its result's heading, such as "{0} flees", where {0} is the first answer
        group           where menus list it: TURN, PARTY_WIDE or another of the groups above
        asks            one Ask for each of the rule's parameters after the Play
        check           a function of the table that raises Refused if the action cannot be started
        options_label   the text of a second menu entry, which asks the optional questions too
        omits_defaults  whether a board's record keeps only the first argument when the others are
                        their defaults. Use it only if the changes show all that was chosen.
    """

    def enter(rule: "Rule") -> "Rule":
        catalog.append(
            Action(
                code, verb, label, title, group, asks, rule, check, options_label, omits_defaults
            )
        )
        return rule

    return enter
