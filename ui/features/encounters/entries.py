"""The rows of the table of actions that make, list and set up encounters, and what they open."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from engine.model.units import PARTY
from ui.features.encounters.opening import Opening
from ui.kit.action_table import ActionSpec
from ui.kit.actions import Action

if TYPE_CHECKING:
    from ui.features.encounters.rules_form import Lists
    from ui.features.encounters.travel import Travel


class EncounterEntries:
    def __init__(
        self,
        opening: Opening,
        add_units: Callable[..., Awaitable[None]],
        ask_for_roster: Action,
        common_rules: Lists,
    ) -> None:
        self._opening, self._page, self._encounter = opening, opening.page, opening.encounter
        self._add_units, self._ask_for_roster, self._common_rules = add_units, ask_for_roster, common_rules

    def rows(self) -> list[ActionSpec]:
        controller = self._page.controller
        return [
            ActionSpec(
                "Go to…", "footprints", self.go_to, "This encounter", purpose="Take the party to the next encounter"
            ),
            ActionSpec("Settings", "settings", self.settings, "This encounter"),
            ActionSpec("Party", "users", self.show_party, "Prepare", when=lambda: bool(controller.campaign)),
            ActionSpec("New encounter", "plus", self.new, "Encounters and files"),
            ActionSpec("Encounters", "folder-open", self.list_all, "Encounters and files"),
        ]

    @cached_property
    def travel(self) -> Travel:
        from ui.features.encounters.travel import Travel

        return Travel(self._opening)

    async def list_all(self) -> None:
        from ui.features.encounters.listing import EncounterList

        self._page.show(listing := EncounterList(self._opening, self.new))
        await listing.refresh()

    async def new(self, campaign: str = "") -> None:
        from ui.features.encounters.setting_up import NewEncounter

        self._page.show(dialog := NewEncounter(self._opening, self._add_units, self._ask_for_roster, campaign))
        await dialog.refresh()

    async def go_to(self) -> None:
        from ui.features.encounters.going import GoTo

        await self._encounter.latest_fight()
        self._page.show(dialog := GoTo(self.travel, self.show_party))
        await dialog.refresh()

    def show_party(self) -> None:
        from ui.features.encounters.party import Party

        self._page.show(Party(self._page, self._encounter.images, partial(self._add_units, PARTY)))

    async def settings(self) -> None:
        from ui.features.encounters.setting_up import SettingsEditor

        self._page.show(dialog := SettingsEditor(self._opening, self._common_rules))
        await dialog.refresh()
