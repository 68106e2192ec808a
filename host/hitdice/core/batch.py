"""Runs the actions of one typed command as a batch.

The actions are saved together or not at all, and are shown only once they are saved.
"""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, Generic, Self, TypeVar, cast

from hitdice.campaign.library import Library
from hitdice.core import answers, matching
from hitdice.core.action_summary import ActionSummary, summarize
from hitdice.core.dice.amounts import NumberOrDice
from hitdice.core.dice.rolling import Roll
from hitdice.core.face_source import FaceSource
from hitdice.core.phrases import Phrases
from hitdice.core.rooms import has_left_room, left_behind, require_party_in_room
from hitdice.core.session import Session
from hitdice.errors import Problem
from hitdice_rules.refusal import ChoicePending
from hitdice_rules.story import Story
from hitdice_rules.table import Creature, Table

T = TypeVar("T", bound=Table, covariant=True)
C = TypeVar("C", bound=Creature, covariant=True)


class TypedBatch(Generic[T, C]):
    """A context manager that saves the actions taken in its block, unless the block raises.

    `table` reflects each action at once, before it is saved. The type parameters are a game's own
    table and creature classes; `Batch` is the form for any game.
    """

    def __init__(
        self, session: Session, faces: FaceSource, show: Callable[[ActionSummary], object]
    ) -> None:
        self.session = session
        self.faces = faces
        self.game = session.ledger.game
        self.phrases = Phrases.of(self.game)
        faces.partial_faces_hint = self.phrases.partial_faces_hint
        self.saved: list[ActionSummary] = []
        self.reminder = ""  # a line to show after the actions
        self.shows_table = False  # set if there was nothing to do, to show the table instead
        self._show = show
        self._draft_context = ExitStack()  # holds the open draft; closing it saves the draft

    def __enter__(self) -> Self:
        self.draft = self._draft_context.enter_context(
            self.session.draft(asking=bool(self.faces.ask))
        )
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        with self._draft_context:
            if isinstance(error, ChoicePending):
                commands = "` or `".join(self.phrases.next_commands(self.draft.ledger))
                raise Problem(error.reason, f"Answer with `{commands}`.") from None
            if error:
                raise error
            open_choice = self.phrases.open_choice_text(self.table)
            why_stopped = (
                f"No more is rolled until this is settled: {open_choice}." if open_choice else ""
            )
            self.faces.finish(why_stopped)
            self._save_and_show()

    @property
    def table(self) -> T:
        return cast(T, self.draft.table)

    @property
    def library(self) -> Library:
        return self.session.library()

    def creature(self, typed: str) -> C:
        """Return the creature that a full or shortened name matches."""
        return cast(C, matching.creature(self.table, typed))

    def creatures(self, words: list[str]) -> list[C]:
        """Return the creatures that these words name. One name may span several words."""
        return cast(list[C], matching.creatures(self.table, words))

    def rolled(self, amount: NumberOrDice | None, label: str) -> int | None:
        """Return a number or None unchanged, or roll dice and return their total, at least 0.

        The roll is logged as an action of its own, under `label`.
        """
        if amount is None or isinstance(amount, int):
            return amount
        self.faces.rolled_against = ""
        roll = self.faces.retry_with_faces(partial(Roll, amount._replace(label=label), self.faces))
        self.draft.do("expression", roll.arguments(is_amount=True), roll.dice())
        return max(0, roll.totals[0])

    def rolled_harm(self, amount: NumberOrDice | None, label: str) -> int | None:
        """Like `rolled`, but a roll counts as no more than the most that `harm` takes."""
        total = self.rolled(amount, label)
        if total is None or isinstance(amount, int):
            return total
        most: int = self.game.action("harm").asks[1].values[1]
        return min(total, most)

    def comes_to_nothing(self, amount: NumberOrDice | None, total: int | None) -> bool:
        """Return whether `amount` is dice that gave a total of 0, and if so, tell the user."""
        if total == 0 and not isinstance(amount, int):
            self.reminder = "That comes to nothing, so nothing else happens."
            return True
        return False

    def do(self, verb: str, typed: dict[str, Any] | None = None) -> Story:
        """Take an action, given the typed values by the name of their ask.

        A value of None leaves that argument to the rules' default.
        """
        table = self.table
        typed = typed or {}
        if verb == "loot" and not (typed.get("gold") or table.treasure) and has_left_room(table):
            require_party_in_room(table)
        args = answers.build_args(table, self.game.action(verb), typed, self.session.library)
        return self.perform(verb, args)

    def do_secretly(self, verb: str, typed: dict[str, Any]) -> Story:
        """Like `do`, for an action whose only result is its roll. See `Draft.do_secretly`."""
        args = answers.build_args(self.table, self.game.action(verb), typed, self.session.library)
        self.reminder = "This is secret, so it stays on this laptop."
        return self.faces.retry_with_faces(lambda: self.draft.do_secretly(verb, args, self.faces))

    def perform(self, verb: str, args: list[Any]) -> Story:
        """Take an action with args that need no parsing, asking for real dice if necessary."""
        if verb == "replace" and self.table.is_fight_lost() and not self.table.resolving:
            self.perform("end", [])  # the rules refuse a new character until a lost fight ends
        room = self.table.room
        self.faces.rolled_against = self.phrases.rolled_against(self.table, verb)
        story = self.faces.retry_with_faces(
            partial(self._do_in_draft, verb, args), self._save_before_asking
        )
        if room and verb in ("retreat", "end", "leave") and not self.table.in_fight():
            self.reminder = left_behind(self.table, room) or self.reminder
        return story

    def _do_in_draft(self, verb: str, args: list[Any]) -> Story:
        return self.draft.do(verb, args, self.faces)

    def _save_before_asking(self) -> None:
        """Save and show the actions so far, so that the user sees them before the next roll.

        This does nothing if faces were given in advance.
        """
        if self.draft.stories and not self.faces.given:
            self._save_and_show()
            self.__enter__()  # open a new draft for the remaining actions

    def _save_and_show(self) -> None:
        self._draft_context.close()
        for story in self.draft.stories + self.draft.secrets:
            self.saved.append(summarize(story))
            self._show(self.saved[-1])


Batch = TypedBatch[Table, Creature]
