"""The pool game, Dungeons & Hit Dice."""

# The everyday modules. Each imports only those before it.
PARTS = "state bestiary experience combat powers party turns chance words game"
