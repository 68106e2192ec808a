"""The likely next action, which the table and a result both offer on OK."""

from hitdice_rules import const
from hitdice_rules.table import DEAD, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.ui.state import Ui
    from hitdice_rules.action import Answers

_USUAL_PARTY = const(4)


def suggestion(ui: "Ui") -> "Suggestion":
    ui.suggestion = ui.suggestion or Suggestion(ui)
    found: Suggestion = ui.suggestion
    return found


class Suggestion:
    """In a fight the rules give it. Between fights it is the next thing to set up.

    If it `needs_choice`, OK opens a turn card: it is a player's decision, or it has a cost.
    """

    def __init__(self, ui: "Ui") -> None:
        self.ui = ui
        table, game = ui.table, ui.game
        self.verb, self.args = game.suggest(table, ui.ledger.done) or self._between_fights()
        self.outcome = ""
        if self.verb == "end":
            from hitdice_rules.endings import outcome

            self.outcome = outcome(table)
        self.actor: Any = table.find(self.args[0]) if self.args else None
        self.answers: Answers = []
        self.target: Any = None
        self.usual_target: Any = None  # before `set_target`
        action = self.verb in game.turn_actions and game.find(self.verb)
        if action and all(ask.optional for ask in action.asks[len(self.args) :]):
            self.answers = action.answers(table, self.args, False)
            matchup = game.matchup(table, self.verb, self.answers)
            if matchup:
                self.actor, self.target = matchup
                self.usual_target = self.target
        chosen = self.verb in game.turn_card_verbs and not (self.actor and self.actor.side)
        self.needs_choice = chosen and not ui.settings["quick"]
        self.needs_choice = self.needs_choice or game.uses_resource(table, self.verb, self.answers)

    def _between_fights(self) -> "tuple[str, list[Any]]":
        ui = self.ui
        party = [one for one in ui.table.side(PARTY) if not one.follower]
        dead = [player for player in party if player.state == DEAD]
        done = ui.ledger.done
        last = getattr(ui.game.find(done[-1].code), "verb", "") if done else ""
        if dead and (len(dead) == len(party) or last in ui.game.after_fight_verbs):
            return "replace", [dead[0].id]
        if not party or (len(party) < _USUAL_PARTY and last == "add"):
            return "add", []
        return ui.game.suggest_between_fights(ui.table, last) or (
            "enter" if ui.has_rooms() else "foe",
            [],
        )

    def can_change_target(self) -> bool:
        return bool(self.target and self.args)

    def set_target(self, target: "Any") -> None:
        if target is not self.target:
            listed = isinstance(self.args[-1], list)
            self.args[-1] = [target.id] if listed else target.id
            self.answers[len(self.args) - 1] = [target] if listed else target
            self.target = target

    def title(self) -> str:
        actor, table = self.actor, self.ui.table
        if self.needs_choice and not actor:
            return "Round %d" % table.round
        if self.needs_choice and table.in_fight() and not table.choices:
            return actor.name + "'s turn"
        if self.target:
            return "%s →\n%s" % (actor.name, self.target.name)
        if self.outcome:
            return "Victory! End fight" if self.outcome == "victory" else "Defeat. End fight"
        if self.verb == "replace":
            return "New %s for %s" % (actor.kind or "character", actor.name)
        label = self.ui.game.action(self.verb).label
        return "%s: %s" % (actor.name, label) if actor else label

    def take(self) -> None:
        if self.verb == "enter":
            from hitdice_device.screens import rooms

            rooms.choose_room(self.ui)
        elif self.needs_choice:
            from hitdice_device.screens.turn import open_turn

            open_turn(self.ui, self.actor, self.target)
        elif self.target:
            self.ui.act(self.verb, self.args)
        else:
            self.ui.ask(self.verb, self.args)
