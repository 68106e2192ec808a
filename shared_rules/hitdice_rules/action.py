"""How an action describes itself, so that menus and commands need hold no rule."""

from hitdice_rules import names
from hitdice_rules.record import MOST_SIDES
from hitdice_rules.refusal import Refused, Unfit, listed, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from hitdice_rules.table import Creature, Table

    Rule = TypeVar("Rule", bound=Callable[..., None])

# The kinds of answer, and what `values` holds for each.
CREATURE = "creature"  # an id, or in a board's record a slot
CREATURES = "creatures"  # a list of ids; values: (fewest, most)
NUMBER = "number"  # values: (lowest, highest)
DIE = "die"  # any number of sides; values: the sizes to offer
WORD = "word"  # one of values
SOME = "some"  # a list of any of values
NAME = "name"  # text; values: suggestions
TEXT = "text"  # longer text, typed on the laptop
MONSTER = "monster"  # a name in the bestiary, or a homebrew definition
ITEM = "item"  # a built-in item's name, or a homebrew definition
ITEMS = "items"  # a list of those
EACH = "each"  # a list of [id, word]; values: (creature, words) for all who have a choice
DATA = "data"  # something prepared on the laptop, such as a room

# Where an action belongs in a menu. TURN and CARE take a creature first.
TURN, CARE, PARTY_WIDE, HAND, UNLISTED = "turn", "care", "party", "hand", "unlisted"

YES_NO = ("no", "yes")
USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)


def _keep(owner: object, names: tuple[str, ...], values: "tuple[Any, ...]") -> None:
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
    check: "Any" = None
    optional = False
    adapt: "Any" = None
    form = "%s"

    def __init__(
        self,
        name: str,
        kind: str,
        prompt: str,
        values: "Any" = (),
        default: "Any" = None,
        check: "Callable[[Any, Any, list[Any]], object] | None" = None,
        optional: bool = False,
        adapt: "Callable[[Any, list[Any]], Ask | None] | None" = None,
        form: str = "%s",
    ) -> None:
        self.name = name
        self.kind = kind
        self.prompt = prompt
        _keep(
            self,
            ("values", "default", "check", "optional", "adapt", "form"),
            (values, default, check, optional, adapt, form),
        )

    def fitted(self, table: "Table", earlier: "list[Any]") -> "Ask | None":
        return self.adapt(table, earlier) if self.adapt else self

    def options(self, table: "Table", earlier: "list[Any]") -> "Any":
        return self.values(table, earlier) if callable(self.values) else self.values

    def default_value(self, table: "Table", earlier: "list[Any]") -> "Any":
        return self.default(table, earlier) if callable(self.default) else self.default

    def why_not(self, table: "Table", answer: "Any", earlier: "list[Any]") -> "Refused | None":
        try:
            if self.check:
                self.check(table, answer, earlier)
        except Refused as refusal:
            return refusal
        return None

    def candidates(self, table: "Table", earlier: "list[Any]") -> "list[Creature]":
        """The creatures worth listing. Some may still be refused, with a reason worth reading."""
        return [
            creature
            for creature in table.creatures
            if not isinstance(self.why_not(table, creature, earlier), Unfit)
        ]

    def read(self, table: "Table", answer: "Any", earlier: "list[Any]") -> "Any":
        """An answer as the rule takes it: defaults filled in, and creatures in place of ids."""
        if answer is None:
            answer = self.default_value(table, earlier)
        if answer is None:
            raise Refused("The %s is missing" % self.name)
        if self.kind == CREATURE:
            return _creature(table, answer)
        if self.kind == CREATURES:
            ids = answer if isinstance(answer, list) else [answer]
            return [_creature(table, one) for one in ids]
        return answer

    def take(self, table: "Table", answer: "Any", earlier: "list[Any]") -> "Any":
        """As `read`, refusing an answer that the rules do not allow."""
        answer = self.read(table, answer, earlier)
        kind = self.kind
        if kind in (NUMBER, DIE):
            low, high = self.options(table, earlier) if kind == NUMBER else (2, MOST_SIDES)
            whole_number(answer, low, high, self.name)
        elif kind == WORD or kind == SOME and answer != []:
            words = self.options(table, earlier)
            for one in (answer,) if kind == WORD else listed(answer, "list"):
                if one not in words or type(one) not in (int, str):
                    what = (
                        "item" if kind == SOME else "weapon" if self.name == "with" else self.name
                    )
                    raise Refused(
                        "That %s is not on offer" % what,
                        "Choose from %s." % ", ".join([self.form % word for word in words]),
                    )
        elif kind in (NAME, TEXT) and (answer != "" or self.default != ""):
            answer = names.tidy(answer, names.LONGEST_NAME if kind == NAME else 500)
        elif kind == CREATURES:
            low, high = self.options(table, earlier)
            if not low <= len(answer) <= high:
                count = str(low) if low == high else "%d to %d" % (low, high)
                raise Refused("Name %s creature%s" % (count, "" if high == 1 else "s"))
        if self.check:
            for one in answer if kind == CREATURES else (answer,):
                self.check(table, one, earlier)
        return answer


