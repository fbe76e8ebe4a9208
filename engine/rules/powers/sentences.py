"""A power in plain words, made from its data."""

from __future__ import annotations

from itertools import groupby

from ...kernel.game import AnyGame
from ...model import trigger_words
from ...model.effects import Effect
from ...model.powers import Part, Power, Routine
from ...model.summary import sentence_of
from ...records import cached
from ...words import amount_of, capitalised, counted, listed, signed
from .results import (
    Teleport,
    results_of,
)
from .wording import Wording


def sentence(game: AnyGame, power: Power) -> str:
    """Describe a power, as in "Fast cast, cooldown 6. 3d6 Fire to a creature."."""
    return _sentence(power, game)


def whole_sentence(game: AnyGame, power: Power) -> str:
    """Describe a power on a sheet: its sentence, and then the part that is left to the GM."""
    return f"{sentence(game, power)} Left to the GM: {power.by_hand}" if power.by_hand else sentence(game, power)


@cached
def _sentence(power: Power, game: AnyGame) -> str:
    terms, does = _terms(game, power), results_sentence(game, power)
    if power.trigger:
        moment = capitalised(trigger_words.trigger(power.trigger, game.scale))
        does = f"{moment}: {does[:1].lower()}{does[1:]}" if does else f"{moment}."
    return f"{capitalised(terms)}. {does}".strip() if terms else does


def outcomes(power: Power) -> dict[str, str]:
    """Return the label for each value of a result's `on`."""
    if power.save:
        return {"hit": "On a failed save", "miss": "On a save", "always": "Save or not"}
    if power.contest:
        return {"hit": "On a success", "miss": "On a failure", "always": "Win or lose"}
    return {"hit": "On a hit", "miss": "On a miss", "always": "Hit or miss"}


def results_sentence(game: AnyGame, power: Power) -> str:
    """Return what the power's results do, with a sentence for each outcome of its check."""
    words = Wording(game, power, sentence)
    sentences = ["Makes its best melee attack."] if power.strikes else []
    for on, results in groupby(results_of(power), lambda result: result.on if power.check else "hit"):
        lead = f"{outcomes(power)[on].lower()}, " if on != "hit" or sentences else ""
        if power.beams and power.count > 1 and not sentences:
            lead = f"{power.count} attacks, each: {lead}"
        sentences.append(f"{capitalised(lead + words.phrases(list(results)))}.")
    return " ".join(sentences)


def _terms(game: AnyGame, power: Power) -> str:
    rules, forms = game.powers, game.forms.powers
    # A trigger that is free and automatic reads as a plain fact about its bearer.
    just_happens = power.trigger and not power.trigger.offered and power.price == "free"
    reach = power.range if power.aim != "self" or power.has(Teleport) else None
    terms = [
        "" if just_happens else rules.kinds["attack" if power.strikes else rules.kind_of(power)],
        f"from {power.gear}" if power.gear else "",
        "" if just_happens else (forms.reaction_price if power.trigger else forms.price_name)(power),
        "asks first" if power.trigger and power.trigger.offered else "",
        "" if reach is None else f"range {game.scale.brief(reach)}",
        f"long range {game.scale.brief(power.long_range)}" if power.long_range else "",
        power.style,
        "magical" if power.magical else "",
        forms.check_name(power) if power.check else "",
        *(trigger_words.roll_modifier(each, game.scale, trigger_words.OF_A_RESULT) for each in power.rolls),
        "hits without a roll" if power.unerring else "",
        f"all within {game.scale.brief(power.spread)} of the first" if power.spread else "",
        "not in a fight" if power.lengthy else "",
        "spreads round corners" if power.flows else "",
        "ignores cover" if power.ignores_cover else "",
        f"only{trigger_words.only_if(power.needs, game.scale, trigger_words.OF_A_RESULT)}" if power.needs else "",
        f"at {signed(power.bonus)}" if power.bonus else "",
        "concentration" if power.concentration else "",
        f"recharges on {power.recharge}{'–6' if power.recharge < 6 else ''}" if power.recharge else "",
        f"cooldown {power.cooldown}" if power.cooldown else "",
        f"{_times(power.uses)} {'between rests' if power.per == 'short-rest' else f'a {power.per}'}"
        if power.uses
        else "",
        f"shared as {power.shares}" if power.shares and (power.uses or power.recharge) else "",
        f"costs {costs(power)}" if power.costs or power.hp_cost or power.hp_share else "",
        _higher(game, power),
        "even while fallen" if power.while_fallen else "",
    ]
    return ", ".join(filter(None, terms))


def _times(uses: int) -> str:
    return {1: "once", 2: "twice"}.get(uses, f"{uses} times")


def costs(power: Power) -> str:
    paid = [amount_of(cost.count, cost.counter) for cost in power.costs]
    health = (f"{power.hp_cost} HP" if power.hp_cost else "", f"{power.hp_share}% of its HP" if power.hp_share else "")
    return listed([*paid, *filter(None, health)])


def _higher(game: AnyGame, power: Power) -> str:
    targets = counted(power.higher_targets, "more target") if power.higher_targets else ""
    size = f"{game.scale.brief(power.higher_size)} more area" if power.higher_size else ""
    longer = "ten times as long" if power.higher_lasts else ""
    gains = listed(filter(None, (power.higher_dice and f"{power.higher_dice} more", targets, size, longer)))
    steps = "each step" if power.higher_every == 1 else f"every {power.higher_every} steps"
    more = f" ({gains} for {steps} up)" if gains else ""
    return f"or paid from {listed(power.higher, 'or')}{more}" if power.higher and power.costs else ""


def effect_sentence(game: AnyGame, effect: Effect) -> str:
    """Return what a trait or a condition does, with the whole of any powers that it gives."""
    does = Wording(game, Power(effect.name), sentence).workings(effect)
    return sentence_of(*does) if does else "Does nothing by itself."


def routine_sentence(routine: Routine) -> str:
    """Describe a routine, as in "Bite once and Claw twice, for the cost of one."."""

    def words(part: Part) -> str:
        if len(part.powers) > 1:
            return f"any {part.count} of {listed(part.powers)}" if part.count > 1 else listed(part.powers, "or")
        return f"{part.powers[0]} {_times(part.count)}"

    return capitalised(f"{listed(map(words, routine.parts))}, for the cost of one.")
