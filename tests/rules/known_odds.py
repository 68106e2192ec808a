"""Chances worked out apart from the rules. Those of duels are rounded to nine places."""

# attacker, defender, chance
HIT = [
    ("1d10", "1d4", "3/4"),
    ("1d4", "1d10", "3/20"),
    ("1d6", "1d6", "5/12"),
    ("2d10", "2d10", "933/2000"),
    ("2d10", "3d8", "15567/51200"),
    ("3d12", "3d8", "28487/36864"),
    ("1d4", "6d20", "0"),
    ("4d10", "6d12", "144187927/3317760000"),
]

# who strikes first, the other, chance
DUEL = [
    ("1d10", "1d4", "0.952380952"),
    ("1d4", "1d10", "0.190476190"),
    ("1d6", "1d6", "0.631578947"),
    ("2d10", "2d10", "0.636949440"),
    ("2d10", "3d8", "0.247722817"),
    ("3d12", "3d8", "0.968335916"),
    ("1d4", "6d20", "0.000000000"),
    ("4d10", "6d12", "0.000126409"),
]

# pool, chance
SEARCH = [("1d6", "1/6"), ("2d6", "11/36"), ("5d6", "4651/7776")]

# die, top of the range, roll, chance
STEP_DOWN = [
    (4, 3, "plain", "3/4"),
    (4, 3, "advantage", "9/16"),
    (4, 3, "disadvantage", "15/16"),
    (4, 5, "plain", "1"),
    (4, 5, "advantage", "1"),
    (4, 5, "disadvantage", "1"),
    (8, 1, "plain", "1/8"),
    (8, 1, "advantage", "1/64"),
    (8, 1, "disadvantage", "15/64"),
    (8, 4, "plain", "1/2"),
    (8, 4, "advantage", "1/4"),
    (8, 4, "disadvantage", "3/4"),
    (12, 5, "plain", "5/12"),
    (12, 5, "advantage", "25/144"),
    (12, 5, "disadvantage", "95/144"),
]
