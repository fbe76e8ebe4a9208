"""Mage Wars PnP at the table: order, rounds and turns (M1-M7)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ...kernel.game import Game
from ...kernel.plan import Plan
from ...kernel.step import Step
from ...kernel.tactics import Tactics
from ...model.effects import Effect
from ...model.events import Rolled, TieBroken
from ...model.state import Encounter
from ...model.units import PARTY, Unit
from ...rules.effects import count_turn
from ...rules.heights import speed_of
from ...rules.slots import open_turn
from ...rules.ticking import acting_on, tick
from ...rules.upkeep import begin_turn
from ...words import listed
from . import budget
from .damage import MageWarsDamage
from .forms import MageWarsForms
from .powers import POWERS
from .sheet import Settings, Sheet
from .state import GameState, Status, Turn, settings_of, status_of


class MageWars(Game[Sheet, Turn, Settings]):
    key = "mage-wars"
    title = "Mage Wars PnP"
    sheet, status, turn, game_state, settings = Sheet, Status, Turn, GameState, Settings
    stats = ("speed", "av", "dv", "ac")
    powers, damage, forms = POWERS, MageWarsDamage(), MageWarsForms()

    def initiative(self, step: Step, unit: Unit) -> tuple[int, ...]:
        roll, speed = step.roll(unit.id, "initiative", "1d20"), unit.number("speed")
        if status_of(unit).natural_20 != (roll.total == 20):
            step.put(unit.with_status(natural_20=roll.total == 20))
        text = f"{unit.name} rolls {roll.total + speed} for initiative{', a natural 20' if roll.total == 20 else ''}."
        step.log(Rolled(text, f"{roll.text} +{speed} Speed", "M1", unit=unit.id, total=roll.total + speed))
        # One random tie-breaker is a fair coin between any two, and stays fair for three or for a latecomer.
        return roll.total + speed, speed, step.stream.die(10**9)

    def ranked(self, step: Step, units: Sequence[str]) -> None:
        ties: dict[tuple[int, ...], list[str]] = {}
        for slot in step.state.order:
            ties.setdefault(slot.rank[:2], []).extend(slot.units)
        for rank, tied in ties.items():
            if rank and len(tied) > 1 and not set(tied).isdisjoint(units):
                names = listed((step.unit(unit).name for unit in tied), "then")
                step.log(TieBroken(f"A coin settles the tie: {names}.", rule="M2", about=tuple(tied)))

    def fresh_turn(self, state: Encounter, unit: Unit) -> Turn:
        settings, speed = settings_of(state), min(100_000, max(0, unit.number("speed")))
        lucky = status_of(unit).natural_20 and (settings.natural_20 == "all" or unit.side == PARTY)
        actions = budget.actions_for(speed, settings) + lucky
        return _turn(min(100_000, max(0, speed_of(state, unit, "speed"))), actions)

    def open_slot(self, step: Step, units: Sequence[str]) -> None:
        for unit in units:
            count_turn(step, unit)
            open_turn(step, unit)
            if tick(step, unit, acting_on(step.state, step.unit(unit))) < 0:
                self.damage.hurt(step, unit)
            begin_turn(step, unit)

    def effect_added(self, step: Step, unit: str, effect: Effect) -> None:
        if "cast" in effect.bars or "act" in effect.bars:
            budget.interrupt(step, unit)

    def round_ended(self, step: Step) -> None:
        step.put(*(unit.with_status(attacked=0) for unit in step.state.units.values() if status_of(unit).attacked))

    def fight_ended(self, step: Step) -> None:
        step.put(*(unit.but(status=Status()) for unit in step.state.units.values()))

    def plan_move(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        return budget.priced(unit, turn, "move", 1, "M7")

    def pay_move(self, step: Step, unit: str, plan: Plan) -> None:
        budget.pay(step, unit, "move", plan.cost)

    def squares_spent(self, state: Encounter, turn: Turn) -> float:
        return turn.moved if settings_of(state).movement == "per-turn" else 0.0

    def new_tactics(self) -> Tactics:
        from .tactics import MageWarsTactics

        return MageWarsTactics()


@lru_cache(maxsize=64)
def _turn(speed: int, actions: int) -> Turn:
    return Turn(speed, actions=actions, full_actions=actions)
