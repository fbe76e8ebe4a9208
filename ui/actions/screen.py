"""The player screen's button."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..screen.broadcast import Broadcast

if TYPE_CHECKING:
    from ..app import App


def connect(app: App, _: str) -> Broadcast:
    app.broadcast = app.broadcast or Broadcast(app)
    return app.broadcast


def show(app: App, _: str) -> None:
    """Opens the window or, once it is open, its controls."""
    broadcast = connect(app, "")
    if broadcast.screen:
        controls(app, "")
    else:
        app.show(None)
        broadcast.open_window()
        app.inform(
            "Drag the new window to the TV, and click it for full screen.", ("Steer it", lambda: controls(app, ""))
        )


def controls(app: App, _: str) -> None:
    from ..dialogs.steering import Steering

    app.show(Steering(app, connect(app, "")))
