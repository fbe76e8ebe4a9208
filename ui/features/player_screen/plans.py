"""Draws what the GM is about to do."""

from __future__ import annotations

from collections.abc import Mapping

from engine.analysis.intents import Intent
from engine.board.bits import Grid
from engine.board.board import Place
from ui.kit.html import Html, h, join
from ui.kit.numbers import percent
from ui.mat import ground
from ui.mat.areas import area
from ui.mat.geometry import middle
from ui.mat.layers import Layers
from ui.mat.miniatures import placed
from ui.mat.provoking import provoked_marks


def draw_intent(layers: Layers, grid: Grid, intent: Intent, places: Mapping[str, Place]) -> None:
    own = places.get(intent.unit)
    layers.draw("reach", ground.outlined, grid, intent.reach, "reach")
    layers.draw("area", area, grid, intent.area, intent.templates, intent.nature)
    size = own[2] if own else 1
    enemies = [(places[key], intent.route[index]) for key, index in intent.provoked if key in places]
    layers.show("route", join(provoked_marks(enemies, size), ground.route(intent.route, size, intent.refused)))
    start = own and ((*intent.route[-1], own[2]) if intent.route else own)
    targets = [(places[key], chance) for key, chance in intent.targets if key in places]
    layers.show("foresight", join(_lines(intent, start), (_ring("aimed-at", place, 0.08) for place, _ in targets)))
    chances = (
        h("div.spot", h("b.to-hit", percent(chance)), style=placed(*place))
        for place, chance in targets
        if chance is not None
    )
    layers.show("ghost", join(chances))


def _ring(look: str, place: Place, beyond: float) -> Html:
    x, y = middle(place)
    return h("circle", cx=x, cy=y, r=place[2] / 2 + beyond, cls=look)


def _lines(intent: Intent, start: Place | None) -> Html:
    lines = [h("path.aim", d=ground.through(map(middle, (start, end)))) for end in intent.lines] if start else []
    rings = (_ring("landing", place, -0.1) for place in intent.landings)
    wall = intent.wall and h("path.planned-wall", d=ground.through((intent.wall[:2], intent.wall[2:])))
    return join(lines, bool(intent.landings) and h("g.foreseen", rings), wall)
