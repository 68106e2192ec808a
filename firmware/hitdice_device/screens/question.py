"""One argument of an action, and the menus that can ask for it."""

from hitdice_device.screens.labels import chance_text, dice_and_marks
from hitdice_device.ui.menu import Menu
from hitdice_rules.action import CREATURE
from hitdice_rules.refusal import Refused
from hitdice_rules.table import DEAD, Creature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hitdice_device.ui.state import Ui
    from hitdice_rules.action import Action, Answers, Ask


class Question:
    """`answers` are those to the asks before this one. `answer` takes this one's, and goes on."""

    def __init__(
        self,
        ui: "Ui",
        action: "Action",
        ask: "Ask",
        answers: "Answers",
        answer: "Callable[[Any], None]",
    ) -> None:
        self.ui, self.action, self.ask, self.answers, self.answer = ui, action, ask, answers, answer
        self.actor = answers[0] if answers and isinstance(answers[0], Creature) else None

    def menu(
        self,
        items: "Any",
        usual: "Any",
        label: "Callable[[Any], tuple[str, str]]",
        choose: "Callable[[Any], object] | None" = None,
    ) -> Menu:
        title = self.ask.prompt
        if self.actor and self.action.verb != "replace":  # which asks about the new character
            title = "%s: %s" % (self.actor.name, title)
        at = items.index(usual) if usual in items else 0
        menu = Menu(self.ui, title, items, label, choose or self.answer, at)
        self.ui.open(menu)
        return menu

    def word_label(self, word: "Any") -> tuple[str, str]:
        text = (self.ask.form % word).replace("_", " ")
        if self.ask.why_not(self.ui.table, word, self.answers):
            return text, "✗"
        following = self.action.asks[len(self.answers) + 1 :]
        if self.ask.name not in ("field", "rule") or not following:
            return text, self.ui.game.word_hint(self.action.verb, self.answers, word)
        # Beside each thing that can be set is its value now.
        table, answers = self.ui.table, self.answers + [word]
        value = following[0].adapted(table, answers)
        return text, (value.form % value.default_value(table, answers))[:12] if value else ""

    def creatures(self) -> "list[Any]":
        """Enemies first when there is someone acting, and the dead last."""
        listed = self.ask.candidates(self.ui.table, self.answers)
        if not listed:
            raise Refused("There is nobody to choose for that")
        hostile = self.action.verb not in self.ui.game.friendly_verbs
        side = self.actor.side if self.actor and hostile else None
        ranked = [(c.state == DEAD, c.side == side, at, c) for at, c in enumerate(listed)]
        return [rank[3] for rank in sorted(ranked)]

    def creature_label(self, creature: "Any") -> tuple[str, str]:
        ui = self.ui
        right = dice_and_marks(ui, creature)
        if self.ask.why_not(ui.table, creature, self.answers):
            return creature.name, right + " ✗"
        aimed = creature if self.ask.kind == CREATURE else [creature]
        chance = chance_text(ui, self.action.verb, self.answers + [aimed]) if self.answers else ""
        return creature.name, right + "  " + chance if chance else right

    def one_creature(self, likely: str) -> None:
        ui = self.ui
        listed = self.creatures()
        if self.answers and not likely:
            likely = ui.game.likely_target(ui.table, self.answers[0], ui.ledger.done)
        usual = ui.table.find(likely)
        if not usual or usual is not listed[0] and usual.side != listed[0].side:
            fit = [c for c in listed if not self.ask.why_not(ui.table, c, self.answers)]
            usual = (fit or listed)[0]
        self.menu(listed, usual, self.creature_label, lambda creature: self.answer(creature.id))
