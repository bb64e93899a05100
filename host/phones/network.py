"""Where phones can find this laptop."""

import errno
import socket
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple

import ifaddr

USUAL_PORT = 8765
EVERYWHERE, LOOPBACK = "0.0.0.0", "127.0.0.1"
WHY_NOT = (
    "If the page will not load: allow this program in the firewall, turn off any VPN, and put the phone on the same "
    "Wi-Fi, not mobile data. Guest networks often keep devices apart: then join the laptop and the phones to one "
    "phone's hotspot."
)
_MADE_UP_NAMES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "ppp", "zt", "lxc")
_MADE_UP_WORDS = ("virtual", "vpn", "vmware", "wireguard", "tailscale", "wintun", "zerotier")


class Address(NamedTuple):
    ip: str
    adapter: str

    @property
    def is_real(self) -> bool:
        """A VPN's or a container's adapter is one that phones cannot reach."""
        name = self.adapter.lower()
        return not name.startswith(_MADE_UP_NAMES) and not any(word in name for word in _MADE_UP_WORDS)


class Listening(NamedTuple):
    socket: socket.socket
    trouble: str  # why it is not where it was asked to be


def addresses() -> list[Address]:
    """The likeliest first."""
    found = [
        Address(each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not (IPv4Address(each.ip).is_loopback or IPv4Address(each.ip).is_link_local)
    ]
    return sorted(found, key=lambda each: (each.is_real, IPv4Address(each.ip).is_private), reverse=True)


def own_address(bound: str) -> str | None:
    """None if there is no network."""
    if not ip_address(bound).is_unspecified:
        return bound
    return next((each.ip for each in addresses()), None)


def listen(bind: str | None, port: int | None) -> Listening:
    """Raises OSError only if the address cannot be had at all."""
    host = bind or EVERYWHERE
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return Listening(socket.create_server((host, USUAL_PORT if port is None else port), family=family), "")
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
    other = socket.create_server((host, 0), family=family)
    trouble = f"Port {port} {why}, so phones must scan the code for port {other.getsockname()[1]}."
    return Listening(other, trouble if port else "")
