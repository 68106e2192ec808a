"""The pool game, Dungeons & Hit Dice."""
