"""The page itself: its menu, drawer, camera and messages."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.limits import BadInput

from ..browser import device, dom
from ..browser.preferences import prefer
from ..desk import Notice
from ..gestures.keys import WAYS

if TYPE_CHECKING:
    from ..app import App


def menu(app: App, _: str) -> None:
    from ..dialogs.menu import Menu

    app.show(Menu(app))


def settings(app: App, _: str) -> None:
    from ..dialogs.setting_up import SettingsEditor

    app.show(SettingsEditor(app))


def paper(app: App, _: str) -> None:
    from ..dialogs.printing import Printing

    app.show(Printing(app))


def drawer(app: App, tab: str) -> None:
    """Toggles the drawer or one of its tabs. With "!" after it, the tab opens in any case."""
    desk = app.desk
    closes = desk.drawer and tab in ("", desk.drawer)
    desk.drawer = "" if closes else tab.rstrip("!") or "log"
    if desk.drawer == "forecast":
        app.dispatch("forecast.prepare", "")
    if desk.drawer == "sheet":
        app.render()
        dom.focus("#panel")


def longer_log(app: App, _: str) -> None:
    app.desk.log_length *= 4


def _answer(shown: Notice | None, choice: str, app: App) -> None:
    if shown and choice and int(choice) < len(shown.choices):
        app.attempt(shown.choices[int(choice)][1])


def notice(app: App, choice: str) -> None:
    shown, app.desk.notice = app.desk.notice, None
    _answer(shown, choice, app)


def standing(app: App, choice: str) -> None:
    _answer(app.display.standing_notice(), choice, app)


def fit(app: App, _: str) -> None:
    app.desk.switches -= {"rail"}
    if "locked" not in app.desk.switches:
        app.display.framing.frame(whole=True)


def zoom(app: App, factor: str) -> None:
    app.pointers.zoom(float(factor))


def pan(app: App, way: str) -> None:
    (dx, dy), scale = WAYS[way], app.display.stage.camera.scale
    step = scale * (1 if "locked" in app.desk.switches else max(1, round(60 / scale)))
    app.pointers.pan(-dx * step, -dy * step)


def true_size(app: App, _: str) -> None:
    desk, framing = app.desk, app.display.framing
    app.show(None)
    desk.switches ^= {"true-size"}
    if "true-size" in desk.switches:
        framing.keep_true_size()
    else:
        desk.switches -= {"locked"}
        framing.frame()


def calibrate(app: App, _: str) -> None:
    from ..dialogs.calibration import Calibration

    app.show(Calibration(app))


def lock(app: App, _: str) -> None:
    app.show(None)
    app.desk.switches ^= {"locked"}


async def full_screen(app: App, _: str) -> None:
    app.show(None)
    await device.toggle_full_screen()


def theme(app: App, name: str) -> None:
    prefer("theme", name)
    dom.document.documentElement.dataset.theme = name


async def update(app: App, _: str) -> None:
    await app.keeper.settled()
    if app.keeper.has_unsaved:
        raise BadInput("Export this fight before updating: it is not saved.")
    if app.update:
        app.update()
