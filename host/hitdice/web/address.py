"""Decides where the table screen listens, and who may reach it there."""

import secrets
import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.tcp import address_of, listen

DEFAULT_PORT = 4820
_DISTANT_ADDRESS = "192.0.2.1"  # reserved for documentation, so only a default route leads to it


class Address:
    """A listening socket, and the URLs that reach it.

    With `lan`, other machines may connect, and every path starts with a secret.
    """

    def __init__(self, wanted: tuple[str, int] | None = None, lan: bool = False) -> None:
        default_host = "0.0.0.0" if lan else "127.0.0.1"
        host = wanted[0] if wanted else default_host
        if not (lan or _is_loopback(host)):
            raise Problem(
                f"{host} is not this laptop's loopback address, so others could reach it.",
                "Add --lan, which puts a secret in the address, or listen on 127.0.0.1.",
            )
        hosts = network_addresses() if host in ("0.0.0.0", "::") else [host]
        if not hosts:
            raise Problem("This laptop is on no network.", "Join the players' Wi-Fi first.")
        self.lan = lan
        self.hosts = hosts  # this laptop's addresses, the likeliest to work first
        self.path = f"/{_secret()}/" if lan else "/"
        self.socket = listen(*wanted) if wanted else _listen_on_default_or_free_port(host)
        self.urls = [f"http://{address_of(name, self.socket)}{self.path}" for name in hosts]
        self._host_names = {"localhost", host.lower()}

    @property
    def url(self) -> str:
        return self.urls[0]

    def accepts_host(self, host: str) -> bool:
        """Return whether to answer a request that has this Host header.

        Unknown names are refused because another site can point a name of its own at this laptop
        (DNS rebinding). It cannot do that with a numeric address.
        """
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        with suppress(ValueError):
            return ip_address(name).is_loopback or self.lan
        return name.lower() in self._host_names


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


def _listen_on_default_or_free_port(host: str) -> socket.socket:
    """Listen on the default port if possible, and otherwise on any free port.

    Using the same port each time lets open pages reconnect to a server that was restarted.
    """
    with suppress(Problem):
        return listen(host, DEFAULT_PORT)
    return listen(host, 0)


def network_addresses() -> list[str]:
    """Return this laptop's IPv4 addresses, starting with that of its default route.

    The rest start with the likeliest to be on a home network. An address that starts with 172 is
    often a container's, and one that starts with 10 a VPN's.
    """
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    default = _default_route_address()
    return sorted(
        dict.fromkeys(usable),
        key=lambda ip: (ip != default, not ip.startswith("192.168."), ip.startswith("172.")),
    )


def _default_route_address() -> str:
    """Return the address from which this laptop would reach the internet, or "" if it has none."""
    # Connecting a UDP socket only looks up the route, and sends nothing.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((_DISTANT_ADDRESS, 9))
        return str(probe.getsockname()[0])
    return ""


def forget_secret() -> None:
    """Delete the stored secret, so that the next address on the network gets a new one."""
    (data_folder() / "table-secret").unlink(missing_ok=True)


def _secret() -> str:
    """Return the secret for URLs, creating it if necessary.

    The secret is stored, so that a player scans the QR code only once for the whole campaign.
    """
    path = data_folder() / "table-secret"
    secret = path.read_text("ascii", "replace") if path.exists() else ""
    if len(secret) != 32 or not secret.isalnum():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        secret = secrets.token_hex(16)
        path.write_text(secret)
    return secret
