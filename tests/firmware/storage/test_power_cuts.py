"""Power cuts, wear and full flash, on real MicroPython and real littlefs."""

import json
from collections import Counter
from pathlib import Path

import pytest

from tests.tiers import FULL, micropython

pytestmark = pytest.mark.micropython
HERE = Path(__file__).parent
GAMES = ("pool", "step")


def run(script, *args, heap="16M"):
    return json.loads(micropython(HERE / script, *args, heap=heap))


def test_every_restart_gives_the_state_before_or_after_the_interrupted_step():
    cuts = Counter()
    for game, chip in [("pool", "roomy"), ("step", "cramped")] + [("step", "roomy")] * FULL:
        found = run("power_cuts.py", game, chip, 800, 1 if FULL else 50)
        assert found["trim"], f"the {chip} chip was never trimmed"
        cuts.update(found)
    print(cuts.total(), "power cuts:", dict(cuts))
    assert set(+cuts) == {
        *("boot", "start", "save", "undo", "pause", "fold", "snapshot", "trim"),
        *("push", "mark", "fill", "restart"),
    }
    assert cuts.total() >= (10_000 if FULL else 200)


@pytest.mark.skipif(not FULL, reason="each restart reads 11,000 actions; set HITDICE_FULL")
def test_so_it_does_on_a_pico_that_has_begun_to_drop_its_oldest_history():
    cuts = run("power_cuts.py", "step", "aged", 300, 50, heap="256M")
    print(sum(cuts.values()), "power cuts:", cuts)
    assert cuts["trim"] and cuts["save"] and cuts["fill"]


@pytest.mark.parametrize("game", GAMES)
def test_a_cut_during_recovery_only_delays_it(game):
    cuts = run("recovery_cuts.py", game, 1 if FULL else 3)
    print(sum(cuts.values()), "power cuts in recovery:", cuts)
    assert all(cuts.values())


@pytest.mark.parametrize("mode", ["idle", "busy"])
@pytest.mark.parametrize("game", GAMES)
def test_an_action_costs_at_most_four_tenths_of_an_erase(game, mode):
    wear = run("wear.py", game, mode, 7000 if FULL else 0, 4, 3)
    print(game, mode, wear)
    assert 0.1 < wear["erases"] <= 0.4
    assert wear["most_erases_in_a_pause"] <= 3 and wear["pauses_with_more_than_one"] < 0.25
    assert wear["longest_replay"] <= (60 if mode == "idle" else 80)


@pytest.mark.parametrize(
    "case",
    [
        "a_small_flash_keeps_the_newest_5000_actions_and_warns_before_any_go",
        "history_that_a_laptop_has_goes_without_a_word",
        "the_previous_campaign_goes_before_any_history",
        "an_earlier_campaign_that_no_laptop_has_is_kept_and_asked_about",
        "nothing_is_dropped_for_a_file_that_cannot_fit",
        "play_goes_on_by_trimming_when_other_files_fill_the_flash",
        "an_action_is_refused_when_nothing_can_be_freed",
        "an_endless_fill_stops_short_of_the_history",
        "damage_is_mended_on_a_full_flash",
        "a_save_is_one_write_and_a_boot_reads_no_old_history",
        "a_cut_in_renaming_a_neighbour_does_not_hide_the_campaign",
    ],
)
def test_on_a_small_chip(case):
    assert micropython(HERE / "full_flash.py", case, heap="16M").strip() == "done"
