"""What the GM should know before inviting, and their own servers."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress

from engine.formats.text import read_json
from engine.limits import BadInput
from engine.records.codec import decode, encode
from ui.browser import device
from ui.browser.preferences import prefer, preference
from ui.kit.forms import Form
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import submit
from ui.remote.invitation import Servers


def kept_servers() -> Servers:
    with suppress(BadInput):
        return decode(Servers, read_json(preference("servers")))
    return Servers()


def out_of_reach() -> Child:
    return device.served_to() == "computer" and h(
        "p.caution",
        "This address is this computer's own, so the link cannot work on a phone. Export the encounter, open it in "
        "Inchmat at an https:// address, and invite the players from there.",
    )


class Consent(Form[Servers]):
    title = "Invite players"
    help = "players-on-their-phones"

    def __init__(self, page: Page, servers: Servers, invite: Callable[[Servers], None]) -> None:
        super().__init__(page, servers)
        self._invite, self._has_own = invite, servers != Servers()

    def body(self) -> Child:
        return (
            h("p", "Players open a link on their own phones, and take their own turns. They install nothing."),
            h(
                "ul.points",
                h("li", "Public relays and a STUN server introduce the devices, and so see their IP addresses."),
                h(
                    "li",
                    "The fight itself goes straight between the devices, encrypted. They see each other's addresses.",
                ),
                h("li", "Some networks, such as mobile data or a guest Wi-Fi, also need a TURN server."),
            ),
            out_of_reach(),
            h(
                "details",
                h("summary", "Use your own servers"),
                h("p.aside", "With your own relay, no public relay or STUN server is asked for anything."),
                self.fields(),
                open=self._has_own,
            ),
        )

    def footer(self) -> Child:
        return submit("Make the invitation")

    def submit(self) -> None:
        servers = self.checked().sound()
        prefer("servers", json.dumps(encode(servers)))
        self._invite(servers)
