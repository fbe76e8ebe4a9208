"""The window for a TV. It has no controls, is told only what players may see, and never writes."""

from __future__ import annotations

import json
from functools import partial
from math import sqrt
from typing import Any

from engine.analysis.intents import Intent
from engine.records import Field
from engine.records.codec import SaveDecoder, decode
from engine.records.patches import patched
from engine.visibility.beats import Place, Scene
from engine.visibility.players import Figure, PlayersView
from ui.browser import device, dom, locks
from ui.browser.database import Database
from ui.browser.regions import Region, Rows
from ui.features.player_screen.actors import actors
from ui.features.player_screen.aiming import aim
from ui.features.player_screen.banners import closing
from ui.features.player_screen.handouts import handout
from ui.features.player_screen.labels import labels
from ui.features.player_screen.plans import draw_intent
from ui.features.player_screen.show import Show
from ui.features.player_screen.sounds import CHIME
from ui.kit.html import Html, classes, h, join
from ui.mat import ground, miniatures
from ui.mat.bank_card import bank_card
from ui.mat.cards import card
from ui.mat.layers import Layers, skeleton
from ui.mat.miniatures import token
from ui.storage.images import Images

# The font's size in pixels on a screen of 1920×1080, and on the smallest.
_FONT, _LEAST_FONT = 22, 12
# The share of that for a miniature's labels.
_LABELS = 0.93


class _ViewDecoder(SaveDecoder):
    """Fog cuts walls and marks into more pieces than a map may have."""

    def most_entries(self, field: Field) -> None:
        return None


