"""The pictures that the GM's page has sent. They are asked for as they come into view, and never stored."""

from __future__ import annotations

from base64 import b64decode
from contextlib import suppress
from math import dist

from engine.board import Square
from engine.model.units import PARTY
from engine.seats.snapshot import SeatSnapshot
from ui.browser.database import Database
from ui.kit.html import Html, h, join
from ui.remote.guest import Guest
from ui.remote.pictures import TILE, pictures_of, tiles_of
from ui.storage.images import Images


class SentImages(Images):
    def __init__(self, guest: Guest) -> None:
        super().__init__(Database(lambda: None))
        self._guest = guest
        # The key of the tile that is drawn at each place. It stays until its successor has come.
        self._tiles: dict[Square, str] = {}
        self._picture: object = None
        self._sheets: SeatSnapshot | None = None
        guest.updated.subscribe(lambda _: self._ask())
        guest.changed.subscribe(self._ask_for_own)
        guest.pictured.subscribe(self._arrived)

    def address(self, key: str) -> str:
        return self.held[key].address if key in self.held else ""

    def _ask_for_own(self) -> None:
        if self._guest.status and (self._guest.status.sheets is not self._sheets):
            self._sheets = self._guest.status.sheets
            self._ask()

    def _ask(self) -> None:
        """Ask for what is lacking: portraits first, and then the map outwards from the party."""
        own = [key for key in pictures_of(self._sheets.view) if key not in self.held] if self._sheets else []
        status, snapshot = self._guest.status, self._guest.snapshot
        if snapshot is None or (status and not status.showing and own):
            self._guest.want(own)
            return
        view = snapshot.view
        if view.board.picture != self._picture:
            self._picture = view.board.picture
            for at in list(self._tiles):
                self.held.pop(self._tiles.pop(at)).release()
        near = next((figure.at for figure in view.figures if figure.side == PARTY and figure.at), (0, 0))
        lacking = {
            key: dist(tile.at, near) if tile else -1 for key, tile in pictures_of(view).items() if key not in self.held
        }
        self._guest.want(list(dict.fromkeys([*own, *sorted(lacking, key=lacking.__getitem__)])))

    def _arrived(self, key: str, text: str) -> None:
        # A damaged picture is skipped. `BadInput` is a `ValueError` too.
        with suppress(ValueError):
            self.add(b64decode(text), key)
            if self._guest.snapshot and (tile := tiles_of(self._guest.snapshot.view).get(key)):
                old, self._tiles[tile.at] = self._tiles.get(tile.at), key
                if old:
                    self.held.pop(old).release()
            self.loaded.send()

    def tiles(self) -> Html:
        """Return the tiles' markup. Each overlaps the next by a hair, or a seam would show."""
        side = TILE + 0.02
        return join(
            h("image", href=self.address(key), x=x, y=y, width=side, height=side)
            for (x, y), key in sorted(self._tiles.items())
        )
