"""The GM's table: the one path by which a command changes the fight, is shown and is saved."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from engine.core.deeds import Deed
from engine.core.fight import Fight
from engine.core.game import Game, game_of
from engine.core.plan import FREE, Command, Refused
from engine.core.state import Encounter
from engine.core.step import RollNeeded
from engine.limits import BadInput

from . import rehearsal
from .browser import device, dom
from .browser.database import StorageError
from .browser.preferences import prefer
from .desk import Desk, Notice
from .display import Display
from .keeping.keeper import Keeper
from .keeping.shelf import Shelf, new_key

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
        self.shelf = Shelf(self.render)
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

    def open(self, fight: Fight, key: str = "", revision: int = 0, steal: bool = False, simulates: str = "") -> None:
        """Without a key, it is stored as a new encounter. `simulates` is the key of the fight that it forecasts."""
        if hasattr(self, "keeper"):
            self.pointers.cancel()
            self.keeper.close()
        # A look at a simulated fight, and the way back, leave the forecast and the player screen as they were.
        detour = bool(simulates) or (bool(key) and key == self.real_key)
        if self.forecaster:
            self.forecaster.stop()
            if not detour:
                self.forecaster.clear()
        self.fight, self.dialog = fight, None
        self.keeper = Keeper(self.shelf, key or new_key(), revision, self.display.render_messages, steal)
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

    def do(self, command: Command, force: bool = False, warned: str = "", rolls: tuple[int | None, ...] = ()) -> bool:
        """Whether it happened. If not, the GM is told why, or asked for what it needs.

        `warned` is a warning that the GM has already seen.
        """
        # Only a deed has warnings, and a whole map is too big to check twice.
        plan = self.fight.plan(command) if isinstance(command, Deed) else FREE
        if plan.warning not in ("", warned) and not (plan.refusals or rolls):
            self.tell(Notice(plan.warning, (("Do it", lambda: self.do(command, warned=plan.warning)),)))
            return False
        try:
            return self.commit(self.fight.do(command, rolls, force))
        except Refused as refused:
            refusal = refused.refusal
            allow = () if refusal.final or plan.final else (("Allow anyway", lambda: self.do(command, force=True)),)
            self.tell(Notice(refusal.message, allow, refusal.rule))
        except RollNeeded as needed:
            from .dialogs.rolls import RealDice

            self.show(RealDice(self, needed.request, lambda total: self.do(command, force, warned, (*rolls, total))))
        return False

    def commit(self, fight: Fight, forward: bool = True) -> bool:
        """Makes this the fight, unless another tab has the encounter. Undo and its like are not `forward`."""
        if self.keeper.status == "elsewhere":
            self.tell(Notice("Nothing was changed, as another tab has this encounter."))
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

        async def finish(pending: Any) -> None:
            try:
                await pending
            except (BadInput, StorageError, Refused) as fault:
                self.desk.notice = _explained(fault)
            self.render()

        try:
            if hasattr(result := work(*arguments), "__await__"):
                dom.spawn(finish(result))
        except (BadInput, Refused) as fault:
            self.desk.notice = _explained(fault)
        self.render()

    def apologise(self) -> None:
        self.desk.put_down()
        self.dialog = None
        export = ("Export a copy", lambda: self.dispatch("files.export", ""))
        self.desk.notice = Notice(
            "Something unexpected went wrong. The fight is as it was before that step.", (export,)
        )
        self.display.render_messages()
        dom.later(self.display.try_render)


def _explained(fault: Exception) -> Notice:
    if isinstance(fault, Refused):
        return Notice(fault.refusal.message, rule=fault.refusal.rule)
    return Notice(f"The browser's storage failed ({fault})." if isinstance(fault, StorageError) else str(fault))
