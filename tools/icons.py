"""The page's sprite of the icons that the source names, and the app's own icon as PNG."""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Iterable

from ui.kit.creatures import FIRST_CREATURES, LATE_CREATURES

from .setup import MODULES, ROOT

_FILES_WITH_ICONS = (
    "ui/**/*.py",
    "engine/**/*offers.py",
    "engine/**/forms.py",
    "engine/rules/powers/results/*.py",
    "engine/systems/*/game.py",
    "engine/visibility/badges.py",
)


def _named(*patterns: str) -> list[str]:
    texts = (path.read_text(encoding="utf-8") for pattern in patterns for path in ROOT.glob(pattern))
    return sorted({name for text in texts for name in re.findall(r'"([a-z][a-z0-9-]*)"', text)})


def sprite() -> str:
    symbols = []
    for name in _named(*_FILES_WITH_ICONS):
        path = MODULES / "lucide-static" / "icons" / f"{name}.svg"
        if path.exists():
            body = path.read_text(encoding="utf-8").partition("<svg")[2].partition(">")[2].rpartition("</svg>")[0]
            symbols.append(f'<symbol id="i-{name}" viewBox="0 0 24 24">{" ".join(body.split())}</symbol>')
    return _hidden([*symbols, *_creatures(FIRST_CREATURES)])


def late_sprite() -> str:
    """Return the sprite of the miniatures' icons that the first screen does not need."""
    return _hidden(_creatures(LATE_CREATURES))


def _creatures(names: Iterable[str]) -> list[str]:
    creatures = json.loads((MODULES / "@iconify-json/game-icons/icons.json").read_bytes())["icons"]
    # A symbol that is clipped, as it is by default, makes a crowd slower to paint.
    box = 'viewBox="0 0 512 512" overflow="visible"'
    return [f'<symbol id="m-{name}" {box}>{creatures[name]["body"]}</symbol>' for name in names]


def _hidden(symbols: Iterable[str]) -> str:
    # Hidden, its hundreds of shapes are not styled again each time that a dialog opens.
    return f"<svg hidden>{''.join(symbols)}</svg>"


def app_icon(size: int) -> bytes:
    """Return static/icon.svg as PNG, which home screens need."""
    return subprocess.run(["node", "tools/icon.mjs", str(size)], stdout=subprocess.PIPE, check=True, cwd=ROOT).stdout
