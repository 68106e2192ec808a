"""The pool game, Dungeons & Hit Dice, in which a creature is a pool of dice of one size."""
