"""Stands in for the app, so that the drivers are tested alone. It runs on the emulated chip.

Each event lights one more column and is logged. Bytes from the port: `w` writes 600 bytes to
flash with every event, `c` chatters on the port, `s` fills the stack and `h` shields the port
for 100 ms, and `?` asks for the log.
"""

import gc
import time


def fill_the_stack():
    """Wait two calls short of the limit, where a handler starts but cannot call anything."""
    try:
        depth_left = fill_the_stack()
    except RuntimeError:
        return 0
    if depth_left == 1:
        time.sleep_ms(100)
    return depth_left + 1


def run(board, mod, notice):
    frame = bytearray(1024)
    frame[1023] = 1
    board.display.show(frame, 0xFF)
    log, modes = [], b""
    checked = board.system.now()
    while True:
        event = board.keys.take()
        if event:
            if b"w" in modes:
                with open("/hitdice/scratch", "wb") as file:
                    file.write(frame[:600])
            board.system.sound("hit")
            frame[len(log)] = 0xFF
            log.append(event)
            board.display.show(frame, 0xFF)
            continue
        asked = board.port.read(16)
        modes += asked
        if b"?" in asked:
            board.port.write_all(("[%s]" % " ".join(log)).encode())
        if b"s" in asked:
            fill_the_stack()
        if b"h" in asked:
            board.port.shield(True)
            time.sleep_ms(100)
            board.port.shield(False)
        if b"c" in asked:
            gc.collect()  # so that no collection, of 9 ms, falls in the presses that are timed next
        if b"c" in modes:
            board.port.write(b"chatter " * 4)
        if time.ticks_diff(board.system.now(), checked) >= 1000:
            checked = board.system.now()
            board.display.check()
        board.system.nap(20 if b"c" in modes else 250)
