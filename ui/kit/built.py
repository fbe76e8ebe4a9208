"""What the build makes and puts in the `ui` package: the rulebook and the icons."""

from __future__ import annotations

import json
from functools import cache
from typing import Any

from ui.browser import archives


def icons() -> str:
    return archives.read("icons.svg").decode()


@cache
def rulebook() -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = json.loads(archives.read("rulebook.json", is_late=True))
    return entries
