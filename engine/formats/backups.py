"""An exported file: encounters, the library's sheets, and the images that they use."""

from __future__ import annotations

import binascii
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ..core.fight import Fight
from ..core.game import GAMES
from ..core.units import Sheet
from ..limits import BadInput
from ..records.codec import decode, encode
from . import saves
from .images import from_base64
from .migrations import current_version, migrated, version_of
from .text import write_json

FORMAT = "inchmat-backup"


class Backup(NamedTuple):
    fights: tuple[Fight, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    images: Mapping[str, bytes] = {}


def write(saved: Iterable[bytes] = (), sheets: Iterable[Sheet] = (), images: Mapping[str, bytes] = {}) -> bytes:
    """`saved` are encounters as `saves.save` gives them."""
    pictures = {key: binascii.b2a_base64(data, newline=False).decode() for key, data in images.items()}
    rest = write_json({"sheets": [encode(sheet) for sheet in sheets], "images": pictures})
    head = b'{"format":"%b","version":%d,' % (FORMAT.encode(), current_version())
    return b"".join((head, b'"encounters":[', b",".join(saved), b"],", rest[1:]))


def is_ours(document: Any) -> bool:
    return isinstance(document, dict) and document.get("format") in (FORMAT, saves.FORMAT)


def from_document(document: Any) -> Backup:
    """Takes a bare encounter too."""
    if not is_ours(document):
        raise BadInput("This file was not exported by Inchmat.")
    if document["format"] == saves.FORMAT:
        return Backup((saves.from_document(document),))
    version = version_of(document)
    encounters, sheets, images = (document.get(part) for part in ("encounters", "sheets", "images"))
    if not (isinstance(encounters, list) and isinstance(sheets, list) and isinstance(images, dict)):
        raise BadInput("The file is damaged: it lacks its encounters, sheets or images.")
    library = tuple(decode(Sheet, migrated("sheet", raw, version)) for raw in sheets)
    if not {type(sheet) for sheet in library} <= {game.sheet for game in GAMES.values()}:
        raise BadInput("The file is damaged: a sheet belongs to no game.")
    pictures = {key: from_base64(text) for key, text in images.items()}
    return Backup(tuple(map(saves.from_document, encounters)), library, pictures)


def images_of(fight: Fight) -> set[str]:
    """Those that any moment of its history shows."""
    states = [moment.state for moment in fight.moments]
    pictures = {state.board.picture.image for state in states if state.board.picture}
    return (pictures | {unit.sheet.portrait for state in states for unit in state.units.values()}) - {""}
