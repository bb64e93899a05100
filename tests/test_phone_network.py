"""Choosing an address, and what the laptop is told about the network. The adapters are stand-ins."""

import socket
from types import SimpleNamespace as Stats

import ifaddr
import psutil
import pytest
import segno

from host.screens.terminal import invitation
from host.screens.web import guard, limits, network, service, tokens

from .process import eventually
from .table import SERVING


@pytest.fixture
def adapters(monkeypatch):
    found = {}

    def get_adapters():
        return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: Stats(isup="unplugged" not in name) for name in found})
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: [Stats(address=ip)] for name, ip in found.items()})
    return found


def test_a_private_address_on_a_real_adapter_comes_first(adapters):
    adapters |= {"lo": "127.0.0.1", "docker0": "172.17.0.1", "utun3": "10.8.0.2", "en5": "169.254.3.3"}
    adapters |= {"Hyper-V Virtual Ethernet Adapter": "172.20.0.1", "eth0": "11.1.1.1", "wlan0": "192.168.1.20"}
    assert [address.ip for address in network.addresses()][:2] == ["192.168.1.20", "11.1.1.1"]
    assert len(network.addresses()) == 5


@pytest.mark.parametrize(
    ("adapter", "ip"),
    [
        ("Ethernet, unplugged", "192.168.0.9"),
        ("NordLynx Tunnel", "10.5.0.2"),
        ("Cloudflare WARP Interface Tunnel", "172.16.0.2"),
        ("bridge100", "192.168.64.1"),
        ("en0", "192.0.0.2"),
    ],
)
def test_live_wifi_beats_an_adapter_that_no_phone_can_reach(adapters, adapter, ip):
    adapters |= {adapter: ip, "Wi-Fi": "172.20.10.4"}
    assert network.own_address(network.EVERYWHERE) == "172.20.10.4"


@pytest.mark.parametrize("host", ["laptop.fritz.box", "laptop.localdomain", "laptop.local.", "laptop."])
def test_a_name_that_a_home_router_gives_is_at_home(host):
    assert guard._is_at_home(f"{host}:8765")
    assert not guard._is_at_home("elsewhere.example.")


def test_every_ipv6_address_includes_the_ipv4_one_that_is_shown(monkeypatch):
    asked = []
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "create_server", lambda address, **options: asked.append(options["dualstack_ipv6"]))
    network.listen("::", 0)
    network.listen("::1", 0)
    assert asked == [True, False]


@pytest.mark.slow
def test_with_no_network_it_says_so_then_follows_one_and_says_why_nobody_has_come(adapters, monkeypatch):
    on_any_address = network.own_address
    monkeypatch.setattr(network, "own_address", lambda _: on_any_address(network.EVERYWHERE))
    monkeypatch.setattr(service, "_LONELY", 0.1)
    served, told = service.Service(tokens.Tokens("BCDFG", bind=network.LOOPBACK, port=0)), []
    try:
        assert "no network" in served.troubles[0]
        served.lobby((), told.append, lambda serving: told.append(serving.url))
        adapters["wlan0"] = "192.168.1.20"
        eventually(lambda: len(told) == 2)
    finally:
        served.close()
    assert told[0].startswith("http://192.168.1.20:")
    assert "hotspot" in told[1]


def test_an_allowance_is_each_clients_own_and_grows_back(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    allowance = limits.Allowance(2, 0.5)
    assert [allowance.take(client) for client in "aaab"] == [True, True, False, True]
    now[0] += 2
    assert [allowance.take("a"), allowance.take("a")] == [True, False]


def test_the_qr_code_is_drawn_with_lower_half_blocks_alone():
    code, modules = invitation.qr(SERVING), segno.make_qr(SERVING.url, error="l").matrix_iter(border=2)
    rows = [[], []]
    for span in code.spans:
        below, above = (colour == "color(16)" for colour in span.style.split(" on "))
        rows[-2].append(above), rows[-1].append(below)
        rows += [[], []] * (code.plain[span.end] == "\n")
    expected = [list(map(bool, row)) for row in modules]
    assert (set(code.plain), rows[: len(expected)]) == ({"▄", "\n"}, expected)
