"""Makes powers of a finished draft."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.effects import Effect
from ...model.powers import Power, Result
from ...model.triggers import Trigger
from ...rules.powers.results import Damage, Give, Save
from .draft import Branch, Draft, Facts, Placed
from .endings import is_lasting


def _of(placed: tuple[Placed, ...], branch: Branch) -> tuple[Result, ...]:
    return tuple([each.result for each in placed if each.branch == branch])


def _if(facts: Facts, results: tuple[Result, ...]) -> tuple[Result, ...]:
    """Return the results, each for only those targets of which the facts hold."""
    return (
        tuple([each.but(only_if=tuple(dict.fromkeys((*facts, *each.only_if)))) for each in results])
        if facts
        else results
    )


def _with_second_save(draft: Draft) -> tuple[Placed, ...]:
    """Return the results, with those of a second failure moved into the effect that the first one gives."""
    second, placed = _of(draft.results, "second"), list(draft.results)
    first = next((index for index, each in enumerate(placed) if each.branch == "failed" and is_lasting(each)), None)
    if second and draft.save and first is not None:
        save = Save(draft.save.against, draft.save.difficulty, second)
        again = Power(draft.power.name, (save,), price="free", aim="self", trigger=Trigger("turn-ends"))
        placed[first] = placed[first].with_effect(powers=(again.but(magical=draft.power.magical),))
    return tuple(placed)


def results_in(draft: Draft, facts: Facts = ()) -> tuple[Result, ...]:
    """Return the draft's results, with its save as one of them. All hold only if the `facts` do."""
    placed = _with_second_save(draft)
    failed, passed = _of(placed, "failed"), _of(placed, "passed")
    if not (draft.save and (failed or passed)):
        return _if(facts, _of(placed, "either"))
    place = next(index for index, each in enumerate(placed) if each.branch != "either")
    save = draft.save.but(failed=failed, passed=passed)
    return _if(facts, (*_of(placed[:place], "either"), save, *_of(placed[place:], "either")))


def powers_of(draft: Draft) -> Iterator[Power]:
    """Yield the draft's power. An attack that can be thrown, or made with two hands, is one power for each use."""
    power, save = draft.power, draft.save
    is_for_one = power.aim == "unit" and not power.trigger
    filters = draft.filters if draft.is_attack or not save else (*draft.filters, *save.only_if)
    needs, filters = (tuple(dict.fromkeys(filters)), ()) if is_for_one else ((), filters)
    power = power.but(needs=(*power.needs, *needs), results=results_in(draft, filters))
    if save and not (draft.is_attack or filters) and power.has(Save):
        yield _as_its_own_check(power, draft)
        return
    yield power
    if draft.two_handed:
        yield _with_dice(power, draft.two_handed).but(name=f"{power.name} (two hands)")
    if draft.instead:
        yield power.but(name=f"{power.name} (grapple)", results=draft.instead)
    if draft.thrown:
        near, far = draft.thrown
        ranged = _with_dice(power, draft.thrown_dice) if draft.thrown_dice else power
        yield ranged.but(name=f"{power.name} (ranged)", style="ranged", range=near, long_range=far)


def _as_its_own_check(power: Power, draft: Draft) -> Power:
    """Return the power with its save as its check, which previews show as a chance for each target."""
    assert draft.save
    outcomes = {"failed": "hit", "passed": "miss", "either": "always"}
    placed = [each for each in _with_second_save(draft) if each.branch != "second"]
    return power.but(
        results=tuple([each.result.but(on=outcomes[each.branch]) for each in placed]),
        check=True,
        save="half" if draft.save.half else "avoid",
        against=draft.save.against,
        difficulty=draft.save.difficulty,
    )


def _with_dice(power: Power, dice: str) -> Power:
    first, *rest = power.results
    return power.but(results=(first.but(dice=dice), *rest)) if isinstance(first, Damage) else power


def using(draft: Draft, other: Power, is_one_of_many: bool = False) -> Power:
    """Return a copy of another power for an entry that uses it, at the entry's own price and with its own results."""
    own, is_spell = draft.power, other.kind == "spell"
    if is_spell and own.trigger is None and (is_one_of_many or own.name.endswith("casting")):
        name = other.name
    elif own.name == f"{other.name.partition(' (')[0]} (legendary)":
        name = f"{other.name[:68]} (legendary)"
    else:
        name = f"{own.name[:38]} ({other.name[:38]})" if is_one_of_many or len(draft.options) > 1 else own.name
    more = tuple([each.but(to="user", on="always" if other.check else "hit") for each in results_in(draft)])
    power = other.but(
        name=name,
        results=(*other.results, *more),
        price=other.price if is_spell and own.price == "free" and not own.trigger else own.price,
        trigger=own.trigger or other.trigger,
        costs=(*own.costs, *other.costs),
        text=other.text if is_spell and other.text else own.text,
        higher=(),
    )
    if own.uses or own.recharge:
        is_shared = is_one_of_many or len(draft.options) > 1 or draft.moves_first
        return power.but(uses=own.uses, per=own.per, recharge=own.recharge, shares=own.name * is_shared)
    return power


def moving_first(draft: Draft) -> Power:
    """Return the use of a move and an attack in that order: the attack is offered once the monster has moved."""
    own, after = draft.power, Trigger("has-moved", offered=True)
    attacks = tuple(
        [each.but(name=f"{own.name[:38]}: {each.name[:38]}", price="free", trigger=after) for each in draft.options]
    )
    ready = Effect(own.name, "next-turn", until_attack=True, stacks=False, quiet=True, powers=attacks)
    shares = own.name if own.uses or own.recharge else ""
    return own.but(name=f"{own.name[:60]} (move first)", results=(*results_in(draft), Give(ready)), shares=shares)


def joining(attack: Power, more: tuple[Result, ...]) -> Power:
    """Return an attack with a trait's results. Extra damage that names no type is of the attack's own."""
    kind = next((each.type for each in attack.results if isinstance(each, Damage)), "")
    typed = (each.but(type=kind) if isinstance(each, Damage) and not each.type else each for each in more)
    return attack.but(results=(*attack.results, *typed))
