"""Where the player screen's camera points."""

from __future__ import annotations

from copy import copy
from typing import Any

from engine.model.units import PARTY
from engine.visibility.players import Figure, PlayersView
from ui.mat.camera import PLAYABLE, Box, Camera

# Pixels kept clear for two lines of caption.
_CAPTION = 84


def aim(camera: Camera, view: PlayersView, steering: dict[str, Any]) -> None:
    true, chosen, centre = steering.get("true"), steering.get("view"), steering.get("centre")
    camera.margins, camera.pinned = (12, 12, 12, 12 if true else _CAPTION), bool(true)
    if true:
        camera.zoom(steering["inch"])
        camera.centre(centre or _middle(_at_true_size(camera, view, chosen == "fight")))
        # The grid stays where it is under real miniatures, wherever the view is steered.
        camera.x, camera.y = (round(at / camera.scale) * camera.scale for at in (camera.x, camera.y))
    elif centre and steering["span"] and chosen in ("mine", "held"):
        camera.zoom(camera.room[0] / steering["span"])
        camera.centre(centre)
    else:
        before = copy(camera)
        camera.fit(view.board.grid.bounds(_shown(view)))
        if chosen == "fight" and camera.scale < PLAYABLE:
            _close_in(camera, view, before)


def _squares(view: PlayersView, figures: list[Figure]) -> int:
    squares = 0
    for figure in figures:
        squares |= view.board.grid.box(*figure.at, figure.size, figure.size) if figure.at else 0
    return squares


def _shown(view: PlayersView) -> int:
    # The party is drawn even where it has walked into painted fog.
    return (view.revealed or view.board.grid.all) | _squares(view, [f for f in view.figures if f.side == PARTY])


def _fighters(view: PlayersView) -> list[Figure]:
    ordered = {unit for slot in view.order for unit in slot}
    return [f for f in view.figures if f.at and f.standing and (f.id in ordered or not ordered)]


def _middle(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _at_true_size(camera: Camera, view: PlayersView, the_fight: bool) -> Box:
    """The most of the chosen view that fits on the screen, or else the least of it."""
    fighters = _fighters(view) if the_fight else []
    groups = (fighters, [f for f in fighters if f.side == PARTY], [f for f in fighters if f.active])
    choices = (_shown(view), view.revealed, *(_squares(view, group) & view.revealed for group in groups))
    boxes = [view.board.grid.bounds(squares) for squares in choices if squares]
    across, down = (length / camera.scale for length in camera.room)
    return next((box for box in boxes if box[2] - box[0] <= across and box[3] - box[1] <= down), boxes[-1])


def _close_in(camera: Camera, view: PlayersView, before: Camera) -> None:
    """Frames the figures, and holds still for as long as that shows them all at nearly the same size."""
    whole = copy(camera)
    if footprints := [(f.at, f.size) for f in _fighters(view) if f.at]:
        camera.fit_round(footprints, 2.5)
        middles = (((x + size / 2, y + size / 2), size / 2 + 1) for (x, y), size in footprints)
        if 0.6 < before.scale / camera.scale < 1.5 and all(before.shows(*middle) for middle in middles):
            camera.take(before)
        elif camera.scale <= whole.scale:
            camera.take(whole)
