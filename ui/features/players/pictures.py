"""Sends a device the pictures that it asks for."""

from __future__ import annotations

import asyncio
from base64 import b64encode
from contextlib import suppress

from engine.limits import BadInput
from engine.visibility.players import PlayersView
from ui.browser.tiles import Cutter
from ui.remote.pictures import TILE, pictures_of
from ui.storage.images import Images


class Pictures:
    """A cache of the pictures that devices ask for, so that each is made only once."""

    def __init__(self, images: Images) -> None:
        self._images = images
        self._cutter: Cutter | None = None
        self._made: dict[str, str] = {}
        self._one_at_a_time = asyncio.Lock()

    async def text_of(self, view: PlayersView, key: str) -> str:
        """Return a picture in Base64, or "" if it is not available."""
        async with self._one_at_a_time:
            if key not in self._made:
                # The view of a seat's own sheets has no mat, and must not push the table's pictures out.
                if view.mat:
                    self._made = {kept: text for kept, text in self._made.items() if kept in pictures_of(view)}
                with suppress(BadInput, KeyError):
                    self._made[key] = b64encode(await self._data(view, key)).decode()
            return self._made.get(key, "")

    async def _data(self, view: PlayersView, key: str) -> bytes:
        tile, picture = pictures_of(view)[key], view.board.picture
        if tile is None or picture is None:
            return (await self._images.read([key]))[key]
        if self._cutter is None or self._cutter.picture != picture:
            old = self._cutter
            self._cutter = await Cutter.of(picture, (await self._images.read([picture.image]))[picture.image])
            if old:
                old.close()
        return await self._cutter.tile(*tile.at, TILE, tile.runs)
