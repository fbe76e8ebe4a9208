"""What a power would do on the mat if it hit, for drawing while it is aimed."""

from __future__ import annotations

from typing import NamedTuple

from ..board import Segment, Square
from ..board.templates import Template, caught_squares
from ..commands.powers import Use
from ..kernel.command import Command
from ..kernel.step import QuietStep
from ..model.natures import nature_of_power
from ..model.powers import Nature
from ..model.state import Encounter
from ..model.units import Unit
from ..rules.powers.results import Summon, Wall, results_of
from ..rules.powers.use import PowerResolution


class Foresight(NamedTuple):
    """A preview of a power. `moves` pairs each moved unit with its present square, which is None for a summon."""

    area: int = 0
    moves: tuple[tuple[Unit, Square | None], ...] = ()
    wall: Segment | None = None
    templates: tuple[Template, ...] = ()
    nature: Nature = ""


def foresee(state: Encounter, command: Command) -> Foresight:
    using = command.shaped(state) if isinstance(command, Use) else None
    if using is None or not isinstance(command, Use):
        return Foresight()
    # A trap stops a push, but its own dice are not foreseen.
    traps = tuple(trap.but(results=()) for trap in state.traps)
    power, step = using.power, QuietStep(state.but(traps=traps) if traps else state)
    moving = tuple(each for each in results_of(power) if each.MOVES or isinstance(each, Summon))
    resolution = PowerResolution(step, command.by, using.but(power=power.but(results=moving)))
    area = 0
    templates = tuple(each for volley in resolution.volleys for each in volley.areas) if power.area != "none" else ()
    for template in templates:
        area |= caught_squares(state.board, template)
    if moving and not command.plan(state).final:
        resolution.run(rolls=False)
    was = {key: unit.at for key, unit in state.units.items()}
    moves = tuple((unit, was.get(key)) for key, unit in step.state.units.items() if unit.at != was.get(key))
    wall = (*using.at, *(using.to or using.at)) if using.at and power.has(Wall) else None
    return Foresight(area, moves, wall, templates, nature_of_power(power))
