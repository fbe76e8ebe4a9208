"""Tells an image's kind and size from its first bytes, and guesses its grid from its name."""

from __future__ import annotations

import binascii
import re
from typing import NamedTuple

from .. import limits
from ..limits import BadInput

_USUAL_SQUARES = (140, 70, 100, 150, 200, 256, 72, 50)


class Image(NamedTuple):
    mime: str
    width: int
    height: int


class GridGuess(NamedTuple):
    """`source` says what the guess rests on."""

    pixels_per_square: float
    source: str


def is_image(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff")) or (data[:4] == b"RIFF" and data[8:12] == b"WEBP")


def sniff(data: bytes) -> Image:
    """Refuses what is too big before anything is decoded."""
    if not is_image(data):
        raise BadInput("The image is not a PNG, JPEG or WebP.")
    if data[0] == 0x89:
        image = Image("image/png", int.from_bytes(data[16:20], "big"), int.from_bytes(data[20:24], "big"))
    else:
        image = Image("image/jpeg", *_jpeg_size(data)) if data[0] == 0xFF else Image("image/webp", *_webp_size(data))
    if not image.width or not image.height or len(data) < 30:
        raise BadInput("The image is cut short or damaged.")
    if image.width * image.height > limits.IMAGE_PIXELS:
        size, limit = f"{image.width:,}×{image.height:,}", limits.IMAGE_PIXELS // 1_000_000
        raise BadInput(f"The image has {size} pixels, past the limit of {limit} megapixels.")
    return image


def _jpeg_size(data: bytes) -> tuple[int, int]:
    at = 2
    while at + 9 < len(data) and data[at] == 0xFF:
        marker = data[at + 1]
        if 0xC0 <= marker <= 0xCF and marker not in (0xC4, 0xC8, 0xCC):
            return int.from_bytes(data[at + 7 : at + 9], "big"), int.from_bytes(data[at + 5 : at + 7], "big")
        at += 1 if marker == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4], "big")
    return 0, 0


def _webp_size(data: bytes) -> tuple[int, int]:
    def number(start: int, end: int) -> int:
        return int.from_bytes(data[start:end], "little")

    if data[12:16] == b"VP8X":
        return number(24, 27) + 1, number(27, 30) + 1
    if data[12:16] == b"VP8L":
        return (number(21, 25) & 0x3FFF) + 1, (number(21, 25) >> 14 & 0x3FFF) + 1
    return number(26, 28) & 0x3FFF, number(28, 30) & 0x3FFF


def from_base64(text: object) -> bytes:
    try:
        if isinstance(text, str):
            data = binascii.a2b_base64((text.partition(",")[2] if text.startswith("data:") else text) + "==")
            sniff(data)
            return data
    except BadInput:
        raise
    except ValueError:
        pass
    raise BadInput("An image in the file is damaged.")


def guess_grid(name: str, width: int, height: int) -> GridGuess:
    for match in re.finditer(r"(?<!\d)(?=(\d{1,3})\s?[x×]\s?(\d{1,3})(?!\d))", name, re.IGNORECASE):
        for columns, rows in ((int(match[1]), int(match[2])), (int(match[2]), int(match[1]))):
            # Only a count that gives square cells of a plausible size is a count of squares.
            if min(columns, rows) > 1 and width / columns >= 10 and abs(width / columns * rows / height - 1) < 0.02:
                return GridGuess(width / columns, f"its name says {match[1]}×{match[2]} squares")
    if (said := re.search(r"(?<!\d)(\d{2,3})[\s_-]?(dpi|ppi|ppg|px)", name, re.IGNORECASE)) and int(said[1]) >= 10:
        return GridGuess(int(said[1]), f"its name says {said[1]} pixels a square")
    for pixels in _USUAL_SQUARES:
        if width % pixels == height % pixels == 0 and 8 <= max(width, height) // pixels <= limits.MAT:
            return GridGuess(pixels, f"its size divides into squares of {pixels} pixels")
    return GridGuess(max(width, height) / 24, "")
