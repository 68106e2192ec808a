"""The virtual device: the real firmware, with the laptop in place of the drivers.

Importing this package makes `import framebuf` work on CPython, as the firmware expects. `bench`,
`parts` and `script` also run on Unix MicroPython, so tests can compare the two Pythons.
"""

import sys

if sys.implementation.name != "micropython":
    from hitdice.virtual import framebuf

    sys.modules.setdefault("framebuf", framebuf)
