"""An encounter made from a seat's snapshot alone. Whatever is planned on it cannot depend on a secret."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Literal

from ..board.bits import Grid
from ..kernel.game import AnyGame, game_named
from ..model.props import Light, Trap
from ..model.state import Encounter, Fog
from ..model.units import Unit
from ..records import cached
from ..visibility.areas import ShownArea
from ..visibility.light import carried_by
from ..visibility.players import Figure, PlayersView
from .snapshot import SeatSnapshot

# A stranger's maximum HP is made up, as only its fraction of health is known.
_SOME_HP = 1_000


class KnownEncounter(Encounter):
    """An encounter as one seat knows it. `own` are that seat's units; `strangers` have made-up numbers."""

    own: tuple[str, ...] = ()
    strangers: tuple[str, ...] = ()
    decided: str = ""
    areas: tuple[ShownArea, ...] = ()

    @property
    def outcome(self) -> str:
        """The outcome as the GM's page sent it. It cannot be worked out here, as unseen foes may remain."""
        return self.decided

    @property
    def in_play(self) -> tuple[str, ...]:
        return tuple([key for key in super().in_play if key in self.own])

    @property
    def unexplored(self) -> int:
        return 0 if self.fog.mode == "off" else self.board.grid.all & ~self.fog.revealed

    def zone_squares(self, feature: Literal["difficult", "obscures"]) -> int:
        return reduce(or_, (area.squares for area in self.areas if getattr(area, feature)), 0)

    def knows_numbers_of(self, unit: str) -> bool:
        return unit not in self.strangers


@cached
def known_encounter(snapshot: SeatSnapshot, own: tuple[str, ...]) -> KnownEncounter:
    """Return the encounter as the seat with the units `own` knows it. Raises `BadInput` for an unknown game."""
    view, game = snapshot.view, game_named(snapshot.game).under(snapshot.settings)
    grid = view.board.grid
    return KnownEncounter(
        game=snapshot.game,
        name="The table",
        settings=snapshot.settings,
        play=snapshot.play,
        board=view.board,
        mat=view.mat,
        fog=Fog() if view.revealed == grid.all else Fog("painted", view.revealed),
        units={figure.id: snapshot.units.get(figure.id) or _stranger(figure, game) for figure in view.figures},
        phase=snapshot.phase,
        round=view.round,
        order=snapshot.order,
        slot=snapshot.slot,
        due=snapshot.due,
        turns=snapshot.turns,
        real_dice=snapshot.real_dice,
        serial=len(snapshot.order),
        clock=1,
        lights=tuple(_lights(snapshot)),
        traps=tuple(_traps(view, grid)),
        own=tuple([key for key in own if key in snapshot.units]),
        strangers=tuple([figure.id for figure in view.figures if figure.id not in snapshot.units]),
        decided=snapshot.outcome,
        areas=view.zones,
    )


@cached
def _stranger(figure: Figure, game: AnyGame) -> Unit:
    sheet = game.sheet(figure.name, _SOME_HP, figure.size, figure.icon, figure.portrait).but(**game.forms.defenceless)
    sheet = sheet.but(flying=int(figure.altitude > 0))
    hp = round(figure.health * _SOME_HP)
    left = bool(hp) and not figure.standing
    return Unit(
        figure.id, sheet, figure.side, hp, game.fresh_status(sheet), figure.at, left=left, altitude=figure.altitude
    )


def _lights(snapshot: SeatSnapshot) -> Iterator[Light]:
    """Yield a fixed light for each visible glow that no known unit carries."""
    carried = {source[:3] for unit in snapshot.units.values() if (source := carried_by(unit))}
    for glow in snapshot.view.glows:
        if (glow.at, glow.size, glow.radius) not in carried:
            yield Light(glow.at, glow.radius + glow.size - 1)


def _traps(view: PlayersView, grid: Grid) -> Iterator[Trap]:
    for area in view.zones:
        if area.kind == "trap":
            left, top, right, bottom = grid.bounds(area.squares)
            yield Trap((left, top), area.name, right - left, bottom - top, secret=False)
