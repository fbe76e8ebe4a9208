"""Runs forecasts in workers, so that the page stays smooth."""

from __future__ import annotations

from collections.abc import Callable

from engine.analysis.batches import Batch, batches_of
from engine.analysis.playing import seeded
from engine.analysis.tally import USUAL_FIGHTS, Forecast, fights_needed, next_goal, starting_point
from engine.analysis.tours import TourForecast, against
from engine.kernel.step import Step
from engine.limits import BadInput
from engine.model.state import Encounter
from engine.model.units import FOES, Unit
from ui.features.forecast.pool import Job, Pool
from ui.features.forecast.subjects import ALL, FIGHT, GROUP, subjects, usual_subject
from ui.kit.actions import Action
from ui.kit.gm_page import GmPage

# One seed for all, so that the same encounter always gets the same forecast.
SEED = 0

# A change to try. It is a function of the state that it is applied to, so that it undoes no later edit.
WhatIf = Callable[[Step], object]


class Forecaster:
    """The forecasts in progress. Each stops by itself once it is precise enough, unless the GM asks for more.

    `runs` holds the forecast and then any what-if. A forecast `about` all groups is held in `tour` instead.
    """

    def __init__(self, page: GmPage, pool: Pool, on_progress: Action) -> None:
        self.page, self._pool = page, pool
        self._job = Job(self._next_round, on_progress, self._failed)
        self.clear()

    def clear(self) -> None:
        self.stop()
        self.runs: list[Forecast] = []
        self.tour: TourForecast | None = None
        self.about = FIGHT
        self.changes: list[tuple[WhatIf, str]] = []
        self.chosen: dict[str, str] = {}
        self.start = "now"
        # The number of fights at which each forecast is next looked at.
        self._goals: dict[Forecast | TourForecast, int] = {}
        self._made_from: Encounter | None = None

    @property
    def is_running(self) -> bool:
        return self._pool.job is self._job

    def expected_fights(self, forecast: Forecast | TourForecast) -> int:
        """Return how many fights the forecast is likely to have when it stops."""
        return max(self._goals.get(forecast, 0), fights_needed(forecast.chances()))

    @property
    def is_stale(self) -> bool:
        return self._made_from != self.page.state

    @property
    def under_way(self) -> list[Forecast | TourForecast]:
        return [self.tour] if self.tour else list(self.runs)

    def begin(self, start: str = "") -> None:
        """Restart the forecast, on the same subject if that still exists."""
        state = self.page.state
        self.begin_about(
            self.about if self.under_way and self.about in subjects(state) else usual_subject(state), start
        )

    def begin_about(self, about: str, start: str = "") -> None:
        fight = self.page.controller.fight
        self.clear()
        self.start = "start" if fight.state.outcome or fight.state.phase == "ended" else start or "now"
        if about == ALL:
            self.tour = TourForecast(fight.state, SEED)
        elif about == FIGHT:
            self.runs = [Forecast(starting_point(fight, self.start == "start"), SEED)]
        else:
            self.runs = [Forecast(against(fight.state, about.removeprefix(GROUP)), SEED)]
        self.about, self._made_from = about, fight.state
        self._work()

    def changed(self, state: Encounter, *more: WhatIf) -> Step:
        """Apply all the what-if changes in one `Step`, with the app rolling initiative for any added unit."""
        step = Step(state, [None] * 1_000)
        for change in (*(change for change, _ in self.changes), *more):
            change(step)
        return step

    def suppose(self, change: WhatIf, words: str) -> None:
        # Reseeded, or a latecomer's initiative would give away the real fight's next roll.
        what_if = Forecast(self.changed(seeded(self.runs[0].state, SEED, -1), change).state, SEED)
        self.changes.append((change, words))
        self.runs[1:] = [what_if]
        self._work()

    def forget_changes(self) -> None:
        self.changes.clear()
        del self.runs[1:]
        if self.is_running:
            self._work()

    def subject(self) -> tuple[Unit, str]:
        """Return the unit and the name of the number that are chosen in the what-if form."""
        units = {key: unit for key, unit in self.runs[-1].state.units.items() if key in self.runs[0].state.units}
        usual = next((unit for unit in units.values() if unit.side == FOES), None) or next(
            iter(self.runs[-1].state.units.values())
        )
        return units.get(self.chosen.get("unit", ""), usual), self.chosen.get("stat", "hp")

    def fight_number(self, outcome: str) -> int:
        results, typed = self.runs[-1].results, self.chosen.get("fight", "1").strip()
        if outcome:
            return min(number for number, result in results.items() if result[0] == outcome)
        if not (typed.isascii() and typed.isdigit() and int(typed[:9]) - 1 in results):
            raise BadInput(f"Type the number of a fight that has been played, from 1 to {len(results):,}.")
        return int(typed) - 1

    def more(self) -> None:
        """Go on from where the GM stopped it or, if it stopped by itself, play more fights."""
        if not self._next_round():
            self._goals = {forecast: forecast.fights + USUAL_FIGHTS for forecast in self.under_way}
        self._work()

    def stop(self) -> None:
        self._pool.stop(self._job)

    def _work(self) -> None:
        self._pool.start(self._job)

    def _next_round(self) -> list[Batch]:
        goals = self._goals = {forecast: self._goals.get(forecast, 0) for forecast in self.under_way}
        for forecast, goal in goals.items():
            if forecast.fights >= goal:
                goals[forecast] = next_goal(forecast.fights, forecast.chances())
        # The forecast that is behind plays alone, so that a what-if catches up at once.
        least = min((goal for forecast, goal in goals.items() if goal > forecast.fights), default=0)
        queue = [batch for forecast, goal in goals.items() if goal == least for batch in batches_of(forecast, goal)]
        return sorted(queue, key=lambda batch: batch.first)

    def _failed(self) -> None:
        self.page.inform("The forecast broke down. The fight is untouched.", ("Try again", self.more))
