"""The forecast's buttons."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.editing import Edit
from engine.core.mustering import Add, Recruit, Remove
from engine.forecast.playing import recorded, seeded
from engine.records.codec import BadValue
from engine.records.schema import shapes
from engine.records.typed import read_typed

from ..browser import dom
from ..forecaster import Forecaster
from ..opening import leave

if TYPE_CHECKING:
    from ..app import App


def prepare(app: App, _: str = "") -> Forecaster:
    app.forecaster = app.forecaster or Forecaster(app)
    return app.forecaster


def show(app: App, _: str) -> None:
    app.show(None)
    app.desk.drawer = "forecast"
    forecaster = prepare(app)
    if not forecaster.runs or forecaster.is_stale:
        forecaster.begin()


def begin(app: App, start: str) -> None:
    prepare(app).begin(start)


def stop(app: App, _: str) -> None:
    prepare(app).stop()


def more(app: App, _: str) -> None:
    prepare(app).more()


def choose(app: App, what: str, value: str) -> None:
    prepare(app).chosen[what] = value


def what_if(app: App, change: str) -> None:
    forecaster = prepare(app)
    unit, stat = forecaster.subject()
    if change == "add":
        recruit = Recruit(unit.sheet, unit.side, hidden=unit.hidden, near=unit.at, off_mat=unit.at is None)
        forecaster.suppose(lambda _: Add((recruit,)), f"another {unit.name}")
    elif change == "remove":
        forecaster.suppose(lambda _: Remove((unit.id,)), f"no {unit.name}")
    else:
        shape = shapes(type(unit.sheet))[stat]
        try:
            value = read_typed(forecaster.chosen.get("value", ""), shape)
        except BadValue as error:
            error.path = [shape.field.label]
            raise
        forecaster.suppose(
            lambda state: Edit(unit.id, state.units.get(unit.id, unit).sheet.but(**{stat: value})),
            f"{unit.name} with {shape.field.label} {value}",
        )
    dom.by_id("panel").scrollTop = 0


def apply(app: App, _: str) -> None:
    forecaster = prepare(app)
    if app.commit(app.fight.then(forecaster.changed(app.state))):
        forecaster.begin()


def discard(app: App, _: str) -> None:
    prepare(app).forget_changes()


async def replay(app: App, outcome: str) -> None:
    """Opens the first fight with this outcome, or else the one whose number was typed."""
    forecast = prepare(app).runs[-1]
    number = prepare(app).fight_number(outcome)
    start = seeded(forecast.state, forecast.seed, number)
    fight = recorded(start.but(name=f"{start.name[:90]}: forecast fight {number + 1}"))

    def opened() -> None:
        app.open(fight, simulates=app.real_key or app.keeper.key)
        app.desk.drawer = "log"
        app.display.make_room()

    await leave(app, opened)
