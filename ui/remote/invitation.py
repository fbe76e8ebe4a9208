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

# Chat programs take the punctuation after a link into it. This last part keeps it out of a server's name or password.
_END = "&end"
_PUNCTUATION = " .,;:!?)]>"
_HOST = r"(?P<host>[\w-]+(\.[\w-]+)*\.?|\[[0-9a-fA-F:.]+\])(:(?P<port>[0-9]+))?"
_LOOPBACK = r"(.*\.)?localhost|127(\.\d+){3}|\[::1\]"
_HIGHEST_PORT = 65_535


def _check_port(address: re.Match[str]) -> None:
    if address["port"] and not 0 < int(address["port"]) <= _HIGHEST_PORT:
        raise BadInput(f"The port in {address[0]} must be from 1 to {_HIGHEST_PORT}.")


def _check_relay(text: str) -> None:
    address = re.fullmatch(rf"wss?://{_HOST}([/?][^\s#]*)?", text)
    if not address:
        raise BadInput("A relay's address begins with wss://, like wss://relay.example.org.")
    _check_port(address)
    if text.startswith("ws:") and not re.fullmatch(_LOOPBACK, address["host"]):
        raise BadInput("Browsers refuse a ws:// relay on another computer. Its address must begin with wss://.")


def _check_turn(text: str) -> None:
    address = re.fullmatch(rf"(turn|stun)s?:{_HOST}(?P<transport>\?transport=(udp|tcp))?", text)
    if not address:
        raise BadInput("A TURN server's address is like turn:turn.example.org:3478.")
    _check_port(address)
    if text.startswith("stun") and address["transport"]:
        raise BadInput(f"Browsers refuse “{address['transport']}” on a STUN server. Leave it out.")


class Servers(Record):
    """The GM's own servers, if any. With a `relay`, no public server is asked for anything."""

    relay: Annotated[str, Field("Nostr relay", high=200, help="Such as wss://relay.example.org")] = ""
    turn: Annotated[str, Field("TURN or STUN server", high=200, help="Such as turn:turn.example.org:3478")] = ""
    user: Annotated[str, Field("Its user name", high=200)] = ""
    password: Annotated[str, Field("Its password", high=200, help="It goes in the link, as players need it too.")] = ""

    def sound(self) -> Servers:
        """Return these servers, trimmed. Raises `BadInput` for an address that browsers would refuse."""
        servers = checked(self.but(relay=self.relay.strip(), turn=self.turn.strip()))
        if servers.relay:
            _check_relay(servers.relay)
        if servers.turn:
            _check_turn(servers.turn)
        if servers.turn.startswith("turn") and not (servers.user and servers.password):
            raise BadInput("A TURN server needs its user name and its password.")
        return servers


class Invitation(Record):
    """An invitation. `identity` is the GM's private key, and the `secret` of the link follows from it.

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
        """Return the link. All that is secret is in the fragment, which a browser sends to no server."""
        named = {} if only_relay else {name: value for name, value in vars(self.servers).items() if value}
        query = f"?{urlencode({'relay': only_relay}, safe=':/')}" if only_relay else ""
        return f"{page}{query}#{urlencode({'join': self.secret, **named}, safe=':/')}{_END if named else ''}"

    def room(self, longest: int) -> str:
        """Return the settings for the transport, which is to take no message of more than `longest` bytes."""
        servers = self.servers
        ice = [{"urls": servers.turn, "username": servers.user, "credential": servers.password}] if servers.turn else []
        parts = {"secret": self.secret, "identity": self.identity, "relay": servers.relay}
        return json.dumps({**parts, "servers": ice, "longest": longest})


def from_link(fragment: str, only_relay: str = "") -> Invitation:
    """Return the invitation in a link, or raise `BadInput`."""
    given = dict(parse_qsl(fragment.removeprefix("#").rstrip(_PUNCTUATION)))
    secret = re.fullmatch(r"([0-9a-f]{32})[\W_]*", given.get("join", ""))
    if not secret:
        raise BadInput("This invitation is cut short or damaged. Ask the GM for it again.")
    named = {"relay": only_relay} if only_relay else {name: given.get(name, "") for name in Servers.FIELDS}
    return Invitation(secret[1], servers=Servers(**named).sound())


def write(invitation: Invitation) -> str:
    return json.dumps(encode(invitation))


def read(text: str) -> Invitation:
    """Return a stored invitation, or raise `BadInput`."""
    return decode(Invitation, read_json(text))
