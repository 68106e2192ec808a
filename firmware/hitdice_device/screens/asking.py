"""Asks for an action's arguments one screen at a time, as the rules describe them."""

from hitdice_device.screens.labels import chance_text, dice_text
from hitdice_device.screens.menu import Menu
from hitdice_device.screens.number import Number
from hitdice_rules import action as kinds
from hitdice_rules.refusal import Refused
from hitdice_rules.table import DEAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hitdice_device.app import App
    from hitdice_rules.action import Action, Ask


def begin(app: "App", verb: str, args: "list[Any]", more: bool = False) -> None:
    """Take an action, after asking for what `args` leaves out. `more` asks for options too."""
    action = app.game.action(verb)
    refusal = action.why_not(app.table)
    if refusal:
        raise refusal
    Question(app, action, more, [], []).go_on(args)


class Question:
    """One argument of an action, with those before it settled."""

    def __init__(
        self, app: "App", action: "Action", more: bool, args: "list[Any]", answers: "list[Any]"
    ) -> None:
        self.app, self.action, self.more, self.args, self.answers = app, action, more, args, answers
        self.ask: Ask

    def answer(self, value: "Any") -> None:
        Question(self.app, self.action, self.more, self.args[:], self.answers[:]).go_on([value])

    def go_on(self, given: "list[Any]") -> None:
        table, answers = self.app.table, self.answers
        for at, general in enumerate(self.action.asks[len(self.args) :]):
            ask = general.fitted(table, answers)
            value = given[at] if at < len(given) else None
            if ask and at >= len(given) and (self.more or not ask.optional):
                self.ask = ask
                if ask.kind != kinds.EACH or ask.options(table, answers):
                    self.show()
                    return
            answers.append(ask.take(table, value, answers) if ask else None)
            self.args.append(value)
        self.app.act(self.action.verb, self.args)

    def show(self) -> None:
        app, ask = self.app, self.ask
        options = ask.options(app.table, self.answers)
        usual = ask.usual(app.table, self.answers)
        if ask.kind == kinds.NUMBER:
            subject = self.answers[0] if self.answers else ""
            context = getattr(subject, "name", subject if isinstance(subject, str) else "")
            app.open(Number(app, ask.prompt, context, options, usual or 0, ask.form, self.answer))
        elif ask.kind in (kinds.WORD, kinds.DIE):
            self.menu(options, usual, self.word_label)
        elif ask.kind == kinds.CREATURE or (ask.kind == kinds.CREATURES and options[1] == 1):
            self.one_creature(usual[0] if usual else "")
        else:
            from hitdice_device.screens import pickers

            pickers.show(self, options, usual)

    def menu(
        self,
        items: "Any",
        usual: "Any",
        label: "Callable[[Any], tuple[str, str]]",
        choose: "Callable[[Any], object] | None" = None,
    ) -> Menu:
        actor = self.answers[0] if self.answers else None
        title = self.ask.prompt
        if hasattr(actor, "side"):
            title = "%s: %s" % (getattr(actor, "name", ""), title)
        at = items.index(usual) if usual in items else 0
        menu = Menu(self.app, title, items, label, choose or self.answer, at)
        self.app.open(menu)
        return menu

    def word_label(self, word: "Any") -> tuple[str, str]:
        text = (self.ask.form % word).replace("_", " ")
        if self.ask.why_not(self.app.table, word, self.answers):
            return text, "✗"
        if self.action.asks[-1].name != "value" or self.ask.name not in ("field", "rule"):
            return text, self.app.game.gloss(self.action.verb, self.answers, word)
        # Beside each thing that can be set is its value now.
        table, answers = self.app.table, self.answers + [word]
        value = self.action.asks[-1].fitted(table, answers)
        return text, (value.form % value.usual(table, answers))[:12] if value else ""

    def creatures(self) -> "list[Any]":
        """Enemies first when there is someone acting, and the dead last."""
        listed = self.ask.candidates(self.app.table, self.answers)
        if not listed:
            raise Refused("There is nobody to choose for that")
        actor = self.answers[0] if self.answers else None
        side = getattr(actor, "side", None) if self.action.verb != "restore" else None
        ranked = [(c.state == DEAD, c.side == side, at, c) for at, c in enumerate(listed)]
        return [rank[3] for rank in sorted(ranked)]

    def creature_label(self, creature: "Any") -> tuple[str, str]:
        app = self.app
        right = dice_text(app, creature)
        if self.ask.why_not(app.table, creature, self.answers):
            return creature.name, right + " ✗"
        aimed = creature if self.ask.kind == kinds.CREATURE else [creature]
        chance = chance_text(app, self.action.verb, self.answers + [aimed]) if self.answers else ""
        return creature.name, right + "  " + chance if chance else right

    def one_creature(self, likely: str) -> None:
        app = self.app
        listed = self.creatures()
        if self.answers and not likely:
            likely = app.game.likely_target(app.table, self.answers[0], app.ledger.done)
        usual = app.table.find(likely)
        if not usual or usual is not listed[0] and usual.side != listed[0].side:
            fit = [c for c in listed if not self.ask.why_not(app.table, c, self.answers)]
            usual = (fit or listed)[0]
        self.menu(listed, usual, self.creature_label, lambda creature: self.answer(creature.id))
