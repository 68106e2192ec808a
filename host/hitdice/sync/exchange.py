"""Runs one sync between a campaign file and a board.

A sync goes in rounds. Each round greets the board, classifies how the two ends relate (see
`relation.py`), and takes one step for that relation. The next round starts from what is then stored
on both ends, so a sync can be interrupted at any point and simply run again.
"""

from collections.abc import Callable
from pathlib import Path

from hitdice.campaign import evenings, migration, paths, shelf
from hitdice.campaign.database import NoCampaign
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.progress import Tick, ignore_progress
from hitdice.rerun.merge import merge
from hitdice.rerun.report import count_actions
from hitdice.sync.board_copy import copy_board
from hitdice.sync.conflicts import ConflictResolver, files_of_campaign
from hitdice.sync.libraries import fetch_library, send_library
from hitdice.sync.relation import (
    BoardAhead,
    Changing,
    Fork,
    Gap,
    LaptopAhead,
    OtherCampaign,
    Relation,
    Same,
    UnconfirmedFill,
    classify,
)
from hitdice.sync.replacing import replacing
from hitdice.sync.report import ACROSS_GAP, LAPTOP, Report
from hitdice.sync.sending import send_actions
from hitdice.transport import transfer
from hitdice.transport.client import BoardClient, Declined, LinkLost
from hitdice_rules.game import GAMES, load_game
from hitdice_rules.record import Record
from hitdice_rules.refusal import Damaged, TooNew
from hitdice_rules.wire import fingerprint

_MAX_ROUNDS = 50


