"""A bot plays a turn, or a whole fight, through the same commands as a person."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from .. import dice
from ..commands.deeds import Deed, EndTurn
from ..commands.groups import Wake
from ..commands.order import PlayOn, Start
from ..history.fight import Fight
from ..history.moments import Moment, moment_after
from ..kernel.command import Command
from ..kernel.plan import FREE, Plan, impossible
from ..kernel.questions import Answer, Question
from ..kernel.step import QuietStep, Step
from ..model.state import Encounter, Fog, Turn
from ..model.units import PARTY, STALEMATE, Unit
from ..rules.groups import asked_about
from ..rules.turns import run
from ..words import listed
from .answering import answer
from .bot import next_command
from .choosing import last_resort
from .lineup import lined_up

Bot = Callable[[Encounter, Unit], Command]

MOST_ROUNDS = 60
# A fight is a stalemate after this many rounds in a row in which nobody moves and nobody's HP changes.
_IDLE_ROUNDS = 12
# A bot's turn ends after this many commands, as powers can be written that pay for one another without end.
_LONGEST_TURN = 500
# As many moments as a save may hold. It must be even, as moments are joined in pairs.
_MOST_MOMENTS = 1_000


def _nth_command(bot: Bot, state: Encounter, key: str, count: int) -> Command:
    """Return a unit's command number `count` of its turn: the bot's choice, until the turn has gone on too long."""
    return bot(state, state.units[key]) if count < _LONGEST_TURN else EndTurn(key)


class PlayTurn(Deed[Turn], tag="table/play-turn"):
    """A bot's play of a unit's whole turn, as one undo step. It stops if the GM is asked about a group (X13, X14)."""

    EXPLORES = False

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        if asked := asked_about(state):
            names = listed(group.name for group in asked)
            return impossible("unanswered", "X13", f"The bots wait for your answer about {names}.")
        return FREE

    def _answer(self, state: Encounter, question: Question) -> Answer | None:
        """Answer for the foes and for the unit that is played. The rest of the party is asked."""
        is_asked = state.units[question.unit].side == PARTY and question.unit != self.by
        return None if is_asked else answer(state, question)

    def resolve(self, step: Step, plan: Plan) -> None:
        step.bot = self._answer
        before, count = step.state.round, 0
        while self.by in step.state.active:
            count += 1
            command = _nth_command(next_command, step.state, self.by, count)
            run(step, command)
            if isinstance(command, EndTurn) or step.state.round != before or asked_about(step.state):
                return


class Result(NamedTuple):
    """The end of a simulated fight. `hp` has each unit's remaining HP, in the encounter's order, without summons."""

    outcome: str
    rounds: int
    hp: tuple[int, ...]


def seeded(state: Encounter, seed: int, number: int) -> Encounter:
    """Return the start of one simulated fight. Its seed is independent of the real fight's, so it reveals no rolls."""
    state = lined_up(state)
    units = {key: unit.but(real_dice=False) if unit.real_dice else unit for key, unit in state.units.items()}
    return state.but(seed=dice.mix(dice.mix(seed, -1), number) >> 11, rolled=0, real_dice=False, units=units)


def _commands(current: Callable[[], Encounter], bot: Bot) -> Iterator[Command]:
    """Yield commands until the fight is over. The caller runs each before it asks for the next."""
    if current().phase != "fight":
        yield Start()
    first = last = current().round
    idle, seen = 0, None
    # Who has given the latest commands and in which round, and how many.
    actor, count = ("", 0), 0
    with_last_resort = [
        unit.id for unit in current().units.values() if any(p.while_fallen for p in unit.sheet.repertoire)
    ]
    # The round in which each last tried a power while fallen: one that has no limit must not go on for ever.
    tried: dict[str, int] = {}
    awaits = any(unit.is_due for unit in current().units.values())
    while True:
        state = current()
        if state.round != last:
            now = [(unit.hp, unit.at) for unit in state.units.values()]
            idle, seen, last = idle + 1 if now == seen else 0, now, state.round
            if idle >= _IDLE_ROUNDS or last - first >= MOST_ROUNDS:
                return
        if awaits and (names := _arriving(state)):
            yield Wake(names)
        elif with_last_resort and (key := _untried(state, with_last_resort, tried)):
            tried[key] = last
            if use := last_resort(state, state.units[key]):
                yield use
        elif state.outcome or not (state.turns or state.paused):
            return
        elif state.turns:
            key = next(iter(state.turns))
            count = count + 1 if (key, last) == actor else 1
            actor = key, last
            yield _nth_command(bot, state, key, count)
        else:
            yield PlayOn()


def _untried(state: Encounter, with_last_resort: list[str], tried: dict[str, int]) -> str:
    down = (key for key in with_last_resort if key in state.units and not state.units[key].hp)
    return next((key for key in down if tried.get(key) != state.round), "")


def _arriving(state: Encounter) -> tuple[str, ...]:
    return tuple(group.name for group in asked_about(state) if group.stance == "due")


def play_through(current: Callable[[], Encounter], do: Callable[[Command], object], bot: Bot) -> None:
    """Pass the bot's commands to `do` until the fight is decided, or plainly never will be."""
    for command in _commands(current, bot):
        do(command)


def played(state: Encounter, bot: Bot = next_command) -> Encounter:
    """Return the state at the end of a simulated fight. It has no fog, which decides nothing and is slow to lift."""
    step = QuietStep(state.but(fog=Fog()))
    step.bot = answer
    play_through(lambda: step.state, partial(run, step), bot)
    return step.state


def play_out(state: Encounter, bot: Bot = next_command) -> Result:
    end = played(state, bot)
    hp = [end.units[key].hp for key, unit in state.units.items() if not unit.summoned]
    return Result(end.outcome or STALEMATE, end.round, tuple(hp))


def recording(state: Encounter) -> Iterator[Fight | None]:
    """Play the same fight as `play_out`, and yield it last, wound back to its start.

    None is yielded after each command, so that a page can pause there. Each moment of the history is one turn, or
    several if a save could not hold so many moments.
    """
    moments = list(Fight.of(state).moments)
    step, turns, turns_per_moment = Step(state), 0, 1

    step.bot = answer

    def keep() -> None:
        moments.append(moment_after(moments[-1].state, step))
        step.state, step.events = moments[-1].state, []

    for command in _commands(lambda: step.state, next_command):
        run(step, command)
        if (isinstance(command, (EndTurn, Start, Wake)) or not step.state.active) and not _arriving(step.state):
            turns += 1
            if not turns % turns_per_moment:
                keep()
            if len(moments) > _MOST_MOMENTS:
                pairs = zip(moments[1::2], moments[2::2], strict=True)
                moments[1:] = [Moment(second.state, first.events + second.events) for first, second in pairs]
                turns_per_moment *= 2
        yield None
    if step.events:
        keep()
    yield Fight(tuple(moments))


def recorded(state: Encounter) -> Fight:
    """Return the fight of `recording`, played without a pause."""
    return next(filter(None, recording(state)))
