"""Entwined at the table: order, slots and turns (E1-E9, E15, E18)."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache

from ...kernel.game import Game
from ...kernel.plan import FREE, Plan, Refusal
from ...kernel.step import Step
from ...kernel.tactics import Tactics
from ...model.effects import Effect as AnyEffect
from ...model.events import Acted, Announced, Audience, Rolled
from ...model.state import Encounter
from ...model.units import Unit
from ...rules.effects import end_effects
from ...rules.heights import speed_of
from ...rules.renames import renamed_keys
from ...rules.slots import end_turn, open_turn
from . import budget, landing, upkeep
from .damage import EntwinedDamage
from .forms import EntwinedForms
from .powers import POWERS
from .sheet import SKILLS, Effect, Settings, Sheet
from .state import GameState, Status, Turn, change_game_state, game_state_of, marks, sheet_of, status_of, turn_of

_MOVE = Plan(price="free", rule="E9")


class Entwined(Game[Sheet, Turn, Settings]):
    key = "entwined"
    title = "Entwined"
    sheet, status, turn, game_state, settings, effect = Sheet, Status, Turn, GameState, Settings, Effect
    shares_slots = True
    stride = 0
    stats = ("armour", "move", "damage", "bonus_minors", *SKILLS, "sanity")
    powers, damage, forms = POWERS, EntwinedDamage(), EntwinedForms()
    budget_refusals = ("not-begun",)

    def fresh_status(self, sheet: Sheet) -> Status:
        return Status(sheet.sanity)

    def initiative(self, step: Step, unit: Unit) -> tuple[int, ...]:
        roll = step.roll(unit.id, "initiative", "1d30")
        text = f"{unit.name} rolls {roll.total} for the order."
        step.log(Rolled(text, roll.text, "E1", unit=unit.id, total=roll.total))
        return (roll.total,)

    def fresh_turn(self, state: Encounter, unit: Unit) -> Turn:
        game_state = game_state_of(state)
        if unit.id in game_state.paused:
            return game_state.paused[unit.id]
        charged = game_state.charges.get(unit.id) == state.round
        allowance = min(100_000, max(0, speed_of(state, unit, "move")))
        return _turn(allowance, not charged, budget.minors_of(unit) - charged)

    def can_act(self, unit: Unit) -> bool:
        return unit.standing and not status_of(unit).inhibited

    def _is_able(self, unit: Unit) -> bool:
        """Return whether the unit can act. A unit that an effect bars from acting counts as inhibited (P10)."""
        return self.can_act(unit) and not (unit.effects and unit.loses_its_turn)

    def open_slot(self, step: Step, units: Sequence[str]) -> None:
        for unit in units:
            if step.unit(unit).effects:
                # End these now: a turn begins only with its first deed, which they would bar.
                end_effects(step, unit, lambda effect: effect.lasts == "next-turn" and bool(effect.bars))
        able = tuple([unit for unit in units if self._is_able(step.state.units[unit])])
        if len(able) > 1:
            change_game_state(step, shared=able)
        for unit in units:
            open_turn(step, unit)
            if unit not in able:
                step.log(Acted(f"{step.unit(unit).name} is inhibited.", rule="E5", unit=unit))
                upkeep.begin(step, unit)
                end_turn(step, unit)

    def effect_added(self, step: Step, unit: str, effect: AnyEffect) -> None:
        upkeep.spare(step, unit, effect)
        if isinstance(effect, Effect) and effect.mark:
            # Marks do not stack, but a unit can flank several foes at once.
            bearer = step.unit(unit)
            *older, _ = bearer.effects
            replaced = [e for e in marks(bearer, effect.mark) if effect.mark != "flank" or e.about == effect.about]
            step.put(bearer.but(effects=(*(each for each in older if each not in replaced), effect)))

    def sheet_changed(self, step: Step, old: Unit) -> None:
        """Rename any active armour power or weapon magic that the edit renamed, so that it stays on."""
        unit = step.unit(old.id)
        before, after = _magics(sheet_of(old)), _magics(sheet_of(unit))
        were, are = ({mark: each.but(name="") for mark, each in one.items()} for one in (before, after))
        names = renamed_keys(were, are)
        effects = (
            each.but(mark=names[each.mark], name=after[names[each.mark]].name)
            if isinstance(each, Effect) and each.mark in names
            else each
            for each in unit.effects
        )
        if names:
            step.put(unit.but(effects=tuple(effects)))

    def review(self, step: Step) -> None:
        state = step.state
        game_state, present = game_state_of(state), state.units
        if not (game_state.charges or game_state.shared):
            return
        for unit, due_in in game_state.charges.items():
            if unit not in present or (due_in <= state.round and not self._is_able(present[unit])):
                change_game_state(
                    step, charges={u: r for u, r in game_state_of(step.state).charges.items() if u != unit}
                )
                if unit in present:
                    step.log(Acted(f"{present[unit].name}'s charge is waived.", rule="E15", unit=unit))
                    # A turn that is open but not begun was opened with the charge taken.
                    spared = turn_of(step.state, unit).spared
                    step.put_turn(unit, self.fresh_turn(step.state, present[unit]).but(spared=spared))
        if not game_state.shared:
            return
        if state.turns and not game_state.held:
            return
        held = [
            h for h in game_state.held if h.by in present and present[h.by].standing and (h.target or h.by) in present
        ]
        for lost in [each for each in game_state.held if each not in held] if len(held) < len(game_state.held) else ():
            audience: Audience = "everyone" if lost.by in present else "gm"
            step.log(Acted(f"A held {lost.name} is lost.", rule="E18", audience=audience, unit=lost.by))
        if state.turns:
            if len(held) < len(game_state.held):
                change_game_state(step, held=tuple(held))
            return
        change_game_state(step, shared=(), held=(), broken=False)
        if held:
            step.log(Announced("The shared turn ends, and all that was declared lands at once.", rule="E18"))
            landing.land(step, held, landing.entwined(state, held), held=True)
            self.review(step)

    def round_ended(self, step: Step) -> None:
        if game_state_of(step.state).paused:
            change_game_state(step, paused={})

    def fight_ended(self, step: Step) -> None:
        step.put(*(unit.with_status(inhibited=False) for unit in step.state.units.values()))

    def plan_end(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        return FREE.refused(upkeep.unbegun(state, unit, turn))

    def plan_move(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        refusals = budget.before_actions(state, unit, turn)
        if unit.effects and marks(unit, "prone"):
            refusals += (Refusal("prone", "E24", f"{unit.name} is prone, and must stand up first."),)
        return _MOVE.refused(refusals)

    def is_past_moving(self, state: Encounter, turn: Turn) -> bool:
        return budget.is_past_moving(state, turn)

    def before_deed(self, step: Step, unit: str) -> None:
        upkeep.begin(step, unit)

    def known_play(self, state: Encounter, shown: Collection[str], party: Collection[str]) -> GameState:
        play = game_state_of(state)
        shared = tuple([key for key in play.shared if key in shown])
        return GameState(
            shared=shared if len(shared) > 1 else (),
            held=tuple([held for held in play.held if held.by in party]),
            broken=play.broken,
            charges={key: due for key, due in play.charges.items() if key in party},
            paused={key: turn for key, turn in play.paused.items() if key in party},
        )

    def new_tactics(self) -> Tactics:
        from .tactics import EntwinedTactics

        return EntwinedTactics()


def _magics(sheet: Sheet) -> dict[str, Effect]:
    """Return the effects of a sheet's armour and weapons, by the mark that each has while it is on."""
    armour = {
        f"{'armour-magic' if each.activated else 'armour'} {each.effect.name}": each.effect for each in sheet.powers
    }
    return armour | {f"weapon-magic {each.magic.name}": each.magic for each in sheet.weapons if each.magic}


@lru_cache(maxsize=64)
def _turn(allowance: int, major: bool, minors: int) -> Turn:
    return Turn(allowance, major=major, minors=minors)
