"""The rows of the table of actions that forecast and balance a fight."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import TYPE_CHECKING

from ui.kit.action_table import ActionSpec, BarButton
from ui.kit.actions import Action
from ui.kit.gm_page import GmPage
from ui.storage.open_encounter import OpenEncounter

if TYPE_CHECKING:
    from ui.features.forecast.actions import ForecastActions


class ForecastEntries:
    def __init__(
        self,
        page: GmPage,
        encounter: OpenEncounter,
        leave: Callable[[Action], Awaitable[None]],
        draw_panel: Callable[[], None],
    ) -> None:
        self._page, self._encounter, self._leave, self._draw_panel = page, encounter, leave, draw_panel

    def rows(self) -> list[ActionSpec]:
        page = self._page
        # In a fight, the open drawer's tab takes the button's place.
        button = BarButton("top, if wide", shown=lambda: page.state.phase != "fight" or not page.drawer)
        return [
            ActionSpec("Forecast", "chart-column", self.show, "Prepare", button=button),
            ActionSpec("Balance", "scale", self.balance, "Prepare"),
        ]

    @cached_property
    def actions(self) -> ForecastActions:
        from ui.features.forecast.actions import ForecastActions

        return ForecastActions(self._page, self._encounter, self._leave, self._draw_panel)

    def show(self) -> None:
        self.actions.show()

    def open_tab(self) -> None:
        """Turn to the forecast, and begin one if there is none. An old one stays, as it may hold a what-if."""
        if self.actions.forecaster.under_way:
            self._page.open_drawer("forecast")
        else:
            self.show()

    def show_group(self, name: str) -> None:
        self.actions.show_group(name)

    def balance(self, group: str = "") -> None:
        self.actions.balance(group)
