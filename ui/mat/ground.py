"""What lies flat on the mat, as SVG measured in squares."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import dist

from engine.analysis.foresight import Foresight
from engine.board import Board, Mark, Picture, Portal, Segment, Square
from engine.board.bits import Grid
from engine.model.units import Unit
from engine.words import square_name
from ui.kit.html import Html, h, join
from ui.mat.geometry import Point, middle, runs_path
from ui.mat.outlines import smooth

# The themes of the open air.
WILD = ("grass", "fen")
SECRET_DOOR = "Secret door"
_PADLOCK = join(h("path", d="M-.09 -.01h.18v.12h-.18z"), h("path", d="M-.06 0v-.07a.06 .06 0 0 1 .12 0v.07"))


def patterns() -> Html:
    tufts = h("path.tuft", d="M.12 .32q.07-.12.14 0t.14 0M.58 .76q.07-.12.14 0t.14 0")
    cracks = h("path.crack", d="M0 .5h1M0 1h1M.5 0v.5M1 .5v.5M0 0h1M0 .5v.5")
    stripes = h("path.stripe", d="".join(f"M{x / 4} -.1l-1.2 1.2" for x in range(10)))
    ripples = h("path.ripple", d="M.1 .28q.1 .1.2 0q.1 .1.2 0M.5 .74q.1 .1.2 0q.1 .1.2 0")
    tiles = (("rough", tufts), ("pool", ripples), ("stone", cracks), ("hatch", stripes))
    tiled = (
        h("pattern", h(f"rect.{n}", width=1, height=1), m, id=n, width=1, height=1, patternUnits="userSpaceOnUse")
        for n, m in tiles
    )
    grit = h("path.grit", d="M.2 .3h.02M.9 .15h.05M1.4 .6h.01M.55 .95h.04M1.15 1.2h.01M.15 1.45h.01M1.5 1.5h.05")
    box = {"width": 1.7, "height": 1.7}
    dirt = h("pattern", h("rect", fill="#d0b686", **box), grit, id="dirt", patternUnits="userSpaceOnUse", **box)
    firelight = gradient("firelight", (0, "#ffd877d0"), (0.3, "#ffb24a66"), (1, "#ff9a3000"))
    return h("svg.unseen", tiled, dirt, firelight, aria_hidden=True)


def gradient(name: str, *stops: tuple[float, str], **shape: float) -> Html:
    """Return a radial gradient. Each stop is an offset and a colour."""
    return h("radialGradient", (h("stop", offset=at, stop_color=colour) for at, colour in stops), id=name, **shape)


def is_inked(board: Board) -> bool:
    """Return whether the board's rock and walls are drawn as pen and ink, by `ink.py`."""
    return board.theme == "ink" and not board.picture


def area(grid: Grid, squares: int, look: str = "") -> Html:
    return h("path", d=runs_path(grid.runs(squares)), cls=look) if squares else Html()


def outlined(grid: Grid, squares: int, look: str) -> Html:
    if not squares:
        return Html()
    parts = []
    for side, way in ((0, 1), (1, -1)):
        parts += [f"M{x} {y + side}h{n}" for x, y, n in grid.runs(squares & ~grid.moved(squares, 0, way))]
    for x, y, length in grid.runs(squares):
        parts.append(f"M{x} {y}v1m{length} -1v1")
    return h("g", area(grid, squares, "inside"), h("path.edge", d="".join(parts)), cls=look)


