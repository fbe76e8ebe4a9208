"""Light in the dark. Each glow is a gradient with shadows laid over it, and all are blended with the map.

A filter would slow every repaint, so the edge of a shadow is softened by faint wedges, one on another.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import hypot

from engine.board import Board, Segment
from engine.board.bits import Grid
from engine.board.nearby import Nearby
from engine.records import cached
from engine.visibility.players import Glow
from ui.kit.html import Html, h, join
from ui.mat import ground
from ui.mat.fog import veil
from ui.mat.geometry import Point, middle, runs_path
from ui.mat.lamps import colour_text

_WHITE = 0xFFFFFF
# From the flame outwards: how far along, how much of its colour is washed to white, and how bright it is.
_FALLOFF = ((0, 0.5, 1), (0.2, 0.24, 0.97), (0.45, 0.05, 0.74), (0.7, 0, 0.42), (0.9, 0, 0.12), (1, 0, 0))
# How wide each wedge is, for its length.
_PENUMBRA = (0.05, 0.08, 0.11, 0.145, 0.18, 0.22)
# Light soaks into the face of the rock, and is dimmer past each of these depths. In squares.
_DEPTHS = (0.15, 0.3, 0.45, 0.6, 0.75, 0.9)
# Among more edges than this, a glow is only cut to its squares.
_MOST_EDGES = 500


@cached
def glow_on(board: Board) -> Callable[[Glow], Html]:
    """Return a function that draws a glow on this board. It caches its markup, as most glows outlast a move."""
    return lru_cache(2_000)(partial(_glow, board))


@lru_cache(64)
def _stops(colour: int) -> Html:
    def shade(washed: float, bright: float) -> str:
        return "#" + "".join([f"{round((part + (255 - part) * washed) * bright):02x}" for part in colour.to_bytes(3)])

    return join(h("stop", offset=offset, stop_color=shade(washed, bright)) for offset, washed, bright in _FALLOFF)


def _middle(glow: Glow) -> Point:
    return middle((*glow.at, glow.size))


def _glow(board: Board, glow: Glow) -> Html:
    around, _, box = _extent(board.grid, glow.squares)
    return _drawn(board.grid, glow, (*_walls_in(board, box), *_rock_faces(board, around, _middle(glow))))


@lru_cache(2_000)
def _extent(grid: Grid, lit: int) -> tuple[int, list[tuple[int, int, int]], Segment]:
    """Return the squares that a glow is drawn on: as a mask, as runs, and as the box round them."""
    # A shadow's edge runs across squares, so the light is let into those around. The shadows then cut it back.
    around = grid.grown(lit)
    runs = list(grid.runs(around))
    left, right = min([run[0] for run in runs]), max([run[0] + run[2] for run in runs])
    return around, runs, (left, runs[0][1], right, runs[-1][1] + 1)


@lru_cache(2_000)
def _drawn(grid: Grid, glow: Glow, edges: tuple[tuple[Segment, float], ...]) -> Html:
    """Draw a glow. It is cached by the edges near it, so a map edit redraws only the glows that it touches."""
    (x, y), colour = _middle(glow), _WHITE if glow.colour is None else glow.colour
    _, runs, (left, top, right, bottom) = _extent(grid, glow.squares)
    far = glow.radius + glow.size / 2 + 0.8
    if len(edges) > _MOST_EDGES:
        edges, runs = (), list(grid.runs(glow.squares))
    name = f"glow-{x:g}-{y:g}-{far:g}-{colour:x}"
    box = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    return h(
        "svg.glow",
        h("radialGradient", _stops(colour), id=name, cx=x, cy=y, r=far, gradientUnits="userSpaceOnUse"),
        h("path", d=runs_path(runs), fill=f"url(#{name})"),
        _shadows(edges, x, y, far),
        viewBox=" ".join(map(str, box.values())),
        **box,
    )


@cached(keep=2)
def _wall_index(walls: tuple[Segment, ...]) -> Nearby[Segment]:
    return Nearby(walls, 16)


@cached
def _door_index(board: Board) -> Nearby[Segment]:
    return Nearby((each.line for each in board.portals if each.stops_sight), 16)


def _walls_in(board: Board, box: Segment) -> Iterator[tuple[Segment, float]]:
    left, top, right, bottom = box
    for line in (*_wall_index(board.walls).to(box), *_door_index(board).to(box)):
        x1, y1, x2, y2 = line
        if (x1 > left or x2 > left) and (x1 < right or x2 < right):  # noqa: SIM102
            if (y1 > top or y2 > top) and (y1 < bottom or y2 < bottom):
                yield line, 0


def _rock_faces(board: Board, within: int, light: Point) -> Iterator[tuple[Segment, float]]:
    """Yield each rock face with how far light soaks past it, which is 0 for a face turned away from the light."""
    grid, solid = board.grid, board.solid
    if not solid & within:
        return
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        for x, y in grid.squares(solid & within & ~grid.moved(solid, -dx, -dy)):
            left, top = x + (dx > 0), y + (dy > 0)
            faces = (light[0] - left) * dx + (light[1] - top) * dy > 0
            yield (left, top, left + abs(dy), top + abs(dx)), _DEPTHS[-1] if faces else 0


def _shadows(edges: Sequence[tuple[Segment, float]], x: float, y: float, far: float) -> Html:
    """Draw the shadows that the edges cast from a light at (x, y), out to `far`."""
    shapes, faces, starts, ends = [], [], set(), set()
    for (ax, ay, bx, by), soaks in edges:
        if not (turn := (ax - x) * (by - y) - (ay - y) * (bx - x)):
            continue
        # All run the same way round, so that none makes a hole in another.
        if turn < 0:
            ax, ay, bx, by = bx, by, ax, ay
        starts.add((ax, ay))
        ends.add((bx, by))
        a, b = hypot(ax - x, ay - y), hypot(bx - x, by - y)
        ux, uy, vx, vy, out = (ax - x) / a, (ay - y) / a, (bx - x) / b, (by - y) / b, max(1.5 * far, a, b) + 1
        if soaks:
            faces.append((ax, ay, ux, uy, bx, by, vx, vy, soaks + 0.05))
        # Close to a long wall, the far side would cut back across the light but for a point between its ends.
        between = out / (hypot(ux + vx, uy + vy) or 1)
        shapes.append(
            f"M{ax + ux * soaks:.2f} {ay + uy * soaks:.2f} {x + ux * out:.1f} {y + uy * out:.1f} "
            f"{x + (ux + vx) * between:.1f} {y + (uy + vy) * between:.1f} "
            f"{x + vx * out:.1f} {y + vy * out:.1f} {bx + vx * soaks:.2f} {by + vy * soaks:.2f}z"
        )
    # The corners at which a shadow meets the light, each with the way that its edge runs and the side that is lit.
    corners = [
        (f"M{cx} {cy}l", (cx - x) * far / away, (cy - y) * far / away, side)
        for side, points in ((-1, starts - ends), (1, ends - starts))
        for cx, cy in sorted(points)
        if (away := hypot(cx - x, cy - y)) < far
    ]
    wedges = (
        "".join(
            [
                f"{start}{dx + side * dy / 50:.1f} {dy - side * dx / 50:.1f} "
                f"{-side * dy * spread:.1f} {side * dx * spread:.1f}z"
                for start, dx, dy, side in corners
            ]
        )
        for spread in (_PENUMBRA if corners else ())
    )
    soaked = (
        "".join(
            [
                f"M{ax + ux * depth:.2f} {ay + uy * depth:.2f} {ax + ux * last:.2f} {ay + uy * last:.2f} "
                f"{bx + vx * last:.2f} {by + vy * last:.2f} {bx + vx * depth:.2f} {by + vy * depth:.2f}z"
                for ax, ay, ux, uy, bx, by, vx, vy, last in faces
            ]
        )
        for depth in (_DEPTHS[:-1] if faces else ())
    )
    return join(
        [h("path.penumbra", d=faint) for faint in (*wedges, *soaked)], bool(shapes) and h("path", d="".join(shapes))
    )


def greyed(board: Board, glows: Sequence[Glow], seen: int) -> Html:
    """Draw the squares that are seen without light, and so have no colour."""
    grid, lit = board.grid, 0
    for glow in glows:
        lit |= glow.squares
    return ground.area(grid, seen & ~(lit | grid.grown(lit) & board.solid))


def unlit(board: Board, seen: int, sight: int) -> Html:
    """Darken remembered ground that is out of sight, or the edge at which players' glows are cut off would show."""
    return veil(board, sight, "gloom") if sight and seen & ~sight else Html()


def flames(board: Board, glows: Sequence[Glow]) -> list[Html]:
    """Draw the bright heart of each light that is in sight, and is not in the map's picture already."""
    return [
        _flame(_middle(glow), glow.size / 2 + 0.3 + glow.radius / 14, glow.colour)
        for glow in glows
        if glow.colour is not None and board.grid.has(glow.squares, glow.at)
    ]


@lru_cache(2_000)
def _flame(at: Point, radius: float, colour: int) -> Html:
    name = f"flame-{at[0]:g}-{at[1]:g}-{colour:x}"
    heart = h("circle", cx=at[0], cy=at[1], r=f"{radius:.2f}", fill=f"url(#{name})")
    return h("g", h("radialGradient", _flame_stops(colour), id=name), heart)


@lru_cache(64)
def _flame_stops(colour: int) -> Html:
    tint = colour_text(colour)
    gradient = ((0.06, "#fff", 1), (0.2, tint, 0.8), (0.5, tint, 0.25), (1, tint, 0))
    return join(h("stop", offset=offset, stop_color=shade, stop_opacity=opacity) for offset, shade, opacity in gradient)
