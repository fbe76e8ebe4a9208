"""The small table of an area's damage, in the GM's log and in a player's."""

from __future__ import annotations

from engine.history.reading import Cells
from ui.kit.html import Html, h


def area_table(cells: Cells) -> Html:
    head, *rows = cells
    body = (
        h("tr", h("th", name, scope="row"), (h("td", h("b", cell) if "drops" in cell else cell) for cell in rest))
        for name, *rest in rows
    )
    return h("table", h("thead", h("tr", (h("th", cell) for cell in head))), h("tbody", body))
