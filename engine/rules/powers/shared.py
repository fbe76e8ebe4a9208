"""The part of `PowerRules` that is the same in every game, but that a game may change.

Lower layers, such as damage and turns, reach triggers through these methods, as they cannot import the resolver.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...board import Square
from ...kernel.cues import Attempt, Cue
from ...kernel.powers import PowerRules
from ...kernel.step import Step
from ...model.powers import Power
from ...model.state import Encounter
from ...model.units import Unit
from ..sustaining import release
from . import saves, triggers


class SharedRules(PowerRules):
    """Subclass this for a game with saves and reactions."""

    # The rule that the log cites for a save.
    save_rule = "R9"

    def save_test(self, state: Encounter, unit: Unit, stat: str, difficulty: int) -> saves.Test:
        """Return the unit's save with this number. An empty `stat` is the game's usual one."""
        raise NotImplementedError

    def concentration_save(self, state: Encounter, damage: int) -> tuple[str, int]:
        """Return the number and the difficulty of the save that keeps concentration after this damage (R10)."""
        return "", max(10, damage // 2)

    def roll_save(
        self, step: Step, attempt: Attempt, stat: str, difficulty: int, what: str, cause: int | None = None
    ) -> bool:
        test = self.save_test(step.state, step.unit(attempt.target), stat, difficulty)
        return saves.save(step, attempt, test, stat, what, self.save_rule, cause)

    def can_pay_for_reaction(self, state: Encounter, unit: Unit, power: Power) -> bool:
        """A triggered power that is not free takes the unit's one reaction, which is back as its turn starts (R2)."""
        return power.price == "free" or not unit.recent.reacted

    def pay_for_reaction(self, step: Step, by: str, power: Power) -> None:
        unit = step.unit(by)
        if power.price != "free" and step.state.phase == "fight":
            step.put(unit.but(recent=unit.recent.but(reacted=True)))

    def fire(self, step: Step, cues: Sequence[Cue]) -> None:
        triggers.fire(step, cues)

    def entered(self, step: Step, unit: str, start: Square | None, end: Square) -> None:
        triggers.entered(step, unit, start, end)

    def lingered(self, step: Step, unit: str) -> None:
        triggers.lingered(step, unit)

    def is_inside_any(self, state: Encounter, unit: Unit) -> bool:
        return unit.at is not None and triggers.would_set_off(state, unit, None, unit.at)

    def after_wounds(self, step: Step, cues: Sequence[Cue]) -> None:
        """Check concentration and fire the triggers, once for each unit however many wounds it took."""
        joined: dict[tuple[str, str], Cue] = {}
        for cue in cues:
            first = joined.setdefault((cue.unit, cue.when), cue)
            if first is not cue:
                first.amount += cue.amount
                types = first.attempt.damage_types + cue.attempt.damage_types
                first.attempt = first.attempt._replace(damage_types=types)
        hurt = [cue for cue in joined.values() if cue.when == "is-hurt"]
        for cue in hurt:
            self._keep_concentration(step, cue)
        if step.sets_off:
            triggers.fire(step, hurt)
            triggers.fire(step, [cue for cue in joined.values() if cue.when == "falls" and not step.unit(cue.unit).hp])

    def _keep_concentration(self, step: Step, cue: Cue) -> None:
        unit = step.unit(cue.unit)
        if unit.concentrating and step.sets_off:
            stat, difficulty = self.concentration_save(step.state, cue.amount)
            attempt = Attempt("", unit.id, resisted=("concentration",))
            if not (unit.hp and self.roll_save(step, attempt, stat, difficulty, "losing concentration")):
                release(step, unit.id, "loses concentration")
