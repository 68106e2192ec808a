"""Runs a stored action's rule again at a table that has changed, with the same dice.

A merge and `amend` both do that. Nothing here talks to a board.
"""
