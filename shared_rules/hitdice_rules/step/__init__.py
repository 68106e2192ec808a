"""The step game, Hit Dice Dungeons."""

# Modules to import in this order, so that none has far to nest.
PARTS = ("state", "armoury", "bestiary", "threat", "rounds", "game")
