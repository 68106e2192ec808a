"""Seeds the dice so that no two boots roll alike, even if the hardware's entropy is stuck."""

from hashlib import sha256

from hitdice_device.storage import files
from hitdice_rules.dice import Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.hardware import Hardware


def generator(hardware: "Hardware") -> Generator:
    """Each boot hashes the last boot's seed with new entropy, and saves it before any roll."""
    path = hardware.folder + "/seed"
    seed = sha256(files.read(path) + hardware.system.entropy()).digest()
    hardware.port.shield(True)
    try:
        files.write(path, seed)
    except OSError:
        # No roll is shown unless it is saved, so the campaign has moved on since the last one.
        for name in ("state", "tail"):
            seed += files.read(hardware.folder + "/campaign/" + name)
    finally:
        hardware.port.shield(False)
    return Generator(seed)
