"""Turns any action in the rules' catalog into a series of questions. It holds no rule."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar

from hitdice.campaign.library import Library, name_of
from hitdice.core import parsing
from hitdice.core.answers import Relative, relative, typed_value
from hitdice.core.session import Session
from hitdice.core.views import item_detail
from hitdice_rules import action as kinds
from hitdice_rules.action import Action, Ask
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Ledger
from hitdice_rules.refusal import NotApplicable, Refused
from hitdice_rules.story import Story


class Choice(NamedTuple):
    label: str
    value: Any
    detail: str = ""
    refusal: str = ""  # why it cannot be chosen now


@dataclass
class Question:
    title: str
    prompt: str
    choices: list[Choice] = field(default_factory=list)
    usual: Any = None  # the value on which the cursor starts
    typed: Callable[[str], Choice] | None = None  # makes a choice of what the DM types
    hint: str = "Type to search"


class ChosenAction(NamedTuple):
    verb: str
    args: list[Any]
    dice: Dice | None = None  # for a roll that is already made
    how: "Callable[[Session], Story] | None" = None  # if not as an ordinary action


T = TypeVar("T")
Asking = Generator[Question, Any, T]
DONE = object()


class Interview:
    """With `more`, the optional arguments are asked for too."""

    def __init__(
        self, ledger: Ledger, library: Library, action: Action, more: bool = False
    ) -> None:
        self._ledger, self._table, self._game = ledger, ledger.table, ledger.game
        self._library = library
        self._action = action
        self._more = more
        self._title = self._label = longer_label(action) if more else action.label
        self._earlier: list[Any] = []

    def run(self, given: list[Any]) -> Asking[ChosenAction]:
        """Ask for the arguments that follow the `given` ones."""
        if refusal := self._action.why_not(self._table):
            raise refusal
        args = list(given)
        while ask := self._action.next_ask(self._table, args, self._earlier):
            if self._earlier and self._action.asks[0].kind == kinds.CREATURE:
                self._title = f"{self._earlier[0].name}: {self._label}"
            answer = yield from self._answer(ask)
            # A signed amount answers two asks: the new value, and the change that gives it.
            args += [answer.new, answer.change] if isinstance(answer, Relative) else [answer]
        return ChosenAction(self._action.verb, args)

    def _answer(self, ask: Ask) -> Asking[Any]:
        options = ask.options(self._table, self._earlier)
        usual = ask.default_value(self._table, self._earlier)
        if ask.optional and not (self._more and ask.prompt):
            return None
        if ask.kind == kinds.WORD_EACH:
            chosen = []
            for creature, words in options:
                choices = [Choice(word, word) for word in words]
                question = Question(self._title, f"{creature.name}: {ask.prompt}", choices)
                chosen.append([creature.id, (yield question)])
            return chosen
        if ask.kind == kinds.CREATURES:
            return (yield from self._several(ask, usual or [], *options))
        if ask.kind == kinds.WORDS and not options:
            return None
        if ask.kind in (kinds.ITEMS, kinds.WORDS):
            return (yield from self._several(ask, [], 0, None))
        question = Question(self._title, ask.prompt, usual=usual)
        if ask.kind == kinds.CREATURE:
            question.choices, question.usual = self._creatures(ask), self._likely()
        elif ask.kind == kinds.MONSTER:
            question.choices = self._monsters()
        elif ask.kind == kinds.ITEM:
            question.choices = [self._checked(ask, item) for item in self._items()]
        elif ask.kind == kinds.WORD:
            if len(options) == 1:
                return options[0]
            question.choices = [self._plain(ask, word) for word in options]
        else:
            self._open_ended(ask, question, options)
        return (yield question)

    def _open_ended(self, ask: Ask, question: Question, options: Any) -> None:
        usual = question.usual
        if ask.kind == kinds.NUMBER:
            low, high = options
            listed = range(low, high + 1) if high - low <= 50 else [low if usual is None else usual]
            question.hint = f"Type a number from {low} to {high:,}"
        else:
            listed = ([usual] if usual is not None and usual not in options else []) + [*options]
            question.hint = "Type any number of sides" if ask.kind == kinds.DIE else "Type your own"
        question.choices = [self._plain(ask, value) for value in listed]
        read = partial(typed_value, self._table, ask, earlier=self._earlier)

        def typed(text: str) -> Choice:
            by_hand = self._action.verb in ("set", "table")
            signed = relative(ask, self._table, self._earlier, text) if by_hand else None
            if signed:
                return self._plain(ask, signed.new)._replace(value=signed)
            value = parsing.attempt(read, text.strip())  # the rules refuse what is no number
            return self._plain(ask, text.strip() if value is None else value)

        question.typed = typed

    def _several(self, ask: Ask, usual: list[Any], fewest: int, most: int | None) -> Asking[Any]:
        """One at a time, so that order counts and a target can be named twice."""
        picked: list[Choice] = []
        while len(picked) != most:
            values = [choice.value for choice in picked]
            if ask.kind == kinds.ITEMS:
                choices = [
                    self._checked(ask, item, [*values, item.value]) for item in self._items()
                ]
            elif ask.kind == kinds.WORDS:
                words = ask.options(self._table, self._earlier)
                choices = [Choice(word, word) for word in words if word not in values]
            else:
                choices = self._creatures(ask)
            likely = usual[len(picked)] if len(picked) < len(usual) else DONE
            if len(picked) >= fewest:
                so_far = ", ".join(choice.label for choice in picked)
                choices.insert(0, Choice("Done" if picked else "None", DONE, so_far))
            value = yield Question(self._title, ask.prompt, choices, likely)
            if value is DONE:
                break
            picked.append(next(choice for choice in choices if choice.value == value))
        return [choice.value for choice in picked]

    def _likely(self) -> str | None:
        if self._earlier:
            target = self._game.likely_target(self._table, self._earlier[0], self._ledger.done)
            return target if target and self._chance(self._table.find(target)) else None
        _, args = self._game.suggest(self._table, self._ledger.done) or ("", [])
        return args[0] if args else None

    def _chance(self, answer: Any) -> str:
        return chance_text(self._ledger, self._action.verb, [*self._earlier, answer])

    def _creatures(self, ask: Ask) -> list[Choice]:
        candidates = ask.candidates(self._table, self._earlier)
        if not candidates:
            raise NotApplicable("There is nobody for that")
        chances = {
            c.id: self._chance([c] if ask.kind == kinds.CREATURES else c) for c in candidates
        }
        if any(chances.values()):  # an attack, so enemies first
            candidates.sort(key=lambda creature: creature.side == self._earlier[0].side)
        choices = []
        for creature in candidates:
            chance = chances[creature.id]
            refusal = ask.why_not(self._table, creature, self._earlier)
            detail = f"{self._game.dice_of(creature)}  {chance}".strip()
            choices.append(
                Choice(creature.name, creature.id, detail, refusal.reason if refusal else "")
            )
        return choices

    def _monsters(self) -> list[Choice]:
        choices = []
        for entry in [*self._library.monsters, *(entry[0] for entry in self._game.bestiary)]:
            foe = self._game.sample_foe(entry)
            choices.append(Choice(name_of(entry), entry, self._game.dice_of(foe)))
        return choices

    def _items(self) -> list[Choice]:
        return [
            Choice(item[0], value, item_detail(item))
            for item, value in [
                *((item, item) for item in self._library.items),
                *((item, item[0]) for item in self._game.items),
            ]
        ]

    def _plain(self, ask: Ask, value: Any) -> Choice:
        fits = type(value) is int or ask.form == "%s"
        label = "{}/{}".format(*value) if isinstance(value, list) else str(value)
        label = ask.form % value if fits and not isinstance(value, list) else label
        return self._checked(ask, Choice(label or "(as usual)", value))

    def _checked(self, ask: Ask, choice: Choice, answer: Any = None) -> Choice:
        try:
            ask.validate(self._table, choice.value if answer is None else answer, self._earlier)
        except Refused as refusal:
            return choice._replace(refusal=refusal.reason)
        return choice


def longer_label(action: Action) -> str:
    """The label under which its optional arguments are asked for too, if it has any."""
    optional = any(ask.optional and ask.prompt for ask in action.asks)
    return action.options_label or (f"{action.label}, with options" if optional else "")


def chance_text(ledger: Ledger, verb: str, answers: list[Any]) -> str:
    """The chance to hit, if these answers begin an attack."""
    chance = ledger.game.chance(ledger.table, verb, answers)
    return f"{'' if chance[1] else '≈'}{chance[0]}% to hit" if chance else ""


def faces_question(count: int, sides: int, roller: str) -> Question:
    def read(text: str) -> Choice:
        try:
            faces = parsing.faces_of(count, 1, sides, text)
        except parsing.Unreadable as error:
            return Choice(text, None, refusal=error.cause)
        return Choice(", ".join(map(str, faces)), faces)

    whose = f"{roller}'s " if roller else ""
    hint = "Type its face" if count == 1 else "Type each face, such as 3 1"
    return Question("Real dice", f"Roll {whose}{count}d{sides}", typed=read, hint=hint)
