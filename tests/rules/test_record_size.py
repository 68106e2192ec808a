"""Records stay small enough for 5,000 to fit beside the firmware."""

import pytest

from hitdice_rules.ledger import Ledger
from tests.rigs.random_play import TypicalPlayer


def mean_size(game):
    """Bytes with the newline, over records 1,000 to 5,000 of suggested play."""
    records = TypicalPlayer(Ledger.start(game, "typical"), 1).play(5000)
    sizes = [len(record.line) + 1 for record in records if record.number >= 1000]
    return sum(sizes) / len(sizes)


@pytest.mark.parametrize(("game", "most"), [("pool", 95), ("step", 94)])
def test_typical_records_do_not_grow(game, most):
    assert mean_size(game) <= most
