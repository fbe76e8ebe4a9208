"""Chooses a monster's icon from the words of its name, or else from its type. No rule depends on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..creatures import ICONS_BY_NAME, ICONS_BY_TYPE
from ..searching import plain_words, spellings

if TYPE_CHECKING:
    from .blocks import StatBlock

_ICON_OF = {word.replace("-", " "): icon for icon, words in ICONS_BY_NAME.items() for word in words.split()}
_ICON_OF |= {"dragon": ICONS_BY_TYPE["dragon"]}


def icon_for(name: str, kind: str) -> str:
    """Return the icon for a monster. The last telling word of its name decides: a wolf spider is a spider."""
    words = plain_words(name.partition(",")[0]).split()
    for end in range(len(words), 0, -1):
        for phrase in (" ".join(words[max(0, end - 2) : end]), *spellings(words[end - 1])):
            if phrase in _ICON_OF:
                return _ICON_OF[phrase]
    return next((icon for each, icon in ICONS_BY_TYPE.items() if each in kind.casefold()), ICONS_BY_TYPE["monstrosity"])


def with_icon(block: StatBlock) -> StatBlock:
    """Return the stat block with a fitting icon on its sheet."""
    return block.but(sheet=block.sheet.but(icon=icon_for(block.sheet.name, block.kind)))
