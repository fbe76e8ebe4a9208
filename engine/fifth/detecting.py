"""Tells stat blocks from a roster, so that text from any door goes to the right reader. It loads neither of them."""

from __future__ import annotations

import re

from ..formats.text import read_text
from ..formats.workbooks import is_workbook
from ..limits import BadInput

# A stat block shows what it is early on, even after a book's first chapters.
_LOOKED_AT = 500_000
# Markdown's marks before a label, and between it and its value. A roster has a tab, a comma or a bar there.
_LINE, _GAP = r"^[ >*_#-]{0,12}", r"[ *_:\xa0]{1,12}"
_SIZES = "tiny|small|medium|large|huge|gargantuan"
_LINES = (
    rf"(?:armou?r class|ac){_GAP}\d",
    rf"(?:hit points|hp){_GAP}\d",
    rf"speed{_GAP}\d+ ?f",
    rf"(?:challenge|cr){_GAP}\d",
    rf"(?:{_SIZES}) [a-z ()]{{3,50}}, (?:any|unaligned|typically|lawful|neutral|chaotic)",
    r"[^\n\t,;|]{1,60}(?:melee|ranged) (?:weapon attack|spell attack|attack roll)[*_]{0,3}:",
)
# JSON that was copied from a chat comes in Markdown's fence.
_JSON_START = re.compile(r"(?:```(?:json)?\s*)?[{\[]")
_JSON_KEYS = (("hit_points", "armor_class"), ("HP", "AC", "Abilities"))
_ROSTER_HEADINGS = re.compile(r'(?i)(?:^|[\t,;])"?name"?[\t,;]')


def holds_stat_blocks(text: str) -> bool:
    """Return whether text is meant as stat blocks. It may still be too incomplete to read."""
    start = text[:_LOOKED_AT].lstrip().replace("\r", "\n")
    if _JSON_START.match(start) and any(all(f'"{key}"' in start for key in keys) for keys in _JSON_KEYS):
        return True
    # A roster's notes may hold a whole stat block.
    if _ROSTER_HEADINGS.search(start.partition("\n")[0]):
        return False
    found = (line for line in _LINES if re.search(f"(?im){_LINE}{line}", start))
    return bool(next(found, None) and next(found, None))


def stat_blocks_in(given: bytes | str) -> str:
    """Return the text of a paste or a file if it is meant as stat blocks, or else ""."""
    if isinstance(given, bytes) and is_workbook(given):
        return ""
    try:
        text = read_text(given)
    except BadInput:
        # The roster's reader says what is wrong, and offers other encodings.
        return ""
    return text if holds_stat_blocks(text) else ""
