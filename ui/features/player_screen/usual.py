"""How a player screen is steered until somebody steers it."""

from __future__ import annotations

from typing import Any

USUAL: dict[str, Any] = {
    "blank": False,
    "curtain": False,
    "turn": 0,
    "view": "fight",
    "true": False,
    "centre": None,
    "span": 0,
    "sound": False,
}
