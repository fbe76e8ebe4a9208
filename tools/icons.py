"""The page's sprite of the icons that the source names, and the app's own icon as PNG."""

from __future__ import annotations

import json
import re
import struct
import zlib
from math import hypot

from .setup import MODULES, ROOT


def _named(*patterns: str) -> list[str]:
    texts = (path.read_text(encoding="utf-8") for pattern in patterns for path in ROOT.glob(pattern))
    return sorted({name for text in texts for name in re.findall(r'"([a-z][a-z0-9-]*)"', text)})


def sprite() -> str:
    symbols = []
    for name in _named("ui/**/*.py", "engine/systems/*/offers.py", "engine/systems/*/game.py"):
        path = MODULES / "lucide-static" / "icons" / f"{name}.svg"
        if path.exists():
            body = path.read_text(encoding="utf-8").partition("<svg")[2].partition(">")[2].rpartition("</svg>")[0]
            symbols.append(f'<symbol id="i-{name}" viewBox="0 0 24 24">{" ".join(body.split())}</symbol>')
    creatures = json.loads((MODULES / "@iconify-json/game-icons/icons.json").read_bytes())["icons"]
    for name in _named("ui/kit/creatures.py"):
        symbols.append(f'<symbol id="m-{name}" viewBox="0 0 512 512">{creatures[name]["body"]}</symbol>')
    return f'<svg class="unseen" aria-hidden="true">{"".join(symbols)}</svg>'


def app_icon(size: int) -> bytes:
    """static/icon.svg again, as home screens want PNG: a miniature in its square."""
    palette = bytes.fromhex("eadfc4 a8946a e8a93c 24577e")

    def colour(x: float, y: float) -> int:
        away = hypot(x, y)
        return 3 if away < 6 else 2 if away < 7.5 else int(min(abs(abs(x) - 8), abs(abs(y) - 8)) < 0.3)

    places = [(i + 0.5) * 32 / size - 16 for i in range(size)]
    pixels = b"".join(bytes([0, *(colour(x, y) for x in places)]) for y in places)
    header = struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0)
    chunks = (b"IHDR" + header, b"PLTE" + palette, b"IDAT" + zlib.compress(pixels), b"IEND")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
