"""Reads random tables from the files in which people keep them, and writes them out again.

`reading` picks a reader for a file. Each reader finds `RawTable`s, and `checking` makes those into
random tables, or lists their faults. `cross_checks` looks at them together, and `importing` saves
them.
"""
