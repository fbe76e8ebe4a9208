"""What the build makes and puts in the `ui` package: the rulebook and the icons."""

from __future__ import annotations

import json
from functools import cache
from typing import Any


def text(name: str) -> str:
    import ui

    loader: Any = ui.__spec__.loader
    return str(loader.get_data(f"{ui.__path__[0]}/{name}").decode())


@cache
def rulebook() -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = json.loads(text("rulebook.json"))
    return entries
