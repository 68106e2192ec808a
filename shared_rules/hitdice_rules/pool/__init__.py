"""The pool game, Dungeons & Hit Dice."""

# Modules to import in this order, so that none has far to nest.
PARTS = ("state", "combat", "powers", "game")
