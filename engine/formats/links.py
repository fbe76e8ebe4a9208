"""An encounter in an address's fragment: as it stands, without its history or its images."""

from __future__ import annotations

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from .. import limits
from ..history.fight import Fight
from ..history.moments import Moment
from ..limits import BadInput
from .saves import load, save

PREFIX = "#share="
_LOG_LINES = 200
_BROKEN = "The link is cut short or damaged. Ask for it again, or for an exported file."


def to_fragment(fight: Fight) -> str:
    state = fight.state
    units = {key: unit.but(sheet=unit.sheet.but(portrait="")) for key, unit in state.units.items()}
    state = state.but(units=units, board=state.board.but(picture=None), handout=None)
    bare = Moment(state.but(pins=tuple(pin.but(image="") for pin in state.pins)), tuple(fight.log[-_LOG_LINES:]))
    return PREFIX + urlsafe_b64encode(zlib.compress(save(Fight((bare,))), 9)).decode().rstrip("=")


def from_fragment(fragment: str) -> Fight:
    # Chat and mail programs wrap long links, and add punctuation after them.
    packed = re.sub(r"\s|%20|%0[AD]", "", fragment.removeprefix(PREFIX)).rstrip(".,)>=")
    unpacker, parts, size = zlib.decompressobj(), [], 0
    try:
        data = urlsafe_b64decode(packed + "==")
        while part := unpacker.decompress(data, 1 << 22):
            size, data = size + len(part), unpacker.unconsumed_tail
            limits.check_size(size, "What the link unpacks to")
            parts.append(part)
    except BadInput:
        raise
    except (ValueError, zlib.error):
        raise BadInput(_BROKEN) from None
    if not unpacker.eof:
        raise BadInput(_BROKEN)
    return load(b"".join(parts))