def _creature(table: "Table", answer: "Any") -> "Creature":
    seated = type(answer) is int and 0 <= answer < len(table.creatures)
    return table.creatures[answer] if seated else table.get(answer)


class Action:
    """`code` is stored in records and never changes. `says` is formatted with the answers."""

    check: "Any" = None
    more = ""  # a second label, under which menus put the optional asks too
    brief = False  # its changes tell all, so a board's record omits the usual answers

    def __init__(
        self,
        code: int,
        verb: str,
        label: str,
        says: str,
        group: str,
        asks: tuple[Ask, ...],
        rule: "Callable[..., None]",
        check: "Callable[[Any], object] | None",
        more: str,
        brief: bool,
    ) -> None:
        self.code = code
        self.verb = verb
        self.label = label
        self.says = says
        self.group = group
        self.asks = asks
        self.rule = rule
        _keep(self, ("check", "more", "brief"), (check, more, brief))

    def arrange(self, answers: "dict[str, Any]") -> "list[Any]":
        """Answers by name, put in order."""
        known = [ask.name for ask in self.asks]
        for name in answers:
            if name not in known:
                raise Refused("%s takes no %s" % (self.verb, name))
        return [answers.get(name) for name in known]

    def answers(self, table: "Table", args: "list[Any]", strict: bool = True) -> "list[Any]":
        if len(args) > len(self.asks):
            raise Refused("%s takes %d arguments" % (self.verb, len(self.asks)))
        answers: list[Any] = []
        for at, general in enumerate(self.asks):
            ask = general.fitted(table, answers)
            given = args[at] if at < len(args) else None
            if ask is None:
                answers.append(None)
            else:
                answers.append((ask.take if strict else ask.read)(table, given, answers))
        return answers

    def stored(self, answers: "list[Any]", seats: "list[Any] | None") -> "list[Any]":
        """Answers as a record keeps them.

        A default that depends on the table is spelled out, so that the action means the same
        after a merge. Those that never vary are left off the end. A board's records are never
        merged, so they name a creature by its slot in `seats`, which is shorter than its id.
        """
        args: list[Any] = []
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
            if self.check and type(refusal) is not Unfit:
                self.check(table)
            if not refusal:
                table.game.guard(table, self.verb)
                table.game.guard_lost_fight(table, self.verb, [])
        except Refused as early:
            return early
        return refusal


def action(
    catalog: list[Action],
    code: int,
    verb: str,
    label: str,
    says: str,
    group: str,
    *asks: Ask,
    check: "Callable[[Any], object] | None" = None,
    more: str = "",
    brief: bool = False,
) -> "Callable[[Rule], Rule]":
    """Enter the decorated rule in a catalog. It is called with a Play and the answers."""

    def enter(rule: "Rule") -> "Rule":
        catalog.append(Action(code, verb, label, says, group, asks, rule, check, more, brief))
        return rule

    return enter
