"""The mat as the party knows it, with this player's own reach, routes and aims on it."""

from __future__ import annotations

from collections.abc import Callable

from engine.visibility.beats import Scene
from ui.controller.controller import Change
from ui.mat.camera import Point
from ui.mat.cards import card
from ui.mat.gm_mat import GmMat
from ui.mat.happenings import happenings
from ui.mat.rolls import rolls
from ui.mat.timing import cues
from ui.seat.images import SentImages
from ui.seat.page import SeatPage


class SeatMat(GmMat):
    def __init__(
        self, page: SeatPage, images: SentImages, choose: Callable[[str], object], use_portal: Callable[[int], object]
    ) -> None:
        super().__init__(page, images, choose, use_portal)
        self._seat, self._guest, self._sent = page.seat, page.guest, images
        self._guest.pinged.subscribe(self.point_out)

    def draw(self) -> None:
        super().draw()
        self.layers.show("tiles", self._sent.tiles())

    def draw_table(self, looks: dict[str, tuple[str, str]]) -> None:
        view, address = self._seat.view, self.images.address
        self.layers.draw_players_view(view, looks, self.use_portal)
        listed = [(f.id, (f, address(f.portrait), *looks.get(f.id, ("", "")))) for f in view.figures if not view.mat]
        self.cards.show(listed, lambda row: card(row[0], row[1], row[2], row[3], self.choose))

    def play(self, change: Change) -> None:
        played, serial = cues(self._seat.scene or Scene()), self.page.state.clock
        if played or self._seat.scene is None:
            self.layers.show("effects", happenings(played, self.page.state.board.grid, serial))
        if (rolled := rolls(played, serial)) or self._seat.scene is None:
            self.dice.show(rolled)

    def ping(self, point: Point) -> None:
        self.point_out(point)
        self._guest.ping(point)
