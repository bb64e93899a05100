"""The addresses at which phones can find this laptop."""

import errno
import socket
from functools import partial
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple

import ifaddr
import psutil

USUAL_PORT = 8765
EVERYWHERE, LOOPBACK = "0.0.0.0", "127.0.0.1"
WHY_NOT = (
    "If the page will not load: allow this program in the firewall, turn off any VPN, and put the phone on the same "
    "Wi-Fi, not mobile data. Guest networks often keep devices apart: then join the laptop and the phones to one "
    "phone's hotspot."
)
_MADE_UP_NAMES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "ppp", "zt", "lxc")
_MADE_UP_WORDS = ("virtual", "vpn", "vmware", "wireguard", "tailscale", "wintun", "zerotier", "tunnel", "bridge")
# On an IPv6-only hotspot a laptop has one of these addresses, which nobody else can reach.
_CARRIERS_OWN = IPv4Network("192.0.0.0/29")


class Address(NamedTuple):
    ip: str
    adapter: str

    @property
    def is_real(self) -> bool:
        """Say whether the adapter is a real one, since phones cannot reach a VPN's or a container's."""
        name = self.adapter.lower()
        return not name.startswith(_MADE_UP_NAMES) and not any(word in name for word in _MADE_UP_WORDS)


class Listening(NamedTuple):
    socket: socket.socket
    trouble: str  # This says why the socket is not on the port that was asked for.


def _can_be_reached(address: IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local or address in _CARRIERS_OWN)


def addresses() -> list[Address]:
    """Return the laptop's addresses, with the likeliest first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    live = {each.address for name, own in psutil.net_if_addrs().items() if name in up for each in own}
    found = [
        Address(each.ip, adapter.nice_name)  # Only ifaddr has the description that tells a tunnel on Windows.
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and each.ip in live and _can_be_reached(IPv4Address(each.ip))
    ]
    return sorted(found, key=lambda each: (each.is_real, IPv4Address(each.ip).is_private), reverse=True)


def own_address(bound: str) -> str | None:
    """Return the address to give to phones, or None if there is no network."""
    if not ip_address(bound).is_unspecified:
        return bound
    return next((each.ip for each in addresses()), None)


def listen(bind: str | None, port: int | None) -> Listening:
    """Listen on the port, or else on any free one. Raise OSError only if the address cannot be used at all."""
    host = bind or EVERYWHERE
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # The address that is shown for :: is an IPv4 one, so that must be served too.
    serve = partial(socket.create_server, family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6())
    try:
        return Listening(serve((host, USUAL_PORT if port is None else port)), "")
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
    other = serve((host, 0))
    trouble = f"Port {port} {why}, so phones must scan the code for port {other.getsockname()[1]}."
    return Listening(other, trouble if port else "")
