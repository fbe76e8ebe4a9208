"""A link that holds a snapshot of the players' view."""

from __future__ import annotations

from engine.formats.links import view_from_fragment
from engine.limits import BadInput
from engine.visibility.players import PlayersView
from ui.browser import device, dom
from ui.features.player_screen.screen import Screen
from ui.kit.html import h
from ui.remote.steering import Steering
from ui.seat.lobby import show_refusal


def show_shared_view() -> None:
    dom.listen(dom.window, "hashchange", lambda _: device.reload())
    try:
        view = view_from_fragment(device.fragment())
    except BadInput as error:
        show_refusal(str(error), "This link does not open")
        return
    screen = Screen(lambda _: "")
    screen.steer(Steering(view="whole"))
    screen.take(view, None)
    if view.handout:
        _offer_the_map(screen, view)


def _offer_the_map(screen: Screen, view: PlayersView) -> None:
    """Add a button that swaps the handout and the map under it, as no GM is there to put the handout away."""
    knobs = h("div.kept", h("button.button.primary", "Show the map", type="button", id="swap"), id="knobs")
    screen.root.insertAdjacentHTML("beforeend", str(knobs))

    def pressed(event: dom.Event) -> None:
        # Any other tap on the screen is for full screen.
        event.stopPropagation()
        to_map = screen.view is view
        screen.take(view.but(handout=None) if to_map else view, None)
        dom.by_id("swap").innerHTML = "Show the handout" if to_map else "Show the map"

    dom.listen(dom.by_id("knobs"), "click", pressed)
