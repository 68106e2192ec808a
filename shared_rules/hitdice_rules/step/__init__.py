"""The step game, Hit Dice Dungeons."""
