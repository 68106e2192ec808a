"""A headless board behind a loopback port, for a laptop that is a real process."""

import socket
import threading
from contextlib import contextmanager, suppress


@contextmanager
def served(table, meddle=None):
    """Gives the port's URL. `meddle(frames)` runs before each frame goes, in either direction.

    It pulls the cable by raising OSError. The table must be left alone until the block ends.
    """

    def serve(listener):
        frames = 0
        with suppress(OSError), listener.accept()[0] as client, client.makefile("rb") as requests:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for request in requests:
                if meddle:
                    meddle(frames)
                table.port.send(request)
                table.settle()
                reply = table.port.receive()
                if meddle:
                    meddle(frames + 1)
                client.sendall(reply)
                frames += 2

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=serve, args=(listener,), daemon=True)
        thread.start()
        try:
            yield f"socket://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            socket.create_connection(listener.getsockname()).close()  # in case nobody came
            thread.join()
