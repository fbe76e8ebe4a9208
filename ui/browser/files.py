"""Files in and out, the clipboard, and images."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Iterable
from math import sqrt
from typing import Any, NamedTuple

import js
from pyodide.ffi import create_once_callable, to_js

from engine.formats.images import check_kind, check_pixels
from engine.limits import BadInput

from .dom import BrowserError, document, exists, later, options

# Older iPads draw nothing on a canvas of more than 4,096² pixels.
_LONGEST_SIDE = 4096
_MOST_PIXELS = 12_000_000
_UNSHOWN = "The image is damaged, or far too large: the browser cannot show it."


def _blob(data: bytes) -> Any:
    return js.Blob.new(to_js([to_js(data)]))


async def read(file: Any) -> bytes:
    try:
        return bytes((await file.arrayBuffer()).to_bytes())
    except BrowserError:
        raise BadInput("The browser could not read it. Is it a folder, or has it been moved?") from None


async def _fetch(address: str) -> bytes:
    try:
        return bytes((await (await js.fetch(address)).arrayBuffer()).to_bytes())
    except BrowserError:
        return b""


async def fetch_own(name: str) -> bytes:
    """Fetch a file of this release. Return empty bytes if the network fails."""
    return await _fetch(document.documentElement.dataset.app + name)


class Piece(NamedTuple):
    """A part of a file, held by the browser so that Python never holds all of a large file."""

    blob: Any
    size: int


def piece(data: bytes) -> Piece:
    return Piece(_blob(data), len(data))


def joined(pieces: Iterable[Piece | bytes], mime: str = "application/json") -> Any:
    parts = [each.blob if isinstance(each, Piece) else to_js(each) for each in pieces]
    return js.Blob.new(to_js(parts), options(type=mime))


def download(name: str, ending: str, data: bytes | Iterable[Piece | bytes], mime: str = "application/json") -> None:
    whole = joined([data] if isinstance(data, bytes) else data, mime)
    link, address = document.createElement("a"), js.URL.createObjectURL(whole)
    link.href, link.download = address, (re.sub(r"[^\w-]+", "-", name).strip("-").lower() or "inchmat") + ending
    link.click()
    later(lambda: js.URL.revokeObjectURL(address), 60_000)


async def copy_text(text: str) -> bool:
    try:
        await js.navigator.clipboard.writeText(text)
    except (BrowserError, AttributeError):
        return False
    return True


class HeldImage:
    """An image that the page can show at `address`. The browser holds its bytes, even if storage is lost."""

    def __init__(self, data: bytes) -> None:
        check_kind(data)
        self._blob = _blob(data)
        self.address = str(js.URL.createObjectURL(self._blob))

    async def data(self) -> bytes:
        return await read(self._blob)

    def release(self) -> None:
        js.URL.revokeObjectURL(self.address)


async def check_image(data: bytes) -> None:
    """Raise `BadInput` if the image is damaged or too large. An <img> knows its size before it decodes any pixel."""
    image, address, settled = js.Image.new(), HeldImage(data).address, asyncio.Event()
    image.onload = image.onerror = create_once_callable(lambda _: settled.set())
    image.src = address
    await settled.wait()
    js.URL.revokeObjectURL(address)
    if not image.naturalWidth:
        raise BadInput(_UNSHOWN)
    check_pixels(image.naturalWidth, image.naturalHeight)


async def bitmap_of(data: bytes) -> Any:
    try:
        return await js.createImageBitmap(_blob(data))
    except BrowserError:
        raise BadInput(_UNSHOWN) from None


async def fitted(data: bytes, longest: int = _LONGEST_SIDE, transparent: bool = False) -> tuple[bytes, int, int]:
    """Return the image, downscaled if it is big, with its displayed width and height before downscaling.

    What is transparent stays so only if that is asked for, as the file is then far larger.
    """
    await check_image(data)
    bitmap = await bitmap_of(data)
    try:
        width, height = bitmap.width, bitmap.height
        factor = min(longest / max(width, height), sqrt(_MOST_PIXELS / (width * height)))
        if factor >= 1:
            return data, width, height
        canvas = js.OffscreenCanvas.new(max(1, round(width * factor)), max(1, round(height * factor)))
        context = canvas.getContext("2d")
        if not exists(context):
            raise BadInput("This device has too little memory for the image.")
        # JPEG, as Safari cannot write WebP: so what was transparent takes the mat's colour.
        context.fillStyle, context.imageSmoothingQuality = "#eadfc4", "medium" if factor < 0.5 else "low"
        if not transparent:
            context.fillRect(0, 0, canvas.width, canvas.height)
        context.drawImage(bitmap, 0, 0, canvas.width, canvas.height)
        blob = await canvas.convertToBlob(options(type="image/png" if transparent else "image/jpeg", quality=0.88))
        return await read(blob), width, height
    finally:
        bitmap.close()


def pick() -> None:
    """Open the file picker. The choice arrives as a change event on the page's one file input."""
    document.getElementById("open").click()
