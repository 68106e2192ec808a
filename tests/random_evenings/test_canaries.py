"""No secret reaches the players in a random evening, and the canaries would notice if one did."""

from collections import Counter

import pytest

from hitdice.campaign import history
from hitdice.core.players import actions, events, explored_map, feed
from hitdice.core.players import history as known_history
from hitdice_rules.table import Table
from tests.random_evenings.canaries import Canaries, canaries_in
from tests.random_evenings.evening import evening_of
from tests.random_evenings.model import VAULTS
from tests.tiers import FULL, ROOT

EVENINGS, STEPS = (8, 160) if FULL else (1, 80)


@pytest.mark.parametrize("game", ["pool", "step"])
def test_no_marker_reaches_any_output_for_players(tmp_path, game):
    counts = Counter()
    for seed in range(EVENINGS):
        with (
            evening_of(ROOT, tmp_path / f"seed{seed}", game, seed) as evening,
            canaries_in(evening) as canaries,
        ):
            canaries.play(STEPS)
        counts += evening.counts
    print(dict(counts))
    assert [name for name in dir(Canaries) if name.startswith("plant_") and not counts[name]] == []


# A mistake that someone might make in the players' view, and the secret that it would give away.
MISTAKES = {
    "plant_a_disguised_foe": (events, "group_name", lambda foe: foe.kind),
    "plant_a_former_name": (
        known_history.KnownHistory,
        "with_latest_names",
        lambda _, one, number: one,
    ),
    "plant_a_purse_and_an_item": (actions, "PUBLIC_VERBS", (*actions.PUBLIC_VERBS, "set")),
    "plant_untaken_treasure": (
        actions,
        "PUBLIC_NOTE_KINDS",
        (*actions.PUBLIC_NOTE_KINDS, "things"),
    ),
    "plant_a_wandering_note_and_a_random_roll": (
        actions,
        "_arrival_title",
        lambda story: " ".join(story.notes),
    ),
    "plant_an_undone_action": (feed, "is_correction", lambda record: False),
    "plant_a_dropped_action": (history, "with_code", lambda *_: []),
}


def test_each_of_these_mistakes_is_noticed(tmp_path):
    noticed = []
    with (
        evening_of(
            ROOT, tmp_path / "dm", "step", 0, lambda *fault: noticed.append(fault)
        ) as evening,
        canaries_in(evening) as canaries,
    ):
        # The treasure comes first, while there is no fight.
        for plant in sorted(MISTAKES, key=lambda name: "treasure" not in name):
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(*MISTAKES[plant])
                for _ in range(3):
                    canaries.plant(plant)
            assert [fault for fault in noticed if fault[0] == "secrets"], plant
            for screen in canaries.screens:
                screen.view.set_foe_dice(screen.view.foe_dice)  # which reads the history again
            noticed.clear()
            canaries.check_screens()
            assert noticed == []


@pytest.mark.parametrize("mistake", ["a hidden door", "the shape of a room"])
def test_a_mistake_in_the_players_map_is_noticed(tmp_path, monkeypatch, mistake):
    noticed = []
    with (
        evening_of(
            ROOT, tmp_path / "dm", "step", 0, lambda *fault: noticed.append(fault)
        ) as evening,
        canaries_in(evening) as canaries,
    ):
        assert canaries.secretly(f"room enter {min(VAULTS)}")
        assert noticed == []
        if mistake == "a hidden door":
            monkeypatch.setattr(explored_map, "_in_sight", lambda plan, *_: plan.corridors)
        else:
            monkeypatch.setattr(Table, "has_visited", lambda *_: True)
        canaries.check_commands()
    assert mistake in str(noticed)
