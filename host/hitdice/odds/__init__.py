"""Chances: of a roll, a hit, a duel and a whole fight, and of the luck that a party has had."""
