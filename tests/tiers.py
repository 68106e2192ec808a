"""Which test tiers this machine can run."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MICROPYTHON = os.environ.get("HITDICE_MICROPYTHON") or shutil.which("micropython")
PICO_UF2 = os.environ.get("HITDICE_PICO_UF2")
PICO_W_UF2 = os.environ.get("HITDICE_PICO_W_UF2")  # the Pico W's own build, to upgrade from
_BROWSERS = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
CHROMIUM = os.environ.get("HITDICE_CHROMIUM") or next(_BROWSERS, None)
FULL = bool(os.environ.get("HITDICE_FULL"))  # the long versions of the soak tests


def micropython(script, *args, heap="4M", stdin=None, timeout=3600, root=ROOT):
    """Run a script on Unix MicroPython, and return what it printed."""
    path = ":".join(str(root / folder) for folder in ("shared_rules", "firmware", "."))
    done = subprocess.run(
        [MICROPYTHON, "-X", f"heapsize={heap}", str(script), *map(str, args)],
        env={**os.environ, "MICROPYPATH": f"{path}:.frozen"},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout
