"""Whom the offer in hand can be aimed at, with the odds, which are worked out between frames."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from engine.analysis.foresight import Foresight, foresee
from engine.analysis.odds import Odds, odds
from engine.commands.deeds import Deed
from engine.kernel.command import Command
from engine.kernel.offers import Offer
from engine.kernel.plan import NO_TARGET, Plan
from engine.model.state import Encounter
from engine.model.units import Unit
from engine.rules.aiming import candidates
from ui.browser import dom
from ui.controller.modes import Aiming

_MOST = 12


class Target(NamedTuple):
    unit: Unit
    plan: Plan
    odds: Odds | None = None


class Targets:
    def __init__(self, on_odds: Callable[[], None]) -> None:
        self._listed: list[Target] = []
        # What the aim would do on the mat or, until there is one, what it would do to each target.
        self.foresights: list[Foresight] = []
        self._on_odds = on_odds
        self._for: tuple[object, ...] = ()
        self._pending: list[tuple[int, Encounter, Command]] = []
        self._timer = dom.Timer(self._work, 25)

    def of(self, state: Encounter, aim: Aiming | None) -> list[Target]:
        if (wanted := (id(state), state, aim)) != self._for:
            self._for, self._listed, self._pending, self.foresights = wanted, [], [], []
            self._list(state, aim)
        return self._listed

    def _list(self, state: Encounter, aim: Aiming | None) -> None:
        if aim is None:
            return
        offer = aim.offer
        if command := aim.tentative:
            aimed = [(state.units[unit], command) for unit in command.plan(state).caught[:_MOST]]
            self.foresights = [foresee(state, command)]
        elif aim.at_square:
            self.foresights = [foresee(state, offer.command)]
            return
        else:
            units = candidates(state, state.units[aim.unit], offer)[:_MOST]
            aimed = [(unit, offer.aimed(unit.id)) for unit in units]
        self._listed = [Target(unit, _so_far(state, offer, command)) for unit, command in aimed]
        if not (aim.tentative or offer.area):
            legal = (
                command for (_, command), target in zip(aimed, self._listed, strict=True) if not target.plan.refusals
            )
            self.foresights = [foresee(state, command) for command in legal]
        if offer.chancy:
            self._pending = [
                (i, state, command) for i, (_, command) in enumerate(aimed) if not self._listed[i].plan.refusals
            ]
            self._timer.start()

    def _work(self) -> None:
        if self._pending:
            index, state, command = self._pending.pop(0)
            target = self._listed[index]
            if isinstance(command, Deed):
                self._listed[index] = target._replace(odds=odds(state, command, target.unit.id))
            self._timer.start()
            self._on_odds()


def _so_far(state: Encounter, offer: Offer, command: Command) -> Plan:
    """A part of the aim that has yet to be asked for is nothing against this one."""
    plan = command.plan(state)
    if offer.after(state, command):
        return plan.but(refusals=tuple(refusal for refusal in plan.refusals if refusal is not NO_TARGET))
    return plan
