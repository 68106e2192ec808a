"""The virtual device: the real firmware, with the laptop in place of the drivers.

Importing this package makes `import framebuf` work on CPython, as the firmware expects.
"""

import sys

from hitdice.virtual import framebuf

sys.modules.setdefault("framebuf", framebuf)
