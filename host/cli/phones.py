"""The options for phones, and the opening of their service."""

from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from host.storage import journal

if TYPE_CHECKING:
    from host.screens.web.service import Service


def _address(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    try:
        return value and str(ip_address("127.0.0.1" if value == "localhost" else value))
    except ValueError as error:
        raise click.BadParameter("Give one of this laptop's addresses, such as 192.168.1.20.") from error


OPTIONS = (
    click.option("--phones/--no-phones", default=None, help="Serve phones and a television on this network."),
    click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="For phones. 0 takes any free one."),
    click.option("--bind", metavar="ADDRESS", callback=_address, help="For phones. [default: every address]"),
)


@dataclass
class Phones:
    """The table's choices about phones, and the service once it is open."""

    wanted: bool | None = None
    port: int | None = None
    bind: str | None = None
    service: "Service | None" = None
    troubles: list[str] = field(default_factory=list)

    def open(self, save: Path | None = None) -> None:
        """Open the service if it is wanted, as it was for `save`. If that fails, the game goes on without phones."""
        was_served = bool(save and journal.phones_path(save).exists())
        if self.service or not (was_served if self.wanted is None else self.wanted):
            return
        from host.screens.web import tokens
        from host.screens.web.service import Service

        kept = tokens.fresh()
        try:
            kept = tokens.read(save) if save and was_served else kept
        except (OSError, ValueError, msgspec.DecodeError):
            self.troubles.append("The phones' seats could not be read, so everyone must scan the new code.")
        kept = msgspec.structs.replace(
            kept, bind=self.bind or kept.bind, port=kept.port if self.port is None else self.port
        )
        try:
            self.service = Service(kept)
        except OSError as error:
            self.wanted = False
            why = (error.strerror or "").partition(" (")[0]
            self.troubles.append(
                f"Phones cannot be served at {kept.bind or 'this laptop'}: {why}. We play without them. "
                "kipling-host doctor lists the addresses for --bind."
            )
        else:
            self.troubles += self.service.troubles
            click.get_current_context().call_on_close(self.service.close)
