"""Rolls formulas with given faces, on either interpreter: one JSON [data, faces] a line."""

import json
import sys

from hitdice_rules.dice import Dice
from hitdice_rules.formula import Formula
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import dump
from hitdice_rules.story import tell


def outcome(data, faces):
    formula = Formula(data)
    arguments = [formula.text(), "", 0, data]
    ledger = Ledger.start("pool", "c")
    record = ledger.perform("expression", arguments, Dice(None, faces), "a")
    landed = tell(record, ledger.table).formula_dice
    kept = [[pool.kept_indexes(dice) for pool, dice in zip(formula.pools, one)] for one in landed]
    totals = [formula.total(one) for one in landed]
    return dump([record.args, record.rolls, kept, totals, formula.verdict(totals)]).decode()


if __name__ == "__main__":
    for line in sys.stdin:
        print(outcome(*json.loads(line)))
