"""Powers as the page offers them. An aim of several parts is asked for one part at a time."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence

from ..board import Square
from ..kernel.command import Command
from ..kernel.game import AnyGame, game_of
from ..kernel.offers import Ask, Meter, Offer
from ..model.powers import Power, Using
from ..model.state import Encounter
from ..model.units import Unit
from ..rules.powers.aims import is_for, needs_square, reach_of_power, reaches, traveller, unmet_needs
from ..rules.powers.paying import as_paid, counters_to_choose, further_powers, power_of, with_strike
from ..rules.powers.results import (
    Damage,
    Pace,
    Wall,
    results_of,
)
from ..rules.powers.sentences import sentence
from ..rules.powers.supplies import shortages, supply
from ..visibility.fog import name_for_gm
from .deeds import Deed
from .flying import flying_offers
from .powers import Use
from .reacting import LetGo, SetHabit

STUNT = "stunt"


class PowerOffer(Offer):
    command: Use
    beams: bool = False

    def aimed(self, target: str = "", at: Square | None = None) -> Use:
        use = self.command
        if self.aim == "around":
            return use
        if at is None and target in use.targets and not self.beams:
            # A second tap takes a unit off the list.
            return use.but(targets=tuple(key for key in use.targets if key != target))
        if at is None:
            return use.but(targets=(*use.targets, target))
        return use.but(to=at) if self.aim == "corner" and use.at else use.but(at=at)

    @property
    def chosen(self) -> tuple[str, ...]:
        return self.command.targets

    def after(self, state: Encounter, aimed: Command, stop: bool = False) -> Offer | None:
        assert isinstance(aimed, Use)
        using, user = aimed.shaped(state), state.units[aimed.by]
        if using is None or self.aim == "around":
            return None
        power, chosen, offer = using.power, len(aimed.targets), self.but(command=aimed, asks=(), can_stop=False)
        if power.aim == "unit" and chosen < power.count and not stop and aimed.at is None:
            what = "Attack" if power.beams else "Target"
            prompt = f"{what} {chosen + 1} of {power.count}" if power.count > 1 else ""
            return offer.but(aim=power.meant_for, prompt=prompt, can_stop=chosen > 0)
        if power.has(Wall) and user.at and aimed.to in (None, aimed.at):
            return offer.but(aim="corner", prompt=f"Choose the corner where it {'ends' if aimed.at else 'starts'}.")
        moved = traveller(state, user, using)
        if needs_square(power) and aimed.at is None and (moved or user).at:
            return offer.but(aim="square", prompt=f"Choose a square for {moved.name}." if moved else "")
        if power.aim == "self" and power.area != "none" and user.at and aimed.at is None:
            return offer.but(aim="around")
        return None


def _is_a_dash(power: Power) -> bool:
    """Return whether a power only gives its user more movement, at no cost beyond its price."""
    if power.aim != "self" or power.check or power.is_limited or not power.results:
        return False
    return all(isinstance(each, Pace) and each.percent > 0 for each in power.results)


def power_offer(state: Encounter, unit: Unit, written: Power, is_stunt: bool = False, keep: bool = False) -> Offer:
    game = game_of(state)
    power = game.powers.shaped(unit, as_paid(unit, (written.strikes and with_strike(state, unit, written)) or written))
    use = Use(unit.id, power.name, stunt=written if is_stunt else None, keep=keep)
    offer = PowerOffer(
        key=f"power {power.name}",
        label=power.name,
        command=use,
        icon=_icon(game, power),
        usual=not written.trigger,
        note=sentence(game, written),
        role="attack" if power.has(Damage) and power.meant_for == "foe" else "dash" if _is_a_dash(power) else "",
        range=reach_of_power(power),
        area=None if power.area == "none" else (power.area, power.area_size),
        area_width=power.area_width,
        area_flows=power.flows,
        supply=supply(unit, power),
        beams=power.beams,
    )
    first = offer.after(state, use) or offer
    if payable := counters_to_choose(unit, written):
        first = first.but(asks=(Ask("paid_from", "Which slot?", "one", tuple((name, name) for name in payable)),))
    if options := written.options:
        first = first.but(asks=(*first.asks, Ask("option", "Choose", "one", tuple((each, each) for each in options))))
    if power.area != "none" and unit.at is None:
        present = [other for other in state.units.values() if reaches(game.damage, other, power.results)]
        choices = tuple((other.id, name_for_gm(state, other)) for other in present if is_for(unit, power, other))
        return first.but(
            asks=(
                *first.asks,
                Ask("caught", "Who is caught?", "many", choices),
            )
        )
    return first


def _icon(game: AnyGame, power: Power) -> str:
    kind = game.powers.kind_of(power)
    if kind == game.forms.powers.kind_for.get("item"):
        return "flask-round"
    if "attack" in game.powers.bars(power, False):
        return "sword"
    return results_of(power)[0].ICON if power.results else "hand"


def offers_in_phase(state: Encounter, unit: Unit) -> Sequence[Offer]:
    """Return the unit's offers. While it explores, those that need a turn are left out (X16)."""
    offers = game_of(state).forms.offers(state, unit)
    if state.phase != "exploring":
        return offers
    return [offer for offer in offers if not isinstance(offer.command, Deed) or offer.command.EXPLORES]


