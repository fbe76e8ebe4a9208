"""Results that change the mat or add to it. Each happens once, whoever is caught (P15, P16)."""

from __future__ import annotations

from typing import Annotated, Literal, Self, final

from .... import limits
from ....board import Portal, Square, Template
from ....kernel.game import AnyGame
from ....kernel.step import Step
from ....model.effects import Effect
from ....model.events import Acted, Announced, GmNote
from ....model.powers import MOST_TARGETS, Power
from ....model.state import Zone
from ....model.summary import named
from ....model.units import Sheet, Summoning, Unit
from ....records import Field
from ....visibility.fog import is_shown
from ....words import counted
from ...doors import door_at, try_door
from ...ids import new_ids
from ...naming import name_newcomers
from ...off_mat import show_off_mat
from ...order import seat_after
from ..resolution import Resolution
from ..shoving import free_square
from ..wording import Wording
from ..zone_places import destination, own_zone
from .base import Behaviour, Delivery
from .moving import Distance, Teleport

Rounds = Annotated[int, Field("Rounds", 0, 10_000, "0 for the whole fight.")]
Change = Literal["door", "difficult", "solid", "open"]
CHANGES: dict[Change, str] = {
    "door": "opens or shuts a door",
    "difficult": "makes a square difficult",
    "solid": "blocks a square",
    "open": "clears a square",
}


def _for_rounds(rounds: int) -> str:
    return f"for {counted(rounds, 'round')}" if rounds else "for the fight"


@final
class LayZone(Behaviour, tag="result/zone"):
    """A result that leaves the power's area on the mat, as a zone with this effect.

    One that is `beside` its target is a single square, such as a floating weapon, and replaces its user's last.
    """

    TITLE, ICON, ONCE = "Zone", "cloud", True

    effect: Annotated[Effect, Field("Effect")]
    rounds: Rounds = 0
    beside: Annotated[bool, Field("One square, beside the target", rule="P15")] = False

    @classmethod
    def fresh(cls, game: AnyGame, power: Power) -> Self:
        return cls(game.effect(power.name, "always"), 3)

    @property
    def leaning(self) -> int:
        return 1 if self.effect.leaning > 0 else -1

    @property
    def given_effect(self) -> Effect:
        return self.effect

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        step, name = use.step, self.effect.name
        areas = [area for volley in use.volleys for area in volley.areas]
        if self.beside and (start := step.unit(use.by).at) and (at := destination(step.state, use.using, start)):
            areas, last = [Template("circle", at, 0)], own_zone(step.state, use.by, name)
            step.change(zones=tuple([zone for zone in step.state.zones if zone is not last]))
        if not areas:
            step.log(GmNote(f"Off the mat, the zone of {name} is yours to keep track of.", rule="P15"))
        elif len(step.state.zones) + len(areas) > limits.ZONES:
            step.log(GmNote(f"No zone of {name} is laid: that is past the limit of {limits.ZONES} zones.", rule="P15"))
        else:
            keeper = use.by if use.power.concentration else ""
            giver = use.by if self.effect.powers or self.beside else ""
            effect = self.effect.but(lasts="always", giver=giver, sustainer=keeper, level=use.power.level)
            laid = (Zone(area, effect, use.scaled_duration(self.rounds)) for area in areas)
            step.change(zones=(*step.state.zones, *laid))
            step.log(Acted(f"{step.unit(use.by).name} lays a zone of {name}.", rule="P15", unit=use.by))

    def phrase(self, words: Wording) -> str:
        does = ", ".join(words.workings(self.effect))
        area = "a square beside its target" if self.beside else words.area()
        return f"leaves {area} as a zone {_for_rounds(self.rounds)}{does and f' ({does})'}"

    def nonsense(self, power: Power) -> str:
        if self.beside:
            return "" if power.aim == "unit" else "its zone stands beside a creature, so it must be aimed at one"
        if not self.effect.acts_as_a_zone:
            return "a zone needs something to do each turn"
        return "a zone needs an area" if power.area == "none" else ""


@final
class MoveZone(Behaviour, tag="result/move-zone"):
    """A result that moves a zone that the user laid: to the square aimed at, or beside the unit."""

    TITLE, ICON, ONCE = "Move a zone", "move", True

    zone: Annotated[str, Field("Zone's name", 1, 80)] = "Zone"
    squares: Distance = 4

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        step, zone = use.step, own_zone(use.step.state, use.by, self.zone)
        if zone and (at := destination(step.state, use.using, zone.template.origin)):
            moved = zone.but(template=zone.template.but(origin=at))
            step.change(zones=tuple([moved if each is zone else each for each in step.state.zones]))

    def phrase(self, words: Wording) -> str:
        goal = "beside its target" if words.power.aim == "unit" else "to a square"
        return f"moves the user's {self.zone} up to {words.distance(self.squares)} {goal}"

    def nonsense(self, power: Power) -> str:
        return "it moves a zone, so it must be aimed at a creature or a square" if power.aim == "self" else ""


