"""A seeded random generator of unbiased faces for any die."""

from hashlib import sha256


class Generator:
    """A generator that runs SHA-256 in counter mode, so a weak seed will do if it never repeats."""

    def __init__(self, seed: bytes) -> None:
        self._key = b""
        self._blocks = 0  # the counter: how many blocks of 32 random bytes have been made
        self.add_entropy(seed)

    def add_entropy(self, entropy: bytes) -> None:
        """Mix more bytes into the key."""
        self._key = sha256(self._key + entropy).digest()
        self._block = b""
        self._at = 32  # the offset of the next unused byte in `_block`. 32 forces a new block.

    def face(self, sides: int) -> int:
        """Return a random face from 1 to `sides`."""
        # To avoid bias, discard 16-bit draws at or above the last multiple of `sides`.
        limit = 65536 - 65536 % sides
        while True:
            if self._at == 32:
                self._blocks += 1
                self._block = sha256(self._key + self._blocks.to_bytes(8, "big")).digest()
                self._at = 0
            draw = self._block[self._at] << 8 | self._block[self._at + 1]
            self._at += 2
            if draw < limit:
                return draw % sides + 1
