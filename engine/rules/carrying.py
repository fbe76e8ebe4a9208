"""Moves all that is tied to a square, when the mat is resized or its picture is lined up (T16)."""

from __future__ import annotations

from collections.abc import Callable

from ..board import Square
from ..kernel.step import Step
from ..model.powers import Using
from ..records.record import R, rewritten


def carry_squares(step: Step, moved: Callable[[Square], Square]) -> None:
    """Move the pins, stairs, lights, parked units and pending aims. What has a size is left to the caller."""

    def with_aims_moved(record: R) -> R:
        return rewritten(record, Using, lambda using: using.shifted(moved))

    state = step.state
    step.change(
        pins=tuple(pin.but(at=moved(pin.at)) for pin in state.pins),
        stairs=tuple(stairs.but(at=moved(stairs.at)) for stairs in state.stairs),
        lights=tuple(light.but(at=moved(light.at)) for light in state.lights),
        parked={key: at and moved(at) for key, at in state.parked.items()},
        play=with_aims_moved(state.play),
        turns={key: t.but(passed=(), came_from=t.came_from and moved(t.came_from)) for key, t in state.turns.items()},
    )
    step.put(*(unit.but(status=with_aims_moved(unit.status)) for unit in state.units.values()))
