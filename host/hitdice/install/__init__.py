"""Installs MicroPython and the firmware on a board, and diagnoses a board's faults."""
