"""Draws the player screen, from the players' view alone. Whoever feeds it may be on this device or another."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import sqrt

from engine.analysis.intents import Intent
from engine.board.board import Place
from engine.visibility.beats import Scene
from engine.visibility.players import Figure, PlayersView
from engine.words import listed
from ui.browser import device, dom
from ui.browser.regions import Region, Rows
from ui.controller.signal import Signal
from ui.features.player_screen.actors import actors
from ui.features.player_screen.aiming import aim
from ui.features.player_screen.banners import closing
from ui.features.player_screen.handouts import handout
from ui.features.player_screen.labels import labels
from ui.features.player_screen.plans import draw_intent
from ui.features.player_screen.show import Show
from ui.features.player_screen.sounds import CHIME
from ui.kit.html import Html, classes, h, join
from ui.kit.qr_code import qr_code
from ui.kit.stretch import near_the_turn
from ui.kit.widgets import icon
from ui.mat import ground, miniatures
from ui.mat.bank_card import bank_card
from ui.mat.cards import card
from ui.mat.geometry import Point
from ui.mat.layers import Layers, skeleton
from ui.mat.miniatures import figure_token
from ui.remote.guest import Guest
from ui.remote.messages import FromHost, Intended, Pinged, Steered
from ui.remote.steering import Steering

# The font's size in pixels on a screen of 1920×1080, and on the smallest.
_FONT, _LEAST_FONT = 22, 12
# The size of a miniature's labels, as a share of the font's size.
_LABELS = 0.93


class Screen:
    def __init__(self, address: Callable[[str], str]) -> None:
        """Take over the page. `address` gives an image's address by its key."""
        self.view: PlayersView | None = None
        self.steering = Steering()
        self._intent = Intent()
        # A message that covers the screen, such as why there is nothing to show.
        self._waiting = ""
        self._has_given_up = False
        # Sent with the centre and the width, in squares, of the part of the mat on show.
        self.placed: Signal[[Point, float]] = Signal()
        self._address = address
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
            h("div", id="pause", role="status"),
            h("div", id="banners"),
            h("div", id="closing"),
            h("div", id="cover"),
            h("div", id="labels"),
        )
        side = h("aside", h("div", id="actors"), h("div", id="roll"), id="stage", aria_label="The turn")
        self.root.innerHTML = str(join(top, stage, side, h("div", id="handout", role="status"), ground.patterns()))
        self.layers = Layers(dom.by_id("window"), self._address)
        self.parts = {part: Region(dom.by_id(part)) for part in ("round", "cover", "cards", "actors", "pause")}
        # These start their animations afresh when they change.
        self.parts |= {
            part: Region(dom.by_id(part), morph=False) for part in ("caption", "closing", "labels", "handout")
        }
        self.show = Show(self.layers, partial(self.draw, glide=True))
        self.order = Rows(dom.by_id("order"))
        device.WakeLock().want(True)
        dom.on_resize(self.layers.window, self._draw_turn)
        dom.listen(dom.document, "click", self._clicked)

    async def _clicked(self, _: dom.Event) -> None:
        self.show.speaker.wake()
        await device.toggle_full_screen()

    def follow(self, guest: Guest, waiting: str) -> None:
        """Show whatever this guest is sent, under the words `waiting` while it has no host."""

        def take(scene: Scene | None) -> None:
            if guest.snapshot and not self._has_given_up:
                self.take(guest.snapshot.view, scene)

        def cover() -> None:
            words = "" if guest.link == "connected" else waiting
            if words != self._waiting:
                self._waiting, self._intent = words, Intent()
                self.parts["pause"].show("")
                self.draw()

        guest.updated.subscribe(take)
        guest.changed.subscribe(cover)
        guest.received.subscribe(self._received)
        cover()
        take(None)

    def _received(self, message: FromHost) -> None:
        match message:
            case Steered():
                self.steer(message.steering)
            case Intended():
                self._intent = message.intent
                self.parts["pause"].show(message.waiting and h("p", icon("hourglass"), message.waiting))
                self._draw_turn(glide=True)
            case Pinged():
                self.layers.show("effects", miniatures.ping(message.at, device.now()))

    @property
    def _is_aloud(self) -> bool:
        return self.steering.sound and not self.steering.blank

    def steer(self, steering: Steering) -> None:
        was_silent = self.view is not None and not self.steering.sound
        self.steering = steering
        self.root.dataset.turn = steering.rotation
        self.root.classList.toggle("true", steering.true_size)
        if not self._is_aloud:
            self.show.speaker.hush()
        elif was_silent:
            self.show.speaker.play(CHIME)
        self.draw()

    def take(self, view: PlayersView, scene: Scene | None) -> None:
        """Show a new view, and play the scene that led to it. A view with no scene does not follow from the last."""
        before, self.view = self.view, view
        if scene is None:
            self.show.forget_roll()
        self.show.play(scene or Scene(), before, view, self._is_aloud)
        self.draw(glide=scene is not None)

    def give_up(self) -> None:
        """Go blank until the page is reloaded. What cannot be drawn properly is not drawn at all."""
        self.view, self._has_given_up = None, True
        self.root.classList.add("blank")

    def draw(self, glide: bool = False) -> None:
        steering, address = self.steering, self._address
        cover = bank_card(steering.card) if steering.card else None
        if steering.code:
            cover = h("figure.joining", qr_code(steering.code), h("figcaption", "Scan this to join the table"))
        if self._waiting:
            cover = h("p", self._waiting, role="status")
        self.parts["cover"].show(join(cover))
        if self.view:
            view = self.show.staged(self.view)
            figures = {figure.id: self.show.listed(figure) for figure in view.figures}
            self.root.classList.toggle("tracker", not view.mat)
            self.layers.draw_players_view(view)
            order = near_the_turn(view.living_order, [figure.id for figure in view.figures if figure.active])
            slots = [tuple((figures[unit], address(figures[unit].portrait)) for unit in slot) for slot in order]
            self.root.classList.toggle("roaming", view.exploring)
            self.order.show([] if view.exploring else list(zip(order, slots, strict=True)), _slot)
            self.parts["round"].show(h("b", f"Round {view.round}") if view.round and not view.exploring else "")
            self.parts["handout"].show(handout(view.handout, address(view.handout.image) if view.handout else ""))
            self.parts["cards"].show(
                join(card(figure, address(figure.portrait)) for figure in view.figures if not view.mat)
            )
            self.parts["caption"].show(_caption(self.view, self.show.length))
            self.parts["closing"].show(closing(view, address, self.show.length))
            self._draw_turn(glide)
            dom.scroll_to("#order .active")
        self.root.classList.toggle("blank", self.view is None or steering.blank)

    def _draw_turn(self, glide: bool = False) -> None:
        """Draw all that follows the GM's hand."""
        if self.view is None:
            return
        view, intent = self.show.staged(self.view), self._intent
        places = {figure.id: (*figure.at, figure.size) for figure in view.figures if figure.at}
        self.parts["actors"].show(actors(view, self._address, intent.unit, intent.words))
        draw_intent(self.layers, view.board.grid, intent, places)
        action: list[Place] = [*self.show.places, *intent.lines, *((*at, 1) for at in intent.route[-1:])]
        font = self._fit_font()
        self._place(view, action, font, glide)
        em = _LABELS * font / self.layers.camera.scale
        chances = {key for key, chance in intent.targets if chance is not None}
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
        self.root.classList.toggle("gliding", glide and self.steering.view == "fight" and not camera.pinned)
        self.layers.place()
        self.placed.send(camera.on_mat(camera.middle), camera.room[0] / camera.scale)


def _caption(view: PlayersView, delay: float) -> Html:
    """Return the caption, which appears after `delay` seconds so as not to spoil the scene."""
    names = [figure.name for figure in view.figures if figure.active]
    acting = listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])
    headline = view.verdict or (acting and f"{acting} to act")
    words = h("p", headline and h("b", headline), " ", " ".join(view.log), style=f"--at:{delay:.2f}s")
    return words if headline or view.log else Html()


def _slot(members: tuple[tuple[Figure, str], ...]) -> Html:
    """Return one slot of the order. Each member comes with its portrait's address."""
    chips = (
        h(
            "span.chip",
            figure_token(f, portrait),
            h("b", f.name),
            cls=classes(active=f.active, down=not f.standing),
        )
        for f, portrait in members
    )
    return h("li.slot", chips, cls=len(members) > 1 and "shared")
