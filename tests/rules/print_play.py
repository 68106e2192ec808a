"""Prints every record of some random play, with its words and the state's hash after it."""

import sys

from hitdice_rules.story import tell
from hitdice_rules.wire import fingerprint
from tests.rigs.random_play import RandomPlayer, random_ledger


def transcript(game, seeds, count):
    for seed in range(seeds):
        ledger = random_ledger(game, seed)
        yield str(fingerprint(ledger.game))
        for record in RandomPlayer(ledger, seed).play(count):
            story = tell(record, ledger.table)
            yield record.line.decode()
            yield "|".join([story.title, story.verdict, story.reason] + story.notes)
            yield str(ledger.state_hash())
        for creature in ledger.table.creatures:
            yield "|".join(ledger.game.card(ledger.table, creature))
        for line in ledger.snapshot():
            yield line.decode()


if __name__ == "__main__":
    for text in transcript(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])):
        print(text)
