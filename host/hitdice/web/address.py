"""Where the table screen listens, and who may reach it there."""

import secrets
import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr
import segno

from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.tcp import address_of, listen

USUAL_PORT = 4820


class Address:
    """It holds the port open. With `lan`, every path starts with a secret."""

    def __init__(self, wanted: tuple[str, int] | None = None, lan: bool = False) -> None:
        host = wanted[0] if wanted else "0.0.0.0" if lan else "127.0.0.1"
        if not (lan or _is_loopback(host)):
            raise Problem(
                f"{host} is not this laptop's loopback address, so others could reach it.",
                "Add --lan, which puts a secret in the address, or listen on 127.0.0.1.",
            )
        hosts = network_addresses() if host in ("0.0.0.0", "::") else [host]
        if not hosts:
            raise Problem("This laptop is on no network.", "Join the players' Wi-Fi first.")
        self.lan = lan
        self.path = f"/{_secret()}/" if lan else "/"
        self.socket = listen(*wanted) if wanted else _usual_or_free(host)
        self.urls = [f"http://{address_of(one, self.socket)}{self.path}" for one in hosts]
        self._names = {"localhost", host.lower()}

    @property
    def url(self) -> str:
        return self.urls[0]

    def code(self) -> segno.QRCode:
        return segno.make_qr(self.url)

    def is_ours(self, host: str) -> bool:
        """Of a Host header. Another site can point a name of its own here, but not a number."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        with suppress(ValueError):
            return ip_address(name).is_loopback or self.lan
        return name.lower() in self._names


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


def _usual_or_free(host: str) -> socket.socket:
    """The same port each time lets open pages find a server that was started again."""
    with suppress(Problem):
        return listen(host, USUAL_PORT)
    return listen(host, 0)


def network_addresses() -> list[str]:
    """The likeliest to be a home network's is first. 172 is often a container's, and 10 a VPN's."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


def forget_secret() -> None:
    (data_folder() / "table-secret").unlink(missing_ok=True)


def _secret() -> str:
    """It is kept, so that a player scans the code once for the whole campaign."""
    path = data_folder() / "table-secret"
    kept = path.read_text("ascii", "replace") if path.exists() else ""
    if len(kept) != 32 or not kept.isalnum():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        path.write_text(kept := secrets.token_hex(16))
    return kept