class PlayersWindow:
    def __init__(self, name: str) -> None:
        self.view: PlayersView | None = None
        self.steering: dict[str, Any] = {}
        self.intent = Intent()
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
            h("div", id="banners"),
            h("div", id="closing"),
            h("div", id="cover"),
            h("div", id="labels"),
        )
        side = h("aside", h("div", id="actors"), h("div", id="roll"), id="stage", aria_label="The turn")
        self.root.innerHTML = str(join(top, stage, side, h("div", id="handout", role="status"), ground.patterns()))
        self.images = Images(Database(lambda: None))
        self.images.loaded.subscribe(self._draw)
        self.layers = Layers(dom.by_id("window"), self.images.address)
        self.parts = {part: Region(dom.by_id(part)) for part in ("round", "cover", "cards", "actors")}
        # These start their animations afresh when they change.
        self.parts |= {
            part: Region(dom.by_id(part), morph=False) for part in ("caption", "closing", "labels", "handout")
        }
        self.show = Show(self.layers, partial(self._draw, glide=True))
        self.order = Rows(dom.by_id("order"))
        self.channel = device.Channel(f"screen:{name}", self._heard)
        self._screen = device.screen()
        device.WakeLock().want(True)
        dom.on_unexpected_error(self._fail)
        dom.on_resize(self.layers.window, self._resized)
        dom.listen(dom.document, "click", self._clicked)
        dom.listen(dom.window, "pagehide", lambda _: self._send("gone"))
        self._draw()
        self._greet()

    def _send(self, kind: str, **parts: Any) -> None:
        self.channel.send(json.dumps({"kind": kind, **parts}))

    async def _clicked(self, _: dom.Event) -> None:
        self.show.speaker.wake()
        await device.toggle_full_screen()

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
        self._draw_turn()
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
                self._cut_off, self.intent = False, Intent()
                self._take(message["view"], None)
                if not self._watching:
                    dom.spawn(self._watch_gm())
            case "patch" if self._raw:
                self._take(patched(self._raw, message["patch"]), message["scene"])
            case "steer":
                self._steer(message["steering"])
            case "intent":
                self.intent = decode(Intent, message["intent"])
                self._draw_turn(glide=True)
            case "ping":
                self.layers.show("effects", miniatures.ping(message["point"], device.now()))

    @property
    def _is_aloud(self) -> bool:
        return bool(self.steering.get("sound") and not self.steering["blank"])

    def _steer(self, steering: dict[str, Any]) -> None:
        was_silent = self.steering and not self.steering["sound"]
        self.steering = steering
        self.root.dataset.turn = steering["turn"]
        self.root.classList.toggle("true", steering["true"])
        if not self._is_aloud:
            self.show.speaker.hush()
        elif was_silent:
            self.show.speaker.play(CHIME)
        self._draw()

    def _take(self, raw: dict[str, Any], scene: dict[str, Any] | None) -> None:
        before = self.view
        self._raw, self.view = raw, _ViewDecoder().record(PlayersView, raw, (self._raw, before))
        if scene is None:
            self.show.forget_roll()
        self.show.play(decode(Scene, scene or {}), before, self.view, self._is_aloud)
        self._draw(glide=scene is not None)

    def _draw(self, glide: bool = False) -> None:
        steering, address = self.steering, self.images.address
        cover = bank_card(steering["card"]) if steering.get("card") else None
        if self._cut_off or not (self.view or steering):
            cover = h("p", "Waiting for the GM's window…", role="status")
        self.parts["cover"].show(join(cover))
        if self.view:
            view = self.show.staged(self.view)
            figures = {figure.id: self.show.listed(figure) for figure in view.figures}
            self.root.classList.toggle("tracker", not view.mat)
            self.layers.draw_players_view(view)
            slots = [tuple((figures[unit], address(figures[unit].portrait)) for unit in slot) for slot in view.order]
            self.root.classList.toggle("roaming", view.exploring)
            self.order.show([] if view.exploring else list(zip(view.order, slots, strict=True)), _slot)
            self.parts["round"].show(h("b", f"Round {view.round}") if view.round and not view.exploring else "")
            self.parts["handout"].show(handout(view.handout, address(view.handout.image) if view.handout else ""))
            self.parts["cards"].show(
                join(card(figure, address(figure.portrait)) for figure in view.figures if not view.mat)
            )
            self.parts["caption"].show(_caption(self.view, self.show.length))
            self.parts["closing"].show(closing(view, address, self.show.length))
            self._draw_turn(glide)
            dom.scroll_to("#order .active")
        self.root.classList.toggle("blank", self.view is None or bool(steering.get("blank")))

    def _draw_turn(self, glide: bool = False) -> None:
        """All that follows the GM's hand."""
        if self.view is None:
            return
        view, intent = self.show.staged(self.view), self.intent
        places = {figure.id: (*figure.at, figure.size) for figure in view.figures if figure.at}
        self.parts["actors"].show(actors(view, self.images.address, intent.unit, intent.words))
        draw_intent(self.layers, view.board.grid, intent, places)
        action: list[Place] = [*self.show.places, *intent.lines, *((*at, 1) for at in intent.route[-1:])]
        font = self._fit_font()
        self._place(view, action, font, glide)
        em, chances = (
            _LABELS * font / self.layers.camera.scale,
            {key for key, chance in intent.targets if chance is not None},
        )
        self.parts["labels"].draw(lambda: labels(view.figures, em, chances), view.figures, em, chances)

    def _fit_font(self) -> float:
        width, height = self.root.clientWidth, self.root.clientHeight
        font = round(max(_LEAST_FONT, _FONT * sqrt(width * height / (1920 * 1080))), 1)
        self.root.style.fontSize = f"{font}px"
        self.root.style.setProperty("--label", f"{_LABELS * font:.2f}px")
        self.root.classList.toggle("upright", height > width)
        return font

    def _place(self, view: PlayersView, action: list[Place], font: float, glide: bool) -> None:
        camera = self.layers.camera
        self.layers.measure()
        aim(camera, view, self.steering, action, font)
        self.root.classList.toggle("gliding", glide and self.steering.get("view") == "fight" and not camera.pinned)
        self.layers.place()
        at = {"centre": camera.on_mat(camera.middle), "span": camera.room[0] / camera.scale}
        if (looking := {"at": at, "serial": self.steering.get("serial")}) != self._looking:
            self._looking = looking
            self._send("looking", **looking)


def _caption(view: PlayersView, delay: float) -> Html:
    """It waits for the scene, which it would spoil."""
    acting = " and ".join(figure.name for figure in view.figures if figure.active)
    headline = view.verdict or (acting and f"{acting} to act")
    words = h("p", headline and h("b", headline), " ", " ".join(view.log), style=f"--at:{delay:.2f}s")
    return words if headline or view.log else Html()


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
