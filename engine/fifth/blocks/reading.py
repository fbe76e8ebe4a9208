"""The way in: chooses an adapter for the text, and reads each block that it finds."""

from __future__ import annotations

from ...formats.text import read_json
from ...limits import BadInput
from .header import bare_sheet, challenge_of, kind_of
from .json_layouts import blocks_in_json
from .model import Entry, StatBlock
from .text_layout import blocks_in_text


def read_stat_blocks(text: str, spells: object = None) -> list[StatBlock]:
    is_json = text.lstrip().startswith(("[", "{")) and not text.lstrip().startswith("{{")
    blocks = [
        StatBlock(
            bare_sheet(raw),
            kind_of(raw),
            challenge_of(raw),
            tuple(Entry(e.section, e.title.partition(" (")[0], e.title, e.text, (), e.text) for e in raw.entries),
            tuple((label, line) for label, line in raw.lines.items() if line),
        )
        for raw in (blocks_in_json(read_json(text)) if is_json else blocks_in_text(text))
    ]
    if not blocks:
        raise BadInput("This is no stat block.")
    return blocks
