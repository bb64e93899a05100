"""Choosing an address, and what the laptop is told about the network. The adapters are stand-ins."""

import ifaddr
import pytest

from host.phones import limits, network, party, passes

from .process import eventually


@pytest.fixture
def adapters(monkeypatch):
    found = {}

    def get_adapters():
        return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    return found


def test_a_private_address_on_a_real_adapter_comes_first(adapters):
    adapters |= {"lo": "127.0.0.1", "docker0": "172.17.0.1", "utun3": "10.8.0.2", "en5": "169.254.3.3"}
    adapters |= {"Hyper-V Virtual Ethernet Adapter": "172.20.0.1", "eth0": "11.1.1.1", "wlan0": "192.168.1.20"}
    assert [address.ip for address in network.addresses()][:2] == ["192.168.1.20", "11.1.1.1"]
    assert len(network.addresses()) == 5


@pytest.mark.slow
def test_with_no_network_it_says_so_then_follows_one_and_says_why_nobody_has_come(adapters, monkeypatch):
    on_any_address = network.own_address
    monkeypatch.setattr(network, "own_address", lambda _: on_any_address(network.EVERYWHERE))
    monkeypatch.setattr(party, "_LONELY", 0.1)
    served, told = party.Party(passes.Passes("BCDFG", bind=network.LOOPBACK, port=0)), []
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
