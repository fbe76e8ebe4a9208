"""Whom the offer in hand can be aimed at, with the odds, which are worked out between frames."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from engine.analysis.foresight import Foresight, foresee
from engine.analysis.odds import Odds
from engine.commands.targeting import possible_targets
from engine.kernel.command import Command
from engine.kernel.plan import Plan
from engine.model.state import Encounter
from engine.model.units import Unit
from ui.controller.modes import Aiming
from ui.mat.chances import Chances


class Target(NamedTuple):
    unit: Unit
    plan: Plan
    odds: Odds | None = None


class Targets:
    def __init__(self, on_odds: Callable[[], None]) -> None:
        self._listed: list[Target] = []
        # What the aim would do on the mat or, until there is one, what it would do to each target.
        self.foresights: list[Foresight] = []
        self._for: tuple[object, ...] = ()
        # The commands whose odds are shown, by their target's id.
        self._chancy: dict[str, Command] = {}
        self._chances = Chances(on_odds)

    def of(self, state: Encounter, aim: Aiming | None) -> list[Target]:
        if (wanted := (id(state), state, aim)) != self._for:
            self._for, self._listed, self._chancy, self.foresights = wanted, [], {}, []
            self._chances.forget()
            if aim:
                self._list(state, aim)
        chancy, odds_of = self._chancy, self._chances.of
        return [
            Target(unit, plan, odds_of(state, chancy[unit.id], unit.id) if unit.id in chancy else None)
            for unit, plan, _ in self._listed
        ]

    def _list(self, state: Encounter, aim: Aiming) -> None:
        offer, tentative = aim.offer, aim.tentative
        possible = possible_targets(state, aim.unit, offer, tentative)
        legal = {unit.id: command for unit, command, plan in possible if not plan.refusals}
        self._listed = [Target(unit, plan) for unit, _, plan in possible]
        if tentative or aim.at_square:
            self.foresights = [foresee(state, tentative or offer.command)]
        elif not offer.area:
            self.foresights = [foresee(state, command) for command in legal.values()]
        if offer.chancy:
            self._chancy = legal
