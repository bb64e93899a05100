"""The checks that `doctor` makes for a phone whose page will not load."""

import time

import click

from host.screens.terminal import invitation, keyboard

from .phones import Phones

_PATIENCE, _LOOK_EVERY = 90.0, 0.2  # These times are in seconds.


def explain() -> None:
    from host.screens.web import network

    found = network.addresses()
    click.echo("Addresses for phones (the first is shown, or choose with --bind):")
    for address in found:
        click.echo(f"  {address.ip} on {address.adapter}{'' if address.is_real else ', probably a VPN or a container'}")
    if not found:
        click.echo("  none. This laptop is on no network.")
    click.echo(click.wrap_text(network.WHY_NOT, initial_indent=" " * 7, subsequent_indent=" " * 7))


def gets_through(phones: Phones) -> bool:
    explain()
    phones.open()
    for trouble in phones.troubles:
        click.echo(f"FAULT  {trouble}")
    if not (service := phones.service):
        return False
    service.lobby((), lambda _: None, lambda serving: click.echo(invitation.in_words(serving)))
    if keyboard.is_terminal():
        click.echo(invitation.printable(service.sessions.serving))
    click.echo(invitation.in_words(service.sessions.serving))
    give_up_at = time.monotonic() + _PATIENCE
    while not service.sessions.reached and time.monotonic() < give_up_at:
        time.sleep(_LOOK_EVERY)
    click.echo("ok     A phone got through." if service.sessions.reached else "FAULT  No phone got through. See above.")
    return service.sessions.reached