@final
class Wall(Behaviour, tag="result/wall"):
    """A result that raises a wall or a window between two corners of the grid."""

    TITLE, ICON, ONCE = "Wall", "brick-wall", True
    NEEDS_A_SQUARE = True

    squares: Distance = 6
    window: Annotated[bool, Field("Can be seen through", rule="T11")] = False
    rounds: Rounds = 0

    def fault(self, power: Power) -> str:
        if power.aim != "square" or power.area != "none" or power.has(Teleport):
            return "raises a wall, so it must be aimed at a square, with no area and no teleport"
        return ""

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        step, using, board = use.step, use.using, use.step.state.board
        if using.at is None or using.to is None:
            step.log(GmNote("Off the mat, the wall is yours to keep track of.", rule="P15"))
        elif len(board.walls) + len(board.portals) >= limits.WALLS:
            step.log(GmNote(f"No wall is raised: that is past the limit of {limits.WALLS:,} walls.", rule="P15"))
        else:
            line = (*using.at, *using.to)
            raised = Portal(line, "window" if self.window else "wall", rounds=use.scaled_duration(self.rounds))
            raised = raised.but(sustainer=use.by) if use.power.concentration else raised
            step.change(board=board.with_raised([*board.raised, raised]))
            step.log(Acted(f"{step.unit(use.by).name} raises a wall.", rule="P15", unit=use.by))

    def phrase(self, words: Wording) -> str:
        kind = "see-through wall" if self.window else "wall"
        return f"raises a {kind} of up to {words.distance(self.squares)} {_for_rounds(self.rounds)}"


@final
class Alter(Behaviour, tag="result/alter"):
    """A result that changes the ground of the square aimed at, or opens or shuts a door that touches it."""

    TITLE, ICON, ONCE = "Alter a square", "door-open", True

    change: Annotated[Change, Field("Change")] = "difficult"

    def nonsense(self, power: Power) -> str:
        return "" if power.aim == "square" else "it alters a square, so it must be aimed at one"

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        step, at, board = use.step, use.using.at, use.step.state.board
        if at is None or not board.holds(at):
            return
        if self.change != "door":
            step.change(board=board.painted(board.grid.bit(at), self.change))
            step.log_edit(f"1 square made {self.change}.")
        elif (door := door_at(board, at)) is not None and try_door(step, door):
            step.log_edit(f"A door {'opens' if step.state.board.portals[door].open else 'closes'}.")

    def phrase(self, words: Wording) -> str:
        return CHANGES[self.change]


@final
class Summon(Behaviour, tag="result/summon"):
    """A result that adds units from a sheet, on the user's side."""

    TITLE, ICON, ONCE = "Summon", "paw-print", True

    sheet: Annotated[Sheet, Field("Sheet")]
    count: Annotated[int, Field("Count", 1, MOST_TARGETS)] = 1
    rounds: Rounds = 0

    @classmethod
    def fresh(cls, game: AnyGame, power: Power) -> Self:
        return cls(game.sheet("Creature"), rounds=3)

    def fault(self, power: Power) -> str:
        if any(other.has(Summon) for other in self.sheet.repertoire):
            return f"could go on without end: {self.sheet.name} is summoned, and so cannot summon"
        return ""

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        step, user = use.step, use.step.unit(use.by)
        places = (use.using.at, *(step.unit(key).at for key in delivery.volley.targets), user.at)
        arrivals = self._arrive(use, user, next(filter(None, places), None))
        if len(arrivals) < self.count:
            step.log(GmNote(f"There is no room for {self.count - len(arrivals)} × {self.sheet.name}.", rule="P16"))
        if arrivals:
            _introduce(step, user, arrivals)

    def _arrive(self, use: Resolution, user: Unit, near: Square | None) -> list[Unit]:
        step, sheet = use.step, use.game.fitted(self.sheet)
        status, summoning = (
            use.game.fresh_status(sheet),
            Summoning(user.id, use.scaled_duration(self.rounds), use.power.concentration),
        )
        count = min(self.count, limits.UNITS - len(step.state.units))
        arrivals: list[Unit] = []
        # Without the seed, each fight of a forecast has the same ids, and so reuses what is cached by them.
        for key in new_ids(step, f"summoned by {user.id}", count, salt=0):
            at = free_square(step.state, near, sheet.size) if near else None
            if near and not at:
                break
            arrivals.append(
                Unit(key, sheet, user.side, sheet.hp, status, at, real_dice=user.real_dice, summoned=summoning)
            )
            step.put(arrivals[-1])
        return arrivals

    def phrase(self, words: Wording) -> str:
        return f"summons {f'{self.count} × ' if self.count > 1 else ''}{self.sheet.name} {_for_rounds(self.rounds)}"


def _introduce(step: Step, user: Unit, arrivals: list[Unit]) -> None:
    keys = tuple([unit.id for unit in arrivals])
    if is_shown(step.state, user):
        show_off_mat(step, keys)
    name_newcomers(step, [arrivals])
    if step.narrates:
        step.log(Announced(f"{user.name} summons {named(map(step.unit, keys))}.", rule="P16", about=(user.id, *keys)))
    if step.state.phase == "fight":
        seat_after(step, keys, user.id)
