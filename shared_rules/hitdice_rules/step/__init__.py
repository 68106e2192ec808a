"""The step game, Hit Dice Dungeons, in which a creature is one die that shrinks with each wound."""
