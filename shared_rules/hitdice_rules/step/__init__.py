"""The step game, Hit Dice Dungeons."""

# The everyday modules. Each imports only those before it.
PARTS = "state armoury bestiary threat perils rounds rests party turns words game"
