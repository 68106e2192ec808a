"""Asks for an action's arguments one screen at a time, as the rules describe them."""

from hitdice_device.screens.question import Question
from hitdice_device.ui.confirm import Confirm
from hitdice_device.ui.number import Number
from hitdice_rules import action as kinds
from hitdice_rules.table import FOE, PARTY, Creature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.ui.state import Ui
    from hitdice_rules.action import Action, Answers
    from hitdice_rules.record import Args


def begin(ui: "Ui", verb: str, args: "Args", more: bool) -> None:
    """Start to ask for an action's missing arguments: see `Ui.ask`."""
    action = ui.game.action(verb)
    refusal = action.why_not(ui.table)
    if refusal:
        raise refusal
    table = ui.table
    ends_a_defeat = verb == "end" and table.is_fight_lost()
    if verb == "retreat" and table.anyone_stands(PARTY):
        left = "the foes here" if table.room and table.rooms == "remember" else "its treasure"
        title, why = "Does the party flee?", "That ends the fight, and\nleaves %s." % left
        if table.resolving or any(one.order for one in table.creatures):
            why = "Declared attacks land\nbefore the fight ends."
    elif verb in ui.game.ending_verbs and table.anyone_stands(FOE) and not ends_a_defeat:
        title, why = action.label + "?", "A foe is still standing."
    else:
        _ask_next(ui, action, more, args, [])
        return
    ui.open(Confirm(ui, title, why, lambda: _ask_next(ui, action, more, args, [])))


def _friendly_target(answers: "Answers") -> "Creature | None":
    """A creature among the answers that is on the actor's own side, if there is one."""
    for answer in answers[1:] if answers and isinstance(answers[0], Creature) else ():
        for one in answer if isinstance(answer, list) else (answer,):
            if isinstance(one, Creature) and one.side == answers[0].side:
                return one
    return None


def _ask_next(ui: "Ui", action: "Action", more: bool, args: "Args", answers: "Answers") -> None:
    """Ask for the next argument, or take the action if none is left.

    `answers` are those to the first of `args`, which have been checked already.
    """
    table, args, answers = ui.table, args[:], answers[:]  # Back returns to the lists as they were

    def answer(value: "Any") -> None:
        _ask_next(ui, action, more, args + [value], answers)

    while ask := action.next_ask(table, args, answers):
        wanted = more or not ask.optional
        if wanted and (
            ask.kind not in (kinds.WORD_EACH, kinds.WORDS) or ask.options(table, answers)
        ):
            _show(Question(ui, action, ask, answers, answer))
            ui.screens[-1].is_editor = True
            ui.screens[-1].rule = action.rule  # so that `memory` keeps the rule's module
            return
        args.append(None)
    friend = action.verb not in ui.game.friendly_verbs and _friendly_target(answers)
    if friend:
        why = "%s is on the same side." % friend.name
        title = "%s attacks\na friend?" % answers[0].name
        ui.open(Confirm(ui, title, why, lambda: ui.act(action.verb, args)))
    else:
        ui.act(action.verb, args)


def _show(question: Question) -> None:
    ui, ask, answers = question.ui, question.ask, question.answers
    options, usual = ask.options(ui.table, answers), ask.default_value(ui.table, answers)
    if ask.kind == kinds.NUMBER:
        subject = answers[0] if answers and isinstance(answers[0], str) else ""
        context = question.actor.name if question.actor else subject
        ui.open(Number(ui, ask.prompt, context, options, usual or 0, ask.form, question.answer))
    elif ask.kind in (kinds.WORD, kinds.DIE):
        question.menu(options, usual, question.word_label)
    elif ask.kind == kinds.CREATURE or (ask.kind == kinds.CREATURES and options[1] == 1):
        question.one_creature(usual[0] if usual else "")
    else:
        from hitdice_device.screens import pickers

        pickers.show(question, options, usual)
