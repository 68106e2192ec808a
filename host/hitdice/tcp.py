"""Parses TCP addresses and opens listening sockets, with readable errors."""

import os
import socket

from hitdice.errors import Problem


def host_and_port(text: str) -> tuple[str, int]:
    """Parse HOST:PORT or socket://HOST:PORT. An empty host means 127.0.0.1."""
    host, _, port = text.removeprefix("socket://").rpartition(":")
    if not (port.isascii() and port.isdigit() and int(port[:9]) <= 65535):
        raise Problem(f"{text!r} is not HOST:PORT, such as 127.0.0.1:7777")
    return host.strip("[]") or "127.0.0.1", int(port)


def listen(host: str, port: int) -> socket.socket:
    """Return a socket that listens on this address, or raise a Problem that says why it cannot."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        code = getattr(error, "errno", None) or 0
        raise Problem(
            f"Cannot listen on {host}:{port}: "
            f"{os.strerror(code).lower() if code > 0 else 'unknown host'}.",
            "Choose another --listen address, or leave it out to get a free port.",
        ) from error


def address_of(host: str, listener: socket.socket) -> str:
    """Return the listener's HOST:PORT for use in a URL, with an IPv6 host in brackets."""
    url_host = f"[{host}]" if ":" in host else host
    return f"{url_host}:{listener.getsockname()[1]}"
