"""Snowball Fight: the least that a game can be. Only the tests register it."""
