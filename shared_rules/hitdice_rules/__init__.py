"""Everything the board and the laptop must agree on. No I/O, clock or hardware."""

VERSION = "1.1.0"
