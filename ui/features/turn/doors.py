"""A tap in play on a door that does not simply open (X2, X3)."""

from __future__ import annotations

from functools import partial
from math import ceil, floor

from engine.board import Portal
from engine.board.shaping import box_round, ends_of
from engine.commands.doors import SetDoor, ThrowOpen, TryDoor
from engine.commands.props import SetSecret
from engine.model.state import Encounter
from engine.visibility.fog import in_sight
from ui.kit.page import Page


def _is_seen(state: Encounter, door: Portal) -> bool:
    left, top, right, bottom = box_round(ends_of([door.line]), 0.25)
    x, y = floor(left), floor(top)
    return bool(state.board.grid.box(x, y, ceil(right) - x, ceil(bottom) - y) & in_sight(state))


def use_barred_door(page: Page, index: int) -> None:
    state, door = page.state, page.state.board.portals[index]
    throw_open = partial(page.do, ThrowOpen(index))
    if door.secret:
        reveal = partial(page.do, SetSecret("door", index))
        page.inform("A secret door. To the players it is wall.", ("Reveal", reveal), ("Open", throw_open))
        return
    # Nobody tries a door while the GM is setting up, or one that is out of their sight.
    if door.tried or state.phase == "setup" or not _is_seen(state, door) or page.do(TryDoor(index)):
        known = "The players know it." if page.state.board.portals[index].tried else "The players do not know it."
        unlock = partial(page.do, SetDoor(index, "plain"))
        page.inform(f"That door is locked. {known}", ("Unlock", unlock), ("Unlock and open", throw_open))
