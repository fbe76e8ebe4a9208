"""Raises and lowers a flier, by key or by wheel."""

from __future__ import annotations

from engine.commands.dropping import height_change
from engine.model.units import Unit
from ui.controller.modes import Holding
from ui.kit.page import Page
from ui.mat.geometry import Point
from ui.mat.pointing import unit_at


def change_height(page: Page, rise: int) -> None:
    """Raise or lower the unit that the keys are about. If it is in hand, it stays so."""
    hand = page.hand
    if unit := hand.subject(page.state):
        holding = hand.holding
        if page.do(height_change(page.state, unit.id, rise)) and holding and hand.subject(page.state):
            hand.mode = Holding(unit.id).but(cursor=holding.cursor, waypoints=holding.waypoints)
            page.redraw()


def wheeled_flier(page: Page, point: Point) -> Unit | None:
    """Return the flier whose height the wheel changes: one in hand, or a selected one under the pointer."""
    hand, state = page.hand, page.state
    unit = hand.subject(state)
    if unit is None or not unit.granted("flying"):
        return None
    return unit if hand.held or (hand.selected == (unit.id,) and unit_at(state, point) is unit) else None
