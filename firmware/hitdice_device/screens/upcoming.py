"""The likely next action, which the table and a result both offer on OK."""

from hitdice_rules.table import DEAD, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.ui import Ui

USUAL_PARTY = 4


def upcoming(ui: "Ui") -> "Next":
    ui.upcoming = ui.upcoming or Next(ui)
    found: Next = ui.upcoming
    return found


class Next:
    """In a fight the rules know it; otherwise it is the next thing to set up."""

    def __init__(self, ui: "Ui") -> None:
        self.ui = ui
        table = ui.table
        self.verb, self.args = ui.game.suggest(table, ui.ledger.done) or self._set_up()
        self.actor: Any = table.find(self.args[0]) if self.args else None
        self.answers: list[Any] = []
        self.target: Any = None
        action = ui.game.turns.get(self.verb)
        if action and all(ask.optional for ask in action.asks[len(self.args) :]):
            self.answers = action.answers(table, self.args, False)
            matchup = ui.game.matchup(table, self.verb, self.answers)
            if matchup:
                self.actor, self.target = matchup

    def _set_up(self) -> "tuple[str, list[Any]]":
        ui = self.ui
        party = ui.table.side(PARTY)
        dead = [player for player in party if player.state == DEAD]
        done = ui.ledger.done
        last = getattr(ui.game.find(done[-1].code), "verb", "") if done else ""
        if dead and (len(dead) == len(party) or last in ui.game.aftermath):
            return "replace", [dead[0].id]
        if not party or (len(party) < USUAL_PARTY and last == "add"):
            return "add", []
        return "enter" if ui.has_rooms() else "foe", []

    def aims(self) -> bool:
        """Whether the target is still the player's to choose."""
        return bool(self.target and self.args)

    def aim(self, target: "Any") -> None:
        if target is not self.target:
            listed = isinstance(self.args[-1], list)
            self.args[-1] = [target.id] if listed else target.id
            self.answers[len(self.args) - 1] = [target] if listed else target
            self.target = target

    def words(self) -> tuple[str, str, str]:
        return self.ui.game.offer(self.ui.table, self.verb, self.args)

    def title(self) -> str:
        if self.target:
            return "%s →\n%s" % (self.actor.name, self.target.name)
        if self.verb == "replace":
            return "New %s for %s" % (self.actor.kind or "character", self.actor.name)
        label = self.ui.game.action(self.verb).label
        return "%s: %s" % (self.actor.name, label) if self.actor else label

    def take(self) -> None:
        if self.verb == "enter":
            from hitdice_device.screens import rooms

            rooms.choose_room(self.ui)
        elif self.target:
            self.ui.act(self.verb, self.args)
        else:
            self.ui.ask(self.verb, self.args)
