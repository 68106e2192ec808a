"""The laptop's end of the emulated USB cable, and a TCP port that pyserial can open on it."""

import select
import socket

from rp2040py.usb.cdc import USBCDC

PACKET_MICROSECONDS = 60  # full-speed USB carries about nineteen 64-byte packets a millisecond


class Cable:
    def __init__(self, mcu):
        self.received = bytearray()
        self.connected = False
        self._unsent = bytearray()
        self._wanted = 0
        self._reading = True
        self._unacknowledged = False
        self._usb = usb = mcu.usb_ctrl
        self._cdc = cdc = USBCDC(usb)
        cdc.on_serial_data = self.received.extend
        cdc.on_device_connected = lambda: setattr(self, "connected", True)

        # As it comes, the emulator answers every read at once with an empty packet, which keeps
        # the chip awake, and accepts every write. A real host does neither.
        control_read, reset, ready = usb.on_endpoint_read, usb.on_reset, usb._indicate_buffer_ready

        def on_read(endpoint, size):
            if endpoint == cdc._out_endpoint:
                self._wanted = size
                self.pump()
            else:
                control_read(endpoint, size)

        def on_ready(endpoint, out):
            if endpoint == cdc._in_endpoint and not out and not self._reading:
                self._unacknowledged = True
            else:
                ready(endpoint, out)

        def on_reset():
            self.connected = self._unacknowledged = False
            self._wanted = 0
            self._unsent.clear()
            reset()

        usb.on_endpoint_read, usb.on_reset, usb._indicate_buffer_ready = on_read, on_reset, on_ready

    def send(self, data):
        self._unsent += data

    def pump(self):
        if self._wanted and self._unsent and self.connected:
            packet = bytes(self._unsent[: self._wanted])
            del self._unsent[: self._wanted]
            self._wanted = 0
            self._usb.endpoint_read_done(self._cdc._out_endpoint, packet, PACKET_MICROSECONDS)

    def set_reading(self, reading):
        """A host that holds the port open without reading lets the board's buffer fill."""
        self._reading = reading
        if reading and self._unacknowledged:
            self._unacknowledged = False
            self._usb._indicate_buffer_ready(self._cdc._in_endpoint, False)


class Server:
    """One client at a time, on loopback."""

    def __init__(self):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._client = None
        self.url = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def exchange(self, cable):
        """Move waiting bytes both ways."""
        try:
            if self._client and cable.received:
                self._client.sendall(cable.received)
                cable.received.clear()
            if select.select([self._client or self._listener], [], [], 0)[0]:
                if not self._client:
                    self._client = self._listener.accept()[0]
                    self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    del cable.received[:-256]  # all that a board keeps while nobody listens
                elif data := self._client.recv(4096):
                    cable.send(data)
                else:
                    self.hang_up()
        except ConnectionError:
            self.hang_up()

    def hang_up(self):
        if self._client:
            self._client.close()
            self._client = None

    def close(self):
        self.hang_up()
        self._listener.close()
