"""The player screen's button."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..browser.locks import Lock
from ..keeping.shelf import new_key
from ..screen.broadcast import Broadcast

if TYPE_CHECKING:
    from ..app import App


def _connected(app: App) -> Broadcast:
    if app.broadcast is None:
        name = new_key()
        app.broadcast = Broadcast(app, name, Lock(f"screen:{name}"), {})
    return app.broadcast


def show(app: App, _: str) -> None:
    """Opens the window or, once it is open, its controls."""
    broadcast = _connected(app)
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

    app.show(Steering(app, _connected(app)))


def unblank(app: App, _: str) -> None:
    app.desk.notice = None
    _connected(app).unblank()
