"""Reruns a stored action: runs its rule again, with the same dice, at a table that has changed.

Both a merge and `hitdice amend` do that. Nothing here talks to a board.
"""
