"""The mat as the party knows it, with this player's own reach, routes and aims on it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.model.state import Encounter
from engine.model.units import PARTY
from engine.visibility.beats import Scene
from ui.controller.controller import Change
from ui.mat.camera import WAYS
from ui.mat.cards import card
from ui.mat.geometry import middle_of
from ui.mat.happenings import happenings
from ui.mat.mat import Looks, Mat
from ui.mat.rolls import rolls
from ui.mat.timing import schedule
from ui.remote.messages import Ping, Pinged
from ui.seat.images import SentImages
from ui.seat.page import SeatPage

# Squares that an explorer should see on every side.
_AHEAD = 3


class SeatMat(Mat):
    def __init__(
        self, page: SeatPage, images: SentImages, choose: Callable[[str], object], use_portal: Callable[[int], object]
    ) -> None:
        super().__init__(page, images, choose, use_portal)
        self._seat, self._sent, guest = page.seat, images, page.guest
        # The scales before and after drawing back to show who was met. The next move comes close again.
        self._drawn_back: tuple[float, float] | None = None
        guest.received.subscribe(lambda heard: self.point_out(heard.at) if isinstance(heard, Pinged) else None)
        self.pinged.subscribe(lambda at: guest.say(Ping(guest.key, at)))
        page.controller.subscribe(self._follow)

    def _follow(self, change: Change) -> None:
        """Keep whoever acts in view or, while exploring, the player's own unit, as a phone shows little of the mat."""
        known, before, actor = self._seat.known, change.before, self.page.hand.actor
        unit = known.units.get(actor or next(iter((*known.active, *known.own)), ""))
        if unit is None or self.gesture or not (middle := middle_of(unit)):
            return
        has_moved = unit.at != before.units.get(unit.id, unit).at
        if known.phase == "exploring" and (has_moved or change.kind == "opened"):
            if self._drawn_back and self._drawn_back[1] == self.camera.scale:
                self.camera.zoom(self._drawn_back[0])
                self.camera.centre(middle)
                self.framing.moved_by_hand()
            self._drawn_back = None
            around = ((middle[0] + dx * _AHEAD, middle[1] + dy * _AHEAD) for dx, dy in WAYS.values())
            if not all(map(self.camera.shows, around)):
                self.camera.centre(middle)
                self.framing.moved_by_hand()
        elif has_moved or change.kind == "opened" or before.active != known.active:
            self.framing.bring_into_view(middle)
        met = [other for other in known.units.values() if other.id not in before.units and other.side != PARTY]
        if met and change.kind != "opened" and known.phase == "exploring":
            scale = self.camera.scale
            self.framing.show_targets(unit, met, all_of_them=True)
            if self.camera.scale != scale:
                self._drawn_back = scale, self.camera.scale

    def fit(self) -> None:
        """Fit the camera to what is revealed, as the rest is black."""
        view = self._seat.view
        self.framing.fit()
        if view.revealed not in (0, view.board.grid.all):
            self.camera.fit(view.board.grid.bounds(view.revealed))
            self.framing.moved_by_hand()

    def draw_table(self, looks: Looks) -> None:
        so_far = self.page.so_far
        known = so_far.state if so_far else self._seat.known
        self.layers.miniatures.draw(
            partial(self._draw_view, known, looks), id(known), known, looks, len(self.images.held)
        )
        self.layers.show("tiles", self._sent.tiles())

    def _draw_view(self, known: Encounter, looks: Looks) -> None:
        view, address = self._seat.view, self.images.address
        if known is not self._seat.known:
            view = view.but(figures=tuple(figure.but(at=known.units[figure.id].at) for figure in view.figures))
        self.layers.draw_players_view(view, looks, self.use_portal)
        listed = [(f.id, (f, address(f.portrait), *looks.get(f.id, ("", "")))) for f in view.figures if not view.mat]
        self.cards.show(listed, lambda row: card(row[0], row[1], row[2], row[3], self.choose))

    def play(self, change: Change) -> None:
        played, serial = schedule(self._seat.scene or Scene()), self.page.state.clock
        if played or self._seat.scene is None:
            self.layers.show("effects", happenings(played, self.page.state.board.grid, serial))
        if (rolled := rolls(played, serial)) or self._seat.scene is None:
            self.dice.show(rolled)
