"""The GM's table: the one path by which a command changes the fight, is shown and is saved."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from engine.core.fight import Fight
from engine.core.game import Game, game_of
from engine.core.plan import FREE, Command, Refused
from engine.core.state import Encounter
from engine.core.step import RollNeeded
from engine.limits import BadInput

from . import rehearsal
from .browser import device, dom
from .browser.database import StorageError
from .browser.locks import Lock
from .browser.preferences import prefer
from .desk import Desk, Notice
from .display import Display
from .gestures.taps import Tap, Taps
from .keeping.keeper import Keeper, lock_for
from .keeping.shelf import Damaged, Shelf, new_key

if TYPE_CHECKING:
    from .dialogs import Dialog
    from .forecaster import Forecaster
    from .gestures.pointers import Pointers
    from .screen.broadcast import Broadcast


class App:
    fight: Fight
    keeper: Keeper
    pointers: Pointers

    def __init__(self) -> None:
        self.desk = Desk()
        self.shelf = Shelf(self._images_loaded, self._storage_closed)
        self.taps = Taps(device.clock)
        self._working = 0
        self._told_missing: set[str] = set()
        self.display = Display(self)
        self.dialog: Dialog | None = None
        self.forecaster: Forecaster | None = None
        self.broadcast: Broadcast | None = None
        self.update: Callable[[], None] | None = None
        # Of the real fight, while a simulated one is open.
        self.real_key = ""
        self.wake_lock = device.WakeLock()

    @property
    def state(self) -> Encounter:
        return self.fight.state

    @property
    def game(self) -> Game:
        return game_of(self.fight.state)

    def render(self) -> None:
        self.display.render()

    def open(
        self, fight: Fight, key: str = "", revision: int = 0, lock: Lock | None = None, simulates: str = ""
    ) -> None:
        """Without a key, it is stored as a new encounter. `simulates` is the key of the fight that it forecasts."""
        if hasattr(self, "keeper"):
            self.pointers.cancel()
        # A look at a simulated fight, and the way back, leave the forecast and the player screen as they were.
        detour = bool(simulates) or (bool(key) and key == self.real_key)
        if self.forecaster:
            self.forecaster.stop()
            if not detour:
                self.forecaster.clear()
        self.fight, self.dialog = fight, None
        self.keep(key or new_key(), revision, lock)
        self.shelf.images.look_again()
        if simulates:
            rehearsal.note(self.keeper.key, simulates)
        self.real_key = simulates or rehearsal.real_key(self.keeper.key)
        if not key:
            self.keeper.save(fight)
        device.set_address(f"?encounter={self.keeper.key}")
        prefer("last", self.keeper.key)
        desk = self.desk
        desk.selected, desk.actor, desk.notice, desk.tool, desk.hint = (), "", None, "play", ""
        desk.switches -= {"preview"}
        desk.follow(fight.state, same_turn=False)
        self.render()
        self.display.frame_mat()
        if self.broadcast and fight.state.phase == "setup" and not detour:
            self.broadcast.draw_curtain()

    def keep(self, key: str, revision: int, lock: Lock | None) -> None:
        """From now on the fight is saved under this key."""
        if hasattr(self, "keeper"):
            self.keeper.close()
        self.keeper = Keeper(self.shelf, key, revision, lock or lock_for(key), self._saving_changed)

    def _saving_changed(self) -> None:
        self.display.render_messages()
        if self.broadcast and self.keeper.status == "saved":
            self.broadcast.stored()

    def _storage_closed(self) -> None:
        """It may have been cleared, and then "Saved" would be untrue."""
        if hasattr(self, "keeper") and self.keeper.status != "elsewhere":
            self.keeper.save(self.fight)
            self.display.render_messages()

    def _images_loaded(self) -> None:
        picture = self.state.board.picture
        if picture and picture.image in self.shelf.images.missing - self._told_missing:
            self._told_missing.add(picture.image)
            self.desk.notice = Notice(
                "The map's picture is not in this browser's storage. Opening an export that holds it brings it back."
            )
        self.render()

    def do(self, command: Command, force: bool = False, warned: str = "", rolls: tuple[int | None, ...] = ()) -> bool:
        """Whether it happened. If not, the GM is told why, or asked for what it needs.

        `warned` is a warning that the GM has already seen.
        """
        # A whole map is too big to check twice.
        plan = self.fight.plan(command) if command.WARNS else FREE
        if plan.warning not in ("", warned) and not (plan.refusals or rolls):
            self.tell(Notice(plan.warning, (("Do it", lambda: self.do(command, warned=plan.warning)),)))
            return False
        try:
            return self.commit(self.fight.do(command, rolls, force))
        except Refused as refused:
            refusal = refused.refusal
            if refusal.final or plan.final:
                self.tell(self.explained(refused))
            else:
                # Allowing it overrides them all, and goes past the warning.
                said = (*(each.message for each in plan.refusals or (refusal,)), refused.warning)
                allow = ("Allow anyway", lambda: self.do(command, force=True))
                self.tell(Notice(" ".join(filter(None, said)), (allow,), refusal.rule))
        except RollNeeded as needed:
            from .dialogs.rolls import RealDice

            self.show(RealDice(self, needed.request, lambda total: self.do(command, force, warned, (*rolls, total))))
        return False

    def commit(self, fight: Fight, forward: bool = True) -> bool:
        """Makes this the fight, unless another tab has the encounter. Undo and its like are not `forward`."""
        if self._is_read_only(fight):
            return False
        before, desk, actor = self.fight, self.desk, self.desk.actor
        self.pointers.cancel()
        self.fight, desk.notice, desk.hint = fight, None, ""
        if self.dialog and not self.dialog.stays:
            self.dialog = None
        try:
            desk.follow(fight.state, forward and fight.state.round == before.state.round)
            if desk.actor != actor and forward and desk.tool == "play":
                desk.selected = ()
            self.render()
        except Exception:
            # A state that cannot be shown is not kept.
            self.fight = before
            desk.follow(before.state, same_turn=False)
            raise
        self.keeper.save(fight)
        self.display.changed(before.state, fight.moments[fight.cursor].events if forward else (), desk.actor != actor)
        return True

    def amend(self, fight: Fight) -> bool:
        """For a change that is no step, such as a name or a line of the log: all that is in hand stays."""
        if self._is_read_only(fight):
            return False
        self.fight, self.desk.notice = fight, None
        self.keeper.save(fight)
        self.render()
        return True

    def catch_up(self, fight: Fight) -> None:
        """Shows the fight as another tab has saved it."""
        before, self.fight = self.state, fight
        self.pointers.cancel()
        if self.dialog and not (self.dialog.stays or self.dialog.unsaved):
            self.dialog = None
        self.desk.follow(fight.state, same_turn=False)
        self.render()
        self.display.framing.follow(before, new_turn=True)

    def _is_read_only(self, wanted: Fight) -> bool:
        if self.keeper.status != "elsewhere":
            return False
        if self.keeper.has_unsaved:
            self.tell(Notice("Nothing was changed, as another tab has this encounter."))
        else:
            from .keeping.tabs import reclaim

            self.attempt(reclaim, self, wanted)
        return True

    def tell(self, notice: Notice | None) -> None:
        self.desk.notice = notice
        self.render()

    def inform(self, text: str, *choices: tuple[str, Callable[[], Any]]) -> None:
        notice = Notice(text, choices, alert=False)
        self.tell(notice)
        if not choices:
            dom.later(lambda: self.tell(None) if self.desk.notice is notice else None, 6_000)

    def show(self, dialog: Dialog | None) -> None:
        self.pointers.cancel()
        self.dialog, self.desk.notice = dialog, None
        self.desk.switches -= {"rail"}
        self.render()

    def dispatch(self, action: str, *arguments: str) -> None:
        """Runs "module.function" of `actions`, or ".method" of the open dialog, and then redraws."""
        module, _, name = action.partition(".")
        if module:
            self.attempt(getattr(import_module(f"ui.actions.{module}"), name), self, *arguments)
        elif self.dialog:
            self.attempt(getattr(self.dialog, name), *arguments)

    def attempt(self, work: Callable[..., Any], *arguments: Any) -> None:
        """Runs work, which may be a coroutine, and turns the faults that it is expected to raise into messages."""

        try:
            if hasattr(result := work(*arguments), "__await__"):
                self._count_work(self.taps.last, 1)
                dom.spawn(self._finish(result, self.taps.last))
        except (BadInput, Refused) as fault:
            self.desk.notice = self.explained(fault)
        self.render()

    async def _finish(self, pending: Any, tap: Tap | None) -> None:
        try:
            try:
                await pending
            except (BadInput, StorageError, Refused) as fault:
                self.desk.notice = self.explained(fault)
            self.render()
        finally:
            self._count_work(tap, -1)
            self.taps.done(tap)

    def _count_work(self, tap: Tap | None, by: int) -> None:
        self._working += by
        if tap:
            tap.working += by
        dom.document.documentElement.toggleAttribute("data-busy", self._working > 0)

    def explained(self, fault: Exception) -> Notice:
        if isinstance(fault, Refused):
            return Notice(fault.refusal.message, rule=fault.refusal.rule)
        if isinstance(fault, Damaged):
            from .actions.files import offer_salvage

            return offer_salvage(self, fault)
        return Notice(fault.cause if isinstance(fault, StorageError) else str(fault))

    def apologise(self) -> None:
        self.desk.put_down()
        self.dialog = None
        export = ("Export a copy", lambda: self.dispatch("files.export", ""))
        self.desk.notice = Notice(
            "Something unexpected went wrong. The fight is as it was before that step.", (export,)
        )
        self.display.render_messages()
        dom.later(self.display.try_render)
