"""Reconciles a campaign file with a board: decides how the two differ, and what to do about it.

Start with `exchange.py`. It reaches the board through `hitdice.transport`, and merges with
`hitdice.rerun`.
"""
