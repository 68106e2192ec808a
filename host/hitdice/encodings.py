"""Which encoding a file that people saved is in."""

from charset_normalizer import from_bytes

# Unicode, and Windows' Western code page. Short lists of names cannot tell more apart.
_LIKELY = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]


def guess(data: bytes) -> str:
    """UTF-8 if none fits, so that decoding fails."""
    best = from_bytes(data, cp_isolation=_LIKELY, threshold=1.0, preemptive_behaviour=False).best()
    return best.encoding if best else "utf_8"
