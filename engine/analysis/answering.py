"""The bot's answer to an offered power (R2)."""

from __future__ import annotations

from ..kernel.questions import Answer, Question
from ..model.powers import Using
from ..model.state import Encounter
from ..rules.powers.aims import volleys
from ..rules.powers.results import Avert, ExtraDice, Give, Halve
from .choosing import can_wait
from .situation import Situation
from .threats import mean_of
from .worth import Appraiser


def answer(state: Encounter, question: Question) -> Answer:
    """Take an offer that is worth more than it costs, at its best target. What runs out is kept in a won fight."""
    unit, power = state.units[question.unit], question.using.power
    appraiser = Appraiser(Situation(state, unit))
    worths = {key: appraiser.worth(aim, volleys(state, unit, aim)) for key, aim in _aims(state, question).items()}
    best = max(worths, key=worths.__getitem__)
    is_kept = (power.uses or power.costs) and question.when != "would-fall" and can_wait(appraiser, power)
    return (
        question.yes(best) if not is_kept and worths[best] + _moment_worth(appraiser, question) > 0 else question.no()
    )


def _aims(state: Encounter, question: Question) -> dict[str, Using]:
    """Return the power as it would be aimed at each target to choose from, by the target's id."""
    using = question.using
    if using.power.aim == "square":
        aims = {key: using.but(at=state.units[key].at, caught=(key,)) for key in question.targets}
    else:
        aims = {key: using.but(targets=(key,) * len(using.targets)) for key in question.targets}
    return aims or {"": using}


def _moment_worth(appraiser: Appraiser, question: Question) -> float:
    """Return the worth of what the power does to the moment itself: what it turns aside, or adds to a hit."""
    power, user = question.using.power, appraiser.user
    if question.when == "hits":
        return sum(mean_of(each.dice) for each in power.results if isinstance(each, ExtraDice))
    # A guard is offered only where it could make the attack miss.
    is_a_guard = question.when == "would-be-hit" and power.aim == "self" and power.has(Give)
    if not (is_a_guard or power.has(Avert, Halve)):
        return 0.0
    if question.when == "would-fall":
        return user.hp + 3 * appraiser.danger(user)
    return 1.5 * appraiser.danger(appraiser.state.units.get(question.other, user))
