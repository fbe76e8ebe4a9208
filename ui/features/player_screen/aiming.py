"""Where the player screen's camera points."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from math import dist

from engine.board.board import Place
from engine.model.units import PARTY
from engine.visibility.players import Figure, PlayersView
from ui.mat.camera import Camera
from ui.mat.geometry import Box, box_around, middle
from ui.remote.steering import Steering

# A square's side in ems of the screen's font: the least that holds a miniature's labels, and the most that is of use.
_LEGIBLE, _LARGEST = 3.4, 5.0
# The margin, in squares, round the framed units.
_BORDER = 1.0
_NEAREST = 24
_AHEAD = 3
# While exploring, the scale may fall to this share of `_LEGIBLE`, to show whom the party has met.
_AT_A_MEETING = 0.7


def aim(camera: Camera, view: PlayersView, steering: Steering, action: Sequence[Place], em: float) -> None:
    """Point the camera as it is steered. `action` is where something is happening, or is about to."""
    true, chosen, centre = steering.true_size, steering.view, steering.centre
    camera.margins, camera.pinned = (12, 12, 12, 12), true
    if true:
        camera.zoom(steering.inch)
        camera.centre(centre or _middle(_at_true_size(camera, view, chosen == "fight")))
        # The grid stays where it is under real miniatures, wherever the view is steered.
        camera.x, camera.y = (round(at / camera.scale) * camera.scale for at in (camera.x, camera.y))
    elif centre and steering.span and not steering.is_framed:
        camera.zoom(camera.room[0] / steering.span)
        camera.centre(centre)
    else:
        before = copy(camera)
        bounds = view.board.grid.bounds(_shown(view))
        camera.fit(bounds, _LARGEST * em)
        if chosen == "fight" and camera.scale < _LEGIBLE * em:
            _follow(camera, view, before, action, em)
            # Explorers are at the edge of what is known, and would be pushed to the edge of the screen.
            if not view.exploring:
                _keep_within(camera, bounds)


def _squares(view: PlayersView, figures: list[Figure]) -> int:
    squares = 0
    for figure in figures:
        squares |= view.board.grid.box(*figure.at, figure.size, figure.size) if figure.at else 0
    return squares


def _shown(view: PlayersView) -> int:
    # The party is drawn even where it has walked into painted fog.
    return (view.revealed or view.board.grid.all) | _squares(view, [f for f in view.figures if f.side == PARTY])


def _fighters(view: PlayersView) -> list[Figure]:
    if view.exploring:
        return [f for f in view.figures if f.at and (f.side == PARTY or f.standing)]
    ordered = {unit for slot in view.order for unit in slot}
    return [f for f in view.figures if f.at and f.standing and (f.id in ordered or not ordered)]


def _middle(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _at_true_size(camera: Camera, view: PlayersView, the_fight: bool) -> Box:
    """Return the bounds of the widest part of the chosen view that fits at true size, or else of the narrowest."""
    fighters = _fighters(view) if the_fight else []
    groups = (fighters, [f for f in fighters if f.side == PARTY], [f for f in fighters if f.active])
    choices = (_shown(view), view.revealed, *(_squares(view, group) & view.revealed for group in groups))
    boxes = [view.board.grid.bounds(squares) for squares in choices if squares]
    across, down = (length / camera.scale for length in camera.room)
    return next((box for box in boxes if box[2] - box[0] <= across and box[3] - box[1] <= down), boxes[-1])


def _around(places: Sequence[Place]) -> Box:
    return box_around(places, _BORDER)


def _follow(camera: Camera, view: PlayersView, before: Camera, action: Sequence[Place], em: float) -> None:
    """Frame the action, with as many of the nearest fighters as fit. Keep the old framing while it still shows them."""
    fighters = {figure: (*figure.at, figure.size) for figure in _fighters(view) if figure.at}
    whole, legible = camera.scale, _LEGIBLE * em
    leading = (place for f, place in fighters.items() if f.active or (view.exploring and f.side == PARTY))
    wanted = [*action, *leading]
    if not wanted:
        # Nobody that the players see is acting, which is no reason to move.
        if before.scale >= 0.99 * legible and any(before.shows(middle(place)) for place in fighters.values()):
            camera.take(before)
            return
        wanted = [place for figure, place in fighters.items() if figure.side == PARTY][:1] or [*fighters.values()][:1]
    if not wanted:
        return
    essential, centre = list(wanted), _middle(_around(wanted))
    across, down = (length / legible / (_AT_A_MEETING if view.exploring else 1) for length in camera.room)
    for place in sorted(fighters.values(), key=lambda place: dist(middle(place), centre))[:_NEAREST]:
        left, top, right, bottom = _around([*wanted, place])
        if right - left <= across and bottom - top <= down:
            wanted.append(place)
    camera.fit(_around(wanted), _LARGEST * em)
    camera.zoom(max(camera.scale, whole))
    # During an action, only its own places and the acting units must stay in view.
    kept = essential if action else wanted
    # Explorers want to see what lies ahead.
    ahead = _AHEAD if view.exploring else 0
    in_view = all(before.shows(middle(place), place[2] / 2 + ahead) for place in kept)
    if in_view and 0.99 * min(legible, camera.scale) < before.scale < 1.01 * _LARGEST * em:
        camera.take(before)


def _keep_within(camera: Camera, bounds: Box) -> None:
    """Pan the camera so that it shows no more of the dark than it must."""
    left, top, right, bottom = bounds
    camera.pan(left * camera.scale, top * camera.scale)
    camera.fill(int(right - left), int(bottom - top))
    camera.pan(-left * camera.scale, -top * camera.scale)
