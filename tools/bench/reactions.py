"""A fight in which every unit has a reaction."""

from engine.model.state import Encounter
from engine.powers import Power, Trigger

_PARTING = Power("Parting blow", trigger=Trigger("leaves-reach", offered=True), strikes=True)


def with_reactions(state: Encounter) -> Encounter:
    """Return the state with an attack for every unit, against whoever leaves its reach."""
    plain = {unit.sheet for unit in state.units.values()}
    sheets = {sheet: sheet.but(repertoire=(*sheet.repertoire, _PARTING)) for sheet in plain}
    return state.but(units={key: unit.but(sheet=sheets[unit.sheet]) for key, unit in state.units.items()})
