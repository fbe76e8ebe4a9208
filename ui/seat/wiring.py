"""Builds a player's page from the parts that it shares with the GM's, and keeps it to what the guest hears."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from engine.limits import BadInput, check_size
from engine.model.props import Handout
from engine.model.state import Encounter
from engine.visibility.beats import Scene
from ui.browser import device, dom, files
from ui.browser.database import Database
from ui.browser.regions import Region, Rows
from ui.controller.controller import Change
from ui.features.turn import gestures
from ui.features.turn.bars import hand_bar
from ui.features.turn.entries import selection_keys, turn_keys
from ui.kit.action_table import ActionSpec, ActionTable
from ui.kit.actions import Action
from ui.kit.html import Child, Html
from ui.kit.notice import Notice
from ui.kit.page import Tab
from ui.kit.widgets import button
from ui.mat.layers import skeleton
from ui.mat.pointers import Pointers, Presses
from ui.remote.guest import Guest
from ui.remote.messages import Commanded, Reply, TakeBack, Withdraw
from ui.seat import bars
from ui.seat.dock import SeatDock
from ui.seat.images import SentImages
from ui.seat.mat import SeatMat
from ui.seat.menu import SeatMenu, Ways
from ui.seat.notes import Notes
from ui.seat.page import SeatController, SeatPage
from ui.seat.panels import log_line, sheet_panel
from ui.seat.questions import AskedQuestions
from ui.seat.top import Buttons, Top
from ui.seat.turn import SeatTurn, begin
from ui.shell.display import Display, Fillings
from ui.shell.dodging import Dodging
from ui.shell.frame import frame
from ui.shell.keys import Keys
from ui.shell.listeners import Arrivals, listen

if TYPE_CHECKING:
    from ui.features.units.editor.stunt import Stunts
    from ui.seat.my_sheet import MySheet


def _refusal_context(state: Encounter) -> object:
    """Return what decides a refusal: whose turn it is, where the player's units are, and the doors."""
    return state.phase, state.round, state.active, [state.units[key].at for key in state.in_play], state.board.portals


