"""The image types that are accepted, and a guess at a map's grid. The browser does the decoding."""

from __future__ import annotations

import binascii
import re
from typing import NamedTuple

from .. import limits
from ..limits import BadInput

_USUAL_SQUARES = (140, 70, 100, 150, 200, 256, 72, 50)
# Along the longer side.
PORTRAIT_PIXELS = 384
_DAMAGED = "An image in the file is damaged."


class GridGuess(NamedTuple):
    """A guess at the size of a map's squares. `source` says what the guess rests on."""

    pixels_per_square: float
    source: str


def is_image(data: bytes) -> bool:
    """Return whether the data claims to be a PNG, a JPEG or a WebP, which every browser can show."""
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff")) or (data[:4] == b"RIFF" and data[8:12] == b"WEBP")


def check_kind(data: bytes) -> None:
    if not is_image(data):
        raise BadInput("The image is not a PNG, JPEG or WebP.")


def check_pixels(width: int, height: int) -> None:
    if width * height > limits.IMAGE_PIXELS:
        limit = limits.IMAGE_PIXELS // 1_000_000
        raise BadInput(f"The image has {width:,}×{height:,} pixels, past the limit of {limit} megapixels.")


def from_base64(text: object) -> bytes:
    if not isinstance(text, str):
        raise BadInput(_DAMAGED)
    try:
        data = binascii.a2b_base64((text.partition(",")[2] if text.startswith("data:") else text) + "==")
    except ValueError:
        raise BadInput(_DAMAGED) from None
    check_kind(data)
    return data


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
