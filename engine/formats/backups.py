"""An exported file: encounters, the library's sheets, powers and presets, and the images that they use."""

from __future__ import annotations

import binascii
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Annotated, Any, NamedTuple

from .. import limits
from ..history.fight import Fight
from ..history.moments import write_json
from ..kernel.fitness import unplayable
from ..kernel.game import GAMES, TITLES
from ..limits import BadInput
from ..model.fields import Name
from ..model.powers import Counter, Power
from ..model.state import Encounter, Settings
from ..model.units import Sheet
from ..records import Field, Record
from ..records.codec import BadValue, decode, encode
from ..records.record import parts_of
from . import saves
from .images import from_base64
from .migrations import current_version, migrated, version_of
from .text import read_json

FORMAT = "inchmat-backup"
_HEAD, _IMAGES = b'{"format":"%b",' % FORMAT.encode(), b'],"images":{'
_IMAGE = re.compile(rb',?"([a-z0-9-]{1,64})":"')


class KeptPower(Record):
    """A power in the library, with the counters that it is paid from."""

    game: str
    power: Power
    counters: Annotated[tuple[Counter, ...], Field(high=10)] = ()


class Preset(Record):
    """A game's settings, kept under a name."""

    name: Name
    game: str
    settings: Settings


class Backup(NamedTuple):
    fights: tuple[Fight, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    images: Mapping[str, bytes] = {}
    powers: tuple[KeptPower, ...] = ()
    presets: tuple[Preset, ...] = ()


def write(
    saved: Iterable[bytes] = (),
    sheets: Iterable[Sheet] = (),
    images: Mapping[str, bytes] = {},
    powers: Iterable[KeptPower] = (),
    presets: Iterable[Preset] = (),
) -> bytes:
    return b"".join(parts(saved, sheets, images, powers, presets))


def parts(
    saved: Iterable[bytes],
    sheets: Iterable[Sheet],
    images: Mapping[str, bytes],
    powers: Iterable[KeptPower] = (),
    presets: Iterable[Preset] = (),
) -> Iterator[bytes]:
    """A file, piece by piece. `saved` are encounters as `saves.save` gives them.

    Raises `BadInput`, before the first piece, rather than write what `read` would refuse.
    """
    library = b",".join(write_json(encode(sheet)) for sheet in sheets)
    text = b'%b"version":%d,"encounters":[%b],"sheets":[%b' % (_HEAD, current_version(), b",".join(saved), library)
    if kept := b",".join(write_json(encode(power)) for power in powers):
        text += b'],"powers":[%b' % kept
    if kept := b",".join(write_json(encode(preset)) for preset in presets):
        text += b'],"presets":[%b' % kept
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
    if not isinstance(powers := document.get("powers", []), list):
        raise BadInput("The file is damaged: its powers are not a list.")
    if not isinstance(presets := document.get("presets", []), list):
        raise BadInput("The file is damaged: its presets are not a list.")
    library = tuple(read_sheet(raw, version) for raw in sheets)
    pictures = {key: from_base64(text) for key, text in images.items()}
    kept = tuple(read_power(raw, version) for raw in powers)
    return Backup(
        tuple(map(saves.from_document, encounters)), library, pictures, kept, tuple(map(read_preset, presets))
    )


def read_sheet(raw: Any, version: int) -> Sheet:
    sheet = decode(Sheet, migrated("sheet", raw, version))
    if type(sheet) not in {game.sheet for game in GAMES.values()}:
        raise BadInput("The file is damaged: a sheet belongs to no game.")
    return sheet


def read_power(raw: Any, version: int) -> KeptPower:
    kept = decode(KeptPower, migrated("power", raw, version))
    if kept.game not in TITLES:
        raise BadInput("The file is damaged: a power belongs to no game.")
    if (wrong := unplayable(GAMES[kept.game], kept.power)) and wrong.refusal:
        raise BadInput(f"The file is damaged: {wrong.refusal.message}")
    return kept


def read_preset(raw: Any) -> Preset:
    try:
        preset = decode(Preset, raw)
    except BadValue as error:
        raise BadInput(f"The file has a damaged preset. {error}") from None
    if preset.game not in TITLES or type(preset.settings) is not GAMES[preset.game].settings:
        raise BadInput("The file is damaged: a preset belongs to no game.")
    return preset


def portraits_of(*records: Record) -> set[str]:
    """Those of the sheets that they are or that they summon."""
    return set().union(*(record.recall(portraits_of, partial(_portraits_in, record)) for record in records))


def _portraits_in(record: Record) -> set[str]:
    return {sheet.portrait for sheet in parts_of(record, Sheet)} - {""}


def images_of(fight: Fight) -> set[str]:
    """Those that any moment of its history shows."""
    return set().union(*(moment.recall(images_of, partial(_images_in, moment.state)) for moment in fight.moments))


def _images_in(state: Encounter) -> set[str]:
    picture = state.board.picture
    sheets = [unit.sheet for unit in state.units.values()]
    summoned = portraits_of(*(power for sheet in sheets for power in sheet.repertoire))
    handouts = (each.image for each in (*state.pins, state.handout) if each)
    return {picture.image if picture else "", *handouts, *(sheet.portrait for sheet in sheets), *summoned} - {""}
