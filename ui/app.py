"""The long-lived parts of the GM's page. No feature imports another, so this hands each what it needs of the rest."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from types import MethodType
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from ui.audience import Audience
from ui.controller.controller import Controller
from ui.features.encounters.entries import EncounterEntries
from ui.features.encounters.opening import Opening, Rescues
from ui.features.files.entries import FileEntries
from ui.features.forecast.entries import ForecastEntries
from ui.features.help.entries import HelpEntries
from ui.features.journal.entries import JournalEntries, JournalLinks
from ui.features.map.entries import MapEntries
from ui.features.true_size.actions import TrueSize
from ui.features.turn.actions import TurnActions
from ui.features.turn.dock import PLAY_FOES
from ui.features.units.entries import UnitEntries, UnitLinks
from ui.kit.action_table import ActionTable
from ui.kit.gm_page import GmPage
from ui.mat.gm_mat import GmMat
from ui.shell.display import Display, Fillings
from ui.shell.entries import ShellEntries
from ui.shell.updates import Updates
from ui.storage.open_encounter import OpenEncounter

if TYPE_CHECKING:
    from engine.commands.edit_map import LayMap
    from engine.model.props import Trap
    from ui.features.files.importing import Takers
    from ui.features.floors.actions import Floors
    from ui.features.floors.tool import StairsTool
    from ui.features.notes.actions import Notes
    from ui.features.units.editor.stunt import Stunts
    from ui.features.welcome.card import Welcome
    from ui.kit.forms import Form
    from ui.kit.html import Child, Html
    from ui.storage.encounters import Damaged

P = ParamSpec("P")
T = TypeVar("T")


class App:
    """The parts of the GM's page. The first screen's are built at once, and each cached property on first use."""

    def __init__(self, fillings: Fillings) -> None:
        # Each lambda refers to a part that is built later.
        self.page = GmPage(Controller(), lambda command, on_ready: self.audience.ask(command, on_ready))
        self.encounter = OpenEncounter(self.page.controller)
        # The layout is drawn before the mat, which measures it.
        self.display = Display(self.page, fillings)
        self.mat = GmMat(self.page, self.encounter.images, self.choose_card, self.use_portal)
        self.turn = TurnActions(self.page, self.mat.framing, lambda use: self.stunts.open(use))
        self.audience: Audience = Audience(self.page, self.encounter, self.mat)
        self.true_size = TrueSize(self.page, self.mat.framing)
        self.updates = Updates(self.page, self.encounter)
        self.actions = ActionTable()

        # Each feature's entries, with what they need of the others.
        page, encounter, turn = self.page, self.encounter, self.turn
        files = self.files = FileEntries(page, encounter, lambda go: self.opening.leave(go), self._takers)
        rescues = Rescues(files.export, files.export_all, self._offer_salvage, files.last_backup)
        self.opening: Opening = Opening(page, encounter, rescues)
        self.forecasts = ForecastEntries(page, encounter, self.opening.leave, self.display.draw_panel)
        for_units = UnitLinks(
            cancel=turn.cancel,
            offers=self._selection_offers,
            take_ruling=turn.offers.take_ruling,
            pick_file=files.pick_file,
            send_sheet=lambda sheet: files.exporter.send_sheet(sheet),
            wake=turn.wake,
            forecast_group=self.forecasts.show_group,
            balance=self.forecasts.balance,
        )
        units = self.units = UnitEntries(page, encounter, self.mat.framing, for_units)
        self.maps = MapEntries(
            self.mat, self._keep_as_zone, self._edit_trap, self._new_floor, lambda: units.selection.remove()
        )
        self.encounters = EncounterEntries(self.opening, units.add, units.ask_for_roster, self._common_rules)
        for_journal = JournalLinks(
            save_log=files.save_log,
            export=files.export,
            go_to=self.encounters.go_to,
            explore=turn.explore,
            wake=turn.wake,
            last_backup=files.last_backup,
            why_unseen=self.audience.why_unseen,
        )
        self.journal = JournalEntries(page, self.audience.journal, for_journal)
        self.help = HelpEntries(page, self.actions)
        self.shell = ShellEntries(self.mat, self.actions, self.updates, files.last_backup)

    def bind(self, function: Callable[Concatenate[App, P], T]) -> Callable[P, T]:
        """Return the function with this app as its first argument. Unlike a lambda, it can be given to a button."""
        return MethodType(function, self)

    def choose_card(self, unit: str) -> None:
        self.turn.choose(unit)

    def use_portal(self, index: int) -> None:
        if self.page.hand.tool == "walls":
            self.maps.tools.change_door(index)
        else:
            self.turn.use_portal(index)

    # Units

    @cached_property
    def stunts(self) -> Stunts:
        from ui.features.units.editor.stunt import Stunts
        from ui.features.units.sheet_editor import bench_for

        return Stunts(bench_for(self.page, self.encounter.sheets))

    def _selection_offers(self) -> list[Html]:
        from ui.features.turn.selected import selection_offers

        return selection_offers(self.turn, self.mat.chances)

    def _common_rules(self, form: Form[Any]) -> Callable[[], Child]:
        from ui.features.units.sheet_editor import common_rules

        return common_rules(self.encounter.sheets, form)

    # The map

    @cached_property
    def floors(self) -> Floors:
        from ui.features.floors.actions import Floors
        from ui.features.floors.links import Links

        travel = self.encounters.travel
        links = Links(self.page, self.encounter, travel.maps, travel.pictures.of, travel.go_to_new)
        return Floors(links, travel.go_to, self.turn.explore, self.audience.keep_showing)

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
            self.page.show(TrapForm(bench, trap, index, self.maps.tools.ask_destination))

    async def _new_floor(self, name: str, lay: LayMap) -> None:
        above = self.encounter.key
        await self.encounters.travel.go_to_new(name, [lay], lay.board.way_in)
        await self.floors.links.link_to_floor_above(above)

    # Files

    def _takers(self) -> Takers:
        from ui.features.files.importing import Takers

        return Takers(self.units.take_roster, self.maps.take_map, self.maps.take_dungeon, self.maps.take_picture)

    def _offer_salvage(self, fault: Damaged) -> None:
        self.files.importer().offer_salvage(fault)

    # The welcome card

    @cached_property
    def welcome(self) -> Welcome:
        from ui.features.welcome.card import Welcome
        from ui.features.welcome.controls import Controls

        controls = Controls(
            new_encounter=self.encounters.new,
            open_backup=self.files.pick_file,
            guide=self.help.guide,
            undo=partial(self.actions.run, "Undo"),
            end_turn=self.turn.end_turn,
            play_foes=partial(self.actions.run, PLAY_FOES),
            foes_are_playing=lambda: self.turn.foes.playing,
        )
        return Welcome(self.page, self.encounter, self.mat.framing, self.opening, controls)
