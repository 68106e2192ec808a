"""Runs a game command: its actions are saved together or not at all, and only then shown."""

from __future__ import annotations

from contextlib import ExitStack, contextmanager

from hitdice import answers, matching, narration, output, suggesting
from hitdice.errors import Problem
from hitdice.faces import Faces
from hitdice.session import open_session
from hitdice.summary import next_command, summary
from hitdice_rules.dice import NeedFaces
from hitdice_rules.refusal import Waiting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterator
    from typing import Any

    from hitdice.library import Library
    from hitdice.narration import Told
    from hitdice.session import Session
    from hitdice_rules.ledger import Ledger


class Turn:
    """One command's actions. `table` shows them as soon as they are taken."""

    def __init__(self, args: Namespace, session: Session) -> None:
        self.reminder = ""
        self.saved: list[Told] = []
        self._args = args
        self._session = session
        self._drafting = ExitStack()
        self._open_draft()
        self.game = self.ledger.game
        self.faces = Faces(getattr(args, "dice", None), depends=self.game.name == "step")

    def _open_draft(self) -> None:
        may_ask = hasattr(self._args, "dice") or self._args.command in ("end", "undo", "redo")
        draft = self._session.draft(asking=may_ask and output.interactive())
        self.draft = self._drafting.enter_context(draft)

    @property
    def ledger(self) -> Ledger:
        return self.draft.ledger

    @property
    def table(self) -> Any:
        return self.draft.table

    def library(self) -> Library:
        from hitdice.library import Library

        return Library(self._session.campaign.library())

    def creature(self, typed: str) -> Any:
        return matching.creature(self.table, typed)

    def creatures(self, words: list[str]) -> list[Any]:
        return matching.creatures(self.table, words)

    def only_in(self, game: str, *options: str) -> None:
        """Refuse these options, if they were given, in the other game."""
        for option in options if game != self.game.name else ():
            value = getattr(self._args, option)
            if value is not None and value is not False:
                raise wrong_game("--" + option.replace("_", "-"), game, self.game.name)

    def do(self, verb: str, typed: dict[str, Any] | None = None) -> Told:
        """Take an action, with its answers by name and as typed. None leaves one to the rules."""
        action = self.game.action(verb)
        return self.perform(verb, answers.arranged(self.table, action, typed or {}, self.library))

    def perform(self, verb: str, args: list[Any]) -> Told:
        while True:
            try:
                return narration.told(self.draft.do(verb, args, self.faces))
            except NeedFaces as need:
                self.faces.refuse_unless_askable(need)
                if self.draft.stories and not self.faces.given:
                    # Whoever is asked for the next roll has to see what came of the last.
                    self.save()
                    self._open_draft()
                self.faces.ask(need, _occasion(self.table, verb))

    def save(self) -> None:
        self._drafting.close()
        for story in self.draft.stories:
            self.saved.append(narration.told(story))
            if not self._args.json:
                narration.print_action(self.saved[-1])


def _occasion(table: Any, verb: str) -> str:
    if verb != "resolve":
        return ""
    from hitdice_rules.step.rounds import next_blow

    blow = next_blow(table)
    return f"{blow[0].name}'s {blow[2][0]}. " if blow else ""


def wrong_game(what: str, its_game: str, played: str) -> Problem:
    return Problem(
        f"{what} belongs to the {its_game} game, and this campaign plays the {played} game.",
        f"`hitdice new --game {its_game}` starts another campaign, and keeps this one.",
    )


@contextmanager
def looking(args: Namespace, game: str = "") -> Iterator[Session]:
    """The campaign, brought up to date with the board if there is one."""
    with open_session(args, warn=output.note) as session:
        if game and game != session.campaign.game:
            raise wrong_game(f"`{args.command}`", game, session.campaign.game)
        yield session


@contextmanager
def acting(args: Namespace, game: str = "") -> Iterator[Turn]:
    """Save and show what the block does. If it raises, nothing is saved."""
    with looking(args, game) as session:
        turn = Turn(args, session)
        with turn._drafting:
            try:
                yield turn
            except Waiting as waiting:
                either = "` or `".join(_suggested(turn.ledger))
                raise Problem(waiting.reason, f"Answer with `{either}`.") from None
            turn.faces.finish()
            turn.save()
        if args.json:
            output.print_json({"actions": turn.saved} | summary(session))
        else:
            if turn.reminder:
                output.say(turn.reminder)
            print_next(session.ledger)


def _suggested(ledger: Ledger) -> list[str]:
    """The suggested command in full, and then the other answer if it is a choice."""
    command = next_command(ledger)
    commands = [command] if command else []
    if choice := ledger.game.choice(ledger.table):
        name = command.partition(" ")[2]
        kept = f"sunder --no {name}" if name.startswith("--") else f"sunder {name} --no"
        commands.append(kept if choice[0] == "shield" else f"surrender {name}")
    return [suggesting.command(words) for words in commands]


def print_next(ledger: Ledger) -> None:
    commands = _suggested(ledger)
    for lead, command in zip(("Next: ", "  or: "), commands, strict=False):
        output.say(output.styled(lead + command, "bold yellow" if commands[1:] else "dim"))
