"""`classify` names how the two ends relate, and changes neither of them."""

import shutil

import pytest

from hitdice.campaign.store import Campaign
from hitdice.progress import ignore_progress
from hitdice.sync import relation
from hitdice.transport.client import BoardClient
from tests.rigs.simulated_link.ends import Cable, HeadlessBoard, flash_of, pair, play, trim


@pytest.fixture
def ends(tmp_path):
    return pair(tmp_path)


def classified(board, laptop):
    before = flash_of(board), laptop.ids()
    with Campaign.open(laptop.path) as campaign:
        found = relation.classify(campaign, BoardClient(Cable(board), "cable"), ignore_progress)
    assert (flash_of(board), laptop.ids()) == before
    return found


def test_the_same_records(ends):
    assert isinstance(classified(*ends), relation.Same)


def test_new_actions_on_the_laptop(ends):
    board, laptop = ends
    laptop.do("roll")
    assert isinstance(classified(board, laptop), relation.LaptopAhead)


def test_new_actions_on_both_ends(ends):
    board, laptop = ends
    laptop.do("roll")
    play(board, 2)
    found = classified(board, laptop)
    assert isinstance(found, relation.BoardAhead)
    assert (found.agreed, [record.number for record in found.records]) == (3, [4, 5])


def test_a_board_that_has_dropped_actions_which_the_laptop_lacks(ends):
    board, laptop = ends
    play(board, 400)
    trim(board)
    found = classified(board, laptop)
    assert isinstance(found, relation.Gap)
    assert (found.agreed, found.resumes.first, found.is_proven) == (3, board.journal.oldest, False)


def test_a_campaign_that_was_played_on_two_boards(ends, tmp_path):
    board, laptop = ends
    other = HeadlessBoard(shutil.copytree(board.folder, tmp_path / "other"))
    board.do("day")
    laptop.sync(board)
    play(other, 2)
    assert isinstance(classified(other, laptop), relation.Fork)


@pytest.mark.parametrize("game", [None, "pool"])
def test_another_campaign_or_none(ends, tmp_path, game):
    _, laptop = ends
    board = HeadlessBoard(tmp_path / "other", game, campaign="another")
    assert isinstance(classified(board, laptop), relation.OtherCampaign)
