"""How an action describes itself, so that menus and commands need hold no rule."""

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
        "answer", "armour", "bonus", "caster", "creature", "defence", "expression", "field",
        "gold", "holy", "item", "label", "name", "pools", "roll", "room", "side", "target",
        "targets", "task", "text", "threat", "total", "treasure", "value", "with",
    ]  # fmt: skip

# The kinds of answer, and what `values` holds for each.
CREATURE = "creature"  # an id, or in a board's record a slot
CREATURES = "creatures"  # a list of ids; values: (fewest, most)
NUMBER = "number"  # values: (lowest, highest)
DIE = "die"  # any number of sides; values: the sizes to offer
WORD = "word"  # one of values
WORDS = "some"  # a list of any of values
NAME = "name"  # text; values: suggestions
TEXT = "text"  # longer text, typed on the laptop
MONSTER = "monster"  # a name in the bestiary, or a homebrew definition
ITEM = "item"  # a built-in item's name, or a homebrew definition
ITEMS = "items"  # a list of those
WORD_EACH = "each"  # a list of [id, word]; values: (creature, words) for all who have a choice
DATA = "data"  # something prepared on the laptop, such as a room

# Where an action belongs in a menu. TURN and CARE take a creature first.
TURN, CREATURE_EDIT, PARTY_WIDE, TABLE_EDIT, UNLISTED = "turn", "care", "party", "hand", "unlisted"

YES_NO = ("no", "yes")
USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)


def _set_non_defaults(owner: object, names: tuple[str, ...], values: tuple[object, ...]) -> None:
    """Set only the attributes that differ from the class's, since each one costs a board RAM."""
    for name, value in zip(names, values):
        if value is not getattr(owner, name):
            setattr(owner, name, value)


