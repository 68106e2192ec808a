import socket
import time

import pytest
import serial

from hitdice.errors import Problem
from hitdice.virtual.port import SocketPort


@pytest.fixture
def port():
    port = SocketPort()
    yield port
    port.close()


def read_some(port):
    deadline = time.monotonic() + 30
    while not (data := port.read(100)):
        assert time.monotonic() < deadline
        port.wait(0.05)
    return data


def call(port):
    host = socket.create_connection(("127.0.0.1", int(port.url.rpartition(":")[2])), timeout=30)
    host.sendall(b"!")
    return host


def test_pyserial_opens_it_like_any_other_port(port):
    with serial.serial_for_url(port.url, timeout=30) as host:
        host.write(b"hello\n")
        assert read_some(port) == b"hello\n"
        port.write_all(b"well met\n")
        assert host.readline() == b"well met\n"


def test_a_host_that_stops_reading_never_blocks_a_write(port):
    with call(port):
        read_some(port)
        assert 0 in (port.write(bytes(65536)) for _ in range(10_000))


def test_the_newest_bytes_written_to_nobody_reach_the_next_host(port):
    assert port.write(b"old" * 500 + b"new") == 1503
    with call(port) as host:
        read_some(port)
        assert host.recv(1000) == (b"old" * 500 + b"new")[-256:]


def test_a_second_host_is_turned_away_until_the_first_has_left(port):
    with call(port) as first:
        read_some(port)
        with socket.create_connection(first.getpeername(), timeout=30) as second:
            port.wait(30)
            port.read(1)
            assert second.recv(1) == b""
    with call(port):
        assert read_some(port) == b"!"


def test_an_address_in_use_is_refused_with_a_remedy(port):
    with pytest.raises(Problem, match="Cannot listen on 127.0.0.1.*--listen"):
        SocketPort("127.0.0.1", int(port.url.rpartition(":")[2]))


def test_a_host_at_the_side_door_gives_way(port):
    with serial.serial_for_url(port.listen_on_second_url(), timeout=30) as resident:
        resident.write(b"?")
        read_some(port)
        with call(port):
            assert read_some(port) == b"!"
            with pytest.raises(serial.SerialException):
                resident.read(1)
