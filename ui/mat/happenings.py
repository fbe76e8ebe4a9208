"""What has just happened, played out on the mat."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from engine.model.events import Event, Moved
from engine.model.units import Unit
from ui.kit.html import Html, h
from ui.mat.ground import through
from ui.mat.miniatures import SQUARE, placed

_MOST_EFFECTS = 24


def happenings(events: Sequence[Event], units: Mapping[str, Unit], serial: int) -> Html:
    """Trails and floating words, one after another in the order of the log."""
    shown: list[Html] = []
    for number, event in enumerate(events):
        unit = units.get(event.units[-1]) if event.units else None
        if unit is None or unit.at is None or len(shown) == _MOST_EFFECTS:
            continue
        delay = f"animation-delay:{len(shown) * 0.35:.2f}s"
        if isinstance(event, Moved) and event.route:
            path = through(((x + unit.size / 2) * SQUARE, (y + unit.size / 2) * SQUARE) for x, y in event.route)
            shown.append(h("svg.trail", h("path", d=path), style=delay))
        elif event.flash:
            lane = sum(other.units[-1:] == event.units[-1:] and bool(other.flash) for other in events[:number]) % 3
            delay += f";margin-left:{(0, 3.6, -3.6)[lane]}em"
            shown.append(
                h(
                    "div.spot",
                    h("span.flash", event.flash, cls=event.tone or None, style=delay),
                    style=placed(*unit.at, unit.size),
                )
            )
    return h("div", shown, data_serial=serial) if shown else Html()
