"""A side's chance, with its interval."""

from __future__ import annotations

from engine.analysis.tally import Chance
from engine.model.summary import side_name
from ui.kit.html import Html, h
from ui.kit.numbers import percent
from ui.mat.miniatures import side_look


def chance_view(side: str, chance: Chance, label: str = "") -> Html:
    bar = h(
        "span.gauge",
        h("i", style=f"width:{chance.share:.1%}"),
        h("u", style=f"left:{chance.low:.1%};right:{1 - chance.high:.1%}"),
        cls=side_look(side),
    )
    interval = h("small", f"95% interval: {chance.low * 100:.0f}–{chance.high:.0%}")
    return h(
        "div.chance", h("span", label or side_name(side)), h("b", percent(chance.share)), bar, interval, data_side=side
    )
