"""Calculates the odds of a roll, a hit, a duel or a whole fight, and tests dice for fairness."""
