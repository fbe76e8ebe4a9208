"""Builds and starts the GM's page. It says which feature fills each place, and which takes each kind of input."""

from __future__ import annotations

from functools import partial

from ui import actions
from ui.app import App
from ui.browser import archives, device, dom
from ui.browser.preferences import preference
from ui.features.encounters.tabs import Tabs
from ui.features.files.backup_times import BackupTimes
from ui.features.log.log import Log
from ui.features.turn import bars, gestures
from ui.features.turn.dock import Dock
from ui.features.turn.order import OrderStrip
from ui.kit.actions import Action
from ui.kit.html import Child, Html
from ui.kit.notice import Notice
from ui.kit.page import Tab
from ui.kit.widgets import button
from ui.mat.geometry import Point
from ui.mat.gesture import Gesture, square_of
from ui.mat.layers import TINY, skeleton
from ui.mat.pointers import Pointers, Presses
from ui.mat.pointing import light_at
from ui.shell.display import Fillings
from ui.shell.dodging import Dodging
from ui.shell.frame import frame
from ui.shell.keys import Keys
from ui.shell.listeners import Arrivals, listen
from ui.shell.rail import Rail
from ui.shell.top_bar import TopBar


class Wiring:
    def __init__(self) -> None:
        dom.by_id("app").innerHTML = str(frame(skeleton()))
        fillings = Fillings(self._bar, self._corner, self._panel, self._persistent_notice, open_tab=self._open_tab)
        app = self.app = App(fillings)
        page, encounter = self.page, self.encounter = app.page, app.encounter
        app.actions.add(actions.gm_actions(app))
        self._tabs = Tabs(app.opening, app.audience.rejoin_screen)
        TopBar(page, encounter, app.actions, app.shell.menu)
        Rail(page, app.actions, app.mat.framing.moved)
        OrderStrip(page, encounter.images, app.turn.choose, app.turn.explore)
        Dock(app.turn, encounter.images, app.actions)
        Log(page)
        Dodging(page, app.mat.camera)
        encounter.status_changed.subscribe(app.display.draw_alerts)

    async def start(self) -> None:
        app, page, fragment = self.app, self.page, device.fragment()
        self._greet(await app.opening.open_first())
        app.mat.framing.resume()
        page.redraw()
        await self.encounter.saver.settled()
        presses = Presses(self._begin, partial(gestures.hover, app.mat), page.hand.add_waypoint, self._held)
        arrivals = Arrivals(
            key=Keys(app.turn, Pointers(page, app.mat, presses), app.actions).pressed,
            files=lambda chosen: app.files.importer().take(chosen),
            cells=app.units.take_roster,
            link=self._open_link,
            rule=app.help.rulebook,
            guide=app.help.guide,
            open_up=app.units.open_up,
            dropped=lambda chosen, point, unit: app.files.importer().take_dropped(chosen, point, unit),
        )
        listen(page, arrivals, lambda: self.encounter.saver.has_unsaved)
        dom.on_unexpected_error(partial(app.display.apologise, app.files.export))
        await app.audience.rejoin_screen()
        await app.audience.rejoin_players()
        if fragment:
            page.run(partial(self._take_sheet_link, fragment))
        app.updates.watch()
        BackupTimes(
            page, self.encounter, lambda quiet: app.files.backups.at_pause(quiet), lambda: app.files.backups.at_end()
        )

    def _greet(self, first_visit: bool) -> None:
        """Show the welcome card on a first visit, or after a reload if it was still open on this encounter."""
        page, about = self.page, preference("welcome").partition(" ")[0]
        if about == self.encounter.key or (first_visit and about != "dismissed"):
            self.app.welcome.greet()
        elif first_visit:
            said = page.notice.text if page.notice else "This browser holds none of your encounters."
            page.notice = Notice(said, (("Open a backup", self.app.files.pick_file),), alert=bool(page.notice))

    # Links

    async def _open_link(self) -> None:
        """Open a link that has been put in the address while the page is open."""
        archives.require_rest()
        if device.fragment().startswith(("#join=", "#view=")):
            await self.app.opening.leave(device.reload)
        else:
            await self._take_sheet_link(device.fragment())
            await self.app.opening.open_link()

    async def _take_sheet_link(self, fragment: str) -> None:
        if fragment.startswith("#sheet="):
            device.set_address(f"?encounter={self.encounter.key}")
            await self.app.files.importer().take_sheet(fragment)

    # Presses on the mat

    def _begin(self, point: Point, touch: bool) -> Gesture:
        app = self.app
        on_layer = gestures.is_free(app.mat, point, touch) and self._press_on_layer(point, touch)
        return on_layer or gestures.begin(app.turn, app.mat, point, touch) or self._begin_drawing(point)

    def _held(self, point: Point, touch: bool) -> Action | None:
        unit = gestures.unit_to_open(self.app.mat, point, touch)
        return partial(self.app.units.open_up, unit.id) if unit else None

    def _press_on_layer(self, point: Point, touch: bool) -> Gesture | None:
        from engine.rules.stairs import stairs_at
        from ui.features.map.lights import OnLamp
        from ui.features.map.props import OnProp, prop_at
        from ui.features.notes.gestures import Tapping, in_play

        if (gesture := in_play(self.app.notes, point, touch)) is not None:
            return gesture
        if stairs_at(self.page.state, at := square_of(point)) is not None:
            return Tapping(point, partial(self.page.run, partial(self.app.floors.open, *at)))
        scale = self.app.mat.camera.scale
        if scale >= TINY and (index := light_at(self.page.state, point, scale)) is not None:
            return OnLamp(self.app.maps.light_tool, point, index)
        if prop_at(self.page.state.board, point, scale) is not None:
            return OnProp(self.app.maps.tools.props, point)
        return None

    def _begin_drawing(self, point: Point) -> Gesture:
        if self.page.hand.tool == "light":
            from ui.features.map.lights import Lighting

            return Lighting(self.app.maps.light_tool, point)
        if self.page.hand.tool == "stairs":
            return self.app.stairs_tool.begin(point)
        if self.page.hand.tool == "pin":
            from ui.features.notes.gestures import Pinning

            return Pinning(self.app.notes, point)
        from ui.features.map.gestures import begin

        return begin(self.app.maps.tools, point)

    # What fills each place

    def _bar(self) -> Html | None:
        app, hand = self.app, self.page.hand
        if in_hand := bars.hand_bar(app.turn, app.mat.targets.of(self.page.state, hand.aiming)):
            return in_hand
        if hand.selected:
            return app.units.selection.bar()
        if hand.tool == "light":
            return app.maps.light_tool.bar()
        if hand.tool == "stairs":
            return app.stairs_tool.bar()
        if hand.tool != "play":
            return app.maps.tools.bar()
        return bars.rulings_bar(app.turn, app.forecasts.show_group) or (
            app.floors.bar() if self.page.state.stairs else None
        )

    def _corner(self) -> Child:
        app = self.app
        return (
            app.audience.buttons(),
            bool(self.page.state.handout)
            and button("Put away", app.notes.put_away, "scroll-text", aria_label="Put the handout away"),
            app.mat.previewing and button("Leave the players' view", app.mat.toggle_preview, "eye"),
            app.true_size.buttons(),
        )

    def _open_tab(self, tab: Tab) -> None:
        if tab == "forecast":
            self.app.forecasts.open_tab()
        else:
            self.page.open_drawer(tab)

    def _panel(self, tab: Tab) -> Html:
        if tab == "sheet":
            return self.app.units.sheet_panel.view()
        if tab == "notes":
            from ui.features.notes.panel import panel as notes_panel

            return notes_panel(self.app.notes)
        if tab == "forecast":
            from ui.features.forecast.panel import panel as forecast_panel

            return forecast_panel(self.app.forecasts.actions)
        return Html()

    def _persistent_notice(self) -> Notice | None:
        if (notice := self._tabs.notice()) or not self.encounter.real_key:
            return notice
        from ui.features.forecast.simulation import simulation_notice

        opening = self.app.opening
        return simulation_notice(self.page, self.encounter, opening.leave, opening.open_latest)
