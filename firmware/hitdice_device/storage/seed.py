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
        # The seed may repeat, but the position cannot: a roll is shown only once it is saved.
        seed += repr(position).encode()
    finally:
        hardware.port.shield(False)
    return Generator(seed)
