"""Opening, locking and hiding doors (T11, X2, X3)."""

from __future__ import annotations

from ..board import Portal
from ..board.shaping import coincide
from ..kernel.plan import Refusal
from ..kernel.step import Step
from ..model.events import Announced

LOCKED = Refusal("locked", "X3", "That door is locked.")


def change_portal(step: Step, index: int, **changes: object) -> Portal:
    """Any that lie in one place go together. Gives it as it now is."""
    board = step.state.board
    old = board.portals[index]
    new = old.but(**changes)
    if new.kind != "door" or new.open:
        new = new.but(locked=False, tried=False, secret=False)
    portals = (new.but(line=p.line) if p.rounds is None and coincide(old.line, p.line) else p for p in board.portals)
    board = board.but(portals=tuple(portals))
    if old.secret or new.secret:
        from ..board.secret_doors import disguised, uncovered

        board = disguised(board) if new.secret else uncovered(board, new)
    step.change(board=board)
    return new


def try_door(step: Step, index: int) -> bool:
    """As a player would: it opens or shuts, unless it is locked. Whether it moved."""
    door = step.state.board.portals[index]
    if door.locked and not door.open:
        change_portal(step, index, tried=True)
        step.log(Announced("The door is locked.", rule="X3"))
        return False
    change_portal(step, index, open=not door.open)
    return True
