"""The long-lived parts of the GM's page, on which the actions in `ui/actions.py` work."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from types import MethodType
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from ui.audience import Audience
from ui.controller.controller import Controller
from ui.features.encounters.opening import Opening, Rescues
from ui.features.true_size.actions import TrueSize
from ui.features.turn.actions import TurnActions
from ui.kit.action_table import ActionTable
from ui.kit.gm_page import GmPage
from ui.mat.gm_mat import GmMat
from ui.shell.display import Display, Fillings
from ui.shell.updates import Updates
from ui.storage.open_encounter import OpenEncounter

if TYPE_CHECKING:
    from engine.model.props import Trap
    from ui.features.encounters.travel import Travel
    from ui.features.files.backing_up import Backups
    from ui.features.files.exporting import Exporter
    from ui.features.floors.actions import Floors
    from ui.features.floors.tool import StairsTool
    from ui.features.forecast.actions import ForecastActions
    from ui.features.map.lights import LightTool
    from ui.features.map.tools import MapTools
    from ui.features.notes.actions import Notes
    from ui.features.units.editor.stunt import Stunts
    from ui.features.units.selection import Selection
    from ui.features.units.sheet import SheetPanel
    from ui.features.welcome.card import Welcome
    from ui.kit.guide_text import Section
    from ui.storage.encounters import Damaged
    from ui.storage.exports import Exports

P = ParamSpec("P")
T = TypeVar("T")


class App:
    """The parts of the GM's page. The first screen's are built at once, and each cached property on first use."""

    def __init__(self, fillings: Fillings, offer_salvage: Callable[[App, Damaged], None]) -> None:
        # Each lambda refers to a part that is built later.
        self.page = GmPage(Controller(), lambda command, on_ready: self.audience.ask(command, on_ready))
        self.encounter = OpenEncounter(self.page.controller)
        # The layout is drawn before the mat, which measures it.
        self.display = Display(self.page, fillings)
        self.mat = GmMat(self.page, self.encounter.images, self.choose_card, self.use_portal)
        self.turn = TurnActions(self.page, self.mat.framing, lambda use: self.stunts.open(use))
        self.audience: Audience = Audience(self.page, self.encounter, self.mat)
        rescues = Rescues(self.export, self.export_all, self.bind(offer_salvage), self.last_backup)
        self.opening = Opening(self.page, self.encounter, rescues)
        self.true_size = TrueSize(self.page, self.mat.framing)
        self.updates = Updates(self.page, self.encounter)
        self.actions = ActionTable()
        self.welcome: Welcome | None = None
        self.guide: list[Section] = []

    def bind(self, function: Callable[Concatenate[App, P], T]) -> Callable[P, T]:
        """Return the function with this app as its first argument. Unlike a lambda, it can be given to a button."""
        return MethodType(function, self)

    def choose_card(self, unit: str) -> None:
        self.turn.choose(unit)

    def use_portal(self, index: int) -> None:
        if self.page.hand.tool == "walls":
            self.map_tools.change_door(index)
        else:
            self.turn.use_portal(index)

    # Units

    @cached_property
    def selection(self) -> Selection:
        from ui.features.turn.selected import selection_offers
        from ui.features.units.selection import Selection

        offers = partial(selection_offers, self.turn, self.mat.chances)
        return Selection(self.page, self.turn.cancel, offers, self.encounter.sheets, self.balance)

    @cached_property
    def sheet_panel(self) -> SheetPanel:
        from ui.features.units.sheet import SheetPanel

        return SheetPanel(self.page, self.encounter.sheets, self.turn.offers.take_ruling)

    @cached_property
    def stunts(self) -> Stunts:
        from ui.features.units.editor.stunt import Stunts
        from ui.features.units.sheet_editor import bench_for

        return Stunts(bench_for(self.page, self.encounter.sheets))

    @cached_property
    def forecasts(self) -> ForecastActions:
        from ui.features.forecast.actions import ForecastActions

        return ForecastActions(self.page, self.encounter, self.opening.leave, self.display.draw_panel)

    def forecast_group(self, name: str) -> None:
        self.forecasts.show_group(name)

    def balance(self, group: str = "") -> None:
        self.forecasts.balance(group)

    # The map

    @cached_property
    def map_tools(self) -> MapTools:
        from ui.features.map.tools import MapTools

        return MapTools(self.page, self.mat, self._keep_as_zone, self._edit_trap)

    @cached_property
    def light_tool(self) -> LightTool:
        from ui.features.map.lights import LightTool

        return LightTool(self.page, self.mat)

    @cached_property
    def floors(self) -> Floors:
        from ui.features.floors.actions import Floors
        from ui.features.floors.links import Links

        links = Links(self.page, self.encounter, self.travel.maps, self.travel.pictures.of)
        return Floors(links, self.travel.go_to, self.turn.explore, self.audience.keep_showing)

    @cached_property
    def stairs_tool(self) -> StairsTool:
        from ui.features.floors.tool import StairsTool

        return StairsTool(self.floors, self.mat.layers)

    @cached_property
    def notes(self) -> Notes:
        from ui.features.notes.actions import Notes

        return Notes(self.page, self.mat, self._edit_trap, self.audience.why_unseen)

    def _keep_as_zone(self) -> None:
        from ui.features.units.dialogs import Effects

        self.page.show(Effects(self.page, self.page.hand.template, self.encounter.sheets))

    def _edit_trap(self, index: int | None, new: Trap | None = None) -> None:
        from ui.features.units.editor.trap import TrapForm
        from ui.features.units.sheet_editor import bench_for

        bench = bench_for(self.page, self.encounter.sheets)
        if trap := new if index is None else self.page.state.traps[index]:
            self.page.show(TrapForm(bench, trap, index, self.map_tools.ask_destination))

    # Encounters

    @cached_property
    def travel(self) -> Travel:
        from ui.features.encounters.travel import Travel

        return Travel(self.opening)

    # Files

    @cached_property
    def _exports(self) -> Exports:
        from ui.storage.exports import Exports

        return Exports(self.encounter)

    @cached_property
    def exporter(self) -> Exporter:
        from ui.features.files.exporting import Exporter

        return Exporter(self.page, self.encounter, self._exports)

    @cached_property
    def backups(self) -> Backups:
        from ui.features.files.backing_up import Backups

        return Backups(self.page, self.encounter, self._exports)

    async def export(self) -> None:
        await self.exporter.export()

    async def export_all(self) -> None:
        await self.exporter.export_all()

    def last_backup(self) -> str:
        from ui.features.files.backing_up import status

        return status()
