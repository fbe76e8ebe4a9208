"""What the forecast's buttons do."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial

from engine.analysis.playing import recording, seeded
from engine.analysis.tally import with_same_wounds
from engine.commands.add_units import Remove
from engine.commands.numbers import SetNumbers
from engine.history.fight import Fight
from engine.kernel.game import AnyGame, game_of
from engine.kernel.step import Step
from engine.limits import BadInput
from engine.model.state import Encounter
from engine.model.units import Unit
from engine.records.codec import BadValue
from engine.records.schema import Shape, shapes
from engine.records.typed import read_typed
from engine.rules.turns import run
from ui.browser import device, dom
from ui.features.forecast.balancing import show_balance
from ui.features.forecast.forecaster import Forecaster, WhatIf
from ui.features.forecast.pool import Pool
from ui.features.forecast.simulation import leave_simulation
from ui.features.forecast.subjects import GROUP, subjects, usual_subject
from ui.kit.actions import Action
from ui.kit.distances import read_distance
from ui.kit.gm_page import GmPage
from ui.kit.notice import Notice
from ui.storage.open_encounter import OpenEncounter

_FIRST_PAUSE_MS, _PAUSE_EVERY_MS = 400, 100


class ForecastActions:
    def __init__(
        self, page: GmPage, encounter: OpenEncounter, leave: Callable[[Action], Awaitable[None]], on_progress: Action
    ) -> None:
        self.page, self.encounter, self._leave = page, encounter, leave
        self._pool = Pool()
        self.forecaster = Forecaster(page, self._pool, on_progress)
        self._is_recording = False
        encounter.opened.subscribe(self._opened)

    def _opened(self, detour: bool) -> None:
        if detour:
            self.forecaster.stop()
        else:
            self.forecaster.clear()

    def _with_the_real_fight(self, action: Action) -> None:
        """Run the action once the page shows the latest state of the real fight.

        A simulated fight may be open in its place, or another tab may have played on.
        """

        async def after_going_back() -> None:
            if not await leave_simulation(self.encounter):
                raise BadInput("The fight that this one simulates has been deleted. Choose Keep it to go on from here.")
            self.page.open_drawer("forecast")
            action()

        async def after_catching_up() -> None:
            await self.encounter.latest_fight()
            action()

        if self.encounter.real_key:
            self.page.run(partial(self._leave, after_going_back))
        elif self.encounter.saver.status == "elsewhere":
            self.page.run(after_catching_up)
        else:
            action()

    @property
    def is_stale(self) -> bool:
        """True if the real fight has changed since the forecast began. Opening a simulated fight does not count."""
        return not self.encounter.real_key and self.forecaster.is_stale

    def show(self) -> None:
        def begin_if_needed() -> None:
            if not self.forecaster.under_way or self.is_stale:
                self.forecaster.begin_about(usual_subject(self.page.state))

        self.page.show(None)
        self.page.open_drawer("forecast")
        if not (self.encounter.real_key and self.forecaster.under_way):
            self._with_the_real_fight(begin_if_needed)

    def show_group(self, name: str) -> None:
        self.page.show(None)
        self.page.open_drawer("forecast")
        self.begin_about(GROUP + name)

    def balance(self, group: str = "") -> None:
        """Open Balance for this group or, with none, for the selection or the likeliest foes."""
        self._with_the_real_fight(partial(show_balance, self.page, self._pool, group))

    def begin(self, start: str = "") -> None:
        self._with_the_real_fight(partial(self.forecaster.begin, start))

    def begin_about(self, about: str) -> None:
        def begin() -> None:
            state = self.page.state
            self.forecaster.begin_about(about if about in subjects(state) else usual_subject(state))

        self._with_the_real_fight(begin)

    def choose(self, what: str, value: str) -> None:
        self.forecaster.chosen[what] = value

    def add_one(self) -> None:
        unit = self.forecaster.subject()[0]
        self._suppose(lambda step: run(step, SetNumbers(((unit.id,),), (2,))), f"another {unit.name}")

    def leave_out(self) -> None:
        unit = self.forecaster.subject()[0]
        self._suppose(lambda step: run(step, Remove((unit.id,))), f"no {unit.name}")

    def try_number(self) -> None:
        unit, stat = self.forecaster.subject()
        shape, game = shapes(type(unit.sheet))[stat], game_of(self.forecaster.runs[0].state)
        text, in_unit = self.forecaster.chosen.get("value", ""), is_in_the_games_unit(game, shape)
        try:
            value = read_distance(text, shape, game.scale) if in_unit else read_typed(text, shape)
        except BadValue as error:
            error.path = [shape.field.label]
            raise
        if not unit.hp:
            raise BadInput(f"{unit.name} is down already. Play from the start to try another number for it.")
        said = "none" if value is None else game.scale.words(value) if in_unit else value
        self._suppose(partial(_set_number, unit, stat, value), f"{unit.name} with {shape.field.label} {said}")

    def _suppose(self, change: WhatIf, words: str) -> None:
        self.forecaster.suppose(change, words)
        self.page.drop_complaint()
        dom.by_id("panel").scrollTop = 0

    def apply(self) -> None:
        def to_the_real_fight() -> None:
            if self.page.controller.take_step(self.forecaster.changed(self.page.state)):
                self.forecaster.begin(self.forecaster.start)

        self._with_the_real_fight(to_the_real_fight)

    async def replay(self, outcome: str) -> None:
        """Open the first fight with this outcome or, given none, the fight whose number was typed."""
        forecast, number = self.forecaster.runs[-1], self.forecaster.fight_number(outcome)
        await self._watch(seeded(forecast.state, forecast.seed, number), number)

    async def replay_defeat(self) -> None:
        """Open a defeat by the group that beats the party most often, with the wounds that the party arrived with."""
        if (tour := self.forecaster.tour) and (stage := tour.deadliest()):
            number, start = tour.first_defeat(stage)
            await self._watch(start, number)

    async def _watch(self, start: Encounter, number: int) -> None:
        if self._is_recording:
            return
        self._is_recording = True
        try:
            fight = await self._recorded(start.but(name=f"{start.name[:90]}: forecast fight {number + 1}"))
        finally:
            self._is_recording = False

        def opened(fight: Fight) -> None:
            self.encounter.open(fight, simulates=self.encounter.table_key)
            self.page.open_drawer("log")
            self.page.make_room()

        if fight:
            await self._leave(lambda: opened(fight))

    async def _recorded(self, start: Encounter) -> Fight | None:
        """Play a fight and return its recording, or None if the GM turns to anything else.

        A large fight takes seconds, so it is played between frames.
        """
        notice, pause_at = Notice("Playing that fight…", alert=False), device.now() + _FIRST_PAUSE_MS
        for fight in recording(start):
            if fight:
                return fight
            if device.now() > pause_at:
                if self.page.notice is not notice:
                    self.page.tell(notice)
                await dom.painted()
                if self.page.notice is not notice:
                    break
                pause_at = device.now() + _PAUSE_EVERY_MS
        return None


def is_in_the_games_unit(game: AnyGame, shape: Shape) -> bool:
    """Return whether a number is kept in squares, but typed and shown in feet or the like."""
    return shape.field.kind == "distance" and not game.scale.is_squares


def _set_number(model: Unit, stat: str, value: object, step: Step) -> None:
    unit = step.state.units.get(model.id, model)
    run(step, with_same_wounds(unit, unit.sheet.but(**{stat: value})))
