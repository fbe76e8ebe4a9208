"""Pins, traps and stairs as they are drawn, for the GM, the players and paper."""

from __future__ import annotations

from collections.abc import Sequence

from engine.board import Square
from engine.board.bits import Grid
from engine.model.props import Pin, Stairs, Trap
from engine.visibility.areas import ShownArea
from engine.visibility.players import ShownPin
from ui.kit.html import Child, Html, classes, h, join
from ui.mat import ground

# The letters of a trap's name that fit across a square. The name may reach over one square on each side.
_LETTERS_A_SQUARE = 7


def _pin(at: Square, face: Child, title: str, **more: object) -> Html:
    name = title and h("g.pin-name", ground.lettering(ground.shortened(title), 0, 0))
    head = h("g.pin-head", h("circle.pin-rim", r=0.37), h("circle.pin-disc", r=0.3), face)
    return h("g.pin", head, name, transform=f"translate({at[0] + 0.5} {at[1] + 0.5})", **more)


def pins(placed: Sequence[Pin], opened: int | None = None) -> Html:
    """Draw the GM's pins with their numbers. A revealed pin also shows its title, as it does for the players."""
    return join(
        _pin(
            pin.at,
            ground.lettering(str(pin.number), 0, 0, classes("pin-number", long=pin.number > 99)),
            "" if pin.secret else pin.title,
            cls=classes(secret=pin.secret, current=pin.number == opened),
            data_pin=pin.label,
            data_secret=pin.label if pin.secret else None,
        )
        for pin in placed
    )


def shown_pins(shown: Sequence[ShownPin]) -> Html:
    return join(_pin(pin.at, ground.symbol("map-pin", 0, 0, 0.38), pin.title, data_pin=pin.title) for pin in shown)


def traps(grid: Grid, areas: Sequence[ShownArea]) -> Html:
    return join(_trap(grid, area) for area in areas if area.squares)


def _trap(grid: Grid, area: ShownArea) -> Html:
    left, top, right, bottom = grid.bounds(area.squares)
    x, y = (left + right) / 2, (top + bottom) / 2
    return h(
        "g.trap-area",
        ground.outlined(grid, area.squares, ""),
        ground.area(grid, area.squares, "hatched"),
        ground.symbol("triangle-alert", x, y - 0.13, 0.44),
        ground.lettering(ground.shortened(area.name, _LETTERS_A_SQUARE * (right - left + 2)), x, y + 0.26, "trap-name"),
        cls=classes(secret=area.secret, sprung=area.kind == "spent trap"),
        data_trap=area.name,
        data_secret=area.name if area.secret else None,
    )


def destinations(placed: Sequence[Trap]) -> Html:
    """Draw where each teleport trap leads. Only the GM sees this."""

    def drawn(trap: Trap, to: Square) -> Html:
        start, end = (trap.at[0] + trap.width / 2, trap.at[1] + trap.height / 2), (to[0] + 0.5, to[1] + 0.5)
        rings = (h("circle", cx=end[0], cy=end[1], r=radius) for radius in (0.36, 0.14))
        return h("g.leads-to", h("path", d=ground.through((start, end))), rings, data_leads_to=f"{to[0]} {to[1]}")

    return join(drawn(trap, trap.leads_to) for trap in placed if trap.leads_to)


# Each kind as it is seen from above, in a square from 0 to 1. Steps narrow as they go down.
_STAIRS = {
    "stairs": "M.14 .2H.86M.2 .35H.8M.26 .5H.74M.32 .65H.68M.38 .8H.62",
    "ladder": "M.32 .14V.86M.68 .14V.86M.32 .26H.68M.32 .42H.68M.32 .58H.68M.32 .74H.68",
    "trapdoor": "M.18 .18H.82V.82H.18ZM.39 .18V.82M.61 .18V.44M.61 .72V.82M.61 .5a.08 .08 0 1 0 .001 0",
}
_ARROWS = {"down": "arrow-down", "up": "arrow-up"}


def stairs(placed: Sequence[Stairs], for_gm: bool = False) -> Html:
    """Draw stairs with an arrow for their way. The GM also sees which of them lead nowhere yet."""

    def drawn(flight: Stairs) -> Html:
        turned = "rotate(180 .5 .5)" if flight.kind == "stairs" and flight.way == "up" else None
        return h(
            "g.stairs",
            h("rect", x=0.05, y=0.05, width=0.9, height=0.9, rx=0.06),
            h("path.steps", d=_STAIRS[flight.kind], transform=turned),
            h("g.way", h("circle", cx=0.84, cy=0.84, r=0.17), ground.symbol(_ARROWS[flight.way], 0.84, 0.84, 0.26)),
            transform=f"translate({flight.at[0]} {flight.at[1]})",
            cls=classes(secret=flight.secret, unlinked=for_gm and not flight.link),
            data_stairs=flight.label,
            data_secret=flight.label if flight.secret else None,
        )

    return join(map(drawn, placed))
