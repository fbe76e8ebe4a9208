"""The window for a TV. It has no controls, is told only what players may see, and never writes."""

from __future__ import annotations

import json
from typing import Any

from engine.records import Field
from engine.records.codec import SaveDecoder
from engine.records.patches import patched
from engine.visibility.players import Figure, PlayersView
from ui.browser import device, dom, locks
from ui.browser.database import Database
from ui.browser.regions import Region, Rows
from ui.features.player_screen.aiming import aim
from ui.kit.html import Html, classes, h, join
from ui.mat import ground, miniatures
from ui.mat.bank_card import bank_card
from ui.mat.cards import card
from ui.mat.layers import Layers, skeleton
from ui.mat.miniatures import token
from ui.storage.images import Images


class _ViewDecoder(SaveDecoder):
    """Fog cuts walls and marks into more pieces than a map may have."""

    def most_entries(self, field: Field) -> None:
        return None


class PlayersWindow:
    def __init__(self, name: str) -> None:
        self.view: PlayersView | None = None
        self.steering: dict[str, Any] = {}
        self._raw: dict[str, Any] = {}
        self._lock_name, self._watching, self._cut_off = f"screen:{name}", False, False
        self._looking: dict[str, Any] = {}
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
        self.images = Images(Database(lambda: None))
        self.images.loaded.subscribe(self._draw)
        self.layers = Layers(dom.by_id("window"), self.images.address)
        self.parts = {part: Region(dom.by_id(part)) for part in ("round", "caption", "cover", "cards")}
        self.order = Rows(dom.by_id("order"))
        self.channel = device.Channel(f"screen:{name}", self._heard)
        self._screen = device.screen()
        device.WakeLock().want(True)
        dom.on_unexpected_error(self._fail)
        dom.on_resize(self.layers.window, self._resized)
        dom.listen(dom.document, "click", lambda _: device.toggle_full_screen())
        dom.listen(dom.window, "pagehide", lambda _: self._send("gone"))
        self._draw()
        self._greet()

    def _send(self, kind: str, **parts: Any) -> None:
        self.channel.send(json.dumps({"kind": kind, **parts}))

    def _greet(self) -> None:
        self._screen = device.screen()
        self._looking = {}
        self._send("here", screen=self._screen)

    def _fail(self) -> None:
        """What cannot be drawn properly is not drawn at all."""
        self.view, self._raw = None, {}
        self.root.classList.add("blank")
        self._send("failed")

    async def _watch_gm(self) -> None:
        """A tab that crashes says no goodbye, but it lets go of its lock."""
        self._watching = True
        freed = await locks.until_free(self._lock_name)
        self._watching = False
        if freed:
            self._lose_gm()

    def _lose_gm(self) -> None:
        self._cut_off = True
        self._draw()
        # Another tab may have taken its place already.
        self._greet()

    def _resized(self) -> None:
        self._place()
        if device.screen() != self._screen:
            self._greet()

    def _heard(self, text: str) -> None:
        message = json.loads(text)
        match message["kind"]:
            case "call":
                self._greet()
            case "gone":
                self._lose_gm()
            case "stored" if self.images.look_again():
                self._draw()
            case "view":
                self._cut_off = False
                self._take(message["view"])
                if not self._watching:
                    dom.spawn(self._watch_gm())
            case "patch" if self._raw:
                self._take(patched(self._raw, message["patch"]))
            case "steer":
                self.steering = message["steering"]
                self.root.dataset.turn = self.steering["turn"]
                self._draw()
            case "route":
                self.layers.show("route", ground.route(message["squares"], message["size"]))
            case "ping":
                self.layers.show("effects", miniatures.ping(message["point"], device.now()))

    def _take(self, raw: dict[str, Any]) -> None:
        self._raw, self.view = raw, _ViewDecoder().record(PlayersView, raw, (self._raw, self.view))
        self._draw()

    def _draw(self) -> None:
        view, steering, address = self.view, self.steering, self.images.address
        cover = bank_card(steering["card"]) if steering.get("card") else None
        if self._cut_off or not (view or steering):
            cover = h("p", "Waiting for the GM's window…", role="status")
        self.parts["cover"].show(join(cover))
        if view:
            figures = {figure.id: figure for figure in view.figures}
            self.root.classList.toggle("tracker", not view.mat)
            self.layers.draw_players_view(view)
            slots = [tuple((figures[unit], address(figures[unit].portrait)) for unit in slot) for slot in view.order]
            self.order.show(list(zip(view.order, slots, strict=True)), _slot)
            self.parts["round"].show(h("b", f"Round {view.round}") if view.round else "")
            self.parts["cards"].show(
                join(card(figure, address(figure.portrait)) for figure in view.figures if not view.mat)
            )
            self.parts["caption"].show(_caption(view))
            self._place()
            dom.scroll_to("#order .active")
        self.root.classList.toggle("blank", view is None or bool(steering.get("blank")))

    def _place(self) -> None:
        if self.view is None:
            return
        camera = self.layers.camera
        self.layers.measure()
        aim(camera, self.view, self.steering)
        self.layers.place()
        at = {"centre": camera.on_mat(camera.middle), "span": camera.room[0] / camera.scale}
        if (looking := {"at": at, "serial": self.steering.get("serial")}) != self._looking:
            self._looking = looking
            self._send("looking", **looking)


def _caption(view: PlayersView) -> Html:
    acting = " and ".join(figure.name for figure in view.figures if figure.active)
    headline = view.verdict or (acting and f"{acting} to act")
    return h("p", headline and h("b", headline), " ", " ".join(view.log)) if headline or view.log else Html()


def _slot(members: tuple[tuple[Figure, str], ...]) -> Html:
    """Each member comes with its portrait's address."""
    chips = (
        h(
            "span.chip",
            token(f.name, f.side, f.icon, portrait, f.health),
            h("b", f.name),
            cls=classes(active=f.active, down=not f.standing),
        )
        for f, portrait in members
    )
    return h("li.slot", chips, cls=len(members) > 1 and "shared")
