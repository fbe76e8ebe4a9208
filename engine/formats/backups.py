"""An exported file: encounters, campaigns, journals, the library's items, and the images that they use."""

from __future__ import annotations

import binascii
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

from .. import limits
from ..campaign.record import Campaign, check
from ..history.fight import Fight
from ..history.moments import write_json
from ..journal.record import Journal
from ..kernel.fitness import unfit
from ..kernel.game import GAMES, TITLES
from ..limits import BadInput
from ..model.fields import Name
from ..model.powers import Counter, Power
from ..model.state import Encounter, Settings
from ..model.units import Sheet
from ..records import Field, Record, cached
from ..records.codec import BadValue, decode, encode
from ..records.record import parts_of
from . import saves
from .images import from_base64
from .lineage import Lineage
from .migrations import current_version, migrated, version_of
from .text import read_json

P = TypeVar("P")

FORMAT = "inchmat-backup"
PARTS = ("encounters", "sheets", "powers", "presets", "campaigns", "journals")
_REQUIRED = PARTS[:2]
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


class KeptJournal(Record):
    """A journal, and the id of the campaign or of the lone encounter that it is `of`."""

    of: Annotated[str, Field(low=1, high=200)]
    journal: Journal


Kept = Sheet | KeptPower | Preset


class Backup(NamedTuple):
    fights: tuple[Fight, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    images: Mapping[str, bytes] = {}
    powers: tuple[KeptPower, ...] = ()
    presets: tuple[Preset, ...] = ()
    # Keyed by the part of the export, such as "sheets", and the index within it.
    lineages: Mapping[tuple[str, int], Lineage] = {}
    campaigns: tuple[Campaign, ...] = ()
    journals: tuple[KeptJournal, ...] = ()

    def encounters(self) -> list[tuple[Fight, Lineage]]:
        """Return each fight with its lineage, which is empty if the file has none."""
        return [(fight, self.lineages.get(("encounters", at), Lineage())) for at, fight in enumerate(self.fights)]

    def library(self) -> list[tuple[Kept, Lineage]]:
        """Return each sheet, power and preset with its lineage, which is empty if the file has none."""
        parts: dict[str, Sequence[Kept]] = {"sheets": self.sheets, "powers": self.powers, "presets": self.presets}
        return [
            (item, self.lineages.get((part, at), Lineage()))
            for part, items in parts.items()
            for at, item in enumerate(items)
        ]


def part_for(item: Kept) -> str:
    """Return the name of the part of an export that holds it."""
    return "sheets" if isinstance(item, Sheet) else "powers" if isinstance(item, KeptPower) else "presets"


def text_of(item: Record) -> bytes:
    return write_json(encode(item))


def with_lineage(text: bytes, lineage: Lineage | None) -> bytes:
    """Return the JSON of an encounter or of a library's item, with its lineage as the first field."""
    return b'{"lineage":%b,%b' % (write_json(encode(lineage)), text[1:]) if lineage else text


def write(
    saved: Iterable[bytes] = (),
    sheets: Iterable[Sheet] = (),
    images: Mapping[str, bytes] = {},
    powers: Iterable[KeptPower] = (),
    presets: Iterable[Preset] = (),
    lineages: Mapping[tuple[str, int], Lineage] = {},
    campaigns: Iterable[Campaign] = (),
    journals: Iterable[KeptJournal] = (),
) -> bytes:
    """Return a whole export. `saved` are encounters as `saves.save` gives them."""
    records: dict[str, Iterable[Record]] = {"sheets": sheets, "powers": powers, "presets": presets}
    records |= {"campaigns": campaigns, "journals": journals}
    plain = {"encounters": saved, **{part: map(text_of, items) for part, items in records.items()}}
    texts = {
        part: [with_lineage(text, lineages.get((part, at))) for at, text in enumerate(each)]
        for part, each in plain.items()
    }
    return joined(texts, [image_text(key, data) for key, data in images.items()])


def joined(texts: Mapping[str, Sequence[bytes]], images: Sequence[bytes] = ()) -> bytes:
    found: list[bytes] = pieces(texts, images, len)
    return b"".join(found)


def image_text(key: str, data: bytes) -> bytes:
    return b'%b:"%b"' % (write_json(key), binascii.b2a_base64(data, newline=False))


def pieces(texts: Mapping[str, Sequence[P]], images: Sequence[P], size_of: Callable[[P], int]) -> list[P | bytes]:
    """Return an export as pieces to be joined, given the JSON of each item of each part and each `image_text`.

    Those may be held anywhere, such as in the browser. Raises `BadInput` rather than write what `read` would refuse.
    """
    found: list[P | bytes] = [b'%b"version":%d' % (_HEAD, current_version())]
    for part in PARTS:
        if texts.get(part) or part in _REQUIRED:
            found += [b',"%b":[' % part.encode(), *_separated(texts.get(part, ())), b"]"]

    def size() -> int:
        return sum(len(piece) if isinstance(piece, bytes) else size_of(piece) for piece in found)

    found.append(_IMAGES[1:])
    limits.check_size(size() + 2, "Even without its images, it")
    found += [*_separated(images), b"}}"]
    _check_size(size(), "It")
    return found


def _separated(items: Sequence[P]) -> list[P | bytes]:
    return [piece for item in items for piece in (b",", item)][1:]


def _check_size(size: int, what: str) -> None:
    limits.check_size(size, what, limits.EXPORT_BYTES)


def check_file(start: bytes, size: int) -> None:
    """Check a file's size from its first bytes, before the rest is read. Exports, with images, get a higher limit."""
    if start.startswith(_HEAD):
        _check_size(size, "The export")
    else:
        limits.check_size(size)


def read(data: bytes) -> Backup:
    """Read an export, or a bare encounter. A large export's images are taken out one by one, not parsed as JSON."""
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
    """Return the backup in a parsed export, or in a bare encounter."""
    if not is_ours(document):
        raise BadInput("This file was not exported by Inchmat.")
    if document["format"] == saves.FORMAT:
        return Backup((saves.from_document(document),))
    version, images = version_of(document), document.get("images")
    if not (isinstance(images, dict) and all(isinstance(document.get(part), list) for part in _REQUIRED)):
        raise BadInput("The file is damaged: it lacks its encounters, sheets or images.")
    items: dict[str, list[tuple[Any, Lineage | None]]] = {}
    for part in PARTS:
        if not isinstance(listed := document.get(part, []), list):
            raise BadInput(f"The file is damaged: its {part} are not a list.")
        items[part] = [read_item(part, raw, version) for raw in listed]
    return assembled(items, {key: from_base64(text) for key, text in images.items()})


def assembled(items: Mapping[str, Sequence[tuple[Any, Lineage | None]]], images: Mapping[str, bytes]) -> Backup:
    """Return the backup that has these results of `read_item`, by part."""
    fights, sheets, powers, presets, campaigns, journals = (tuple(item for item, _ in items[part]) for part in PARTS)
    lineages = {(part, at): each for part in PARTS for at, (_, each) in enumerate(items[part]) if each}
    return Backup(fights, sheets, images, powers, presets, lineages, campaigns, journals)


def read_item(part: str, raw: Any, version: int) -> tuple[Any, Lineage | None]:
    """Return one item of a part of an export, and its lineage if it has one."""
    lineage = None
    if isinstance(raw, dict) and "lineage" in raw:
        raw = dict(raw)
        try:
            lineage = decode(Lineage, raw.pop("lineage"))
        except BadValue as error:
            raise BadInput(f"The file's record of an encounter's versions is damaged. {error}") from None
    if part == "encounters":
        return saves.from_document(raw), lineage
    readers: dict[str, Callable[[Any, int], Record]] = {
        "sheets": read_sheet,
        "powers": read_power,
        "presets": read_preset,
        "campaigns": read_campaign,
        "journals": _read_kept_journal,
    }
    return readers[part](raw, version), lineage


def read_campaign(raw: Any, version: int) -> Campaign:
    try:
        return check(decode(Campaign, migrated("campaign", raw, version)))
    except BadInput as error:
        raise BadInput(f"A campaign is damaged. {error}") from None


def read_journal(raw: Any, version: int) -> Journal:
    try:
        return decode(Journal, migrated("journal", raw, version))
    except BadInput as error:
        raise BadInput(f"A journal is damaged. {error}") from None


def _read_kept_journal(raw: Any, version: int) -> KeptJournal:
    if not isinstance(raw, dict):
        raise BadInput("A journal is damaged. It must be a group of fields.")
    return decode(KeptJournal, raw | {"journal": read_journal(raw.get("journal"), version)})


def read_sheet(raw: Any, version: int) -> Sheet:
    sheet = decode(Sheet, migrated("sheet", raw, version))
    if type(sheet) not in {game.sheet for game in GAMES.values()}:
        raise BadInput("The file is damaged: a sheet belongs to no game.")
    return sheet


def read_power(raw: Any, version: int) -> KeptPower:
    kept = decode(KeptPower, migrated("power", raw, version))
    if kept.game not in TITLES:
        raise BadInput("The file is damaged: a power belongs to no game.")
    if (wrong := unfit(GAMES[kept.game], kept.power)) and wrong.refusal:
        raise BadInput(f"The file is damaged: {wrong.refusal.message}")
    return kept


def read_preset(raw: Any, version: int) -> Preset:
    try:
        preset = decode(Preset, migrated("preset", raw, version))
    except BadValue as error:
        raise BadInput(f"The file has a damaged preset. {error}") from None
    if preset.game not in TITLES or type(preset.settings) is not GAMES[preset.game].settings:
        raise BadInput("The file is damaged: a preset belongs to no game.")
    if (wrong := unfit(GAMES[preset.game].under(preset.settings), preset.settings)) and wrong.refusal:
        raise BadInput(f"The file is damaged: {wrong.refusal.message}")
    return preset


def portraits_of(*records: Record) -> set[str]:
    """Return the portrait keys of all the sheets in these records, including summoned ones."""
    return set().union(*map(_portraits_in, records))


def portraits_in_campaign(campaign: Campaign) -> set[str]:
    return portraits_of(*(member.unit.sheet for member in campaign.members.values()))


@cached
def _portraits_in(record: Record) -> set[str]:
    return {sheet.portrait for sheet in parts_of(record, Sheet)} - {""}


def images_of(fight: Fight) -> set[str]:
    """Return the keys of the images that any moment of the fight's history uses."""
    return set().union(*(_images_in(moment.state) for moment in fight.moments))


@cached
def _images_in(state: Encounter) -> set[str]:
    picture = state.board.picture
    sheets = [unit.sheet for unit in state.units.values()]
    summoned = portraits_of(state.settings, *(part for sheet in sheets for part in (*sheet.repertoire, *sheet.traits)))
    others = (each.image for each in (*state.pins, *state.board.decals, state.handout) if each)
    return {picture.image if picture else "", *others, *(sheet.portrait for sheet in sheets), *summoned} - {""}