def by_hand(powers: Iterable[Power]) -> list[Power]:
    """Return the powers that a unit can choose to use: all but those that go off by themselves."""
    return [power for power in powers if not power.trigger or power.trigger.offered]


def further_offers(state: Encounter, unit: Unit, replaced: Container[str] = ()) -> Iterator[Offer]:
    """Yield flying, the powers that effects give, the common actions but those `replaced`, and letting go."""
    yield from flying_offers(unit)
    if unit.effects or state.settings.actions:
        for power in by_hand(further_powers(state, unit)):
            if power.name not in replaced and power_of(state, unit, power.name):
                # A common action that is only for some plight, such as Stand up, is offered only then, but on view.
                is_for_a_plight = power.aim == "self" and bool(power.needs)
                if not (is_for_a_plight and unmet_needs(state, unit, Using(power))):
                    offer = power_offer(state, unit, power)
                    yield offer.but(usual=offer.usual and (is_for_a_plight or power not in state.settings.actions))
    if unit.concentrating:
        yield Offer("let go", f"End {unit.concentrating}", LetGo(unit.id), "brain", note="Stop concentrating")


def habit_offers(unit: Unit) -> Iterator[Offer]:
    """Yield an offer to forget each of the unit's habits, which also shows that it has them (R2)."""
    for name, take in unit.habits.items():
        label = f"{'Always' if take else 'Never'} {name}: ask again"
        note = f"{unit.name} {'always' if take else 'never'} uses {name}, and is not asked"
        yield Offer(f"habit {name}", label, SetHabit(unit.id, name), "reply", usual=True, note=note)


def reaction_meters(state: Encounter, unit: Unit) -> Iterator[Meter]:
    """Yield the one reaction of a game that has no budget for it, if the unit has a trigger that would take it (R2)."""
    if any(power.trigger and power.price != "free" for power in (*unit.sheet.repertoire, *further_powers(state, unit))):
        yield Meter("Reaction", "pips", int(not unit.recent.reacted), 1, rule="R2")


def power_offers(state: Encounter, unit: Unit) -> Iterator[Offer]:
    return (power_offer(state, unit, power) for power in by_hand(unit.sheet.repertoire))


def stunt_offer(unit: Unit) -> Offer:
    """Return the offer of a stunt. Its power is an empty placeholder, which the page has the GM fill in."""
    note = "Make up a power on the spot"
    return Offer(STUNT, "Stunt", Use(unit.id, stunt=Power("Stunt", aim="self")), "lightbulb", note=note, whose="asks")


def last_resorts(state: Encounter, unit: Unit) -> list[Offer]:
    """Return offers for the powers that a fallen unit could use now (P8)."""
    powers = () if unit.hp or unit.left else unit.sheet.repertoire
    return [
        power_offer(state, unit, each)
        for each in powers
        if each.while_fallen and not each.trigger and not shortages(unit, each)
    ]