def terrain(grid: Grid, solid: int, difficult: int, wild: bool = False, dressed: int = 0) -> Html:
    """Draw difficult ground, with a soft edge in the `wild`, and solid ground that is not `dressed` in scenery."""
    patches = wild and difficult and h("path.patch", d=smooth(grid, difficult))
    footings = dressed and h("path.footing", d=smooth(grid, dressed, 0.4))
    solid &= ~dressed
    shaded = solid & ~(grid.moved(solid, -1, 0) & grid.moved(solid, 0, -1))
    tops = "".join([f"M{x} {y + 0.08}h{n}" for x, y, n in grid.runs(solid & ~grid.moved(solid, 0, 1))])
    lefts = "".join([f"M{x + 0.08} {y}v1" for x, y, _ in grid.runs(solid)])
    return join(
        patches or None,
        outlined(grid, difficult, "difficult"),
        footings or None,
        (area(grid, shaded, look) for look in ("cast", "cast long")),
        outlined(grid, solid, "solid"),
        bool(solid) and h("path.bevel", d=tops + lefts),
    )


def rules(columns: int, rows: int) -> Html:
    lines = [f"M{x} 0v{rows}" for x in range(columns + 1)] + [f"M0 {y}h{columns}" for y in range(rows + 1)]
    return h("path.rules", d="".join(lines))


def picture(placed: Picture | None, address: str) -> Html:
    if not (placed and address):
        return Html()
    box = {name: getattr(placed, name) for name in ("x", "y", "width", "height")}
    return h("image", href=address, preserveAspectRatio="none", **box)


def through(points: Iterable[Point]) -> str:
    return "M" + "L".join([f"{x:.3f} {y:.3f}" for x, y in points])


def lettering(text: str, x: float, y: float, look: str = "") -> Html:
    """Draw text a hundred times too big and scale it down, as browsers round or raise a font size under a pixel."""
    return h("text", text, transform=f"translate({x} {y}) scale(.01)", cls=look)


def shortened(name: str, longest: int = 28) -> str:
    """Return a name as it is drawn on the mat, where a long one would cover the squares around it."""
    return name if len(name) <= longest else f"{name[: longest - 1].rstrip()}…"


def symbol(name: str, x: float, y: float, size: float) -> Html:
    """Draw one of the page's icons, centred on a point."""
    return h("use.symbol", href=f"#i-{name}", x=f"{x - size / 2:g}", y=f"{y - size / 2:g}", width=size, height=size)


def mark(drawn: Mark) -> Html:
    if drawn.text:
        return lettering(drawn.text, *drawn.points[0], f"label {drawn.ink}")
    return h("path.stroke", d=through(drawn.points) + "h0", cls=drawn.ink)


def marks(drawn: Sequence[Mark]) -> Html:
    """Draw the marks that are not secret."""
    return join(mark(each) for each in drawn if not each.secret)


def _lines(segments: Iterable[Segment]) -> str:
    return "".join([f"M{x1} {y1}L{x2} {y2}" for x1, y1, x2, y2 in segments])


def walls(segments: Sequence[Segment]) -> Html:
    path = _lines(segments)
    return join(h("path", d=path, cls=look) for look in ("wall-halo", "wall", "coping") if segments)


def swings(openings: Sequence[Portal]) -> Html:
    """Draw each open door swung out from its hinge, with the arc that it swept."""
    leaves, arcs = [], []
    for x1, y1, x2, y2 in (p.line for p in openings if p.kind == "door" and p.open and not p.grating):
        dx, dy, wide = x2 - x1, y2 - y1, dist((x1, y1), (x2, y2))
        # A wide door is drawn as a double door.
        share = 1 if wide < 1.5 else 0.5
        for x, y, way in ((x1, y1, 1), (x2, y2, -1))[: round(1 / share)]:
            tip = f"M{x + (0.26 * dx * way - 0.97 * dy) * share:.3f} {y + (0.26 * dy * way + 0.97 * dx) * share:.3f}"
            leaves.append(f"{tip}L{x} {y}")
            shut = f"{x + dx * way * share:.3f} {y + dy * way * share:.3f}"
            arcs.append(f"{tip}A{wide * share:.3f} {wide * share:.3f} 0 0 {int(way < 0)} {shut}")
    parts = (("swept", arcs), ("frame", leaves), ("leaf", leaves))
    return h("g.swung", (h("path", d="".join(path), cls=look) for look, path in parts)) if leaves else Html()


