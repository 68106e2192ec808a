"""What the laptop adds to each game, in a package of the game's name. See `hitdice.addons`."""
