"""What the forecast's buttons do."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from engine.analysis.playing import recorded, seeded
from engine.commands.add_units import Add, Recruit, Remove
from engine.commands.edit_units import Edit
from engine.records.codec import BadValue
from engine.records.schema import shapes
from engine.records.typed import read_typed
from ui.browser import dom
from ui.features.forecast.forecaster import Forecaster, WhatIf
from ui.kit.actions import Action
from ui.kit.page import Page
from ui.storage.open_encounter import OpenEncounter


class ForecastActions:
    def __init__(
        self, page: Page, encounter: OpenEncounter, leave: Callable[[Action], Awaitable[None]], on_progress: Action
    ) -> None:
        self.page, self.encounter, self._leave = page, encounter, leave
        self.forecaster = Forecaster(page, on_progress)
        encounter.opened.subscribe(self._opened)

    def _opened(self, detour: bool) -> None:
        if detour:
            self.forecaster.stop()
        else:
            self.forecaster.clear()

    def show(self) -> None:
        self.page.show(None)
        self.page.open_drawer("forecast")
        if not self.forecaster.runs or self.forecaster.is_stale:
            self.forecaster.begin()

    def choose(self, what: str, value: str) -> None:
        self.forecaster.chosen[what] = value

    def add_one(self) -> None:
        unit = self.forecaster.subject()[0]
        recruit = Recruit(unit.sheet, unit.side, hidden=unit.hidden, near=unit.at, off_mat=unit.at is None)
        self._suppose(lambda _: Add((recruit,)), f"another {unit.name}")

    def leave_out(self) -> None:
        unit = self.forecaster.subject()[0]
        self._suppose(lambda _: Remove((unit.id,)), f"no {unit.name}")

    def try_number(self) -> None:
        unit, stat = self.forecaster.subject()
        shape = shapes(type(unit.sheet))[stat]
        try:
            value = read_typed(self.forecaster.chosen.get("value", ""), shape)
        except BadValue as error:
            error.path = [shape.field.label]
            raise
        self._suppose(
            lambda state: Edit(unit.id, state.units.get(unit.id, unit).sheet.but(**{stat: value})),
            f"{unit.name} with {shape.field.label} {value}",
        )

    def _suppose(self, change: WhatIf, words: str) -> None:
        self.forecaster.suppose(change, words)
        dom.by_id("panel").scrollTop = 0

    def apply(self) -> None:
        if self.page.controller.take_step(self.forecaster.changed(self.page.state)):
            self.forecaster.begin()

    async def replay(self, outcome: str) -> None:
        """Opens the first fight with this outcome, or else the one whose number was typed."""
        forecast, number = self.forecaster.runs[-1], self.forecaster.fight_number(outcome)
        start = seeded(forecast.state, forecast.seed, number)
        fight = recorded(start.but(name=f"{start.name[:90]}: forecast fight {number + 1}"))

        def opened() -> None:
            self.encounter.open(fight, simulates=self.encounter.table_key)
            self.page.open_drawer("log")
            self.page.make_room()

        await self._leave(opened)
