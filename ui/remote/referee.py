"""Carries out what a seated player sends, or puts it to the GM."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.analysis.real_dice import Totals, Wanted
from engine.commands.edit_units import Edit
from engine.commands.engaging import Engage
from engine.commands.moving import Move
from engine.kernel.command import Command
from engine.kernel.questions import Answer as Reply
from engine.kernel.step import cannot_show, totals_of
from engine.model.state import Encounter
from engine.model.units import Unit
from engine.rules.groups import asked_about
from engine.seats.holding import held
from engine.seats.known import known_encounter
from engine.seats.permission import GM_IS_DECIDING, Blocked, Forbidden, ForTheGm, judge, reasons_against, whose
from engine.words import listed, square_name
from ui.controller.answers import Done, NeedsAnswer, NeedsRoll
from ui.controller.controller import Controller
from ui.remote import undoing
from ui.remote.messages import Commanded, Revision
from ui.remote.requests import Answer, Request, Requests
from ui.remote.revisions import Revisions
from ui.remote.roll_calls import RollCall, RollCalls, Rolls
from ui.remote.seats import Seat

TOO_LATE = "Things had changed before that arrived, so it was not done. Look again."
WITH_THE_GM = "That is with the GM now. Wait for the answer."
_RELOADED = "The GM's page was reloaded as that arrived. Look whether it was done."


class Gm(NamedTuple):
    """The callbacks that reach the GM. `do` runs a command as the GM's own.

    `show_call` opens a call's card or its questions, and is told whether the GM has asked for that.
    """

    tell: Callable[[str], object]
    do: Callable[[Command], object]
    show_call: Callable[[RollCall, bool], object]
    publish: Callable[[], object]


class _Deed(NamedTuple):
    seat: Seat
    sent: Commanded
    totals: Totals


class Referee:
    def __init__(
        self, controller: Controller, revisions: Revisions, requests: Requests, calls: RollCalls, gm: Gm
    ) -> None:
        self._controller, self._revisions, self._requests, self._gm = controller, revisions, requests, gm
        self._calls = calls
        # The units that have acted since the last revision.
        self.acted: set[str] = set()
        # The latest command from a player: its seat, the state that it produced, and that state's revision.
        self._latest: tuple[Seat, Encounter, Revision] | None = None

    def play(self, seat: Seat, sent: Commanded) -> None:
        state, snapshot = self._controller.state, self._revisions.snapshot
        if snapshot is None or not self._is_current(sent):
            seat.say(TOO_LATE if sent.revision[0] == self._revisions.now[0] else _RELOADED)
            return
        if self._requests.holds_up_in_secret(whose(sent.command)):
            return
        is_held_up = partial(self._requests.holds_up, whose(sent.command))
        if is_held_up():
            seat.say_while(is_held_up, WITH_THE_GM)
            return
        own = held(state, seat.units)
        totals = {Wanted(t.unit, t.purpose, t.dice, t.repeat): t.total for t in sent.thrown if t.unit in own}
        for wanted, total in totals.items():
            if total is not None and not (dice := totals_of(wanted.dice)).can_show(total):
                seat.say(cannot_show(dice, wanted.dice, total))
                return
        deed = _Deed(seat, sent, totals)
        verdict = judge(state, known_encounter(snapshot, own), sent.command, sent.asking)
        if verdict is GM_IS_DECIDING:
            seat.say_while(lambda: bool(asked_about(self._controller.state)), GM_IS_DECIDING.text)
        elif isinstance(verdict, Forbidden):
            seat.say(verdict.text, verdict.rule, can_ask=verdict.can_ask)
        elif isinstance(verdict, Blocked):
            self._stopped_short(deed, state.units[whose(sent.command)])
        elif isinstance(verdict, ForTheGm):
            self._ask(deed, verdict)
        else:
            self._do(deed, verdict.command, force=False, gm_is_here=False)

    def _is_current(self, sent: Commanded) -> bool:
        return self._revisions.is_current(sent.revision, whose(sent.command))

    def _ask(self, deed: _Deed, asked: ForTheGm) -> None:
        def is_current() -> bool:
            """Return whether allowing it would still override no more than the GM has read."""
            return (
                self._is_current(deed.sent)
                and reasons_against(self._controller.state, asked.answers[0][1]) == asked.why
            )

        text = f"as {asked.what}"
        answers: list[Answer] = [
            (label, partial(self._do, deed, each, bool(asked.why))) for label, each in asked.answers
        ]
        if asked.victims:
            text += f" That attacks {asked.victims} outside a fight."
        if asked.start:
            text += " Start the fight?"
            answers.insert(0, ("Start the fight", partial(self._start_fight, deed.seat, asked.start)))
        unit = whose(deed.sent.command)
        self._requests.add(Request(deed.seat, "play", text, tuple(answers), is_current, asked.why, unit, asked.firm))

    def _start_fight(self, seat: Seat, start: Command) -> None:
        seat.say("The GM calls for initiative first. Do that in your turn.", alert=False)
        self._gm.do(start)

    def _do(self, deed: _Deed, command: Command, force: bool, gm_is_here: bool = True) -> None:
        if self._submit(deed, command, force, ()):
            return
        call = RollCall(self._controller, command, lambda *given: self._ready(deed, call, force, *given), deed.totals)
        self._calls.add(call, lambda: self._requests.for_call(call) is not None)
        call.changed.subscribe(lambda: None if call.is_finished else self._wait(deed, call))
        if call.lacking or call.asked:
            self._wait(deed, call, gm_is_here and not all(map(self._calls.roller, call.lacking)))
        else:
            self._submit(deed, command, force, call.rolls())

    def _wait(self, deed: _Deed, call: RollCall, at_once: bool = False) -> None:
        if call.lacking:
            self._wait_for_dice(deed, call, at_once)
        else:
            self._wait_for_answers(deed, call, at_once)

    def _wait_for_answers(self, deed: _Deed, call: RollCall, at_once: bool) -> None:
        """Keep a request open behind the GM's strip, which may be closed or may be showing another question."""

        def is_current() -> bool:
            return self._is_current(deed.sent) and (call.is_finished or call.asked is not None)

        text = f"waits for a reaction: {listed(dict.fromkeys(each.power for each in call.questions.values()))}."
        answer = (("Answer", partial(self._wait, deed, call, True)),)
        request = Request(deed.seat, "reaction", text, answer, is_current, unit=whose(call.command), firm=True)
        self._requests.add(request._replace(call=call, secret=call.is_secret))
        self._gm.show_call(call, at_once)

    def _wait_for_dice(self, deed: _Deed, call: RollCall, shows_card: bool) -> None:
        """Keep a request open behind the GM's card, which may be closed, so that the GM can roll for a slow player."""
        unit, rollers = whose(call.command), [self._calls.roller(wanted) for wanted in call.lacking]
        own = dict.fromkeys(each.purpose for each, seat in zip(call.lacking, rollers, strict=True) if seat is None)
        players = listed(dict.fromkeys(f"{seat.name}'s" for seat in rollers if seat and seat is not deed.seat))
        if own:
            doer = self._controller.state.units[unit].name if unit else "a door"
            text = f"needs your dice for {doer}: {listed(own)}."
        else:
            text = f"waits for {players} dice." if players else "is rolling."
        roll = (("Roll" if own else "Roll here", partial(self._wait, deed, call, True)),)
        is_current = partial(self._is_current, deed.sent)
        # The dice of a secret reaction are as secret as its question.
        secret = bool((last := self._requests.for_call(call)) and last.secret and not any(rollers))
        request = Request(deed.seat, "rolls", text, roll, is_current, unit=unit, firm=True)
        self._requests.add(request._replace(call=call, secret=secret))
        if shows_card:
            self._gm.show_call(call, True)

    def _ready(self, deed: _Deed, call: RollCall, force: bool, rolls: Rolls, answers: tuple[Reply, ...]) -> None:
        self._gm.publish()
        request = self._requests.for_call(call)
        if not (
            request and self._requests.take(request.number) and self._submit(deed, call.command, force, rolls, answers)
        ):
            deed.seat.say(TOO_LATE)
            self._gm.tell("Things have changed since that was asked, so it was not done.")
        self._gm.publish()

    def _submit(
        self, deed: _Deed, command: Command, force: bool, rolls: Rolls, answers: tuple[Reply, ...] = ()
    ) -> bool:
        """Submit the command. Return False if it needs real dice or an answer."""
        controller = self._controller
        # A warning may be of something unseen, and the player has confirmed all that they can know of.
        answer = controller.submit(command, force, command.plan(controller.state).warning, rolls, answers, remote=True)
        if isinstance(answer, (NeedsRoll, NeedsAnswer)):
            return False
        if not isinstance(answer, Done):
            deed.seat.say("The GM's page could not do that.")
            return True
        self.acted.add(whose(command))
        visit, count = self._revisions.now
        self._latest = deed.seat, controller.state, (visit, count + 1)
        # A summoned unit may be gone by now.
        meant, unit = deed.sent.command, controller.state.units.get(whose(command))
        if isinstance(meant, (Move, Engage)) and meant.to and unit and unit.at not in (meant.to, None):
            self._stopped_short(deed, unit)
        return True

    def _stopped_short(self, deed: _Deed, unit: Unit) -> None:
        goal = square_name(vars(deed.sent.command)["to"])
        deed.seat.say(f"{unit.name} stops short.", alert=False)
        fight = self._controller.fight
        met = (each.text for each in fight.moments[fight.cursor].events if each.rule == "X4" and unit.name in each.text)
        self._gm.tell(f"{deed.seat.name} moved {unit.name} towards {goal}. {next(met, 'Something stopped it short.')}")

    def take_back(self, seat: Seat, revision: Revision) -> None:
        """Ask the GM to undo the seat's last command. Secret edits since then must not change the answer."""
        controller = self._controller
        by, state, became = self._latest or (None, None, None)
        fight = controller.fight
        place = next((i for i, moment in enumerate(fight.moments[: fight.cursor + 1]) if moment.state is state), 0)
        if by is not seat or not place or not revision == became == self._revisions.now:
            seat.say("You can take back only your own last step, before anything else happens. Ask the GM to undo.")
            return
        done, why = undoing.for_the_gm(fight, place)
        undo = (("Take it back", partial(controller.go_to, place - 1)),)
        text = f"asks to take this back: {done}"
        self._requests.add(Request(seat, "play", text, undo, lambda: controller.state is fight.state, why))

    def own_dice(self, seat: Seat, real: bool) -> None:
        """Switch the seat's real dice on or off. Typed totals are taken on trust, so the GM must agree to them."""
        if real:
            allow = (("Allow", partial(self._set_dice, seat, True)),)
            self._requests.add(Request(seat, "dice", "asks to roll real dice, and type them.", allow, lambda: True))
        else:
            self._requests.drop(seat, "dice")
            self._set_dice(seat, False)

    def _set_dice(self, seat: Seat, real: bool) -> None:
        for key in held(self._controller.state, seat.units):
            if self._controller.state.units[key].real_dice != real:
                self._controller.submit(Edit(key, real_dice=real), remote=True)
