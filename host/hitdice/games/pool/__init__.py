"""The pool game on the laptop."""
