"""One sync: decide how the two ends stand, then pull, push, and compare."""

from pathlib import Path

from hitdice.campaign import history, shelf
from hitdice.campaign.database import NoCampaign
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.link import Board, Declined
from hitdice.sync import transfer
from hitdice.sync.copy import Copy, copy_board
from hitdice.sync.graft import graft, parts_at_a_stand_in
from hitdice.sync.library import send_library, share_library
from hitdice.sync.merge import merge
from hitdice.sync.report import Report, actions
from hitdice.sync.transfer import Gap, Progress, no_progress
from hitdice_rules.game import GAMES, load_game
from hitdice_rules.refusal import Damaged, TooNew

BOARD, LAPTOP = "board", "laptop"
_MOST_ROUNDS = 50
_MOST_PUSHED = 1000  # beyond this many records, a snapshot is quicker


class Conflict(Problem):
    """Only the DM can say which end is right."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            cause,
            "Run `hitdice sync --use-board` to keep the board's, or `hitdice sync --use-laptop` "
            "to keep this computer's. The other is backed up first.",
        )


class Exchange:
    """Each round reads both ends afresh and takes one step, so it can be cut short anywhere."""

    def __init__(
        self, board: Board, path: Path, report: Report, progress: Progress = no_progress
    ) -> None:
        self.board = board
        self.path = path
        self.report = report
        self.progress = progress
        self.held_up = False  # by a player at the board, so it is worth trying again soon
        self._use = ""

    def run(self, use: str = "", compare: bool = True, greeted: bool = False) -> None:
        """`use` names the end that wins a conflict."""
        self._use = use
        for turn in range(_MOST_ROUNDS):
            if turn or not greeted:
                self.board.greet()
            try:
                if self._round(compare):
                    return
            except Declined as declined:
                if not transfer.is_overtaken(declined):
                    raise
            except TooNew as error:
                raise _newer_board() from error
            except Damaged as error:
                if turn > 2:  # once may be a new campaign started in the middle of a pull
                    raise Problem(
                        f"The board's history cannot be used: {error}.",
                        "Replug it and try again, or restore it with `hitdice sync --use-laptop`.",
                    ) from error
        raise Problem("The board's game kept changing during the sync.", "Try again in a pause.")

    def _round(self, compare: bool) -> bool:
        """True once there is no more to do."""
        hello = self.board.hello
        if hello.locked:
            raise Problem(f"The board cannot be synced. It says: {hello.locked}")
        if hello.campaign and hello.game not in dict(GAMES):
            raise _newer_board()
        try:
            campaign = Campaign.open(self.path)
        except NoCampaign:
            if not hello.campaign or self._use == LAPTOP:
                raise
            copy = copy_board(self.board, self.progress)
            copy.save_as(self.path).close()
            self._adopted(copy, "Fetched the board's campaign.")
            return False
        with campaign:
            try:
                finished = self._step(campaign, compare)
            except Declined as declined:
                if declined.code != "wait":
                    raise
                self.held_up = finished = True
                self.report.say("A player is entering dice on the board, so sending waits.")
            self.report.waiting = campaign.unsent()
            return finished

    def _step(self, campaign: Campaign, compare: bool) -> bool:
        hello = self.board.hello
        if (hello.campaign, hello.game) != (campaign.id, campaign.game):
            self._meet_another(campaign)
            return False
        if hello.rules != load_game(hello.game).fingerprint():
            self.report.say(
                f"The board (version {hello.version}) plays by other rules than this computer. "
                "Run `hitdice flash` with the newest hitdice to make them the same."
            )
        if not (self._pull(campaign) and self._push(campaign)):
            return False
        self.report.library |= share_library(campaign, self.board, self.progress)
        return not compare or self._compare(campaign)

    # Ends that cannot be merged.

    def _meet_another(self, campaign: Campaign) -> None:
        hello = self.board.hello
        copy = copy_board(self.board, self.progress) if hello.empty and hello.head else None
        if hello.empty and not (copy and copy.was_peopled()):
            if self._use == BOARD and hello.campaign:
                self._use_board(campaign)
            elif self._use == BOARD:
                raise Problem("The board has no campaign to use.", "Run `hitdice sync` to fill it.")
            else:
                self._use_laptop(campaign, copy)
        elif self._use != LAPTOP and not _was_peopled(campaign):
            self._use_board(campaign, "This computer's campaign was empty, so it took the board's.")
        else:
            self._settle(
                campaign,
                f"The board holds a different campaign ({hello.game} game, {actions(hello.head)}) "
                f"from {self.path} ({campaign.game} game, {actions(campaign.head)}).",
            )

    def _settle(self, campaign: Campaign, conflict: str, copy: Copy | None = None) -> None:
        if self._use == BOARD:
            self._use_board(campaign)
        elif self._use == LAPTOP:
            self._use_laptop(campaign, copy or copy_board(self.board, self.progress))
        else:
            raise Conflict(conflict)

    def _forked(self, campaign: Campaign) -> None:
        agreed = campaign.agreed
        damaged = not self._use and parts_at_a_stand_in(campaign, self.board)
        copy = copy_board(self.board, self.progress) if damaged else None
        mended = graft(campaign, copy) if copy else None
        if mended is None:
            self._settle(
                campaign,
                "The board and this computer tell different histories of this campaign, "
                "as when it was played on two boards.",
            )
            return
        with campaign.transaction():
            if campaign.agreed != agreed:
                return
            merge(campaign, mended, self.report)
        self._use_laptop(campaign, copy)
        self.report.say("The board had lost an action to damaged memory, and has it again.")

    def _use_board(self, campaign: Campaign, words: str = "Took the board's campaign.") -> None:
        before = campaign.revision()
        copy = copy_board(self.board, self.progress)
        library = campaign.library() if campaign.owns_library() else []
        backup = campaign.back_up() if campaign.head or library or self._use else None
        with campaign.transaction():
            if campaign.revision() != before:  # the backup would miss what was just written
                return
            same_game = campaign.game == copy.start.game.name
            keeps_library = same_game and (
                campaign.id == copy.start.campaign or not _was_peopled(campaign)
            )
            copy.write(campaign)
            if library and keeps_library:
                campaign.set_library(library)
        self.report.backups += [backup] if backup else []
        self._adopted(copy, words)

    def _adopted(self, copy: Copy, words: str) -> None:
        self.report.filled = LAPTOP
        self.report.pulled += len(copy.records)
        self.report.say(words)
        self._note_gap(copy.start.head)

    def _use_laptop(self, campaign: Campaign, replaced: Copy | None, undoable: bool = True) -> None:
        hello = self.board.hello
        if replaced:
            self.report.backups.append(replaced.back_up(self.board))
        expected = replaced.tip() if replaced else hello.tip
        if hello.campaign != campaign.id and not campaign.owns_library():
            send_library(self.board, campaign.library(), self.progress)  # the board's is another's
        data, ledger = transfer.filling(campaign, undoable)
        try:
            transfer.upload(self.board, "campaign", data, self.progress, *expected)
        except Declined as declined:
            if declined.code == "memory" and undoable and self.board.greet().tip == expected:
                self._use_laptop(campaign, None, undoable=False)
                return
            # A repeated request is declined if the first did its work.
            if not transfer.is_overtaken(declined) or self.board.greet().chain != ledger.chain:
                raise
        _agree(campaign, ledger.head, ledger.chain)
        self.report.filled = BOARD
        self.report.say("Filled the board from this computer.")

    def _note_gap(self, missing: int) -> None:
        if missing:
            self.report.say(
                f"The board no longer had {actions(missing)} of older history, so the log has a "
                "gap. The game itself is whole."
            )

    # The usual way. Each step is True if the next may follow.

    def _pull(self, campaign: Campaign) -> bool:
        hello = self.board.hello
        if campaign.chain_at(hello.head) == hello.chain:
            _agree(campaign, hello.head, hello.chain)
            if not hello.choice and hello.head == campaign.agreed and shelf.waiting(campaign):
                with campaign.transaction():
                    merge(campaign, [], self.report)
            return True
        with campaign.transaction(write=False):
            agreed = campaign.agreed
            chain = campaign.chain_at(agreed) or 0
        if hello.head <= agreed:
            self._forked(campaign)
            return False
        try:
            records, gap = transfer.pull(self.board, agreed + 1, chain, self.progress)
        except Damaged:
            if self.board.ask("chain", agreed) == chain:
                raise
            if self.board.greet().campaign == hello.campaign:
                self._forked(campaign)
            return False
        if records:
            with campaign.transaction():
                if campaign.agreed == agreed and campaign.chain_at(agreed) == chain:
                    merge(campaign, records, self.report)
        elif gap:
            self._cross(campaign, agreed, chain, gap)
        return False

    def _cross(self, campaign: Campaign, agreed: int, chain: int, gap: Gap) -> None:
        if gap.chain is not None and campaign.chain_at(gap.first - 1) == gap.chain:
            # Our own fill, never acknowledged.
            _agree(campaign, gap.first - 1, gap.chain)
            return
        if self.board.ask("chain", agreed) not in (None, chain):
            self._forked(campaign)
            return
        start, records = transfer.pull_after_gap(self.board, gap, self.progress)
        with campaign.transaction():
            if campaign.agreed == agreed and start.campaign == campaign.id and start.head > agreed:
                merge(campaign, records, self.report, start)
                self._note_gap(start.head - agreed)

    def _push(self, campaign: Campaign) -> bool:
        hello = self.board.hello
        head, chain = hello.head, hello.chain
        with campaign.transaction(write=False):
            if campaign.chain_at(head) != chain:
                return False
            behind, last = head < campaign.agreed, campaign.head
            refill = last - head > _MOST_PUSHED or head < campaign.starts()[-1]
            waits = hello.choice and not behind and not _touches_choice(campaign, head)
            records = (
                [] if refill or waits else [e.record for e in history.forwards(campaign, head)]
            )
        if hello.choice and (waits or head == last) and campaign.unsent():
            self.report.say("A choice is open on the board, so sending waits until it is made.")
        if refill and not waits:
            self._use_laptop(campaign, None)
            return False
        if behind:
            self.report.say("The board had fallen behind, so it was sent what it lacked.")
        try:
            for done, record in enumerate(records):
                self.progress(done, len(records), "Sending actions")
                transfer.push(self.board, record, chain)
                head, chain = record.number, record.chain
                self.report.pushed += 1
        except Declined as declined:
            if declined.code != "memory":
                raise
            # A snapshot takes it past a record that it has no room to read.
            if self.board.greet().tip == (head, chain):
                self._use_laptop(campaign, None)
        finally:
            _agree(campaign, head, chain)
        return not records

    def _compare(self, campaign: Campaign) -> bool:
        head, chain, state_hash = self.board.ask("done", self.board.hello.head)
        with campaign.transaction(write=False):
            if campaign.chain_at(head) != chain:
                return False
            if campaign.ledger(head).state_hash() == state_hash:
                return True
        self._settle(
            campaign,
            f"The board and this computer have the same actions, but not the same table after "
            f"action {head}.",
        )
        self._use = ""
        return False


def _agree(campaign: Campaign, number: int, chain: int) -> None:
    """Note that a board has our records up to this one, if they are ours still."""
    if number > campaign.agreed:
        with campaign.transaction():
            if number > campaign.agreed and campaign.chain_at(number) == chain:
                campaign.note("agreed", number)


def _was_peopled(campaign: Campaign) -> bool:
    """An undo can empty the table again, so the history has the last word."""
    return campaign.ledger().table.peopled or any(
        entry.table.peopled for entry in history.backwards(campaign)
    )


def _touches_choice(campaign: Campaign, after: int) -> bool:
    """Whether a record after this one answers the choice that is open then, or takes it back."""
    choices = campaign.ledger(after).table.choices
    return campaign.ledger().table.choices != choices or any(
        entry.table.choices != choices for entry in history.forwards(campaign, after)
    )


def _newer_board() -> Problem:
    return Problem(
        "The board's campaign is from a later version of Hit Dice, so it is left untouched.",
        "Upgrade hitdice on this computer.",
    )
