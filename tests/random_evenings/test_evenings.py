"""Random evenings of each game keep the invariants in docs/code.md."""

from collections import Counter

import pytest

from tests.random_evenings.evening import evening_of
from tests.tiers import FULL, ROOT

EVENINGS, STEPS = (40, 250) if FULL else (2, 120)
ESSENTIALS = (
    "enter", "retreat", "end", "replace", "give", "undo", "amend", "merge",
    "actions on the board", "exact amendments", "exact merges",
    "reveal", "take", "conditions that ended",
)  # fmt: skip


@pytest.mark.parametrize("game", ["pool", "step"])
def test_random_evenings_keep_the_invariants(tmp_path, game):
    counts = Counter()
    for seed in range(EVENINGS):
        with evening_of(ROOT, tmp_path / f"seed{seed}", game, seed) as evening:
            evening.play(STEPS)
        counts += evening.counts
    print(dict(counts))
    assert [name for name in ESSENTIALS if not counts[name]] == []
    assert game == "step" or counts["turns"] > 20


FAULTS_OF_1_1 = {
    "step": {("gold", "end")},  # ending a fight destroyed the room's gold
    "pool": {
        ("items", "replace"),  # a dead hero's gear disappeared
        ("turn", "wander"),  # waiting foes lost their turn
        ("creatures", "amend"),  # a foe whose death was amended away was nowhere
        ("gold", "sync of set"),  # +200 was merged as an absolute value
    },
}


@pytest.mark.parametrize("game", FAULTS_OF_1_1)
def test_the_same_evenings_find_the_faults_of_release_1_1(source_of, tmp_path, game):
    unfound = set(FAULTS_OF_1_1[game])

    def broke(invariant, verb, detail):
        if (invariant, verb) in unfound:
            print(f"Seed {seed}, after {verb}, {invariant}: {detail}")
        unfound.discard((invariant, verb))

    for seed in range(20):
        with evening_of(source_of("1.1"), tmp_path / f"seed{seed}", game, seed, broke) as evening:
            evening.play(STEPS)
        if not unfound:
            break
    assert not unfound
