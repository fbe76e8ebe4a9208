"""Marks the enemies that a move would provoke (R8)."""

from __future__ import annotations

from collections.abc import Sequence

from engine.board import Square
from engine.board.board import Place
from ui.kit.html import Html, h


def provoked_marks(enemies: Sequence[tuple[Place, Square]], size: int) -> Html:
    """Draw a ring round each enemy, and a line to the square on which it would strike a mover of this size."""
    marks = (
        (
            h("path", d=f"M{x + across / 2} {y + across / 2}L{left + size / 2} {top + size / 2}"),
            h("circle", cx=x + across / 2, cy=y + across / 2, r=across / 2 + 0.12),
        )
        for (x, y, across), (left, top) in enemies
    )
    return h("g.provoked", marks) if enemies else Html()
