"""The serial link to a board: ports, requests, and moving records and files in either direction.

Nothing here decides what should be sent. That is the job of `hitdice.sync`.
"""
