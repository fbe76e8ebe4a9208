"""How any feature deals with the user: a command with its questions, a notice, a dialog or the drawer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal, NamedTuple, Protocol

from engine.board import Square
from engine.commands.dropping import dashes_for
from engine.kernel.command import Command
from engine.kernel.game import AnyGame, game_of
from engine.kernel.offers import Offer
from engine.kernel.plan import Refused as RulesRefused
from engine.limits import BadInput
from engine.model.state import Encounter
from ui.browser import archives, device, dom
from ui.browser.database import StorageError
from ui.browser.regions import Region
from ui.controller.controller import BaseController, Change
from ui.controller.modes import Idle
from ui.controller.signal import Signal
from ui.kit.actions import Action
from ui.kit.html import Html, join
from ui.kit.notice import DOWNLOADING, Choice, Notice
from ui.kit.taps import Tap, Taps

NARROW = "(max-width: 900px)"
# What the CSS hides. A browser drops the focus from these only at its next frame, and asking it would force a layout.
_HIDDEN = "#question:empty, #question:not(:empty) + #dock *, [data-drawer=''] #drawer *, [data-drawer='log'] #panel"

Tab = Literal["", "log", "sheet", "notes", "forecast"]


class OpenDialog(Protocol):
    """The protocol that the page needs of a dialog: see `Dialog`."""

    look: str
    stays: bool
    takes_pasted_text: bool

    @property
    def unsaved(self) -> bool: ...

    @property
    def take_image(self) -> Callable[[bytes], Awaitable[None]] | None: ...

    def view(self, notice: Notice | None) -> Html: ...

    def shown(self) -> None: ...

    def submit(self) -> object: ...

    def action_for(self, key: str) -> Action | None: ...

    def dismiss(self) -> None: ...

    def outlasts(self, change: Change) -> bool: ...


class SoFar(NamedTuple):
    """A command as far as it has come: its `state`, who may react, and the `route` that a unit of `size` has walked."""

    state: Encounter
    reacting: tuple[str, ...]
    route: tuple[Square, ...] = ()
    size: int = 1


class OpenStrip(Protocol):
    """The protocol that the page needs of a question about a reaction: see `QuestionStrip`."""

    @property
    def so_far(self) -> SoFar | None: ...

    def view(self) -> Html: ...

    def action_for(self, key: str) -> Action | None: ...

    def outlasts(self, change: Change) -> bool: ...


class Page(ABC):
    """The base of the GM's page and a seat's page, which differ in how a command is done."""

    # The heading for offers that are neither deeds nor paid for in a turn.
    rulings_title = "The GM decides"
    is_gm = True

    def __init__(self, controller: BaseController) -> None:
        self.controller, self.hand = controller, controller.hand
        self.notice: Notice | None = None
        self.dialog: OpenDialog | None = None
        self.strip: OpenStrip | None = None
        self.drawer: Tab = "log" if device.matches("(min-width: 1200px)") else ""
        self.hint = ""
        self.taps = Taps(device.clock)
        self.drawing: Signal[[]] = Signal()
        # Sent when whatever the pointer is doing must stop.
        self.interrupted: Signal[[]] = Signal()
        self._spoken = Region(dom.by_id("spoken"), morph=False)
        self._working = 0
        # The latest notice that said what is wrong with the GM's input.
        self._complaint: Notice | None = None
        # A snapshot of `_showing()` from a command's redraw. It lets `run` skip a second redraw.
        self._drawn: tuple[object, ...] | None = None
        # Drawing vets each change, so a state that cannot be drawn is rolled back.
        controller.subscribe(self._changed, vets=True)

    @property
    def state(self) -> Encounter:
        return self.controller.state

    @property
    def game(self) -> AnyGame:
        return game_of(self.controller.state)

    @property
    def so_far(self) -> SoFar | None:
        """The unfinished command that the mat shows. Whatever is in hand works on the fight as it really is."""
        return self.strip.so_far if self.strip and isinstance(self.hand.mode, Idle) else None

    def redraw(self) -> None:
        focused, self._drawn = dom.has_focus(), None
        self.drawing.send()
        # The focused control may have gone, be disabled or be hidden.
        if focused and (not dom.has_focus() or dom.document.activeElement.matches(_HIDDEN)):
            self.focus_main()

    def focus_main(self) -> None:
        """Focus the open dialog or else the mat, or the list of creatures that stands in for it."""
        dom.focus("#dialog .body" if self.dialog else "#window" if self.state.mat else "#cards button, #dock button")

    def _changed(self, change: Change) -> None:
        if change.remote:
            # What somebody else does must not take away what is open here.
            if self.dialog and not self.dialog.outlasts(change):
                self.dialog = None
            if self.strip and not self.strip.outlasts(change):
                self.strip = None
            self.hint = ""
            self.redraw()
            return
        self.notice = None
        if change.kind != "amended":
            self.interrupted.send()
            self.hint, self.strip, dialog = "", None, self.dialog
            spared = dialog and (dialog.stays or (change.kind == "caught up" and dialog.unsaved))
            if change.kind == "opened" or not spared:
                self.dialog = None
        self.redraw()
        self._drawn = self._showing() if change.command or change.kind == "rewound" else None

    def _showing(self) -> tuple[object, ...]:
        return self.notice, self.drawer, self.hint, *vars(self.hand).values()

    @abstractmethod
    def do(self, command: Command, force: bool = False, warned: str = "") -> bool:
        """Do a command, and return whether it was done. If not, the user is told why, or asked for what it needs."""

    @abstractmethod
    def do_both(self, first: Command, second: Command) -> bool:
        """Do one command and, once that is done, another."""

    def dashes(self, refused: Command) -> Iterator[Choice]:
        """Yield a choice for each Dash that would pay for a move that is too long. It makes the move too."""
        for offer, price in dashes_for(self.state, refused):
            yield f"{offer.label} ({price})", partial(self.do_both, offer.command, refused)

    def offered(self, offers: Iterable[Offer]) -> Iterable[Offer]:
        """Return the offers that are for whoever is at this page."""
        return offers

    def tell(self, notice: Notice | None) -> None:
        self.notice = notice
        self.redraw()

    def inform(self, text: str, *choices: Choice) -> None:
        notice = Notice(text, choices, alert=False)
        self.tell(notice)
        if not choices:
            dom.later(lambda: self.tell(None) if self.notice is notice else None, 6_000)

    def answer(self, choice: int) -> None:
        """Take one of the notice's choices, and close it."""
        shown, self.notice = self.notice, None
        if shown:
            self.run(partial(shown.take, choice))

    def dismiss_notice(self) -> None:
        self.notice = None

    def drop_complaint(self) -> None:
        """Close the notice if it is about input that the GM has now changed."""
        if self.notice is self._complaint:
            self.notice = None

    def speak(self, text: str) -> None:
        """Say something to screen readers."""
        self._spoken.show(join(text))

    def show(self, dialog: OpenDialog | None) -> None:
        self.interrupted.send()
        self.dialog, self.notice = dialog, None
        self.redraw()

    def open_drawer(self, tab: Tab) -> None:
        self.drawer = tab
        if tab in ("sheet", "notes"):
            self.redraw()
            dom.focus("#panel")

    def toggle_drawer(self, tab: Tab = "") -> None:
        """Open the drawer at this tab, or close it if it is there already. With no tab, close it at any."""
        self.open_drawer("" if self.drawer and tab in ("", self.drawer) else tab or "log")

    def make_room(self) -> None:
        """Close the drawer on a narrow screen, where it covers the mat."""
        if device.matches(NARROW):
            self.drawer = ""

    def with_user_gesture(self, label: str, work: Action) -> None:
        """Run work that browsers allow only just after a press. After a long wait, offer a button for it instead."""
        if device.has_user_gesture():
            work()
        else:
            self.inform("That part of Inchmat is ready now.", (label, work))

    @property
    def is_downloading(self) -> bool:
        """True while something that the user asked for is waiting for its code."""
        return self.notice == DOWNLOADING

    def run(self, work: Action) -> None:
        """Run work, which may be a coroutine, and redraw. The faults that it is expected to raise become notices.

        Work that imports code which has not been downloaded yet is run again from its start, once that has come.
        A command has redrawn already. After one, only a dialog or a change to the page or the hand redraws again.
        """
        self._drawn = None
        with self._explaining(work):
            if isinstance(result := work(), Awaitable):
                self.finish_later(result, work)
        if self.dialog or self._drawn != self._showing():
            self.redraw()

    def finish_later(self, pending: Awaitable[object], work: Action) -> None:
        """Await what `work` has begun, and then redraw. The page counts as busy meanwhile."""
        self._count_work(self.taps.last, 1)
        dom.spawn(self._finish(pending, work, self.taps.last))

    async def _finish(self, pending: Awaitable[object], work: Action, tap: Tap | None) -> None:
        try:
            with self._explaining(work):
                await pending
            self.redraw()
        finally:
            self._count_work(tap, -1)
            self.taps.done(tap)

    async def _run_after_download(self, work: Action, waiting: Notice) -> None:
        """Run the work unless its notice has gone: the user has then cancelled it, or gone on to something else."""
        try:
            await archives.fetch_rest()
        except BadInput as error:
            if self.notice is waiting:
                self.notice = Notice(str(error), (("Try again", work),))
        if self.notice is waiting:
            self.notice = None
            self.run(work)

    def _count_work(self, tap: Tap | None, by: int) -> None:
        self._working += by
        if tap:
            tap.working += by
        dom.document.documentElement.toggleAttribute("data-busy", self._working > 0)

    @contextmanager
    def _explaining(self, work: Action) -> Iterator[None]:
        try:
            yield
        except archives.NotDownloaded:
            # A copy, so that each wait can tell its own notice from a later one.
            self.notice = Notice(*DOWNLOADING)
            self.finish_later(self._run_after_download(work, self.notice), work)
        except RulesRefused as refused:
            self.notice = self._complaint = Notice(refused.refusal.message, rule=refused.refusal.rule)
        except StorageError as error:
            self.notice = Notice(error.cause)
        except BadInput as error:
            self.notice = self._complaint = Notice(str(error))
