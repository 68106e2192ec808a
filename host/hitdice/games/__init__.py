"""Each game's laptop-only code, in a package named after the game. See `hitdice.addons`."""
