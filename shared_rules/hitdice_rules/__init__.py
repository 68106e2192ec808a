"""Everything the board and the laptop must agree on. No I/O, clock or hardware."""

VERSION = "1.2.0"
