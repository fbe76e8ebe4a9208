"""What the forecast's buttons do."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial

from engine.analysis.playing import recorded, seeded
from engine.commands.add_units import Add, Recruit, Remove
from engine.commands.edit_units import Edit
from engine.commands.groups import SetGroup
from engine.kernel.step import Step
from engine.model.state import Encounter
from engine.model.units import Unit
from engine.records.codec import BadValue
from engine.records.schema import shapes
from engine.records.typed import read_typed
from engine.rules.turns import run
from ui.browser import dom
from ui.features.forecast.forecaster import Forecaster, WhatIf
from ui.features.forecast.subjects import GROUP, usual_subject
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
        if not self.forecaster.under_way or self.forecaster.is_stale:
            self.forecaster.begin_about(usual_subject(self.page.state))

    def show_group(self, name: str) -> None:
        self.page.show(None)
        self.page.open_drawer("forecast")
        self.forecaster.begin_about(GROUP + name)

    def choose(self, what: str, value: str) -> None:
        self.forecaster.chosen[what] = value

    def add_one(self) -> None:
        unit = self.forecaster.subject()[0]
        self._suppose(partial(_add_beside, unit), f"another {unit.name}")

    def leave_out(self) -> None:
        unit = self.forecaster.subject()[0]
        self._suppose(lambda step: run(step, Remove((unit.id,))), f"no {unit.name}")

    def try_number(self) -> None:
        unit, stat = self.forecaster.subject()
        shape = shapes(type(unit.sheet))[stat]
        try:
            value = read_typed(self.forecaster.chosen.get("value", ""), shape)
        except BadValue as error:
            error.path = [shape.field.label]
            raise
        self._suppose(
            lambda step: run(step, Edit(unit.id, step.state.units.get(unit.id, unit).sheet.but(**{stat: value}))),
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
        await self._watch(seeded(forecast.state, forecast.seed, number), number)

    async def replay_defeat(self) -> None:
        """Where the party falls most often, with the wounds that it came with."""
        if (tour := self.forecaster.tour) and (stage := tour.deadliest()):
            number, start = tour.first_defeat(stage)
            await self._watch(start, number)

    async def _watch(self, start: Encounter, number: int) -> None:
        fight = recorded(start.but(name=f"{start.name[:90]}: forecast fight {number + 1}"))

        def opened() -> None:
            self.encounter.open(fight, simulates=self.encounter.table_key)
            self.page.open_drawer("log")
            self.page.make_room()

        await self._leave(opened)


def _add_beside(model: Unit, step: Step) -> None:
    """Where the unit stands in this state, which for a group's forecast is not where it does in the real one."""
    before, unit = step.state.units, step.state.units.get(model.id, model)
    recruit = Recruit(model.sheet, unit.side, hidden=unit.hidden, near=unit.at, off_mat=unit.at is None)
    run(step, Add((recruit,), "out" if unit.waits else "roll"))
    if unit.group:
        run(step, SetGroup(tuple(step.state.units.keys() - before.keys()), unit.group))
