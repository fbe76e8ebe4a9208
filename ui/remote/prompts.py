"""Words a question about a reaction, for the GM's strip and for a player's."""

from __future__ import annotations

from engine.analysis.odds import reaction_odds
from engine.kernel.game import game_of
from engine.kernel.questions import Question
from engine.model.state import Encounter
from engine.model.throws import Contest
from engine.model.triggers import When
from engine.rules.powers.sentences import costs, results_sentence
from ui.remote.messages import Prompt, PromptTarget

_CAUSES: dict[When, str] = {
    "turn-starts": "Its turn starts",
    "turn-ends": "Its turn ends",
    "after-turn": "{other}'s turn has ended",
    "leaves-reach": "{other} is leaving its reach",
    "enters": "{other} has come near",
    "would-be-hit": "{other} is about to hit it",
    "is-hit": "{other} has hit it",
    "hits": "It has hit {other}",
    "is-hurt": "It has been hurt",
    "would-fall": "It is about to fall",
    "falls": "It has fallen",
    "fails-save": "It has failed a save",
    "sees-cast": "{other} is casting {spell}",
    "has-moved": "It has moved",
}


def prompt_of(state: Encounter, question: Question, number: int) -> Prompt:
    """Return a question in words. `state` is the command's so far, as whoever is asked knows it."""
    using, unit, other = question.using, state.units[question.unit], state.units.get(question.other)
    aims = [key for key in question.targets or using.targets[:1] or using.caught[:1] if key != question.unit]
    cause = _CAUSES[question.when].format(other=other.name if other else "Something", spell=question.spell)
    return Prompt(
        number,
        question.unit,
        unit.name,
        question.power,
        cause=f"{cause}: {_roll_words(question.contest)}." if question.contest else f"{cause}.",
        sentence=_sentence(state, question),
        targets=tuple(_target(state, question, key) for key in question.targets or aims),
        squares=tuple((each.id, each.at) for each in (unit, other) if each and each.at),
        counters=question.counters,
        one_of_several=question.is_one_of_several,
    )


def _roll_words(contest: Contest) -> str:
    """Return an attack's roll, such as "17 against 15", or only its dice if the rest is secret."""
    own, against = contest.own, contest.against
    total, bar = own.total + own.bonus, against.total + against.bonus if against else contest.needs
    unit = "" if not own.pool else " success" if total == 1 else " successes"
    words = f"the dice show {total}" if bar is None else f"{total}{unit} against {bar}"
    return f"{words}, a critical hit" if contest.verdict == "critical" else words


def _sentence(state: Encounter, question: Question) -> str:
    """Return what the power does and costs. Its own description is used where that is much the shorter."""
    power = question.using.power
    does = results_sentence(game_of(state), power)
    does = power.text if 0 < 2 * len(power.text) < len(does) else does
    if question.counters or not (paid := costs(power)):
        return does
    if question.is_one_of_several and power.costs:
        return f"{does} Costs {paid}, of {state.units[question.unit].counters.get(power.costs[0].counter, 0)} left."
    return f"{does} Costs {paid}."


def _target(state: Encounter, question: Question, key: str) -> PromptTarget:
    using = question.using
    found = reaction_odds(state, question.but(using=using.but(targets=(key,) * len(using.targets))))
    odds = (found[1].hit, found[1].damage, found[1].fell) if found else None
    return PromptTarget(key, state.units[key].name, odds, bool(using.power.save))
