"""One module for each kind of screen. Rare ones are imported when they are first opened."""
