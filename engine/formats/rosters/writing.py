"""Units as a spreadsheet. A power is too deep for columns, so each is one cell of JSON, in `repertoire_1` and so on."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator

from ...commands.add_units import Recruit
from ...kernel.game import AnyGame
from ...model.powers import Power
from ...model.units import PARTY, Unit
from ...records import Record
from ...records.codec import encode
from ...records.schema import editable
from ..tables import write_table


def _cells(record: Record, prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, shape in editable(type(record)).items():
        value, heading = getattr(record, name), prefix + name
        if record.TERSE and value == record.DEFAULTS.get(name):
            continue
        if isinstance(value, Record):
            yield from _cells(value, f"{heading}_")
        elif shape.kind == "list":
            for number, item in enumerate(value, 1):
                if isinstance(item, Power):
                    yield f"{heading}_{number}", json.dumps(encode(item), ensure_ascii=False, separators=(",", ":"))
                elif isinstance(item, Record):
                    yield from _cells(item, f"{heading}_{number}_")
                else:
                    yield f"{heading}_{number}", item
            if not value and record.DEFAULTS.get(name):
                yield f"{heading}_1", "none"
        elif value == "" and record.DEFAULTS.get(name):
            yield heading, "none"
        elif value and shape.field.kind == "distance":
            # A bare number would be read in the game's unit.
            yield heading, f"{value} squares"
        elif value is not None:
            yield heading, ("yes" if value else "no") if shape.kind == "bool" else value


def write(units: Iterable[Unit]) -> bytes:
    return _written(Recruit(unit.sheet, unit.side, hp=unit.hp, hidden=unit.hidden) for unit in units)


def template(game: AnyGame) -> bytes:
    """Two of the party and a band of foes, from as many starters as the game has. It has no powers."""
    sheets = game.starters or (game.sheet("Hero"), game.sheet("Monster"))
    *party, foe = (sheet.but(repertoire=(), counters=(), slots=None) for sheet in sheets[:6])
    return _written([*(Recruit(sheet, PARTY) for sheet in party[:3:2]), Recruit(foe, count=6)])


def _written(recruits: Iterable[Recruit]) -> bytes:
    rows = []
    for recruit in recruits:
        row: dict[str, object] = {
            "name": "",
            "side": recruit.side,
            "count": recruit.count,
            **dict(_cells(recruit.sheet)),
        }
        if recruit.hp not in (None, recruit.sheet.hp):
            row["current_hp"] = recruit.hp
        rows.append(row | {"hidden": "yes"} if recruit.hidden else row)
    header = list(dict.fromkeys(heading for row in rows for heading in row)) or ["name"]
    return write_table([header, *([row.get(heading, "") for heading in header] for row in rows)])
