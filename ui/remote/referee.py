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
from engine.model.units import Unit
from engine.seats.holding import held
from engine.seats.known import known_encounter
from engine.seats.permission import Blocked, Forbidden, ForTheGm, judge, reasons_against, whose
from engine.words import counted, listed, square_name
from ui.controller.answers import Done, NeedsRoll
from ui.controller.controller import Controller
from ui.remote.messages import Commanded, Step
from ui.remote.requests import Request, Requests
from ui.remote.seats import Seat
from ui.remote.steps import Steps

Totals = Mapping[Wanted, int]
Rolls = tuple[int | None, ...]

TOO_LATE = "Things had changed before that arrived, so it was not done. Look again."
WITH_THE_GM = "That is with the GM now. Wait for the answer."
_RELOADED = "The GM's page was reloaded as that arrived. Look whether it was done."


class Gm(NamedTuple):
    """How the GM is reached. `roll` asks for a command's real dice, given the totals that are known already."""

    tell: Callable[[str], object]
    roll: Callable[[Command, Totals, Callable[[Rolls], object]], object]
    publish: Callable[[], object]


class _Deed(NamedTuple):
    seat: Seat
    sent: Commanded
    totals: Totals


class Referee:
    def __init__(self, controller: Controller, steps: Steps, requests: Requests, gm: Gm) -> None:
        self._controller, self._steps, self._requests, self._gm = controller, steps, requests, gm
        # The units that have acted since the last step was counted.
        self.acted: set[str] = set()
        # Whose command gave which state, and which step that became.
        self._latest: tuple[Seat, Encounter, Step] | None = None

    def play(self, seat: Seat, sent: Commanded) -> None:
        state, outlook = self._controller.state, self._steps.outlook
        if outlook is None or not self._stands(sent):
            seat.say(TOO_LATE if sent.step[0] == self._steps.now[0] else _RELOADED)
            return
        if self._requests.holds_up(whose(sent.command)):
            seat.say(WITH_THE_GM)
            return
        own = held(state, seat.units)
        totals = {Wanted(t.unit, t.purpose, t.dice, t.repeat): t.total for t in sent.thrown if t.unit in own}
        deed, verdict = (
            _Deed(seat, sent, totals),
            judge(state, known_encounter(outlook, own), sent.command, sent.asking),
        )
        if isinstance(verdict, Forbidden):
            seat.say(verdict.text, verdict.rule, can_ask=verdict.can_ask)
        elif isinstance(verdict, Blocked):
            self._stopped_short(deed, state.units[whose(sent.command)])
        elif isinstance(verdict, ForTheGm):
            self._ask(deed, verdict)
        else:
            self._do(deed, verdict.command, force=False, gm_is_here=False)

    def _stands(self, sent: Commanded) -> bool:
        return self._steps.stands(sent.step, whose(sent.command))

    def _ask(self, deed: _Deed, asked: ForTheGm) -> None:
        def stands() -> bool:
            """Allowing it must override no more than the GM has read."""
            return self._stands(deed.sent) and reasons_against(self._controller.state, asked.answers[0][1]) == asked.why

        answers = tuple((label, partial(self._do, deed, each, bool(asked.why))) for label, each in asked.answers)
        unit = whose(deed.sent.command)
        self._requests.add(Request(deed.seat, "play", f"as {asked.what}", answers, stands, asked.why, unit, asked.firm))

    def _do(self, deed: _Deed, command: Command, force: bool, gm_is_here: bool = True) -> None:
        """A player's own dice that they have not typed are the app's to roll. Any others are the GM's."""
        if self._submit(deed, command, force, ()):
            return
        state = self._controller.state
        own = held(state, deed.seat.units)
        try:
            wanted = rolls_wanted(state, command, deed.totals)
            # Something unknown to the player may have changed the dice, and what they typed must not be lost.
            is_foreseen = deed.totals.keys() <= set(wanted) or deed.totals.keys() >= set(wanted)
            if is_foreseen and all(each.unit in own and each.dice for each in wanted):
                self._submit(deed, command, force, rolls_to_give(state, command, deed.totals))
                return
        except RulesRefused as refused:
            deed.seat.say(refused.refusal.message if refused.refusal.code == "bad-roll" else TOO_LATE)
            return
        unit, lacking = whose(command), dict.fromkeys(each.purpose for each in wanted if each not in deed.totals)
        text = f"needs your dice for {state.units[unit].name if unit else 'a door'}: {listed(lacking)}."
        roll = (("Roll", partial(self._do, deed, command, force)),)
        # It stays open behind the card, which the GM may close.
        number = self._requests.add(
            Request(deed.seat, "play", text, roll, partial(self._stands, deed.sent), unit=unit, firm=True)
        )
        if gm_is_here:
            self._gm.roll(command, deed.totals, partial(self._rolled, number, deed, command, force))

    def _rolled(self, number: int, deed: _Deed, command: Command, force: bool, rolls: Rolls) -> None:
        self._gm.publish()
        if not (self._requests.take(number) and self._submit(deed, command, force, rolls)):
            deed.seat.say(TOO_LATE)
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
        visit, count = self._steps.now
        self._latest = deed.seat, controller.state, (visit, count + 1)
        # A summoned unit may be gone by now.
        meant, unit = deed.sent.command, controller.state.units.get(whose(command))
        if isinstance(meant, (Move, Engage)) and meant.to and unit and unit.at not in (meant.to, None):
            self._stopped_short(deed, unit)
        return True

    def _stopped_short(self, deed: _Deed, unit: Unit) -> None:
        goal = square_name(vars(deed.sent.command)["to"])
        deed.seat.say(f"{unit.name} stops short.", alert=False)
        self._gm.tell(f"{deed.seat.name} moved {unit.name} towards {goal}, and something stopped it short.")

    def take_back(self, seat: Seat, step: Step) -> None:
        """The GM's secret edits since then are no step, so they must not change the answer."""
        controller, (by, state, became) = self._controller, self._latest or (None, None, None)
        fight = controller.fight
        place = next((i for i, moment in enumerate(fight.moments[: fight.cursor + 1]) if moment.state is state), 0)
        if by is not seat or not place or not step == became == self._steps.now:
            seat.say("More has happened since. Ask the GM to undo it.")
            return
        done = next((event.text for event in fight.moments[place].events if event.kind == "deed"), "their last step.")
        later = fight.cursor - place
        why = f"That also undoes your {counted(later, 'later edit')}." if later else ""
        undo = (("Take it back", partial(controller.go_to, place - 1)),)
        text = f"asks to take this back: {done}"
        self._requests.add(Request(seat, "play", text, undo, lambda: controller.state is fight.state, why))

    def own_dice(self, seat: Seat, real: bool) -> None:
        """Typed totals are taken on trust, so the GM must agree to them."""
        if real:
            allow = (("Allow", partial(self._set_dice, seat, True)),)
            self._requests.add(Request(seat, "dice", "asks to roll real dice, and type them.", allow, lambda: True))
        else:
            self._requests.drop(seat, "dice")
            self._set_dice(seat, False)

    def _set_dice(self, seat: Seat, real: bool) -> None:
        for key in held(self._controller.state, seat.units):
            if self._controller.state.units[key].real_dice != real:
                self._controller.submit(Edit(key, real_dice=real), afar=True)
