"""Zones, auras and traps as they are drawn, and how much of an area's shape players may know."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from ..board import Template
from ..board.bits import Grid
from ..board.board import Squares
from ..board.templates import POINTED, caught_squares
from ..kernel.game import game_of
from ..model.effects import Effect, listed_effects
from ..model.natures import nature_of_effect, nature_of_power
from ..model.powers import Nature
from ..model.state import Encounter
from ..model.units import PARTY, Unit
from ..records import Record, cached
from .auras import aura_squares
from .secrets import as_known, is_open_book


class ShownArea(Record):
    """An area as it is drawn: the `squares` that it catches, under the shape of its `templates` if those are known.

    An aura lies `around` its bearer.
    """

    name: str
    squares: Squares
    kind: Literal["zone", "aura", "trap", "spent trap"] = "zone"
    secret: bool = False
    around: Template | None = None
    difficult: bool = False
    obscures: bool = False
    templates: tuple[Template, ...] = ()
    nature: Nature = ""

    def seen_in(self, grid: Grid, sight: int) -> ShownArea:
        return self.but(squares=self.squares & sight, templates=seen_templates(grid, self.templates, sight))


def seen_templates(grid: Grid, templates: Iterable[Template], sight: int) -> tuple[Template, ...]:
    """Return the templates without their heights, or none if any starts from or points at a square out of `sight`."""
    flat = tuple(each.but(altitude=0, rise=0) for each in templates)
    ends = (at for each in flat for at in ((each.origin, each.towards) if each.outline in POINTED else (each.origin,)))
    return flat if all(grid.has(sight, at) for at in ends) else ()


def shown_areas(state: Encounter, of_party: bool = False) -> tuple[ShownArea, ...]:
    """Return the zones, auras, traps and areas of pending powers: all of them, or only those the party knows."""
    return _areas(state.layout, of_party)


@cached
def _areas(state: Encounter, of_party: bool) -> tuple[ShownArea, ...]:
    # An area round a target would follow it out of sight.
    known = as_known(state) if of_party else state
    board, units = state.board, known.units.values()

    def nature(effect: Effect, owner: Unit | None) -> Nature:
        # The powers that a foe's effect gives are secret.
        is_open = not of_party or (owner and is_open_book(owner))
        return nature_of_effect(effect if is_open else effect.but(powers=()))

    zones = (
        ShownArea(e.name, caught_squares(board, zone.template), secret=zone.secret).but(
            difficult=e.difficult,
            obscures=e.obscures,
            templates=(zone.template,),
            nature=nature(e, known.units.get(e.giver)),
        )
        for zone in known.zones
        for e in [zone.effect]
    )
    auras = (
        ShownArea(e.name, aura_squares(known, u, e), "aura", around=circle, nature=nature(e, u))
        for u in units
        if u.effects and u.at and u.standing and not u.secret
        for e in listed_effects(u.effects)
        if e.aura
        for circle in [Template("circle", u.at, e.aura, across=u.size)]
    )
    return (
        *zones,
        *_pending(known, [unit for unit in units if not of_party or (unit.side == PARTY and not unit.secret)]),
        *auras,
        *(ShownArea(t.name, t.squares(board.grid), "trap" if t.armed else "spent trap", t.secret) for t in known.traps),
    )


def _pending(state: Encounter, casters: Sequence[Unit]) -> Iterator[ShownArea]:
    """Yield the areas of the powers that these units have declared."""
    for name, area in game_of(state).powers.marked_areas(state, casters):
        powers = filter(None, (unit.sheet.power_named(name) for unit in casters))
        nature: Nature = next(map(nature_of_power, powers), "")
        yield ShownArea(name, caught_squares(state.board, area), templates=(area,), nature=nature)