class Ask:
    """One argument of an action.

    `values` and `default` may be functions of (table, earlier answers). So is `adapt`, which
    gives the Ask to use in this one's place, or None if there is nothing to ask. `check` takes
    (table, answer, earlier answers) and raises a refusal. Menus skip an `optional` one unless
    they are asked for more. `form` shows an answer.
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
        """The Ask to use after these earlier answers, or None if this argument does not apply."""
        return self.adapt(table, earlier) if self.adapt else self

    def options(self, table: "Table", earlier: "Answers") -> "Any":
        return self.values(table, earlier) if callable(self.values) else self.values

    def default_value(self, table: "Table", earlier: "Answers") -> "Any":
        return self.default(table, earlier) if callable(self.default) else self.default

    def why_not(self, table: "Table", answer: object, earlier: "Answers") -> "Refused | None":
        try:
            if self.check:
                self.check(table, answer, earlier)
        except Refused as refusal:
            return refusal
        return None

    def candidates(self, table: "Table", earlier: "Answers") -> "list[Creature]":
        """The creatures worth listing. Some may still be refused, with a reason worth reading."""
        return [
            creature
            for creature in table.creatures
            if not isinstance(self.why_not(table, creature, earlier), NotApplicable)
        ]

    def read(self, table: "Table", answer: "Any", earlier: "Answers") -> "Any":
        """An answer as the rule takes it: defaults filled in, and creatures in place of ids."""
        if answer is None:
            answer = self.default_value(table, earlier)
        if answer is None:
            raise Refused("The %s is missing" % self.name)
        if self.kind == CREATURE:
            return _find_creature(table, answer)
        if self.kind == CREATURES:
            ids = answer if isinstance(answer, list) else [answer]
            return [_find_creature(table, one) for one in ids]
        return answer

    def validate(self, table: "Table", answer: "Any", earlier: "Answers") -> "Any":
        """As `read`, refusing an answer that the rules do not allow."""
        answer = self.read(table, answer, earlier)
        kind = self.kind
        if kind in (NUMBER, DIE):
            low, high = self.options(table, earlier) if kind == NUMBER else (2, MAX_SIDES)
            require_integer(answer, low, high, self.name)
        elif kind == WORD or kind == WORDS and answer != []:
            words = self.options(table, earlier)
            for one in (answer,) if kind == WORD else require_list(answer, "list"):
                if one not in words or type(one) not in (int, str):
                    what = "weapon" if self.name == "with" else self.name
                    if kind == WORDS:
                        what = "item"
                    raise Refused(
                        "That %s is not on offer" % what,
                        "Choose from %s." % ", ".join([self.form % word for word in words]),
                    )
        elif kind in (NAME, TEXT) and (answer != "" or self.default != ""):
            answer = names.checked_text(answer, names.MAX_NAME_LENGTH if kind == NAME else 500)
        elif kind == CREATURES:
            low, high = self.options(table, earlier)
            if not low <= len(answer) <= high:
                count = str(low) if low == high else "%d to %d" % (low, high)
                raise Refused("Name %s creature%s" % (count, "" if high == 1 else "s"))
        if self.check:
            for one in answer if kind == CREATURES else (answer,):
                self.check(table, one, earlier)
        return answer


def _find_creature(table: "Table", answer: "Any") -> "Creature":
    seated = type(answer) is int and 0 <= answer < len(table.creatures)
    return table.creatures[answer] if seated else table.get(answer)


class Action:
    """`code` is stored in records and never changes. `says` is formatted with the answers."""

    check: "Check | None" = None
    options_label = ""  # a second label, under which menus put the optional asks too
    omits_defaults = False  # its changes tell all, so a board's record omits the usual answers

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
        """Answers by name, put in order."""
        known = [ask.name for ask in self.asks]
        for name in answers:
            if name not in known:
                raise Refused("%s takes no %s" % (self.verb, name))
        return [answers.get(name) for name in known]

    def next_ask(
        self, table: "Table", args: "Args", answers: "Answers", strict: bool = True
    ) -> "Ask | None":
        """Read the arguments so far, and give the Ask for the next one, or None after the last.

        Each of `args` that has no answer yet gets one, at the end of `answers`. An argument that
        does not apply is skipped, with None as its answer. So whoever collects arguments appends
        one to `args` and calls this again. Unless `strict`, the rules do not check the answers.
        """
        for at in range(len(answers), len(self.asks)):
            ask = self.asks[at].adapted(table, answers)
            if at == len(args):
                if ask:
                    return ask
                args.append(None)
            if not ask:
                answers.append(None)
            elif strict:
                answers.append(ask.validate(table, args[at], answers))
            else:
                answers.append(ask.read(table, args[at], answers))
        return None

    def answers(self, table: "Table", args: "Args", strict: bool = True) -> "Answers":
        """The answer to every ask. One whose argument is missing or None gets its default."""
        if len(args) > len(self.asks):
            raise Refused("%s takes %d arguments" % (self.verb, len(self.asks)))
        padded = [None] * len(self.asks)
        padded[: len(args)] = args
        answers: Answers = []
        self.next_ask(table, padded, answers, strict)
        return answers

    def stored_args(self, answers: "Answers", seats: "list[Creature] | None") -> "Args":
        """Answers as a record keeps them.

        A default that depends on the table is spelled out, so that the action means the same
        after a merge. Those that never vary are left off the end. A board's records are never
        merged, so they name a creature by its slot in `seats`, which is shorter than its id.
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
        """Why this cannot be begun now, by this creature if one is named."""
        refusal = self.asks[0].why_not(table, actor, []) if actor else None
        try:
            if self.check and type(refusal) is not NotApplicable:
                self.check(table)
            if not refusal:
                table.game.guard_open_choice(table, self.verb)
                table.game.guard_lost_fight(table, self.verb, [])
        except Refused as early:
            return early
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
    """Enter the decorated rule in a catalog. It is called with a Play and the answers."""

    def enter(rule: "Rule") -> "Rule":
        catalog.append(
            Action(
                code, verb, label, title, group, asks, rule, check, options_label, omits_defaults
            )
        )
        return rule

    return enter