class Exchange:
    """One sync between the board and the campaign file at `path`. It fills in `report`."""

    def __init__(
        self,
        board: BoardClient,
        path: Path,
        report: Report,
        progress: Tick = ignore_progress,
        confirm: Callable[[str], bool] | None = None,
    ) -> None:
        self.board = board
        self.path = path
        self.report = report
        self.progress = progress
        self.confirm = confirm  # asks the DM a yes-or-no question; None without a terminal
        self._evening_answer: bool | None = None  # kept so that the DM is asked only once
        self.board_is_busy = False  # a player is entering dice, so it is worth trying again soon
        self.resolver = ConflictResolver(board, report, progress, self._fetch_into_matching_files)

    def run(self, use: str = "", compare: bool = True, greeted: bool = False) -> None:
        """Run rounds until the sync is finished.

        `use` is the DM's choice in a conflict, if any. With `compare`, the sync ends by checking
        that both ends have the same table. `greeted` means that `board.hello` is fresh enough for
        the first round.
        """
        self.resolver.use = use
        for round_number in range(_MAX_ROUNDS):
            if round_number > 0 or not greeted:
                self.board.greet()
            try:
                if self._round(compare):
                    return
            except Declined as declined:
                if not transfer.is_stale_request(declined):
                    raise
            except TooNew as error:
                raise _newer_board_problem() from error
            except Damaged as error:
                # Retry at first, since a player may have started a new campaign during a pull.
                if round_number > 2:
                    raise Problem(
                        f"The board's history cannot be used: {error}.",
                        "Replug it, so that it checks its flash, and try again.",
                    ) from error
        raise Problem(
            "The board's game kept changing during the sync.", "Try again during a pause in play."
        )

    def _round(self, compare: bool) -> bool:
        """Take one step, and return whether the sync is finished."""
        hello = self.board.hello
        hello.check()
        if hello.campaign and hello.game not in dict(GAMES):
            raise _newer_board_problem()
        try:
            campaign = Campaign.open(self.path)
        except NoCampaign:
            if not hello.campaign or self.resolver.use == LAPTOP:
                raise
            copy = copy_board(self.board, self.progress)
            copy.save_as(self.path).close()
            self.resolver.report_fetched(copy, "Fetched the board's campaign.")
            return False
        with campaign:
            migration.upgrade(campaign.database)
            try:
                finished = self._reconcile(campaign, compare)
            except Declined as declined:
                if declined.code != "wait":
                    raise
                self.board_is_busy = True
                finished = True
                self.report.say(
                    "A player is entering dice on the board, so this computer's actions will be "
                    "sent later."
                )
            self.report.waiting = campaign.unsent_count()
            return finished

    def _reconcile(self, campaign: Campaign, compare: bool) -> bool:
        """Classify the two ends and act on the result. Return whether the sync is finished."""
        relation = classify(campaign, self.board, self.progress)
        if not isinstance(relation, OtherCampaign):
            self._warn_of_other_rules()
        self._receive(campaign, relation)
        if not isinstance(relation, Same | LaptopAhead):
            return False
        paths.note_synced(campaign.id, self.path)
        self._report_lost_records(campaign)
        board_library = fetch_library(campaign, self.board, self.report, self.resolver.use)
        if send_actions(campaign, self.board, self.resolver, self.report, self.progress):
            return False
        send_library(campaign, self.board, board_library, self.report, self.progress)
        return not compare or self._tables_match(campaign)

    def _receive(self, campaign: Campaign, relation: Relation) -> None:
        """Take one step towards the laptop having every record that the board has."""
        match relation:
            case Same() | LaptopAhead():  # the laptop already has every record
                campaign.mark_agreed(*self.board.hello.tip)
                self._merge_waiting_actions(campaign)
            case BoardAhead():
                self._merge(campaign, relation)
            case Gap():
                self._merge_after_gap(campaign, relation)
            case UnconfirmedFill(head, chain):
                campaign.mark_agreed(head, chain)
            case Fork():
                self.resolver.resolve_fork(campaign)
            case OtherCampaign():
                self.resolver.resolve_different_campaign(campaign)
            case Changing():
                pass

    def _merge_waiting_actions(self, campaign: Campaign) -> None:
        """Rerun the actions that were shelved until a choice on the board had been made."""
        hello = self.board.hello
        if not hello.choice and hello.head == campaign.agreed and shelf.waiting(campaign):
            with campaign.transaction():
                merge(campaign, campaign.agreed, [], self.report)

    def _merge(self, campaign: Campaign, ahead: BoardAhead) -> None:
        """Merge the board's new records. Records that do not fit the table are a conflict."""
        in_new_evening = self._belongs_to_new_evening(campaign, ahead.records)
        try:
            with campaign.transaction():
                # Another process may have merged since the records were pulled.
                if (
                    campaign.agreed == ahead.agreed
                    and campaign.chain_at(ahead.agreed) == ahead.chain
                ):
                    merge(
                        campaign,
                        ahead.agreed,
                        ahead.records,
                        self.report,
                        in_new_evening=in_new_evening,
                    )
        except Damaged:
            self.resolver.resolve_by_choice(
                campaign, "The board's new actions do not fit the state of play on this computer."
            )

    def _belongs_to_new_evening(self, campaign: Campaign, records: list[Record]) -> bool:
        """Return whether the records were played in an evening that the laptop has just begun.

        The board has no clock, so only the DM knows whether they came after `hitdice evening`.
        Return True if there is no such evening, or no way to ask.
        """
        if not self.confirm or not (evening := evenings.unsent_evening(campaign, records)):
            return True
        if self._evening_answer is None:
            self._evening_answer = self.confirm(
                f"The board has {count_actions(len(records))} that this computer has not seen. "
                f"Were they played in {evenings.name_of(evening)}, and not in the one before?"
            )
        return self._evening_answer

    def _merge_after_gap(self, campaign: Campaign, gap: Gap) -> None:
        """Merge the records that follow a gap in the board's history.

        Unless a chain proves that the board's history continues the laptop's, or the DM says that
        it does, the gap is a conflict.
        """
        agreed = gap.agreed
        if not gap.is_proven and self.resolver.use != ACROSS_GAP:
            self.resolver.resolve_by_choice(
                campaign,
                f"The board's history resumes at action {gap.resumes.first:,}, and this computer's "
                f"ends at {agreed:,}, so nothing shows that they are parts of the same history. If "
                "you know that they are, `hitdice sync --across-gap` keeps both, with a gap in the "
                "log.",
            )
            return
        start, records = transfer.pull_after_gap(self.board, gap.resumes, self.progress)
        with campaign.transaction():
            if campaign.agreed == agreed and start.campaign == campaign.id and start.head > agreed:
                with replacing(campaign, self.report.backups):
                    merge(campaign, agreed, records, self.report, start)
                self.report.note_gap(start.head - agreed)

    def _warn_of_other_rules(self) -> None:
        hello = self.board.hello
        if hello.rules != fingerprint(load_game(hello.game)):
            self.report.say(
                f"The board (version {hello.version}) has different rules from this computer. "
                "Run `hitdice flash` with the newest hitdice to make them the same."
            )

    def _report_lost_records(self, campaign: Campaign) -> None:
        """Tell the DM, once for each loss, that damage has cut the board's history short."""
        reported = campaign.fact_numbers("losses")
        unreported = [number for number in self.board.hello.shortened if number not in reported]
        if unreported:
            campaign.set_fact("losses", " ".join(map(str, reported + unreported)))
            self.report.say(
                f"The board found its flash damaged after action {unreported[-1]}. Any later "
                "actions that it held then are lost, unless a computer had already fetched them."
            )

    def _tables_match(self, campaign: Campaign) -> bool:
        """Tell the board that it is synced, and return whether both tables have the same hash.

        Different tables after the same records are a conflict.
        """
        head, chain, state_hash = self.board.ask("done", self.board.hello.head)
        with campaign.transaction(write=False):
            if campaign.chain_at(head) != chain:
                return False
            if campaign.ledger(head).state_hash() == state_hash:
                return True
        self.resolver.resolve_by_choice(
            campaign,
            "The board and this computer have the same actions, but not the same state of "
            "play after "
            f"action {head}.",
        )
        self.resolver.use = ""  # if the tables still differ next round, raise Conflict
        return False

    def fetch_all(self) -> Path:
        """Fetch the board's campaign into its own file, or else a new one. Return the path."""
        if fetched := self._fetch_into_matching_files():
            return fetched[0]
        path = paths.unused_path(data_folder(), "campaign")
        with copy_board(self.board, self.progress).save_as(path) as campaign:
            fetch_library(campaign, self.board, Report())
        return path

    def _fetch_into_matching_files(self) -> list[Path]:
        """Update every file that holds the board's campaign. Return those that are up to date."""
        fetched = []
        for path in files_of_campaign(self.board.hello.campaign):
            exchange = Exchange(self.board, path, Report(), self.progress)
            try:
                with Campaign.open(path) as campaign:
                    if exchange._fetch(campaign):
                        fetched.append(path)
            except (LinkLost, Declined):
                raise
            except Problem:
                pass  # the file is unreadable, or conflicts with the board
            finally:
                if exchange.report.pulled:
                    self.report.say(
                        f"Fetched {count_actions(exchange.report.pulled)} into {path} first."
                    )
                self.report.notes += [
                    f"In {path}: {sentence}" for sentence in exchange.report.sentences()
                ]
        return fetched

    def _fetch(self, campaign: Campaign) -> bool:
        """Receive all that the board has, and send nothing. Return whether that succeeded."""
        migration.upgrade(campaign.database)
        for _ in range(_MAX_ROUNDS):
            self.board.greet()
            relation = classify(campaign, self.board, self.progress)
            if isinstance(relation, OtherCampaign):
                break
            self._receive(campaign, relation)
            if isinstance(relation, Same | LaptopAhead):
                fetch_library(campaign, self.board, self.report)
                return True
        return False


def _newer_board_problem() -> Problem:
    return Problem(
        "The board's campaign is from a later version of Hit Dice, so it is left untouched.",
        "Upgrade hitdice on this computer.",
    )
