"""What a player asks to do, in words for the GM."""

from __future__ import annotations

from collections.abc import Iterator

from ..commands.engaging import Engage
from ..commands.flying import Fly
from ..commands.moving import Move
from ..commands.powers import Use
from ..kernel.command import Command
from ..kernel.game import game_of
from ..kernel.offers import Offer
from ..model.powers import Power
from ..model.state import Encounter
from ..model.summary import named
from ..model.units import Unit
from ..rules.powers.aims import caught_by
from ..rules.powers.sentences import sentence
from ..words import listed, square_name

_MOST_NAMED = 12


def in_words(state: Encounter, unit: Unit, command: Command, offer: Offer | None) -> str:
    """Return a sentence that covers everything in the command, as the GM answers it with one tap."""
    fields = vars(command)
    keys = (fields.get("target", ""), *fields.get("targets", ()), *fields.get("caught", ()))
    targets = [state.units[key] for key in dict.fromkeys(keys) if key in state.units]
    at = fields.get("at")
    aim = f" on {named(targets)}" if targets else f" at {square_name(at)}{_catch(state, unit, command)}" if at else ""
    return " ".join([f"{unit.name}: {_deed(state, command, offer)}{aim}.", *_details(state, command, offer)])


def _catch(state: Encounter, unit: Unit, command: Command) -> str:
    """Return who is in the area of a power that is aimed at a square, as nobody counts columns at the table."""
    power = command.written(state, unit) if isinstance(command, Use) else None
    if not (isinstance(command, Use) and isinstance(power, Power) and power.area != "none"):
        return ""
    caught = caught_by(state, unit, command.using(state, power))
    return f", catching {named((state.units[key] for key in caught), _MOST_NAMED) if caught else 'nobody'}"


def _deed(state: Encounter, command: Command, offer: Offer | None) -> str:
    if isinstance(command, Move):
        return f"move to {square_name(command.to)}" if command.to else f"move {command.squares} squares"
    if isinstance(command, Fly):
        return f"{'rise' if command.rise > 0 else 'sink'} {game_of(state).scale.words(abs(command.rise))}"
    if isinstance(command, Engage):
        attack = command.offer(state)
        return (f"move to {square_name(command.to)}, then " if command.to else "") + (attack.label if attack else "")
    if isinstance(command, Use) and command.stunt:
        return f"the stunt {command.stunt.name}"
    return offer.label if offer else "end the turn"


def _details(state: Encounter, command: Command, offer: Offer | None) -> Iterator[str]:
    if isinstance(command, Use) and command.stunt:
        yield sentence(game_of(state), command.stunt)
        if command.keep:
            yield "It is kept on the sheet."
    for ask in offer.asks if offer else ():
        value, labels = vars(command)[ask.field], dict(ask.choices)
        if value and not ask.by_gm and ask.field not in ("target", "targets", "caught"):
            said = value if isinstance(value, tuple) else (value,)
            chosen = listed(labels.get(each, str(each)) for each in said)
            yield f"“{value}”" if ask.kind == "text" else f"{ask.label.rstrip('?…')}: {chosen}."
