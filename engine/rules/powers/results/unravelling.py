"""Ends spells: one that is being cast, or those that last on a unit or on the mat (R18)."""

from __future__ import annotations

from typing import Annotated, final

from ....board.templates import catches
from ....kernel.game import AnyGame
from ....model.effects import Effect
from ....model.events import Acted
from ....model.powers import Power
from ....records import Field
from ....words import signed
from ...effects import end_effects
from ...sustaining import release
from ..resolution import Resolution
from ..wording import Wording
from .base import Behaviour, Delivery

_BASE_DIFFICULTY = 10


def overcomes(use: Resolution, level: int, bonus: int, name: str) -> bool:
    """Return whether a power undoes a spell: at once up to its own level, and otherwise on a roll."""
    if level <= (use.power.level or 0):
        return True
    step, needs = use.step, _BASE_DIFFICULTY + level
    roll = step.roll(use.by, f"check of {use.power.name}", "1d20", use.cause)
    is_undone = roll.total + bonus >= needs
    text = f"{step.unit(use.by).name} {'overcomes' if is_undone else 'fails to overcome'} {name}."
    step.log(Acted(text, f"{roll.text} {signed(bonus)} = {roll.total + bonus}, needing {needs}", "R18", unit=use.by))
    return is_undone


def roll_words(bonus: int) -> str:
    return f"one of a higher level on 1d20 {signed(bonus)} against {_BASE_DIFFICULTY} plus its level"


@final
class Dispel(Behaviour, tag="result/dispel"):
    """A result that ends the spells on the unit aimed at or, with no unit there, the zones of spells on the square."""

    TITLE, ICON, ONCE = "Dispel", "wand-sparkles", True

    bonus: Annotated[int, Field("Bonus to its roll", -100, 100, rule="R18")] = 0

    @classmethod
    def suits(cls, game: AnyGame, power: Power) -> bool:
        return power.level is not None

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        step, at, keys = use.step, use.using.at, delivery.volley.caught
        for key in keys:
            spells = [each for each in step.unit(key).effects if not (each.lent_by or each.trait)]
            ended = self._undone(use, spells)
            end_effects(step, key, ended.__contains__, "R18")
            if any(each.sustainer == key for each in ended):
                release(step, key)
        zones = [z for z in step.state.zones if at and not keys and catches(step.state.board, z.template, at, 1)]
        for effect in self._undone(use, [zone.effect for zone in zones]):
            step.change(zones=tuple([z for z in step.state.zones if not (z in zones and z.effect == effect)]))
            step.log(Acted(f"The zone of {effect.name} is dispelled.", rule="R18", unit=use.by))
            if effect.sustainer in step.state.units:
                release(step, effect.sustainer)

    def _undone(self, use: Resolution, effects: list[Effect]) -> list[Effect]:
        spells = (each for each in effects if each.level is not None)
        return [each for each in spells if overcomes(use, each.level or 0, self.bonus, each.name)]

    def phrase(self, words: Wording) -> str:
        return f"ends each spell on a creature, or else on a square ({roll_words(self.bonus)})"
