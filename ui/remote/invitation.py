"""An invitation: its link, and what the GM's browser keeps of it."""

from __future__ import annotations

import json
import re
from typing import Annotated
from urllib.parse import parse_qsl, urlencode

from engine.formats.text import read_json
from engine.limits import BadInput
from engine.records import Field, Record
from engine.records.codec import checked, decode, encode
from ui.remote.seats import KeptSeat

JOIN = "#join="


class Servers(Record):
    """The GM's own, if any. With a `relay`, no public server is asked for anything."""

    relay: Annotated[str, Field("Nostr relay", high=200, help="Such as wss://relay.example.org")] = ""
    turn: Annotated[str, Field("TURN or STUN server", high=200, help="Such as turn:turn.example.org:3478")] = ""
    user: Annotated[str, Field("Its user name", high=200)] = ""
    password: Annotated[str, Field("Its password", high=200, help="It goes in the link, as players need it too.")] = ""

    def sound(self) -> Servers:
        """Raises `BadInput`."""
        servers = checked(self.but(relay=self.relay.strip(), turn=self.turn.strip()))
        if servers.relay and not re.fullmatch(r"wss?://[^\s/#@]+(/[^\s#]*)?", servers.relay):
            raise BadInput("A relay's address begins with wss:// or ws://.")
        if servers.turn and not re.fullmatch(r"(turn|stun)s?:[^\s/?#@]+(\?transport=(udp|tcp))?", servers.turn):
            raise BadInput("A TURN server's address is like turn:turn.example.org:3478.")
        if servers.turn.startswith("turn") and not (servers.user and servers.password):
            raise BadInput("A TURN server needs its user name and its password.")
        return servers


class Invitation(Record):
    """`identity` is the GM's private key, and the `secret` of the link follows from it.

    `visit` counts the times that the GM's page has taken it up, and `used` is when it last was, in milliseconds.
    """

    secret: str
    identity: str = ""
    servers: Servers = Servers()
    visit: int = 0
    used: float = 0
    seats: tuple[KeptSeat, ...] = ()
    paused: bool = False
    hidden: bool = False

    def link(self, page: str, only_relay: str = "") -> str:
        """All that is secret is in the fragment, which a browser sends to no server."""
        named = {} if only_relay else {name: value for name, value in vars(self.servers).items() if value}
        query = f"?{urlencode({'relay': only_relay}, safe=':/')}" if only_relay else ""
        return f"{page}{query}#{urlencode({'join': self.secret, **named}, safe=':/')}"

    def room(self, longest: int) -> str:
        """For the transport, which is to take no message of more than `longest` bytes."""
        servers = self.servers
        ice = [{"urls": servers.turn, "username": servers.user, "credential": servers.password}] if servers.turn else []
        parts = {"secret": self.secret, "identity": self.identity, "relay": servers.relay}
        return json.dumps({**parts, "servers": ice, "longest": longest})


def from_link(fragment: str, only_relay: str = "") -> Invitation:
    """Raises `BadInput`."""
    given = dict(parse_qsl(fragment.removeprefix("#")))
    # Chat programs add punctuation after a link.
    secret = given.get("join", "").rstrip(" .,)>")
    if not re.fullmatch("[0-9a-f]{32}", secret):
        raise BadInput("This invitation is cut short or damaged. Ask the GM for it again.")
    named = {"relay": only_relay} if only_relay else {name: given.get(name, "") for name in Servers.FIELDS}
    return Invitation(secret, servers=Servers(**named).sound())


def write(invitation: Invitation) -> str:
    return json.dumps(encode(invitation))


def read(text: str) -> Invitation:
    """Raises `BadInput`."""
    return decode(Invitation, read_json(text))
