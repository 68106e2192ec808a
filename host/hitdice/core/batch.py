"""Actions as someone types them. They are saved together or not at all, and only then shown."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, Generic, Self, TypeVar, cast

from hitdice.campaign.library import Library
from hitdice.core import answers, matching
from hitdice.core.action_summary import ActionSummary, summarize
from hitdice.core.face_source import FaceSource
from hitdice.core.phrases import Phrases
from hitdice.core.rooms import has_left_room, left_behind
from hitdice.core.session import Session
from hitdice.errors import Problem
from hitdice_rules.refusal import ChoicePending
from hitdice_rules.story import Story
from hitdice_rules.table import Creature, Table

T = TypeVar("T", bound=Table, covariant=True)
C = TypeVar("C", bound=Creature, covariant=True)


class TypedBatch(Generic[T, C]):
    """Saves what its `with` block does, unless that raises. `table` shows each action at once."""

    def __init__(
        self, session: Session, faces: FaceSource, show: Callable[[ActionSummary], object]
    ) -> None:
        self.session, self.faces, self.game = session, faces, session.ledger.game
        self.phrases = Phrases.of(self.game)
        faces.in_pieces = self.phrases.faces_in_pieces
        self.saved: list[ActionSummary] = []
        self.reminder = ""  # to follow the actions
        self.shows_table = False  # there was nothing to do, so the table is the answer
        self._show = show
        self._drafting = ExitStack()

    def __enter__(self) -> Self:
        self.draft = self._drafting.enter_context(self.session.draft(asking=bool(self.faces.ask)))
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        with self._drafting:
            if isinstance(error, ChoicePending):
                either = "` or `".join(self.phrases.next_commands(self.draft.ledger))
                raise Problem(error.reason, f"Answer with `{either}`.") from None
            if error:
                raise error
            waiting = self.phrases.waiting(self.table)
            self.faces.finish(waiting and f"No more is rolled until this is settled: {waiting}.")
            self._save()

    @property
    def table(self) -> T:
        return cast(T, self.draft.table)

    @property
    def library(self) -> Library:
        return self.session.library()

    def creature(self, typed: str) -> C:
        return cast(C, matching.creature(self.table, typed))

    def creatures(self, words: list[str]) -> list[C]:
        return cast(list[C], matching.creatures(self.table, words))

    def do(self, verb: str, typed: dict[str, Any] | None = None) -> Story:
        """Take an action, with its answers by name and as typed. None leaves one to the rules."""
        table, typed = self.table, typed or {}
        if verb == "loot" and not (typed.get("gold") or table.treasure) and has_left_room(table):
            remedy = f"Run `hitdice room enter {table.room}`."
            raise Problem(f"The party has left room {table.room}.", remedy)
        args = answers.arranged(table, self.game.action(verb), typed, self.session.library)
        return self.perform(verb, args)

    def do_secretly(self, verb: str, typed: dict[str, Any]) -> Story:
        """As `do`, for an action whose only result is its roll. See `Draft.do_secretly`."""
        args = answers.arranged(self.table, self.game.action(verb), typed, self.session.library)
        self.reminder = "This is secret, so it stays on this laptop."
        return self.faces.supplying(lambda: self.draft.do_secretly(verb, args, self.faces))

    def perform(self, verb: str, args: list[Any]) -> Story:
        if verb == "replace" and self.table.is_fight_lost() and not self.table.resolving:
            self.perform("end", [])  # or the new character would be refused
        room = self.table.room
        self.faces.occasion = self.phrases.occasion(self.table, verb)
        story = self.faces.supplying(partial(self._try, verb, args), self._show_so_far)
        if room and verb in ("retreat", "end", "leave") and not self.table.in_fight():
            self.reminder = left_behind(self.table, room) or self.reminder
        return story

    def _try(self, verb: str, args: list[Any]) -> Story:
        return self.draft.do(verb, args, self.faces)

    def _show_so_far(self) -> None:
        """Whoever is asked for the next roll has to see what came of the last."""
        if self.draft.stories and not self.faces.given:
            self._save()
            self.__enter__()

    def _save(self) -> None:
        self._drafting.close()
        for story in self.draft.stories + self.draft.secrets:
            self.saved.append(summarize(story))
            self._show(self.saved[-1])


Batch = TypedBatch[Table, Creature]
