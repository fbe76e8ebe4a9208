"""The way in: chooses an adapter for the text, and reads each block that it finds."""

from __future__ import annotations

import re
from itertools import islice

from ...formats.text import read_json, read_text
from ...limits import BadInput, check_size
from ..spells import Spellbook
from .json_layouts import blocks_in_json
from .model import MOST_BLOCKS, MOST_BYTES, StatBlock
from .monster import read_block
from .text_layout import blocks_in_text

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[\]{"])')
_NO_BLOCK = (
    "This is not a stat block. One has a name, then lines such as “Armor Class 15” and “Hit Points 7”, "
    "and then its traits and actions."
)
_NO_RECORD = "This JSON holds no monster. Inchmat reads the monsters of 5e-bits and of Improved Initiative."


def read_stat_blocks(text: str, spells: Spellbook | None = None, skipped: list[str] | None = None) -> list[StatBlock]:
    """Read every fifth-edition stat block in plain text, Markdown or JSON. Raises `BadInput` if there is none.

    Spells become rules through `spells`. Without it, each still pays its cost and is left to the GM.

    A block that cannot be read raises `BadInput` too, unless there is a list of the `skipped` and another block can be
    read. The reason, which names the block, is then added to that list.
    """
    check_size(len(text), "The text", MOST_BYTES)
    text = read_text(text) if text.strip() else text
    unfenced = text.strip().removeprefix("```json").strip("`")
    is_json = bool(_JSON.match(unfenced))
    blocks = list(islice(blocks_in_json(read_json(unfenced)) if is_json else blocks_in_text(text), MOST_BLOCKS + 1))
    if not blocks:
        raise BadInput(_NO_RECORD if is_json else _NO_BLOCK)
    if len(blocks) > MOST_BLOCKS:
        raise BadInput(f"That is past the limit of {MOST_BLOCKS:,} stat blocks at once.")
    read, faults = [], []
    for block in blocks:
        try:
            read.append(read_block(block, spells))
        except BadInput as fault:
            if skipped is None:
                raise
            faults.append(str(fault))
    if not read:
        raise BadInput(faults[0])
    if skipped is not None:
        skipped += faults
    return read
