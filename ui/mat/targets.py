"""Whom the offer in hand can be aimed at, with the odds, which are worked out between frames."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from engine.analysis.odds import Odds, odds
from engine.commands.deeds import Deed
from engine.kernel.command import Command
from engine.kernel.plan import Plan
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
        self._on_odds = on_odds
        self._for: tuple[object, ...] = ()
        self._pending: list[tuple[int, Encounter, Command]] = []
        self._timer = dom.Timer(self._work, 25)

    def of(self, state: Encounter, aim: Aiming | None) -> list[Target]:
        if (wanted := (id(state), state, aim)) != self._for:
            self._for, self._listed, self._pending = wanted, [], []
            self._list(state, aim)
        return self._listed

    def _list(self, state: Encounter, aim: Aiming | None) -> None:
        if aim is None:
            return
        if not aim.at_square:
            units = candidates(state, state.units[aim.unit], aim.offer)[:_MOST]
            aimed = [(unit, aim.offer.aimed(unit.id)) for unit in units]
        elif aim.cursor:
            command = aim.offer.aimed(at=aim.cursor)
            aimed = [(state.units[unit], command) for unit in command.plan(state).caught[:_MOST]]
        else:
            return
        self._listed = [Target(unit, command.plan(state)) for unit, command in aimed]
        if aim.offer.chancy:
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
