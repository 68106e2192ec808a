"""Seeds the dice so that no two boots roll alike, even if the hardware's entropy is stuck."""

from hashlib import sha256

from hitdice_device.storage import files
from hitdice_rules.generator import Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.hardware import Hardware


def generator(hardware: "Hardware", position: object = None) -> Generator:
    """Each boot hashes the last boot's seed with new entropy, and saves it before any roll."""
    path = hardware.folder + "/seed"
    seed = hardware.system.entropy()
    hardware.port.shield(True)
    try:
        seed = sha256(files.read(path) + seed).digest()
        files.write(path, seed)
    except OSError:
        # No roll is shown unless it is saved, so the campaign has moved on since the last one.
        seed += repr(position).encode()
    finally:
        hardware.port.shield(False)
    return Generator(seed)