def slanted_walls(segments: Sequence[Segment]) -> Html:
    """Draw the walls that do not lie along a grid line."""
    return walls([(a, b, c, d) for a, b, c, d in segments if not (a == c == round(a) or b == d == round(b))])


def portals(openings: Sequence[Portal], use: Callable[[int], object] | None = None) -> Html:
    # In an <svg> of their own, so that morphing parses them as SVG.
    return h("svg", (_portal(index, portal, use) for index, portal in enumerate(openings)), overflow="visible")


def _portal(index: int, portal: Portal, use: Callable[[int], object] | None) -> Html:
    x1, y1, x2, y2 = portal.line
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    look: str = "door open" if portal.kind == "door" and portal.open else portal.kind
    kind = {"window": "Window", "door open": "Open door", "door": "Closed door", "wall": "Wall"}[look]
    if portal.rounds is not None:
        look, kind = "raised clear" if portal.kind == "window" else "raised", f"Raised {kind.lower()}"
    if portal.grating and portal.kind == "door":
        look, kind = f"{look} grating", kind.replace("door", "portcullis")
    sign = None
    if portal.secret:
        look, kind, sign = "door secret", SECRET_DOOR, lettering("S", 0, 0)
    elif portal.locked:
        look, kind, sign = f"{look} locked", kind.replace("Closed", "Locked"), _PADLOCK
    name = f"{kind} at {square_name((int(x), int(y)))}"
    path = _lines([portal.line])
    # The knob gives a straight door a box with some area, for focus rings and for pointing at.
    knob = h("circle.knob", cx=x, cy=y, r=0.1)
    shape = join(h("path.frame", d=path), h("path.leaf", d=path), h("path.posts", d=f"M{x1} {y1}h0M{x2} {y2}h0"), knob)
    if sign:
        shape = join(shape, h("g", h("g.door-sign", h("circle", r=0.23), sign), transform=f"translate({x} {y})"))
    if use is None:
        return h("g.portal", shape, cls=look, data_portal=portal.kind)
    button = {"role": "button", "tabindex": 0, "aria_label": name, "on_press": partial(use, index)}
    return h(
        "g.portal", shape, cls=look, data_portal=portal.kind, data_secret=kind if portal.secret else None, **button
    )


def route(squares: Sequence[Point], size: int, refused: bool = False, waypoints: Sequence[Point] = ()) -> Html:
    if not squares:
        return Html()
    half, (x, y) = size / 2, squares[-1]
    return h(
        "g.route",
        h("rect.goal", x=x, y=y, width=size, height=size, rx=0.12),
        h("path.way", d=through((x + half, y + half) for x, y in squares)),
        (h("circle.waypoint", cx=x + half, cy=y + half, r=0.16) for x, y in waypoints),
        cls=refused and "refused",
    )


def foresights(foreseen: Sequence[Foresight]) -> Html:
    """Draw where units would end up, and any wall that is being planned."""
    shapes = [_coming_to(unit, start) for foresight in foreseen for unit, start in foresight.moves]
    for line in (foresight.wall for foresight in foreseen if foresight.wall):
        ends = (h("circle.waypoint", cx=x, cy=y, r=0.16) for x, y in {line[:2], line[2:]})
        shapes.append(h("g.route", h("path.planned-wall", d=_lines([line])), ends))
    return join(shapes)


def _coming_to(unit: Unit, start: Square | None) -> Html:
    if unit.at is None:
        return Html()
    x, y = middle((*unit.at, unit.size))
    way = start and h("path.way", d=through([middle((*start, unit.size)), (x, y)]))
    ring = h("circle.landing", cx=x, cy=y, r=unit.size / 2 - 0.1)
    return h("g.foreseen", way, ring, h("circle.waypoint", cx=x, cy=y, r=0.09), data_lands=f"{unit.at[0]} {unit.at[1]}")
