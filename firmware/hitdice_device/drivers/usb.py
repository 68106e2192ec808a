"""The USB serial port, which the firmware shares with the REPL."""

import select
import sys

from micropython import const, kbd_intr

# A byte costs about 70 microseconds, and a press should not wait long for a batch.
_BATCH = const(64)


class UsbPort:
    def __init__(self) -> None:
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)
        self._inbox = memoryview(bytearray(256))

    def waiting(self) -> bool:
        return bool(self._readable.poll(0))

    def read(self, limit: int) -> bytes:
        # A poll promises one byte, and reading more than there is would block.
        ready, read, inbox = self._readable.ipoll, sys.stdin.buffer.readinto, self._inbox
        byte = inbox[255:]
        count = 0
        limit = min(limit, 255)
        while count < limit:
            for _ in ready(0):
                read(byte)
                if byte[0] == 3:  # a Ctrl-C that came while shielded
                    raise KeyboardInterrupt
                inbox[count] = byte[0]
                count += 1
                break
            else:
                break
        return bytes(inbox[:count]) if count else b""

    def write(self, data: bytes) -> int:
        # A poll promises room for one byte. One too many stalls for 500 ms if nobody reads.
        ready, write = self._writable.ipoll, sys.stdout.buffer.write
        count = min(len(data), _BATCH)
        for sent in range(count):
            for _ in ready(0):
                write(data, sent, 1)  # type: ignore[call-overload]
                break
            else:
                return sent
        return count

    def write_all(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)

    def shield(self, on: bool) -> None:
        kbd_intr(-1 if on else 3)
