"""Generated dungeons: the JSON of Watabou's One Page Dungeon, and of donjon's random dungeon generator."""

from __future__ import annotations

from typing import Any

from ...limits import BadInput
from . import donjon, watabou
from .dungeon import Dungeon
from .laying import laid, scales, usual_scale

__all__ = ["Dungeon", "from_document", "is_dungeon", "laid", "scales", "usual_scale"]


def is_dungeon(document: Any) -> bool:
    return isinstance(document, dict) and (watabou.is_theirs(document) or donjon.is_theirs(document))


def from_document(document: Any) -> Dungeon:
    if not is_dungeon(document):
        raise BadInput("It is neither a One Page Dungeon nor a dungeon of donjon's.")
    return watabou.read(document) if watabou.is_theirs(document) else donjon.read(document)
