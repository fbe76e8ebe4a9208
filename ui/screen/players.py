"""The window for a TV. It has no controls, is told only what players may see, and never writes."""

from __future__ import annotations

import json
from copy import copy
from typing import Any

from engine.core.players import PlayersView
from engine.core.units import PARTY
from engine.records.codec import Decoder
from engine.records.patches import patched

from ..browser import device, dom
from ..browser.regions import Region, Rows
from ..html import Html, h, join
from ..keeping.shelf import Shelf
from ..stage.camera import PLAYABLE, Camera
from ..stage.scene import Scene, skeleton
from ..views import ground, miniatures, order
from ..views.bank_card import bank_card

# Pixels kept clear for two lines of caption.
_CAPTION = 84


class PlayersScreen:
    def __init__(self, name: str) -> None:
        self.view: PlayersView | None = None
        self.steering: dict[str, Any] = {}
        self._raw: dict[str, Any] = {}
        self._decoder, self._decoded = Decoder(), 0
        self.root = dom.by_id("app")
        self.root.className = "players"
        dom.document.documentElement.dataset.theme = "dark"
        dom.document.title = "Player screen · Inchmat"
        top = h(
            "header",
            h("h1.unseen", "Player screen"),
            h("nav", h("div", id="round"), h("ol", id="order"), id="strip", aria_label="Order of play"),
        )
        stage = h(
            "main",
            h("div", skeleton(), id="window"),
            h("div", id="cards"),
            h("div", id="caption"),
            h("div", id="cover"),
        )
        self.root.innerHTML = str(join(top, stage, ground.patterns()))
        self.shelf = Shelf(self._draw)
        self.scene = Scene(dom.by_id("window"), self.shelf.address)
        self.parts = {part: Region(dom.by_id(part)) for part in ("round", "caption", "cover", "cards")}
        self.order = Rows(dom.by_id("order"))
        self.channel = device.Channel(f"screen:{name}", self._heard)
        self._retry_images = dom.Timer(self._look_for_images, 500)
        self._screen = device.screen()
        device.WakeLock().want(True)
        dom.on_unexpected_error(self._fail)
        dom.on_resize(self.scene.window, self._resized)
        dom.listen(dom.document, "click", lambda _: device.toggle_full_screen())
        dom.listen(dom.window, "pagehide", lambda _: self.channel.send("null"))
        self._draw()
        self._greet()

    def _greet(self) -> None:
        self._screen = device.screen()
        self.channel.send(json.dumps(self._screen))

    def _fail(self) -> None:
        """What cannot be drawn properly is not drawn at all."""
        self.root.classList.add("blank")

    def _resized(self) -> None:
        self._place()
        if device.screen() != self._screen:
            self._greet()

    def _heard(self, text: str) -> None:
        message = json.loads(text)
        match message["kind"]:
            case "call":
                self._greet()
            case "view":
                self._take(message["view"])
            case "patch" if self._raw:
                self._take(patched(self._raw, message["patch"]))
            case "steer":
                self.steering = message["steering"]
                self.root.dataset.turn = self.steering["turn"]
                self._draw()
            case "route":
                self.scene.show("route", ground.route(message["squares"], message["size"]))
            case "ping":
                self.scene.show("effects", miniatures.ping(message["point"], device.now()))

    def _take(self, raw: dict[str, Any]) -> None:
        # A decoder spares decoding what has not changed, but it keeps all that it has seen.
        self._decoded += 1
        if self._decoded % 50 == 0:
            self._decoder = Decoder()
        self._raw, self.view = raw, self._decoder.record(PlayersView, raw)
        self._draw()
        self._retry_images.start()

    def _look_for_images(self) -> None:
        """A new picture can be announced before the GM's window has stored it."""
        self.shelf.forget_missing()
        self._draw()

    def _draw(self) -> None:
        view, steering, address = self.view, self.steering, self.shelf.address
        card = bank_card(steering["inch"]) if steering.get("card") else None
        self.parts["cover"].show(join(card if view or steering else h("p", "Waiting for the GM's window…")))
        if view:
            figures = {figure.id: figure for figure in view.figures}
            self.root.classList.toggle("tracker", not view.mat)
            self.scene.draw_players_view(view)
            slots = [tuple((figures[unit], address(figures[unit].portrait)) for unit in slot) for slot in view.order]
            self.order.show(list(zip(view.order, slots, strict=True)), order.public_slot)
            self.parts["round"].show(h("b", f"Round {view.round}") if view.round else "")
            self.parts["cards"].show(
                join(
                    order.card(figure, address(figure.portrait), inert=True) for figure in view.figures if not view.mat
                )
            )
            self.parts["caption"].show(_caption(view))
            self._place()
            dom.scroll_to("#order .active")
        self.root.classList.toggle("blank", view is None or bool(steering.get("blank")))

    def _place(self) -> None:
        if self.view is None:
            return
        camera, steering, board = self.scene.camera, self.steering, self.view.board
        self.scene.measure()
        camera.margins = (12, 12, 12, 12 if steering.get("true") else _CAPTION)
        before = copy(camera)
        shown = self.view.revealed or board.grid.all
        # The party is drawn even where it has walked into painted fog.
        for figure in self.view.figures:
            shown |= board.grid.box(*figure.at, figure.size, figure.size) if figure.at and figure.side == PARTY else 0
        camera.fit(board.grid.bounds(shown))
        if steering.get("view") == "fight" and camera.scale < PLAYABLE:
            self._close_in(self.view, before)
        if steering.get("true"):
            # Real miniatures stand on it, so it must not drift as more is revealed.
            camera.centre((board.columns / 2, board.rows / 2))
        if steering.get("view") in ("mine", "held") and steering["centre"]:
            camera.zoom(camera.room[0] / steering["span"] if steering["span"] else camera.scale)
            camera.centre(steering["centre"])
        if steering.get("true"):
            camera.zoom(steering["inch"])
            # The grid stays where it is under real miniatures, wherever the view is steered.
            camera.x, camera.y = (round(at / camera.scale) * camera.scale for at in (camera.x, camera.y))
        self.scene.place()

    def _close_in(self, view: PlayersView, before: Camera) -> None:
        """Frames the figures, and holds still for as long as that shows them all at nearly the same size."""
        camera, whole = self.scene.camera, copy(self.scene.camera)
        ordered = {unit for slot in view.order for unit in slot}
        footprints = [(f.at, f.size) for f in view.figures if f.at and f.standing and (f.id in ordered or not ordered)]
        if footprints:
            camera.fit_round(footprints, 2.5)
            middles = (((x + size / 2, y + size / 2), size / 2 + 1) for (x, y), size in footprints)
            if 0.6 < before.scale / camera.scale < 1.5 and all(before.shows(*middle) for middle in middles):
                camera.take(before)
            elif camera.scale <= whole.scale:
                camera.take(whole)


def _caption(view: PlayersView) -> Html:
    acting = " and ".join(figure.name for figure in view.figures if figure.active)
    headline = view.verdict or (acting and f"{acting} to act")
    return h("p", headline and h("b", headline), " ", " ".join(view.log)) if headline or view.log else Html()
