"""Dice expressions such as `4d6kh3+2`: parsing, explaining, rolling and saving them."""
