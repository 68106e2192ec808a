"""Turns any action into a series of questions, one for each argument, for a menu to show.

The action's asks supply the options and the refusals, so this module contains no game rules.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar

from hitdice.campaign.library import Library, name_of
from hitdice.campaign.relative_values import current_value
from hitdice.core import parsing
from hitdice.core.answers import RelativeValue, parse_relative, parse_value
from hitdice.core.chosen_action import AmountDice, ChosenAction
from hitdice.core.dice import amounts
from hitdice.core.views import item_detail
from hitdice_rules import action as kinds
from hitdice_rules import exact
from hitdice_rules.action import Action, Ask
from hitdice_rules.ledger import Ledger
from hitdice_rules.refusal import NotApplicable, Refused

# The arguments that may be typed as dice: (verb, name of the ask) -> the label of the roll.
_AMOUNT_LABELS = {
    ("foe", "count"): "foes",
    ("custom", "count"): "foes",
    ("harm", "amount"): "harm",
    ("condition", "rounds"): "rounds",
    ("end", "gold"): "gold",
    ("loot", "gold"): "gold",
    ("give", "gold"): "gold",
}


class Choice(NamedTuple):
    """One option in a question's list."""

    label: str
    value: Any
    detail: str = ""
    refusal: str = ""  # why it cannot be chosen now


@dataclass
class Question:
    title: str
    prompt: str
    choices: list[Choice] = field(default_factory=list)
    default: Any = None  # the value of the choice on which the cursor starts
    parse_typed: Callable[[str], Choice] | None = None  # turns the DM's own text into a Choice
    hint: str = "Type to search"


T = TypeVar("T")
# A generator that yields questions, is sent the value chosen for each, and returns a T.
Asking = Generator[Question, Any, T]
DONE = object()  # the value of the choice that ends a list


