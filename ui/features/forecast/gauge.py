"""A chance, with its interval."""

from __future__ import annotations

from engine.analysis.tally import Chance
from engine.model.summary import side_name
from ui.kit.html import Html, h
from ui.kit.numbers import percent
from ui.mat.miniatures import side_look


def gauge(chance: Chance, look: str) -> Html:
    return h(
        "span.gauge",
        h("i", style=f"width:{chance.share:.1%}"),
        h("u", style=f"left:{chance.low:.1%};right:{1 - chance.high:.1%}"),
        cls=look,
    )


def interval(chance: Chance) -> str:
    return f"{chance.low * 100:.0f}–{chance.high:.0%}"


def chance_view(side: str, chance: Chance, label: str = "") -> Html:
    return _row(label or side_name(side), chance, side_look(side), data_side=side)


def risk_view(chance: Chance) -> Html:
    return _row("Loses a hero", chance, "risk", data_risk=True, title="A hero is at 0 HP when the fight ends")


def _row(label: str, chance: Chance, look: str, **more: object) -> Html:
    figure, reach = h("b", percent(chance.share)), h("small", f"95% interval: {interval(chance)}")
    return h("div.chance", h("span", label), figure, gauge(chance, look), reach, **more)
