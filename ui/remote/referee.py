"""Carries out what a seated player sends, or puts it to the GM."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from engine.analysis.real_dice import Wanted, rolls_to_give, rolls_wanted
from engine.commands.edit_units import Edit
from engine.commands.engaging import Engage
from engine.commands.moving import Move
from engine.kernel.command import Command
from engine.kernel.plan import Refused as RulesRefused
from engine.model.state import Encounter
from engine.seats.holding import held
from engine.seats.known import known_encounter
from engine.seats.permission import Allowed, Blocked, Forbidden, judge, whose
from engine.words import listed, square_name
from ui.controller.answers import Done, NeedsRoll
from ui.controller.controller import Controller
from ui.remote.messages import Commanded, Step
from ui.remote.requests import Requests
from ui.remote.seats import Seat
from ui.remote.steps import Steps

Totals = Mapping[Wanted, int]
Rolls = tuple[int | None, ...]

TOO_LATE = "Things had changed before that arrived, so it was not done. Look again."


class Gm(NamedTuple):
    """How the GM is reached. `roll` asks for a command's real dice, given the totals that are known already."""

    tell: Callable[[str], object]
    roll: Callable[[Command, Totals, Callable[[Rolls], object]], object]
    publish: Callable[[], object]


class _Deed(NamedTuple):
    seat: Seat
    play: Commanded
    totals: Totals


class Referee:
    def __init__(self, controller: Controller, steps: Steps, requests: Requests, gm: Gm) -> None:
        self._controller, self._steps, self._requests, self._gm = controller, steps, requests, gm
        # The units that have acted since the last step was counted.
        self.acted: set[str] = set()
        # Whose command gave which state.
        self._latest: tuple[Seat, Encounter] | None = None

    def play(self, seat: Seat, play: Commanded) -> None:
        state, outlook = self._controller.state, self._steps.outlook
        if outlook is None or not self._stands(play):
            seat.say(TOO_LATE)
            return
        own = held(state, seat.units)
        totals = {Wanted(t.unit, t.purpose, t.dice, t.repeat): t.total for t in play.thrown if t.unit in own}
        deed, verdict = (
            _Deed(seat, play, totals),
            judge(state, known_encounter(outlook, own), play.command, play.asking),
        )
        if isinstance(verdict, Forbidden):
            seat.say(verdict.text, verdict.rule, can_ask=verdict.can_ask)
        elif isinstance(verdict, Blocked):
            self._stopped_short(deed)
        elif not isinstance(verdict, Allowed):
            answers = ((label, partial(self._do, deed, each, bool(verdict.why))) for label, each in verdict.answers)
            self._requests.add(
                seat, "play", f"as {verdict.what}", *answers, why=verdict.why, stands=partial(self._stands, play)
            )
        else:
            self._do(deed, verdict.command, force=False, gm_is_here=False)

    def _stands(self, play: Commanded) -> bool:
        return self._steps.stands(play.step, whose(play.command))

    def _do(self, deed: _Deed, command: Command, force: bool, gm_is_here: bool = True) -> None:
        """A player's own dice that they have not typed are the app's to roll. Any others are the GM's."""
        if self._submit(deed, command, force, ()):
            return
        state = self._controller.state
        own = held(state, deed.seat.units)
        try:
            wanted = rolls_wanted(state, command, deed.totals)
            if all(each.unit in own and each.dice for each in wanted):
                self._submit(deed, command, force, rolls_to_give(state, command, deed.totals))
                return
        except RulesRefused as refused:
            deed.seat.say(refused.refusal.message if refused.refusal.code == "bad-roll" else TOO_LATE)
            return
        roll = partial(self._gm.roll, command, deed.totals, partial(self._rolled, deed, command, force))
        if gm_is_here:
            roll()
        else:
            name = state.units[whose(command)].name if whose(command) else deed.seat.name
            lacking = dict.fromkeys(each.purpose for each in wanted if each not in deed.totals)
            text = f"needs your dice for {name}: {listed(lacking)}."
            self._requests.add(deed.seat, "play", text, ("Roll", roll), stands=partial(self._stands, deed.play))

    def _rolled(self, deed: _Deed, command: Command, force: bool, rolls: Rolls) -> None:
        self._gm.publish()
        if self._stands(deed.play):
            self._submit(deed, command, force, rolls)
        else:
            self._gm.tell("Things have changed since that was asked, so it was not done.")
        self._gm.publish()

    def _submit(self, deed: _Deed, command: Command, force: bool, rolls: Rolls) -> bool:
        """False if it needs real dice."""
        controller = self._controller
        # A warning may be of something unseen, and the player has confirmed all that they can know of.
        answer = controller.submit(command, force, command.plan(controller.state).warning, rolls, afar=True)
        if isinstance(answer, NeedsRoll):
            return False
        if not isinstance(answer, Done):
            deed.seat.say("The GM's page could not do that.")
            return True
        self.acted.add(whose(command))
        self._latest = deed.seat, controller.state
        self._requests.drop(deed.seat, "play")
        sent = deed.play.command
        if isinstance(sent, (Move, Engage)) and sent.to and controller.state.units[sent.by].at not in (sent.to, None):
            self._stopped_short(deed)
        return True

    def _stopped_short(self, deed: _Deed) -> None:
        unit, to = self._controller.state.units[whose(deed.play.command)], vars(deed.play.command)["to"]
        deed.seat.say(f"{unit.name} stops short.", alert=False)
        self._gm.tell(f"{deed.seat.name} moved {unit.name} towards {square_name(to)}, and something stopped it short.")

    def can_take_back(self, seat: Seat) -> bool:
        return self._latest is not None and self._latest[0] is seat and self._latest[1] is self._controller.state

    def take_back(self, seat: Seat, step: Step) -> None:
        if step != self._steps.now or not self.can_take_back(seat):
            seat.say("More has happened since. Ask the GM to undo it.")
            return
        done = next(
            (event.text for event in self._controller.fight.latest_events if event.kind == "deed"), "their last step."
        )
        undo = ("Take it back", self._controller.undo)
        text = f"asks to take this back: {done}"
        self._requests.add(seat, "play", text, undo, stands=partial(self.can_take_back, seat))

    def own_dice(self, seat: Seat, real: bool) -> None:
        """Typed totals are taken on trust, so the GM must agree to them."""
        if real:
            allow = ("Allow", partial(self._set_dice, seat, True))
            self._requests.add(seat, "dice", "asks to roll real dice, and type them.", allow, stands=lambda: True)
        else:
            self._requests.drop(seat, "dice")
            self._set_dice(seat, False)

    def _set_dice(self, seat: Seat, real: bool) -> None:
        for key in held(self._controller.state, seat.units):
            if self._controller.state.units[key].real_dice != real:
                self._controller.submit(Edit(key, real_dice=real), afar=True)
