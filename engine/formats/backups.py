"""An exported file: encounters, the library's sheets, and the images that they use."""

from __future__ import annotations

import binascii
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from .. import limits
from ..history.fight import Fight
from ..history.moments import write_json
from ..kernel.game import GAMES
from ..limits import BadInput
from ..model.state import Encounter
from ..model.units import Sheet
from ..records.codec import decode, encode
from . import saves
from .images import from_base64
from .migrations import current_version, migrated, version_of
from .text import read_json

FORMAT = "inchmat-backup"
_HEAD, _IMAGES = b'{"format":"%b",' % FORMAT.encode(), b'],"images":{'
_IMAGE = re.compile(rb',?"([a-z0-9-]{1,64})":"')


class Backup(NamedTuple):
    fights: tuple[Fight, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    images: Mapping[str, bytes] = {}


def write(saved: Iterable[bytes] = (), sheets: Iterable[Sheet] = (), images: Mapping[str, bytes] = {}) -> bytes:
    return b"".join(parts(saved, sheets, images))


def parts(saved: Iterable[bytes], sheets: Iterable[Sheet], images: Mapping[str, bytes]) -> Iterator[bytes]:
    """A file, piece by piece. `saved` are encounters as `saves.save` gives them.

    Raises `BadInput`, before the first piece, rather than write what `read` would refuse.
    """
    library = b",".join(write_json(encode(sheet)) for sheet in sheets)
    text = b'%b"version":%d,"encounters":[%b],"sheets":[%b' % (_HEAD, current_version(), b",".join(saved), library)
    text += _IMAGES
    limits.check_size(len(text) + 2, "Even without its images, it")
    _check_size(len(text) + sum(len(key) + len(data) * 4 // 3 + 12 for key, data in images.items()), "It")
    yield text
    for index, (key, data) in enumerate(images.items()):
        yield b'%b%b:"%b"' % (b"," if index else b"", write_json(key), binascii.b2a_base64(data, newline=False))
    yield b"}}"


def _check_size(size: int, what: str) -> None:
    limits.check_size(size, what, limits.EXPORT_BYTES)


def check_file(start: bytes, size: int) -> None:
    """From its first bytes, before the rest is read. An export's images do not count towards the usual limit."""
    if start.startswith(_HEAD):
        _check_size(size, "The export")
    else:
        limits.check_size(size)


def read(data: bytes) -> Backup:
    """Takes a bare encounter too. The images of a large export are taken out first, one by one."""
    check_file(data, len(data))
    at = data.rfind(_IMAGES) + len(_IMAGES) if len(data) > limits.FILE_BYTES else 0
    if at < len(_IMAGES):
        return from_document(read_json(data))
    backup, images = from_document(read_json(data[:at] + b"}}")), {}
    while (found := _IMAGE.match(data, at)) and (end := data.find(b'"', found.end())) > 0:
        images[found[1].decode()], at = from_base64(data[found.end() : end].decode("latin-1")), end + 1
    if data[at : at + 100].rstrip() != b"}}":
        raise BadInput("The file is cut short or damaged among its images.")
    return backup._replace(images=images)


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
    library = tuple(read_sheet(raw, version) for raw in sheets)
    pictures = {key: from_base64(text) for key, text in images.items()}
    return Backup(tuple(map(saves.from_document, encounters)), library, pictures)


def read_sheet(raw: Any, version: int) -> Sheet:
    sheet = decode(Sheet, migrated("sheet", raw, version))
    if type(sheet) not in {game.sheet for game in GAMES.values()}:
        raise BadInput("The file is damaged: a sheet belongs to no game.")
    return sheet


def images_of(fight: Fight) -> set[str]:
    """Those that any moment of its history shows."""
    return set().union(*(moment.recall(images_of, partial(_images_in, moment.state)) for moment in fight.moments))


def _images_in(state: Encounter) -> set[str]:
    picture = state.board.picture
    return {picture.image if picture else "", *(unit.sheet.portrait for unit in state.units.values())} - {""}