class SeatWiring:
    is_screen = False

    def __init__(self, guest: Guest, images: SentImages, change_units: Action) -> None:
        root = dom.by_id("app")
        root.className, root.innerHTML = "seat", str(frame(skeleton()))
        self._guest, self._images, self._change_units = guest, images, change_units
        self._seat = SeatController(guest)
        page = self.page = SeatPage(self._seat, guest)
        Display(page, Fillings(self._bar, self._corner, self._panel, self._persistent_notice, ("log", "sheet")))
        mat = self.mat = SeatMat(page, images, self.choose, self.use_portal)
        Dodging(page, mat.camera)
        turn = self.turn = SeatTurn(page, mat.framing, lambda use: self._stunts.open(use))
        Top(page, images, turn.choose, Buttons(self.menu, self.take_back, self.show_my_sheet))
        SeatDock(page, turn, images)
        self._rail, self._log = Region(dom.by_id("rail")), Rows(dom.by_id("log"))
        self._handout: Handout | None = None
        # The numbers of the rolls for which the card has been opened.
        self._rolls_seen: set[int] = set()
        self._questions_seen: set[int] = set()
        self._own = guest.status.own if guest.status else ()
        self._is_showing = guest.snapshot is not None and guest.table is guest.snapshot
        self._notes = Notes(guest)
        self._sheet: MySheet | None = None
        page.drawing.subscribe(self._draw)
        self._seat.subscribe(self._changed)
        self._seat.begin()
        presses = Presses(partial(begin, turn, mat), partial(gestures.hover, mat), page.hand.add_waypoint)
        self._actions = self._action_table()
        self._keys = Keys(turn, Pointers(page, mat, presses), self._actions)
        arrivals = Arrivals(
            self._pressed, self._take_files, self._refuse_files, device.reload, self.rulebook, self.guide
        )
        listen(page, arrivals, lambda: False)
        guest.updated.subscribe(self._updated)
        guest.changed.subscribe(self._status_changed)
        guest.replied.subscribe(self._replied)
        images.loaded.subscribe(page.redraw)
        device.WakeLock().want(True)
        self._follow_rolls()
        self._follow_questions()

    # What the GM's page says

    def _updated(self, scene: Scene | None) -> None:
        self._own = self._guest.status.own if self._guest.status else ()
        if self._is_showing:
            self._seat.follow(scene)
        else:
            self._status_changed()

    def _status_changed(self) -> None:
        status, notice = self._guest.status, self.page.notice
        if notice and self._guest.is_outdated(notice.text):
            self.page.dismiss_notice()
        was_showing, self._is_showing = self._is_showing, bool(status and status.showing and self._guest.snapshot)
        if self._guest.table and (self._is_showing != was_showing or not self._is_showing):
            self._reopen()
        if status is None or not self._is_showing:
            self.page.strip = None
            if self._guest.is_over or not self._is_at_own_sheet():
                self.page.show(None)
            self.page.redraw()
            if self._guest.is_over:
                # The lobby only covers the table. Whatever is drawn from now on goes to elements outside the page.
                dom.by_id("app").innerHTML = str(frame(skeleton()))
            return
        if status.own != self._own:
            self._updated(Scene())
        self._follow_rolls()
        self._follow_questions()

    def _reopen(self) -> None:
        if self._guest.table is not self._seat.snapshot:
            self._own = self._guest.status.own if self._guest.status else ()
            self._seat.reopen()

    def _is_at_own_sheet(self) -> bool:
        """Return whether the open dialog is the player's own sheet, or leads back to it."""
        dialog = self.page.dialog
        while dialog and dialog is not self._sheet:
            dialog = getattr(dialog, "back", None)
        return dialog is not None

    def _follow_questions(self) -> None:
        """Show the strip for as long as the GM's page asks about a reaction, and buzz for each new question."""
        page, status = self.page, self._guest.status
        asked = {prompt.number for prompt in status.questions} if status else set()
        page.strip = (page.strip or AskedQuestions(page)) if asked else None
        if asked - self._questions_seen:
            device.buzz()
            page.make_room()
            page.hand.put_down()
            if page.dialog and not (page.dialog.unsaved or self._rolls_seen):
                page.dialog = None
        self._questions_seen = asked
        page.redraw()

    def _follow_rolls(self) -> None:
        """Open the card when the GM's page asks for a new roll, and close it when none is asked for."""
        asked = {roll.number for roll in self._guest.status.rolls} if self._guest.status else set()
        if not (asked or self._rolls_seen):
            return
        from ui.seat.dice import AskedRolls

        if isinstance(card := self.page.dialog, AskedRolls):
            card.look_ahead()
            if not asked:
                card.close()
        elif asked - self._rolls_seen:
            device.buzz()
            if not (card and card.unsaved):
                self.roll()
        self._rolls_seen = asked

    def _replied(self, reply: Reply) -> None:
        last = self._guest.latest
        if reply.can_ask and isinstance(last, Commanded):
            self.page.tell(Notice(reply.text, (("Ask the GM", partial(self.page.do, last.command, True)),), reply.rule))
        elif reply.alert:
            self.page.tell(Notice(reply.text, rule=reply.rule))
        else:
            self.page.inform(reply.text)

    def _changed(self, change: Change) -> None:
        page, known, before = self.page, self._seat.known, change.before
        opened = [key for key in known.in_play if key in known.turns]
        if page.notice and page.notice.alert and _refusal_context(before) != _refusal_context(known):
            # A refusal, or a question such as "Do it", applied only to the earlier state.
            page.tell(None)
        if set(opened) - set(before.active if change.kind != "opened" and before.round == known.round else ()):
            device.buzz()
            page.speak(f"Your turn: {known.units[opened[0]].name}.")
            page.make_room()
            page.redraw()
        if (handout := self._seat.view.handout) != self._handout:
            self._handout = handout
            if handout and not (page.dialog or self.mat.gesture):
                self.show_handout()

    # What the page shows

    def _draw(self) -> None:
        self._rail.show(bars.tools(self.page, self.toggle_pointing, self.mat.fit))
        lines = self._seat.snapshot.log
        self._log.draw(lambda: self._log.show([(id(line), line) for line in lines], log_line), id(lines), lines)

    def _bar(self) -> Html | None:
        page = self.page
        if in_hand := hand_bar(self.turn, self.mat.targets.of(page.state, page.hand.aiming)):
            return in_hand
        if page.hand.tool == "measure":
            return bars.pointing_bar(self.turn)
        return bars.selection_bar(page, self.turn, self.mat, self.show_sheet)

    def _corner(self) -> Child:
        return bool(self._seat.view.handout) and button("Handout", self.show_handout, "scroll-text")

    def _panel(self, tab: Tab) -> Html:
        return sheet_panel(self.page, self.turn, self._images) if tab == "sheet" else Html()

    def _persistent_notice(self) -> Notice | None:
        status = self._guest.status
        if self._guest.link != "connected":
            return Notice("The GM does not answer. Reconnecting…", busy=True)
        if self._guest.is_slow:
            return Notice("Still waiting for an answer…", alert=False)
        if status and status.rolls:
            is_in_hand = self._guest.sending or self.page.dialog
            return None if is_in_hand else Notice("The table waits for your dice.", (("Roll", self.roll),))
        if status and status.asked == "reaction":
            return None if status.questions else Notice("Waiting for a reaction…", alert=False)
        if status and status.asked == "rolls":
            return Notice("Waiting for the other dice…", alert=False)
        if status and status.asked:
            return Notice("Waiting for the GM's answer…", (("Never mind", self.withdraw),), alert=False)
        return None

    # What the player does

    def _pressed(self, event: dom.Event) -> None:
        if not self._guest.is_over:
            self._keys.pressed(event)

    def choose(self, unit: str) -> None:
        self.turn.choose(unit)

    def use_portal(self, index: int) -> None:
        self.turn.use_portal(index)

    def take_back(self) -> None:
        self._guest.ask(TakeBack, self._seat.revision)

    def roll(self) -> None:
        from ui.seat.dice import AskedRolls

        self.page.show(AskedRolls(self.page, self._guest))

    def withdraw(self) -> None:
        self._guest.ask(Withdraw)

    def toggle_pointing(self) -> None:
        self.page.hand.choose_tool("play" if self.page.hand.tool == "measure" else "measure")

    def show_sheet(self) -> None:
        self.page.open_drawer("sheet")

    def show_handout(self) -> None:
        if handout := self._seat.view.handout:
            self.page.show(bars.ShownHandout(self.page, self._images, handout))

    def show_my_sheet(self) -> None:
        from ui.seat.my_sheet import MySheet

        self._sheet = self._sheet or MySheet(self.page, self._images, self._notes)
        self.page.show(self._sheet)

    async def _take_files(self, chosen: Sequence[Any]) -> None:
        if not (take_image := self.page.dialog and self.page.dialog.take_image):
            raise BadInput("Only the GM's page opens files. To choose a portrait, open My sheet first.")
        check_size(chosen[0].size)
        await take_image(await files.read(chosen[0]))

    def _refuse_files(self, _: object) -> None:
        raise BadInput("Only the GM's page opens files.")

    @cached_property
    def _stunts(self) -> Stunts:
        from ui.features.units.editor.stunt import Stunts
        from ui.features.units.sheet_editor import bench_for
        from ui.storage.sheets import StoredSheets

        return Stunts(bench_for(self.page, StoredSheets(Database(lambda: None), self._images)))

    def menu(self) -> None:
        self.page.show(SeatMenu(self.page, Ways(self._change_units, self.rulebook, self.list_keys)))

    def rulebook(self, rule: str = "") -> None:
        from ui.features.help.rulebook import Rulebook

        self.page.show(Rulebook(self.page, rule))

    async def guide(self, section: str = "") -> None:
        from ui.features.help.guide import Guide
        from ui.kit.guide_text import fetch_guide

        if isinstance(reading := self.page.dialog, Guide):
            reading.turn_to(section)
        else:
            self.page.show(Guide(self.page, await fetch_guide(), section))

    def list_keys(self) -> None:
        from ui.features.help.keys import KeyList

        self.page.show(KeyList(self.page, self._actions.key_list()))

    def _action_table(self) -> ActionTable:
        page, turn, framing = self.page, self.turn, self.mat.framing
        answer = "Take a message's first choice, such as “Ask the GM”"
        return ActionTable(
            [
                ActionSpec("Ask to take your last step back", "undo-2", self.take_back, key="ctrl+z"),
                *turn_keys(turn),
                ActionSpec("Next of your creatures", "users", turn.next_actor, key="n"),
                ActionSpec(answer, "check", partial(page.answer, 0), key="y"),
                *selection_keys(turn),
                ActionSpec("Ping and measure", "ruler", self.toggle_pointing, key="p"),
                ActionSpec("Sheet", "scroll-text", partial(page.toggle_drawer, "sheet"), key="s"),
                ActionSpec("My sheet", "scroll-text", self.show_my_sheet, key="c"),
                ActionSpec("Log", "list", partial(page.toggle_drawer, "log"), key="l"),
                ActionSpec("Rulebook", "book-open", self.rulebook, key="r"),
                ActionSpec("Zoom in", "plus", partial(framing.zoom, 1.25), key="+"),
                ActionSpec("Zoom out", "minus", partial(framing.zoom, 0.8), key="-"),
                ActionSpec("Fit the mat", "scan", self.mat.fit, key="0"),
                ActionSpec("This list", "keyboard", self.list_keys, key="?"),
            ]
        )
