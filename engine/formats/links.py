"""What an address's fragment can hold: an encounter as it stands, the players' view of it, or a sheet. No images."""

from __future__ import annotations

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from itertools import chain

from .. import limits
from ..history.fight import Fight
from ..history.moments import Moment, write_json
from ..limits import BadInput
from ..model.units import Sheet
from ..records.codec import ViewDecoder, encode
from ..visibility.players import PlayersView, players_view
from . import backups
from .migrations import current_version, version_of
from .saves import from_document, save
from .text import read_json

PREFIX, VIEW, SHEET = "#share=", "#view=", "#sheet="
_LOG_LINES = 200
_BROKEN = "The link is cut short or damaged. Ask for it again, or for an exported file."


def to_fragment(fight: Fight) -> str:
    """Return a link for another GM. It holds every secret but the seed, which would tell the dice to come."""
    saved = save(_with_seed(shareable(fight), 0))
    return PREFIX + packed(b'{"new_dice":true,' + saved[1:])


def from_fragment(fragment: str, seed: int = 0) -> Fight:
    """Return the link's encounter, whose dice follow from `seed`. Links of formats 1 and 2 bring their own seed."""
    document = read_json(_unpacked(fragment.removeprefix(PREFIX)))
    fight = from_document(document)
    # A link holds no campaign, and what is played from it must not change one that this browser has.
    fight = fight.renamed(fight.state.name, "") if fight.state.campaign else fight
    return _with_seed(fight, seed) if document.get("new_dice") else fight


def shareable(fight: Fight) -> Fight:
    """Return the fight as it stands, without its images, its undo history and the oldest lines of its log."""
    state = fight.state
    units = {key: unit.but(sheet=_faceless(unit.sheet)) for key, unit in state.units.items()}
    decals = tuple(decal.but(image="") for decal in state.board.decals)
    state = state.but(units=units, board=state.board.but(picture=None, decals=decals), handout=None, campaign="")
    bare = Moment(state.but(pins=tuple(pin.but(image="") for pin in state.pins)), tuple(fight.log[-_LOG_LINES:]))
    return Fight((bare,))


def _with_seed(fight: Fight, seed: int) -> Fight:
    moments = (moment.but(state=moment.state.but(seed=seed, rolled=0)) for moment in fight.moments)
    return fight.but(moments=tuple(moments))


def view_to_fragment(fight: Fight) -> str:
    view = players_view(fight)
    handout = view.handout if view.handout and not view.handout.image else None
    figures = tuple(figure.but(portrait="") for figure in view.figures)
    scenery = tuple(decal for decal in view.board.decals if decal.scenery)
    view = view.but(board=view.board.but(picture=None, decals=scenery), figures=figures, handout=handout)
    return VIEW + packed(write_json({"version": current_version(), "view": encode(view)}))


def view_from_fragment(fragment: str) -> PlayersView:
    document = read_json(_unpacked(fragment.removeprefix(VIEW)))
    if not isinstance(document, dict):
        raise BadInput(_BROKEN)
    version_of(document)
    view = ViewDecoder().record(PlayersView, document.get("view"))
    board, known = view.board, {figure.id for figure in view.figures}
    squares = (
        view.revealed,
        view.sight,
        board.ground,
        *(area.squares for area in view.zones),
        *(glow.squares for glow in view.glows),
    )
    fits = all(
        0 < f.size <= limits.FOOTPRINT and 0 <= f.health <= 1 and (not f.at or board.holds(f.at, f.size))
        for f in view.figures
    )
    if not (fits and max(squares) <= board.grid.all and known.issuperset(chain(view.up_next, *view.order))):
        raise BadInput(_BROKEN)
    return view


def sheet_to_fragment(sheet: Sheet) -> str:
    return SHEET + packed(backups.write(sheets=[_faceless(sheet)]))


def sheet_from_fragment(fragment: str) -> Sheet:
    sheets = backups.read(_unpacked(fragment.removeprefix(SHEET))).sheets
    if len(sheets) != 1:
        raise BadInput(_BROKEN)
    return sheets[0]


def _faceless(sheet: Sheet) -> Sheet:
    return sheet.but(portrait="")


def packed(data: bytes) -> str:
    return urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def _unpacked(text: str) -> bytes:
    # Chat and mail programs wrap long links, and add punctuation after them.
    packed = re.sub(r"\s|%20|%0[AD]", "", text).rstrip(".,)>=")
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
    return b"".join(parts)
