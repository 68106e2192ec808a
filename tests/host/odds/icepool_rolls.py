"""Expressions, each with the same roll as icepool builds it."""

from icepool import Die, d

from hitdice_rules.dice_pool import MAX_EXPLOSIONS

FATE = Die([-1, 0, 1])


def exploding(die, *faces):
    return die.explode(faces or None, depth=MAX_EXPLOSIONS)


def rerolling(sides, *faces, depth="inf"):
    return d(sides).reroll(faces, depth=depth)


SMALL = {
    "20d6+3": lambda: 20 @ d(6) + 3,
    "2d6-3d4+1d1": lambda: 2 @ d(6) - 3 @ d(4) + 1,
    "10-(2d6-1d4-3)": lambda: 10 - (2 @ d(6) - d(4) - 3),
    "10d10kh4": lambda: d(10).highest(10, 4),
    "5d8dh2-2d20kh1": lambda: d(8).lowest(5, 3) - d(20).highest(2, 1),
    "3d6!": lambda: 3 @ exploding(d(6)),
    "3d4!kh2": lambda: exploding(d(4)).highest(3, 2),
    "2d6e>4": lambda: 2 @ exploding(d(6), 5, 6),
    "2d6e1": lambda: 2 @ exploding(d(6), 1),
    "2d6r1!": lambda: 2 @ exploding(rerolling(6, 1)),
    "2d6ro<3+3": lambda: 2 @ rerolling(6, 1, 2, depth=1) + 3,
    "4d6r1dl1": lambda: rerolling(6, 1).highest(4, 3),
    "3d6mi2ma5": lambda: 3 @ d(6).clip(2, 5),
    "12d10>=8": lambda: 12 @ (d(10) >= 8),
    "5d10ro1>=8": lambda: 5 @ (rerolling(10, 1, depth=1) >= 8),
    "3d6*10+1d4*0": lambda: (3 @ d(6)) * 10,
    "(1d8-5)*1d4/3": lambda: (d(8) - 5) * d(4) // 3,
    "-1d6/2": lambda: -d(6) // 2,
    "4dF+2": lambda: 4 @ FATE + 2,
    "5dFkh4-2dF": lambda: FATE.highest(5, 4) - 2 @ FATE,
}
# The most of each kind that a table is likely to ask, for the benchmark.
LARGE = {
    "40d6+20d8+10": lambda: 40 @ d(6) + 20 @ d(8) + 10,
    "100d20": lambda: 100 @ d(20),
    "4d6dl1": lambda: d(6).highest(4, 3),
    "20d10kh10": lambda: d(10).highest(20, 10),
    "2d20kh1+1d4+5": lambda: d(20).highest(2, 1) + d(4) + 5,
    "20d6!": lambda: 20 @ exploding(d(6)),
    "10d6e>4": lambda: 10 @ exploding(d(6), 5, 6),
    "10d10!kh5": lambda: exploding(d(10)).highest(10, 5),
    "40d6r1": lambda: 40 @ rerolling(6, 1),
    "40d6ro<3": lambda: 40 @ rerolling(6, 1, 2, depth=1),
    "40d6mi2": lambda: 40 @ d(6).clip(2, 6),
    "100d10>=8": lambda: 100 @ (d(10) >= 8),
    "20d10!>=8": lambda: 20 @ exploding(d(10)).map(lambda n: (n - 1) // 10 + ((n - 1) % 10 >= 7)),
    "(20d6+10)*1d4/2": lambda: (20 @ d(6) + 10) * d(4) // 2,
    "100dF": lambda: 100 @ FATE,
}
