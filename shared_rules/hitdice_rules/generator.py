"""Fair faces for any die, from a seed."""

from hashlib import sha256


class Generator:
    """SHA-256 in counter mode, so that weak entropy is enough as long as it never repeats."""

    def __init__(self, seed: bytes) -> None:
        self._key = b""
        self._blocks = 0
        self.add_entropy(seed)

    def add_entropy(self, entropy: bytes) -> None:
        self._key = sha256(self._key + entropy).digest()
        self._block = b""
        self._at = 32

    def face(self, sides: int) -> int:
        # Draws from the uneven top of the range are thrown away, which leaves no bias.
        even = 65536 - 65536 % sides
        while True:
            if self._at == 32:
                self._blocks += 1
                self._block = sha256(self._key + self._blocks.to_bytes(8, "big")).digest()
                self._at = 0
            draw = self._block[self._at] << 8 | self._block[self._at + 1]
            self._at += 2
            if draw < even:
                return draw % sides + 1
