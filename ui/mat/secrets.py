"""What only the GM sees on the mat. It lies over the fog, with the seals that reveal it (X1)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import cos, radians, sin
from typing import NamedTuple

from engine.board import Mark
from engine.board.bits import Grid
from engine.board.board import Decal
from engine.board.templates import caught_squares
from engine.commands.props import SecretKind
from engine.model.state import Encounter
from engine.records import cached
from engine.visibility.areas import ShownArea
from ui.kit.html import Html, h, join
from ui.mat import ground, props
from ui.mat.areas import named
from ui.mat.geometry import Point

_LONGEST_NAME = 40


class Secret(NamedTuple):
    """A secret on the mat. Commands identify it by `kind` and `number`, its index. Any seal is drawn `at` a point."""

    kind: SecretKind
    number: int
    name: str
    at: Point


def _name(mark: Mark) -> str:
    return mark.text[:_LONGEST_NAME] or "Mark"


@cached
def secrets_of(state: Encounter) -> tuple[Secret, ...]:
    return tuple(_secrets(state))


def _secrets(state: Encounter) -> Iterator[Secret]:
    board = state.board
    for index, pin in enumerate(state.pins):
        if pin.secret:
            yield Secret("pin", index, pin.label, (pin.at[0] + 0.5, pin.at[1] + 0.5))
    for index, trap in enumerate(state.traps):
        if trap.secret:
            yield Secret("trap", index, trap.name, (trap.at[0] + trap.width, trap.at[1]))
    for index, stairs in enumerate(state.stairs):
        if stairs.secret:
            yield Secret("stairs", index, stairs.label, (stairs.at[0] + 1, stairs.at[1]))
    for index, door in enumerate(board.portals):
        if door.secret:
            x1, y1, x2, y2 = door.line
            yield Secret("door", index, ground.SECRET_DOOR, ((x1 + x2) / 2, (y1 + y2) / 2))
    for index, light in enumerate(state.lights):
        if light.secret:
            yield Secret("light", index, light.label, (light.at[0] + 0.95, light.at[1] + 0.1))
    for index, zone in enumerate(state.zones):
        if zone.secret:
            x, y, length = next(board.grid.runs(caught_squares(board, zone.template)), (*zone.template.origin, 1))
            yield Secret("zone", index, zone.effect.name, (x + length, y + 0.2))
    for index, decal in enumerate(board.decals):
        if decal.secret:
            yield Secret("decal", index, decal.name, _corner_of(decal))
    for index, mark in enumerate(board.marks):
        if mark.secret:
            start = mark.points[0]
            yield Secret("mark", index, _name(mark), (start[0], start[1] - 0.5) if mark.text else start)


def _corner_of(decal: Decal) -> Point:
    """Return the corner of a prop that is at its top right until it is turned."""
    (x, y), along, aside = decal.at, cos(radians(decal.turn)) / 2, sin(radians(decal.turn)) / 2
    return x + decal.width * along + decal.height * aside, y + decal.width * aside - decal.height * along


def marks(drawn: Sequence[Mark]) -> Html:
    return join(
        h(
            "g.secret-mark",
            not mark.text and h("path.secret-halo", d=ground.through(mark.points) + "h0"),
            ground.mark(mark),
            data_secret=_name(mark),
        )
        for mark in drawn
        if mark.secret
    )


def areas(grid: Grid, secret: Sequence[ShownArea]) -> Html:
    zones = (h("g.secret-zone", named(grid, [area]), data_secret=area.name) for area in secret if area.kind == "zone")
    return join(zones, props.traps(grid, [area for area in secret if area.kind != "zone"]))


def sealed(state: Encounter) -> list[Secret]:
    """Return the secrets that get a seal. Pins and doors are tapped in play, where a slip must not reveal them."""
    return [secret for secret in secrets_of(state) if secret.kind not in ("pin", "door")]


def seals(secrets: Sequence[Secret]) -> Html:
    return join(
        h(
            "g.seal",
            h("title", f"Reveal {secret.name}"),
            h("g", h("circle", r=0.19), ground.symbol("eye-off", 0, 0, 0.25)),
            transform=f"translate({secret.at[0]:g} {secret.at[1]:g})",
            data_seal=secret.name,
        )
        for secret in secrets
    )
