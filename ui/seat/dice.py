"""A player's own real dice."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from engine.analysis.real_dice import Wanted, rolls_wanted
from engine.kernel.command import Command
from engine.model.state import Encounter
from engine.seats.known import KnownEncounter
from ui.features.dice.real_dice import RealDice
from ui.kit.page import Page
from ui.remote.messages import Thrown


def own_rolls(state: Encounter, command: Command, totals: Mapping[Wanted, int]) -> list[Wanted]:
    """Every other roll is supposed to go the player's way, as the GM's page makes those."""
    assert isinstance(state, KnownEncounter)
    if command.plan(state).final:
        return []
    real = [key for key in state.own if state.real_dice or state.units[key].real_dice]
    wanted = rolls_wanted(state.but(real_dice=True), command, totals)
    return [each for each in wanted if each.unit in real and each.dice]


class OwnRolls(RealDice):
    def __init__(self, page: Page, command: Command, send: Callable[[tuple[Thrown, ...]], object]) -> None:
        super().__init__(page, command, lambda _: None)
        self._send = send

    def foresee(self, known: Mapping[Wanted, int]) -> list[Wanted]:
        return own_rolls(self.page.state, self.command, known)

    def finish(self, known: Mapping[Wanted, int]) -> None:
        self._send(tuple(Thrown(*wanted, known[wanted]) for wanted in self.needed if wanted in known))
