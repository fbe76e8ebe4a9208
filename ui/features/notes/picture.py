"""Giving a pin a picture. While this is open, an image that arrives is not taken for a map."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from ui.browser import files
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import button
from ui.storage.images import Images

# Enough to fill a 4K screen's height.
_LONGEST_SIDE = 2160


class PinPicture(Dialog):
    title = "A picture for this pin"
    help = "pins-and-handouts"

    def __init__(self, page: Page, images: Images, take: Callable[[str], object]) -> None:
        super().__init__(page)
        self._images, self._take = images, take

    @property
    def take_image(self) -> Callable[[bytes], Awaitable[None]]:
        return self._keep

    async def _keep(self, data: bytes) -> None:
        self._take(self._images.add((await files.fitted(data, _LONGEST_SIDE))[0]))

    def body(self) -> Child:
        return h("p", "Choose, drop or paste a PNG, JPEG or WebP image. Players see it only as a handout.")

    def footer(self) -> Child:
        return button("Choose a file", files.pick, "upload", "primary")
