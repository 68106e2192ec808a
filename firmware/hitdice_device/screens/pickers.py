"""The rarer kinds of question: names, monsters, items, and several things at once."""

from hitdice_device.screens.question import Question
from hitdice_device.storage import library, recent
from hitdice_device.ui.menu import Menu
from hitdice_device.ui.number import Number
from hitdice_rules import action as kinds
from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SPELL, _CUSTOM, _DONE = "Spell it…", "Custom foe…", "Done"


def show(question: "Question", options: "Any", usual: "Any") -> None:
    kind = question.ask.kind
    if kind == kinds.NAME:
        _name(question, list(options), question.action.verb == "condition")
    elif kind == kinds.MONSTER:
        _monster(question)
    elif kind == kinds.WORD_EACH:
        _each(question, options, [])
    elif kind == kinds.WORDS:
        _several(question, options, [], lambda word: (word, ""), str)
    elif kind == kinds.CREATURES:
        listed = question.creatures()
        ticked = [creature for creature in listed if creature.id in usual]
        _several(question, listed, ticked, question.creature_label, lambda creature: creature.id)
    else:
        _items(question)


def _name(question: "Question", names: list[str], timed: bool) -> None:
    """Ask for a name. With `timed` it is a condition's, and the last row asks for rounds first."""
    ui, ask = question.ui, question.ask
    kind = "player" if callable(ask.values) else question.action.verb
    last_row = ["For some rounds…"] if timed else []

    def spelled(name: str) -> None:
        recent.add(ui.journal, kind, ask.validate(ui.table, name, question.answers))
        question.answer(name)

    def with_rounds(rounds: int) -> None:
        def answer(name: str) -> None:
            ui.ask("condition", [question.answers[0].id, name, rounds])

        _name(Question(ui, question.action, ask, question.answers, answer), names, False)
        ui.screens[-1].is_editor = True

    def choose(name: str) -> None:
        if name in last_row:
            ui.open(Number(ui, "How many rounds?", "", (1, 99), 1, "%d", with_rounds))
        elif name == _SPELL:
            from hitdice_device.ui.speller import Speller

            ui.open(Speller(ui, ask.prompt, spelled))
        else:
            question.answer(name)

    own = [name for name, *_ in recent.of_kind(ui.journal, kind) if name not in names]
    own = [name for name in own if not ask.why_not(ui.table, name, question.answers)]
    # Spelling comes second, so that it is seen at once and the first name takes one press.
    rows = names[:1] + [_SPELL] + own + names[1:] + last_row
    question.menu(rows, None, lambda name: (name, ""), choose)


def _definition(question: "Question", entry: "Any") -> "Any":
    """A built-in entry is its definition, and a homebrew one its place in the library."""
    return library.read(question.ui.folder, entry)[0] if type(entry) is int else entry


def _argument(question: "Question", entry: "Any") -> "Any":
    return _definition(question, entry) if type(entry) is int else entry[0]


def _monster(question: "Question") -> None:
    ui = question.ui

    def label(entry: "Any") -> tuple[str, str]:
        if entry == _CUSTOM:
            return entry, ""
        if entry in custom_foes:
            return entry[0], entry[1]
        creature = ui.game.sample_foe(_definition(question, entry))
        return creature.kind, ui.game.dice_of(creature)

    def choose(entry: "Any") -> None:
        if entry == _CUSTOM:
            ui.ask("custom", [])
        elif entry in custom_foes:
            ui.ask("custom", entry[2])
        else:
            try:
                label(entry)
            except Refused:  # before any more is asked
                raise Refused("That monster is for the other game, or damaged. Sync to replace it")
            question.answer(_argument(question, entry))

    homebrew = library.places(ui.folder, "monster")
    custom_foes = [entry for entry in recent.of_kind(ui.journal, ui.game.name) if len(entry) == 3]
    question.menu(custom_foes + list(ui.game.bestiary) + homebrew + [_CUSTOM], None, label, choose)


def _items(question: "Question") -> None:
    ui = question.ui
    entries: list[Any] = [item for item in ui.game.items if item.kind != "attack"]
    entries += library.places(ui.folder, "item")

    def label(entry: "Any") -> tuple[str, str]:
        name, _, modifier, _ = _definition(question, entry)
        return name, "%+d" % modifier if modifier else ""

    if question.ask.kind == kinds.ITEM:
        question.menu(entries, None, label, lambda one: question.answer(_argument(question, one)))
    else:
        _several(question, entries, [], label, lambda entry: _argument(question, entry))


def _several(
    question: "Question",
    entries: "list[Any]",
    ticked: "list[Any]",
    label: "Callable[[Any], tuple[str, str]]",
    argument: "Callable[[Any], Any]",
) -> None:
    def ticked_label(entry: "Any") -> tuple[str, str]:
        if entry == _DONE:
            return entry, "%d chosen" % len(ticked) if ticked else "none"
        left, right = label(entry)
        return ("✓ " if entry in ticked else "• ") + left, right

    def choose(entry: "Any") -> None:
        if entry == _DONE:
            question.answer([argument(one) for one in ticked])
            return
        menu.refresh()
        if entry in ticked:
            ticked.remove(entry)
        else:
            # A refusal now names the one that is too many, or does not go with the others.
            together = [argument(one) for one in ticked + [entry]]
            question.ask.validate(question.ui.table, together, question.answers)
            ticked.append(entry)

    ends = [_DONE] if len(entries) > 3 else []
    menu = question.menu([_DONE] + entries + ends, None, ticked_label, choose)


def _each(question: "Question", choosers: "list[Any]", chosen: list[list[str]]) -> None:
    if len(chosen) == len(choosers):
        question.answer(chosen)
        return
    creature, words = choosers[len(chosen)]
    question.ui.open(
        Menu(
            question.ui,
            "%s: %s" % (creature.name, question.ask.prompt),
            words,
            lambda word: (word, ""),
            lambda word: _each(question, choosers, chosen + [[creature.id, word]]),
        )
    )
    question.ui.screens[-1].is_editor = True
