"""Draws the GM's page from the fight and the desk. Each part is redrawn only if it has changed."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from engine.core.editing import Hide
from engine.core.state import Encounter
from engine.core.step import Event

from . import inches, rehearsal
from .browser import device, dom
from .browser.regions import Region, Rows
from .desk import Notice
from .html import h, join
from .stage.framing import NARROW, Framing
from .stage.scene import skeleton
from .stage.stage import Stage
from .views import dock, frame, log, order, prompt, sheet, tools
from .views.widgets import button

if TYPE_CHECKING:
    from .app import App
    from .dialogs import Dialog

_REGIONS = (
    "title",
    "round",
    "commands",
    "rail",
    "corner",
    "alert",
    "status",
    "prompt",
    "dock",
    "tabs",
    "panel",
    "earlier",
    "dialog",
)
_QUIET = ("round", "turn", "gm", "roll")


class Display:
    def __init__(self, app: App) -> None:
        self.app = app
        self.root = dom.by_id("app")
        self.root.innerHTML = str(frame.frame(skeleton()))
        self.parts = {name: Region(dom.by_id(name)) for name in _REGIONS}
        self.parts |= {name: Region(dom.by_id(name), morph=False) for name in ("news", "spoken")}
        self.order, self.log = Rows(dom.by_id("order")), Rows(dom.by_id("log"))
        self.stage = Stage(app)
        self.framing = Framing(app, self.stage.scene)
        self._dialog: Dialog | None = None
        self._drawn_from: dict[str, tuple[object, ...]] = {}

    def _stale(self, part: str, *data: object) -> bool:
        stale = self._drawn_from.get(part) != data
        self._drawn_from[part] = data
        return stale

    def render(self) -> None:
        app, parts = self.app, self.parts
        state, desk, address = app.state, app.desk, app.shelf.images.address
        actor, focused = state.units.get(desk.actor), dom.has_focus()
        if self._stale("layout", desk.drawer, state.mat, desk.tool, state.name):
            self.root.dataset.drawer, self.root.dataset.tool = desk.drawer, desk.tool
            self.root.classList.toggle("tracker", not state.mat)
            dom.document.title = f"{state.name} · Inchmat"
        if self._stale("tab", desk.drawer):
            parts["panel"].element.scrollTop = 0
        self.stage.draw()
        portrait = address(actor.sheet.portrait) if actor else ""
        # Records compare slowly when they differ, and at once when they are the same object.
        moment = (id(state), state)
        if self._stale("order", moment, desk.selected, len(app.shelf.images.held)):
            self.order.show(order.rows(state, desk.selected, address), order.slot)
            parts["round"].show(frame.round_count(state))
        if self._stale("dock", moment, desk.actor, desk.aim, portrait):
            parts["dock"].show(dock.dock(state, desk, portrait))
        if self._stale("log", moment, app.fight.moments[app.fight.cursor].events, desk.log_length):
            lines, more = log.lines(app.fight, desk.log_length)
            self.log.show(lines, log.line)
            parts["earlier"].show(button("Show earlier lines", "table.longer_log") if more else "")
        if self._stale(
            "controls",
            app.fight.can_undo,
            app.fight.can_redo,
            desk.drawer,
            desk.tool,
            state.mat,
            state.phase,
            {*desk.switches},
            app.dialog,
            blank := bool(app.broadcast and app.broadcast.is_blank),
        ):
            parts["commands"].show(frame.commands(app.fight, desk))
            parts["rail"].show(tools.rail(state, desk))
            parts["tabs"].show(frame.tabs(desk))
            calibrated = "true-size" in desk.switches and inches.is_calibrated(device.screen())
            parts["corner"].show(frame.corner(desk, calibrated, device.can_fill_screen(), blank))
        app.wake_lock.want(desk.under_miniatures)
        parts["prompt"].show(prompt.prompt(state, desk, self.stage.targets.listed))
        self.render_panel()
        self.render_messages()
        if focused and not dom.has_focus():
            # Its control has gone or is disabled.
            dom.focus("#dialog .body" if app.dialog else "#window" if state.mat else "#cards button, #dock button")
        if app.broadcast:
            app.broadcast.follow()

    def try_render(self) -> None:
        """After an unexpected error, which may well strike again."""
        self._drawn_from.clear()
        with suppress(Exception):
            self.render()

    def render_panel(self) -> None:
        app, panel = self.app, self.parts["panel"]
        if app.desk.drawer == "sheet":
            unit = app.desk.subject(app.state)
            panel.show(sheet.sheet(app.state, unit, app.shelf.images.address(unit.sheet.portrait) if unit else ""))
        elif app.desk.drawer == "forecast" and app.forecaster:
            panel.show(app.forecaster.view())
        else:
            panel.show("")

    def standing_notice(self) -> Notice | None:
        """One that stays for as long as its cause does."""
        app, keeper = self.app, self.app.keeper
        take_over = ("Take over", lambda: app.dispatch("encounters.take_over", ""))
        if keeper.overtaken:
            text = "This encounter was changed while open in another tab, so your last change here is not saved."
            return Notice(text, (("Keep mine as a copy", lambda: app.dispatch("encounters.keep_mine", "")), take_over))
        if keeper.status == "elsewhere":
            return Notice("This encounter is open in another tab, which is the one that saves it.", (take_over,))
        if keeper.status == "failed":
            choices = (
                ("Export a copy", lambda: app.dispatch("files.export", "")),
                ("Try again", lambda: keeper.save(app.fight)),
            )
            return Notice(f"This fight is not saved. {keeper.fault}", choices)
        return rehearsal.notice(app) if app.real_key else None

    def render_messages(self) -> None:
        app, parts = self.app, self.parts
        notice, dialog = app.desk.notice, app.dialog
        if self._stale("title", app.state.name, app.state.game, app.keeper.status):
            parts["title"].show(frame.title(app.state, app.keeper.status))
        outside = notice if not dialog else None
        alerts = (frame.notice(self.standing_notice(), "standing"), outside and outside.alert and frame.notice(outside))
        parts["alert"].show(join(alerts))
        parts["status"].show(join(frame.banner(app.state), outside and not outside.alert and frame.notice(outside)))
        self._render_dialog(dialog, notice)

    def _render_dialog(self, dialog: Dialog | None, notice: Notice | None) -> None:
        region = self.parts["dialog"]
        if dialog is self._dialog:
            if dialog:
                region.show(dialog.view(notice))
                # A second Escape closes it whatever the page says.
                if not region.element.open:
                    region.element.showModal()
            return
        self._dialog = dialog
        region.show("")
        if dialog is None:
            region.element.close()
            return
        region.show(dialog.view(notice))
        region.element.className = dialog.look
        if not region.element.open:
            region.element.showModal()
        dom.focus("#dialog .body")
        dom.focus("#dialog [autofocus]")
        dialog.shown()

    def frame_mat(self) -> None:
        self.framing.frame()
        self.clear_news()
        self.reveal_actor()

    def clear_news(self) -> None:
        self.parts["news"].show("")

    def changed(self, before: Encounter, events: Sequence[Event], new_turn: bool) -> None:
        """Shows and tells what a command did."""
        state = self.app.state
        self.render_messages()
        self.stage.animate(events)
        self.framing.follow(before, new_turn)
        news = [event.text for event in events if event.kind not in _QUIET]
        self.parts["news"].show(
            h("p", " ".join(news[-6:]), data_serial=state.clock) if news and not state.outcome else ""
        )
        self.speak(
            " ".join(event.text for event in events[-12:]) or f"Back at step {self.app.fight.cursor} of the history."
        )
        self._offer_to_show(events)
        if new_turn:
            dom.after_paint(self.reveal_actor)

    def _offer_to_show(self, events: Sequence[Event]) -> None:
        """Players would see a blow land from nowhere."""
        app, units = self.app, self.app.state.units
        deeds = [event for event in events if event.kind == "deed" and event.units and event.units[0] in units]
        actor = units[deeds[0].units[0]] if deeds else None
        if actor and actor.hidden and any(event.flash and event.units[-1] != actor.id for event in deeds):
            app.inform(
                f"{actor.name} is still hidden from the players.",
                ("Show them", lambda: app.do(Hide((actor.id,), False))),
            )

    def make_room(self) -> None:
        """On a narrow screen the drawer covers the mat, which is needed now."""
        if device.matches(NARROW):
            self.app.desk.drawer = ""

    def speak(self, text: str) -> None:
        self.parts["spoken"].show(join(text))

    def reveal_actor(self) -> None:
        dom.scroll_to("#order .active")
        dom.scroll_to("#cards .active")
