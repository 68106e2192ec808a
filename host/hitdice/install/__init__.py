"""Puts MicroPython and the firmware on a board, and finds what is wrong with one."""
