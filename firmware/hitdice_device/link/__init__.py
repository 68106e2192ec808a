"""The board's end of the serial link to a laptop."""
