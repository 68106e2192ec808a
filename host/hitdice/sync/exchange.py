"""One sync: decide how the two ends stand, then pull, push, and compare."""

from collections.abc import Callable
from pathlib import Path

from hitdice.campaign import evenings, history, migration, places, shelf
from hitdice.campaign.database import NoCampaign
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.progress import Tick, quiet
from hitdice.sync import transfer
from hitdice.sync.conflicts import ConflictResolver
from hitdice.sync.copy import copy_board
from hitdice.sync.libraries import fetch_library, send_library
from hitdice.sync.link import BoardClient, Declined, LinkLost
from hitdice.sync.merge import merge
from hitdice.sync.replacing import replacing
from hitdice.sync.report import BOTH, LAPTOP, Report, actions
from hitdice.sync.transfer import Gap
from hitdice_rules.game import GAMES, load_game
from hitdice_rules.record import Record
from hitdice_rules.refusal import Damaged, TooNew
from hitdice_rules.wire import fingerprint

_MAX_ROUNDS = 50


class Exchange:
    """Each round reads both ends afresh and takes one step, so it can be cut short anywhere."""

    def __init__(
        self,
        board: BoardClient,
        path: Path,
        report: Report,
        progress: Tick = quiet,
        agrees: Callable[[str], bool] | None = None,
    ) -> None:
        self.board = board
        self.path = path
        self.report = report
        self.progress = progress
        self.agrees = agrees  # asks the DM, if there is a terminal
        self._evening_answer: bool | None = None
        self.held_up = False  # by a player at the board, so it is worth trying again soon
        self.ends = ConflictResolver(board, report, progress, self._fetch_into_its_own_files)

    def run(self, use: str = "", compare: bool = True, greeted: bool = False) -> None:
        """`use` is the DM's answer to a conflict."""
        self.ends.use = use
        for turn in range(_MAX_ROUNDS):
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
                        "Replug it, so that it checks its flash, and try again.",
                    ) from error
        raise Problem("The board's game kept changing during the sync.", "Try again in a pause.")

    def _round(self, compare: bool) -> bool:
        """True once there is no more to do."""
        hello = self.board.hello
        hello.check()
        if hello.campaign and hello.game not in dict(GAMES):
            raise _newer_board()
        try:
            campaign = Campaign.open(self.path)
        except NoCampaign:
            if not hello.campaign or self.ends.use == LAPTOP:
                raise
            copy = copy_board(self.board, self.progress)
            copy.save_as(self.path).close()
            self.ends.adopted(copy, "Fetched the board's campaign.")
            return False
        with campaign:
            migration.upgrade(campaign.database)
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
            self.ends.meet_another(campaign)
            return False
        if hello.rules != fingerprint(load_game(hello.game)):
            self.report.say(
                f"The board (version {hello.version}) plays by other rules than this computer. "
                "Run `hitdice flash` with the newest hitdice to make them the same."
            )
        if not self._pull(campaign):
            return False
        places.note_synced(campaign.id, self.path)
        self._tell_of_losses(campaign)
        theirs = fetch_library(campaign, self.board, self.report, self.ends.use)
        if not self._push(campaign):
            return False
        send_library(campaign, self.board, theirs, self.report, self.progress)
        return not compare or self._compare(campaign)

    def _tell_of_losses(self, campaign: Campaign) -> None:
        told = campaign.numbers("losses")
        if untold := [number for number in self.board.hello.shortened if number not in told]:
            campaign.note("losses", " ".join(map(str, told + untold)))
            self.report.say(
                f"The board found its memory damaged after action {untold[-1]}. If it had later "
                "ones then, only those that a computer had fetched are left."
            )

    def fetch_all(self) -> Path:
        """Fetch the board's campaign into its own file, or else a new one. Gives the file."""
        for path in self._fetch_into_its_own_files():
            return path
        path = places.unused_path(data_folder(), "campaign")
        with copy_board(self.board, self.progress).save_as(path) as campaign:
            fetch_library(campaign, self.board, Report())
        return path

    def _fetch_into_its_own_files(self) -> list[Path]:
        """Each file here of the board's campaign gets what it lacks. Gives those that have it."""
        hello, fetched = self.board.hello, []
        for path in places.files_that_may_hold(hello.campaign):
            other = Exchange(self.board, path, Report(), self.progress)
            try:
                with Campaign.open(path) as campaign:
                    same = (campaign.id, campaign.game) == (hello.campaign, hello.game)
                    if same and other._fetch(campaign):
                        fetched.append(path)
            except (LinkLost, Declined):
                raise
            except Problem:
                pass  # it is unreadable, or at odds with the board
            finally:
                if other.report.pulled:
                    self.report.say(f"Fetched {actions(other.report.pulled)} into {path} first.")
                self.report.notes += [f"In {path}: {one}" for one in other.report.sentences()]
        return fetched

    def _fetch(self, campaign: Campaign) -> bool:
        migration.upgrade(campaign.database)
        for _ in range(_MAX_ROUNDS):
            if self.board.greet().campaign != campaign.id:
                break
            if self._pull(campaign):
                fetch_library(campaign, self.board, self.report)
                return True
        return False

    # Each of these steps is True if the next may follow.

    def _pull(self, campaign: Campaign) -> bool:
        hello = self.board.hello
        if campaign.chain_at(hello.head) == hello.chain:
            campaign.agree(hello.head, hello.chain)
            if not hello.choice and hello.head == campaign.agreed and shelf.waiting(campaign):
                with campaign.transaction():
                    merge(campaign, campaign.agreed, [], self.report)
            return True
        with campaign.transaction(write=False):
            agreed = campaign.agreed
            chain = campaign.chain_at(agreed) or 0
        if hello.head <= agreed:
            self.ends.forked(campaign)
            return False
        try:
            records, gap = transfer.pull(self.board, agreed + 1, chain, self.progress)
        except Damaged:
            if self.board.ask("chain", agreed) == chain:
                raise
            if self.board.greet().campaign == hello.campaign:
                self.ends.forked(campaign)
            return False
        if records:
            in_new_evening = self._is_of_the_new_evening(campaign, records)
            try:
                with campaign.transaction():
                    if campaign.agreed == agreed and campaign.chain_at(agreed) == chain:
                        merge(campaign, agreed, records, self.report, None, in_new_evening)
            except Damaged:
                self.ends.settle(
                    campaign, "The board's new actions do not fit this computer's table."
                )
        elif gap:
            self._cross(campaign, agreed, chain, gap)
        return False

    def _is_of_the_new_evening(self, campaign: Campaign, records: list[Record]) -> bool:
        """The board has no clock, so only the DM knows if its play came after `evening`."""
        if not self.agrees or not (evening := evenings.unsent_start(campaign, records)):
            return True
        if self._evening_answer is None:
            self._evening_answer = self.agrees(
                f"The board has {actions(len(records))} that this computer has not seen. "
                f"Were they played in {evenings.name_of(evening)}, and not in the one before?"
            )
        return self._evening_answer

    def _cross(self, campaign: Campaign, agreed: int, chain: int, gap: Gap) -> None:
        if gap.chain is not None and campaign.chain_at(gap.first - 1) == gap.chain:
            # Our own fill, never acknowledged.
            campaign.agree(gap.first - 1, gap.chain)
            return
        # Every history of a campaign starts alike. After that, only a chain shows that two are one.
        theirs = self.board.ask("chain", agreed) if agreed else chain
        if theirs is None and self.ends.use != BOTH:
            self.ends.settle(
                campaign,
                f"The board's history resumes at action {gap.first:,}, and this computer's ends at "
                f"{agreed:,}, so nothing shows that the one carries on from the other. If you know "
                "that it does, `hitdice sync --across-gap` keeps both, with a gap in the log.",
            )
            return
        if theirs not in (None, chain):
            self.ends.forked(campaign)
            return
        start, records = transfer.pull_after_gap(self.board, gap, self.progress)
        with campaign.transaction():
            if campaign.agreed == agreed and start.campaign == campaign.id and start.head > agreed:
                with replacing(campaign, self.report.backups):
                    merge(campaign, agreed, records, self.report, start)
                self.report.note_gap(start.head - agreed)

    def _push(self, campaign: Campaign) -> bool:
        hello = self.board.hello
        head, chain = hello.head, hello.chain
        with campaign.transaction(write=False):
            if campaign.chain_at(head) != chain:
                return False
            behind, last = head < campaign.agreed, campaign.head
            # A fill is quicker, but only a board that would trim all it has loses nothing by one.
            refill = last - head > transfer.BOARD_KEEPS or head < campaign.starts()[-1]
            waits = hello.choice and not behind and not _touches_choice(campaign, head)
            entries = () if refill or waits else history.forwards(campaign, head)
            records = [entry.record for entry in entries]
        if hello.choice and (waits or head == last) and campaign.unsent():
            self.report.say("A choice is open on the board, so sending waits until it is made.")
        if refill and not waits:
            self._refill(campaign, (head, chain))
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
            self._refill(campaign, (head, chain))
        finally:
            campaign.agree(head, chain)
        return not records

    def _refill(self, campaign: Campaign, tip: tuple[int, int]) -> None:
        """Fill a board that is only behind, unless play on it has gone beyond `tip`."""
        self.board.greet()
        copy = copy_board(self.board, self.progress)
        if copy.tip() == tip:
            self.ends.use_laptop(campaign, copy)

    def _compare(self, campaign: Campaign) -> bool:
        head, chain, state_hash = self.board.ask("done", self.board.hello.head)
        with campaign.transaction(write=False):
            if campaign.chain_at(head) != chain:
                return False
            if campaign.ledger(head).state_hash() == state_hash:
                return True
        self.ends.settle(
            campaign,
            f"The board and this computer have the same actions, but not the same table after "
            f"action {head}.",
        )
        self.ends.use = ""
        return False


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