class Interview:
    """The questions for one action. With `more`, its optional arguments are asked for too."""

    def __init__(
        self, ledger: Ledger, library: Library, action: Action, more: bool = False
    ) -> None:
        self._ledger = ledger
        self._table = ledger.table
        self._game = ledger.game
        self._library = library
        self._action = action
        self._asks_optional = more
        self._title = self._label = label_with_options(action) if more else action.label
        self._answers: list[Any] = []

    def run(self, given: list[Any]) -> Asking[ChosenAction]:
        """Ask for the arguments that follow the `given` ones, and return the chosen action."""
        if refusal := self._action.why_not(self._table):
            raise refusal
        args = list(given)
        amount = None
        while ask := self._action.next_ask(self._table, args, self._answers):
            if self._answers and self._action.asks[0].kind == kinds.CREATURE:
                self._title = f"{self._answers[0].name}: {self._label}"
            answer = yield from self._ask_one(ask)
            if isinstance(answer, AmountDice):
                amount = answer
                answer = ask.options(self._table, self._answers)[0]  # until the dice are rolled
            # A signed amount answers two asks: the new value, and the change that led to it.
            args += [answer.new, answer.change] if isinstance(answer, RelativeValue) else [answer]
        return ChosenAction(self._action.verb, args, amount=amount)

    def _ask_one(self, ask: Ask) -> Asking[Any]:
        """Ask for one argument and return its value, or None to leave it to its default."""
        options = ask.options(self._table, self._answers)
        default = ask.default_value(self._table, self._answers)
        if ask.optional and not (self._asks_optional and ask.prompt):
            return None
        if ask.kind == kinds.WORD_EACH:
            chosen = []
            for creature, words in options:
                choices = [Choice(word, word) for word in words]
                question = Question(self._title, f"{creature.name}: {ask.prompt}", choices)
                chosen.append([creature.id, (yield question)])
            return chosen
        if ask.kind == kinds.CREATURES:
            return (yield from self._ask_list(ask, default or [], *options))
        if ask.kind == kinds.WORDS and not options:
            return None
        if ask.kind in (kinds.ITEMS, kinds.WORDS):
            return (yield from self._ask_list(ask, [], 0, None))
        question = Question(self._title, ask.prompt, default=default)
        if ask.kind == kinds.CREATURE:
            question.choices = self._creature_choices(ask)
            question.default = self._likely_creature_id()
        elif ask.kind == kinds.MONSTER:
            question.choices = self._monster_choices()
        elif ask.kind == kinds.ITEM:
            question.choices = [self._with_refusal(ask, item) for item in self._item_choices()]
        elif ask.kind == kinds.WORD:
            if len(options) == 1:
                return options[0]
            question.choices = [self._value_choice(ask, word) for word in options]
        else:
            self._fill_open_question(ask, question, options)
        return (yield question)

    def _fill_open_question(self, ask: Ask, question: Question, options: Any) -> None:
        """Add suggestions, a hint and a parser to a question whose answer may be typed freely."""
        default = question.default
        if ask.kind == kinds.NUMBER:
            low, high = options
            if high - low <= 50:
                listed = list(range(low, high + 1))
            else:
                listed = [low if default is None else default]
            question.hint = f"Type a number from {low} to {high:,}"
            if self._amount_label(ask):
                question.hint += ", or dice"
        else:
            listed = list(options)
            if default is not None and default not in options:
                listed.insert(0, default)
            question.hint = "Type any number of sides" if ask.kind == kinds.DIE else "Type your own"
        question.choices = [self._value_choice(ask, value) for value in listed]
        read = partial(parse_value, self._table, ask, earlier_answers=self._answers)

        def choice_from_text(text: str) -> Choice:
            if dice := self._dice_choice(ask, text):
                return dice
            by_hand = self._action.verb in ("set", "table")
            adjusted = parse_relative(ask, self._table, self._answers, text) if by_hand else None
            if adjusted:
                return self._value_choice(ask, adjusted.new)._replace(value=adjusted)
            # Text that cannot be parsed is passed on as it is, for the rules to refuse.
            value = parsing.try_parse(read, text.strip())
            return self._value_choice(ask, text.strip() if value is None else value)

        question.parse_typed = choice_from_text

    def _amount_label(self, ask: Ask) -> str:
        """Return the label for a roll that answers this ask, or "" if it takes no dice."""
        verb = self._action.verb
        if verb in ("set", "table"):
            field_name: str = self._answers[-1]
            return field_name if field_name in amounts.AMOUNT_FIELDS else ""
        return _AMOUNT_LABELS.get((verb, ask.name), "")

    def _dice_choice(self, ask: Ask, text: str) -> Choice | None:
        """Return the choice for text that is dice for a count or an amount, or else None."""
        label = self._amount_label(ask)
        verb = self._action.verb
        is_by_hand = verb in ("set", "table")
        sign, rest = amounts.split_sign(text.strip()) if is_by_hand else ("", text)
        dice = parsing.try_parse(amounts.gold_or_dice, rest) if label else None
        if dice is None or isinstance(dice, int):
            return None
        lowest, highest = ask.options(self._table, self._answers)
        amount = AmountDice(dice._replace(label=label), len(self._answers), lowest)
        if verb == "harm":
            amount = amount._replace(cap=highest)
        elif verb == "give":
            amount = amount._replace(cap=exact.whole(self._answers[0].gold))
        elif verb == "condition":
            amount = amount._replace(lowest=1)  # 0 rounds would mean no limit
        elif is_by_hand:
            amount = amount._replace(
                sign={"": 0, "+": 1, "-": -1}[sign],
                present=current_value(ask, self._table, self._answers),
            )
        return Choice(f"Roll {sign}{dice.text}", amount)

    def _ask_list(self, ask: Ask, default: list[Any], fewest: int, most: int | None) -> Asking[Any]:
        """Ask for a list one entry at a time, so that order counts and a target can repeat."""
        picked: list[Choice] = []
        while len(picked) != most:
            values = [choice.value for choice in picked]
            if ask.kind == kinds.ITEMS:
                choices = [
                    self._with_refusal(ask, item, [*values, item.value])
                    for item in self._item_choices()
                ]
            elif ask.kind == kinds.WORDS:
                words = ask.options(self._table, self._answers)
                choices = [Choice(word, word) for word in words if word not in values]
            else:
                choices = self._creature_choices(ask)
            likely = default[len(picked)] if len(picked) < len(default) else DONE
            if len(picked) >= fewest:
                so_far = ", ".join(choice.label for choice in picked)
                choices.insert(0, Choice("Done" if picked else "None", DONE, so_far))
            value = yield Question(self._title, ask.prompt, choices, likely)
            if value is DONE:
                break
            picked.append(next(choice for choice in choices if choice.value == value))
        return [choice.value for choice in picked]

    def _likely_creature_id(self) -> str | None:
        """Return the id of the likely target, or of the suggested actor for the first ask."""
        if self._answers:
            target = self._game.likely_target(self._table, self._answers[0], self._ledger.done)
            return target if target and self._chance_text(self._table.find(target)) else None
        _, args = self._game.suggest(self._table, self._ledger.done) or ("", [])
        return args[0] if args else None

    def _chance_text(self, answer: Any) -> str:
        return chance_text(self._ledger, self._action.verb, [*self._answers, answer])

    def _creature_choices(self, ask: Ask) -> list[Choice]:
        candidates = ask.candidates(self._table, self._answers)
        if not candidates:
            raise NotApplicable("There is nobody for that")
        chances = {
            c.id: self._chance_text([c] if ask.kind == kinds.CREATURES else c) for c in candidates
        }
        if any(chances.values()):  # this is an attack, so list enemies first
            candidates.sort(key=lambda creature: creature.side == self._answers[0].side)
        choices = []
        for creature in candidates:
            chance = chances[creature.id]
            refusal = ask.why_not(self._table, creature, self._answers)
            detail = f"{self._game.dice_of(creature)}  {chance}".strip()
            choices.append(
                Choice(creature.name, creature.id, detail, refusal.reason if refusal else "")
            )
        return choices

    def _monster_choices(self) -> list[Choice]:
        choices = []
        for entry in [*self._library.monsters, *(entry[0] for entry in self._game.bestiary)]:
            foe = self._game.sample_foe(entry)
            choices.append(Choice(name_of(entry), entry, self._game.dice_of(foe)))
        return choices

    def _item_choices(self) -> list[Choice]:
        return [
            Choice(item[0], value, item_detail(item))
            for item, value in [
                *((item, item) for item in self._library.items),
                *((item, item[0]) for item in self._game.items),
            ]
        ]

    def _value_choice(self, ask: Ask, value: Any) -> Choice:
        """Return the choice for a number, a die or a word, labelled in the ask's format."""
        if isinstance(value, list):  # a fraction
            label = "{}/{}".format(*value)
        elif type(value) is int or ask.form == "%s":
            label = ask.form % value
        else:
            label = str(value)
        return self._with_refusal(ask, Choice(label or "(as usual)", value))

    def _with_refusal(self, ask: Ask, choice: Choice, answer: Any = None) -> Choice:
        """Return the choice, with the reason added if the rules would refuse it.

        `answer`, if given, is checked instead of the choice's own value.
        """
        try:
            ask.validate(self._table, choice.value if answer is None else answer, self._answers)
        except Refused as refusal:
            return choice._replace(refusal=refusal.reason)
        return choice


def label_with_options(action: Action) -> str:
    """Return the label of the menu entry that asks for optional arguments too, or "" if none."""
    if action.options_label:
        return action.options_label
    has_options = any(ask.optional and ask.prompt for ask in action.asks)
    return f"{action.label}, with options" if has_options else ""


def chance_text(ledger: Ledger, verb: str, answers: list[Any]) -> str:
    """Return the chance to hit as text if these answers begin an attack, or else ""."""
    chance = ledger.game.chance(ledger.table, verb, answers)
    if not chance:
        return ""
    percent, is_exact = chance
    return f"{'' if is_exact else '≈'}{percent}% to hit"


def faces_question(count: int, sides: int, roller: str) -> Question:
    """Return the question that asks for the faces of real dice."""

    def read(text: str) -> Choice:
        try:
            faces = parsing.faces_of(count, 1, sides, text)
        except parsing.Unreadable as error:
            return Choice(text, None, refusal=error.cause)
        return Choice(", ".join(map(str, faces)), faces)

    whose = f"{roller}'s " if roller else ""
    hint = "Type its face" if count == 1 else "Type each face, such as 3 1"
    return Question("Real dice", f"Roll {whose}{count}d{sides}", parse_typed=read, hint=hint)
