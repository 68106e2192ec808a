"""Whatever anyone was shown is afterwards in the campaign, set aside by name, or in a backup."""

from collections import Counter

from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from tests.compat.releases import Host
from tests.host.sync import world
from tests.tiers import FULL, ROOT


def test_nothing_is_lost_whatever_befalls_two_boards_and_two_laptops():
    with Host(ROOT) as today:

        class Today(world.World):
            host, counts = today, Counter()

        runs = settings(max_examples=1000 if FULL else 40, stateful_step_count=40)
        run_state_machine_as_test(Today, settings=runs)
    print(dict(Today.counts))
    assert Today.counts["backups"] and Today.counts["conflicts"]


def test_two_laptops_bring_a_lost_action_back_once_though_one_had_it_after_a_stand_in():
    with Host(ROOT) as today:
        state = type("Today", (world.World,), {"host": today, "counts": Counter()})()
        state.begin(game="pool")
        rolls = ["roll"] * 3
        state.play_at_a_board(which=0, deeds=rolls, then=None)
        state.damage_a_tail_and_play_on(which=0, harm="cut", deeds=rolls, then=0)
        state.play_at_a_board(which=1, deeds=rolls, then=None)
        state.damage_a_tail_and_play_on(which=0, harm="wrecked", deeds=rolls[:2], then=1)
        state.damage_a_tail_and_play_on(which=1, harm="deleted", deeds=["prize", "roll"], then=1)
        state.play_at_a_board(which=1, deeds=["harm"], then=0)
        shelf = state.lineage.of_file(state.files[0]).shelf
        state.teardown()
    assert ["another computer" in reason for _, _, reason in shelf] == [True, True]


def test_a_laptop_with_a_placeholder_does_not_repeat_actions_that_the_board_has_undamaged():
    with Host(ROOT) as today:
        state = type("Today", (world.World,), {"host": today, "counts": Counter()})()
        state.begin(game="pool")
        state.play_at_a_board(which=1, deeds=["prize", "roll", "roll"], then=0)
        state.damage_a_tail_and_play_on(which=1, harm="wrecked", deeds=["roll"], then=1)
        state.play_at_a_board(which=0, deeds=["roll", "roll"], then=None)
        state.damage_a_tail_and_play_on(which=0, harm="deleted", deeds=["prize"], then=0)
        state.sync(which=1, board=0)
        file = state.lineage.of_file(state.files[1])
        state.teardown()
    placeholder, *repeats = [reason for _, _, reason in file.shelf]
    assert "its record is missing" in placeholder
    assert ["another computer" in reason for reason in repeats] == [True, True]
    assert [len(record.rolls) for record in file.log[2:]] == [0, 1, 1, 1]
