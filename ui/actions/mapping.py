"""The map tools."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from engine.core.deeds import caught_units
from engine.core.mapping import AlignPicture, LiftZone, SetFog, SetPortal
from engine.limits import BadInput

from ..stage.camera import Point

if TYPE_CHECKING:
    from ..app import App


def tool(app: App, name: str) -> None:
    desk = app.desk
    app.show(None)
    desk.put_down()
    desk.tool, desk.selected, desk.hint = name, (), ""
    desk.switches -= {"rail"}


def option(app: App, name: str) -> None:
    app.desk.options[app.desk.tool], app.desk.template = name, None


def ink(app: App, name: str) -> None:
    app.desk.options["ink"] = name


def fog(app: App, mode: str) -> None:
    app.do(SetFog(cast(Any, mode)))


def cover_all(app: App, _: str) -> None:
    app.do(SetFog(cover=app.state.board.grid.all))


def lift_zone(app: App, index: str) -> None:
    app.do(LiftZone(int(index)))


def select_caught(app: App, _: str) -> None:
    if app.desk.template:
        app.desk.selected = caught_units(app.state, app.desk.template)


def portal(app: App, index: str) -> None:
    chosen = app.state.board.portals[int(index)]
    if chosen.kind == "door":
        app.do(SetPortal(int(index), not chosen.open))
    else:
        app.inform(
            "A window stops steps, but not sight.",
            ("Make it an open door", lambda: app.do(SetPortal(int(index), True, "door"))),
        )


def dialog(app: App, _: str) -> None:
    from ..dialogs.maps import MatEditor

    app.show(MatEditor(app))


def align_picture(app: App, start: Point, end: Point) -> None:
    """The drag spanned three of the picture's own squares."""
    from engine.formats.uvtt import Map

    picture, span = app.state.board.picture, max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    if picture is None or span < 0.2:
        raise BadInput("Drag across three of the picture's squares, from one corner to the opposite one.")
    ratio = 3 / span
    offset = ((start[0] - picture.x) * ratio, (start[1] - picture.y) * ratio)
    lined_up = Map(picture.width * ratio, picture.height * ratio, offset=offset).board(
        app.desk.map_scale, picture.image
    )
    assert lined_up.picture
    app.desk.tool = "play"
    app.do(AlignPicture(lined_up.picture, lined_up.columns, lined_up.rows))
