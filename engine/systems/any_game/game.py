"""Any game at the table, as its settings make it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ...kernel.game import Game
from ...kernel.plan import Plan
from ...kernel.step import Step
from ...kernel.tactics import Tactics
from ...model.effects import Effect
from ...model.state import Encounter
from ...model.units import Unit
from ...records import cached
from ...rules.effects import count_turn
from ...rules.heights import other_speed
from ...rules.slots import open_turn
from ...rules.ticking import acting_on, tick
from ...rules.upkeep import begin_turn
from . import budget, dying, lengths, order
from .damage import GenericDamage
from .fifth_edition import is_fifth_edition
from .forms import GenericForms
from .powers import Powers
from .reconfiguring import follow_settings
from .settings import Settings
from .sheet import STATS, Sheet
from .state import SPENT, GameState, Status, Turn, speed_in_squares, status_of, turn_of

_NOTHING_SPENT = dict.fromkeys(SPENT, 0)


class GenericGame(Game[Sheet, Turn, Settings]):
    """The generic game under one set of settings. Each set has an instance, whose attributes reflect it."""

    key = "any-game"
    title = "Any game"
    sheet, status, turn, game_state, settings = Sheet, Status, Turn, GameState, Settings
    stats, any_stat = STATS, True
    varies = True

    def __init__(self, chosen: Settings) -> None:
        self.chosen, self.shares_slots = chosen, chosen.order == "sides"
        if is_fifth_edition(chosen):
            self.title = "Fifth edition"
        self.powers, self.damage, self.forms = Powers(chosen), GenericDamage(chosen), GenericForms(chosen)

    @staticmethod
    @cached
    @lru_cache(maxsize=16)
    def under(settings: Settings) -> GenericGame:
        """Return the game for these settings. Equal settings share one instance, and so share its caches."""
        return GenericGame(settings)

    def fitted(self, sheet: Sheet) -> Sheet:
        return lengths.fitted_sheet(sheet, self.scale)

    def fitted_unit(self, unit: Unit) -> Unit:
        return lengths.fitted_unit(unit, self.scale, self.scale)

    def settings_changed(self, step: Step, old: Settings) -> None:
        follow_settings(step, old)

    def initiative(self, step: Step, unit: Unit) -> tuple[int, ...]:
        return order.rank(step, unit)

    def gets_turns(self, unit: Unit) -> bool:
        return order.gets_turns(self.chosen, unit)

    def fresh_turn(self, state: Encounter, unit: Unit) -> Turn:
        return _turn(speed_in_squares(self.chosen, unit, other_speed(state, unit))) if unit.hp else Turn(down=True)

    def open_slot(self, step: Step, units: Sequence[str]) -> None:
        for unit in units:
            step.put(step.unit(unit).but(status=status_of(step.unit(unit)).but(**_NOTHING_SPENT)))
            count_turn(step, unit)
            if not step.unit(unit).hp and dying.is_dying(step.unit(unit)):
                dying.roll_death_save(step, unit)
            open_turn(step, unit)
            tick(step, unit, acting_on(step.state, step.unit(unit)))
            begin_turn(step, unit)
            if unit in step.state.turns and turn_of(step.state, unit).down:
                dying.end_if_not_risen(step, unit)

    def effect_added(self, step: Step, unit: str, effect: Effect) -> None:
        if effect.modifiers:
            dying.die_if_wasted(step, unit, effect)

    def review(self, step: Step) -> None:
        """Give a full turn to a unit that began its turn at 0 HP and has since been healed (A17)."""
        for key, turn in step.state.turns.items():
            if isinstance(turn, Turn) and turn.down and step.unit(key).hp:
                open_turn(step, key)

    def round_ended(self, step: Step) -> None:
        play = step.state.play
        if (self.chosen.each_round and self.chosen.order != "hand") or (isinstance(play, GameState) and play.reorder):
            order.roll_again(step)

    def fight_ended(self, step: Step) -> None:
        def afresh(unit: Unit) -> Unit:
            status = status_of(unit)
            tally = Status(saves_made=status.saves_made, saves_failed=status.saves_failed)
            return unit.but(status=tally if dying.is_dying(unit) else Status())

        step.put(*map(afresh, step.state.units.values()))

    def _move_price(self, unit: Unit) -> budget.Price:
        return budget.move_price(self.chosen, unit) if self.chosen.pays_to_move else budget.Price()

    def plan_move(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        plan = budget.priced(state, unit, self._move_price(unit), "A7")
        return plan.but(out_of_turn=False) if plan.out_of_turn else plan

    def pay_move(self, step: Step, unit: str, plan: Plan) -> None:
        budget.pay(step, unit, self._move_price(step.unit(unit)))
        if plan.route and any(each.out_of_turn for each in self.chosen.budgets):
            step.put_turn(unit, turn_of(step.state, unit).but(passed=plan.route.squares))

    def squares_spent(self, state: Encounter, turn: Turn) -> float:
        return 0.0 if self.chosen.pays_to_move else turn.moved

    def new_tactics(self) -> Tactics:
        from .tactics import GenericTactics

        return GenericTactics(self.chosen)


_turn = lru_cache(maxsize=64)(Turn)
