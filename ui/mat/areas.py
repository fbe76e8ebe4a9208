"""Areas and auras: a smooth shape in the colour of what it does, over a faint mark of the squares that it catches."""

from __future__ import annotations

from collections.abc import Sequence
from math import atan, atan2, cos, pi, sin

from engine.board import Template
from engine.board.bits import Grid
from engine.board.templates import POINTED, squares_under
from engine.model.powers import Nature
from engine.visibility.areas import ShownArea
from ui.kit.html import Html, h, join
from ui.mat import ground
from ui.mat.geometry import Point
from ui.mat.outlines import rounded, smooth

_LOOKS = ("wash", "sheen", "rim")


def _outline(template: Template) -> str:
    """Return the path of a template's true shape, which holds the middles of the squares under it."""
    (x, y), size, across = template.origin, template.size, template.across
    if template.outline not in POINTED:
        before, side = ((size - across) // 2, size) if template.outline == "cube" else (size, 2 * size + across)
        r = size + 0.5 if template.outline == "circle" else 0.4
        arc, straight = f"a{r} {r} 0 0 1", side - 2 * r
        return (
            f"M{x - before + r} {y - before}h{straight}{arc} {r} {r}v{straight}{arc} -{r} {r}"
            f"h-{straight}{arc} -{r} -{r}v-{straight}{arc} {r} -{r}z"
        )
    heading, reach = atan2(template.towards[1] - y, template.towards[0] - x), size + 0.5

    def at(ahead: float, aside: float) -> Point:
        along, over = cos(heading), sin(heading)
        return x + 0.5 + ahead * along - aside * over, y + 0.5 + ahead * over + aside * along

    if template.outline == "line":
        half = template.width / 2
        return rounded([at(0.3, -half), at(reach, -half), at(reach, half), at(0.3, half)], 0.4)
    # A cone is as wide as it is long. A half circle catches the squares on its diameter, so it starts behind them.
    spread, back = (atan(0.5), 0.0) if template.outline == "cone" else (pi / 2, -0.3)
    left, right = (at(reach * cos(spread), way * reach * sin(spread)) for way in (-1, 1))
    corners = [right, at(back, reach), at(back, -reach), left] if back else [right, at(0, 0), left]
    return f"{ground.through(corners)}A{reach} {reach} 0 0 1 {right[0]:.3f} {right[1]:.3f}z"


def _clipped(drawn: Html, path: str) -> Html:
    # The id is a hash of the path, so two elements that share an id also share their shape.
    name = f"cut{hash(path)}"
    return join(h("clipPath", h("path", d=path), id=name), h("g", drawn, clip_path=f"url(#{name})"))


def _paths(path: str, looks: Sequence[str] = _LOOKS) -> Html:
    return join(h("path", d=path, cls=look) for look in looks)


def _shape(grid: Grid, squares: int, templates: Sequence[Template]) -> Html:
    """Draw the templates, less what walls or fog cut off. Without any, round off the squares."""
    under = 0
    for template in templates:
        under |= squares_under(grid, template)
    if squares & ~under:
        return _paths(smooth(grid, squares, 1.5))
    whole, cut_off = "".join(map(_outline, templates)), under & ~squares
    if not cut_off:
        return _paths(whole)
    # The true shape also reaches a little into squares that are not under it.
    kept = smooth(grid, grid.all & ~(cut_off | grid.grown(cut_off) & ~under))
    return join(_clipped(_paths(whole), kept), _clipped(_paths(kept, _LOOKS[1:]), whole))


def area(grid: Grid, squares: int, templates: Sequence[Template] = (), nature: Nature = "") -> Html:
    drawn = squares and h("g.area", ground.outlined(grid, squares, ""), _shape(grid, squares, templates), cls=nature)
    return drawn or Html()


def _named(grid: Grid, shown: ShownArea) -> Html:
    x, y, length = next(grid.runs(shown.squares))
    around = shown.around
    half = around.across / 2 if around else 0
    return h(
        "g",
        ground.area(grid, shown.squares * shown.difficult, "tangled"),
        area(grid, shown.squares, shown.templates, shown.nature),
        around is not None and h("circle.bearer", cx=around.origin[0] + half, cy=around.origin[1] + half, r=half + 0.1),
        ground.lettering(ground.shortened(shown.name), x + length / 2, max(0.3, y - 0.02), "zone-name"),
        # The class "aura" is taken by a fanfare's ring.
        cls=f"{shown.kind} {shown.nature}{' clouded' * shown.obscures}".replace("aura", "borne"),
        data_aura=shown.name if around else None,
    )


def named(grid: Grid, areas: Sequence[ShownArea]) -> Html:
    """Draw zones or auras, each with its name."""
    return join(_named(grid, shown) for shown in areas if shown.squares)
