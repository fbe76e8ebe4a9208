"""What the GM sets out on a map: pins, lights, traps and stairs (X1, X5, X10, X19)."""

from __future__ import annotations

from typing import Annotated, ClassVar, Literal

from .. import limits
from ..board import Square
from ..board.bits import Grid
from ..records import Field, Public, Record
from .fields import Name
from .powers import MOST_RESULTS, Power, Result
from .units import Side

PropKind = Literal["pin", "light", "trap", "stairs"]
StairsKind = Literal["stairs", "ladder", "trapdoor"]
Colour = Annotated[int, Field("Colour", 0, 0xFFFFFF, kind="colour")]
Notes = Annotated[str, Field("Notes", high=10_000, kind="notes")]
Image = Annotated[str, Field(high=64, kind="image")]

TORCHLIGHT, MAGELIGHT = 0xFFB45A, 0xBFD9FF


class Prop(Record):
    KIND: ClassVar[PropKind]

    at: Square

    @property
    def label(self) -> str:
        return self.KIND.title()


class Pin(Prop, tag="prop/pin"):
    """A note on the map. Once it is revealed, players see its title; `text` and `image` show only as a handout."""

    KIND = "pin"

    title: Annotated[str, Field("Title", high=80)] = ""
    text: Notes = ""
    image: Image = ""
    number: Annotated[int, Field("Number", 0, 99_999)] = 0
    secret: Annotated[bool, Field("Secret", rule="X1")] = True

    @property
    def label(self) -> str:
        return self.title or f"Pin {self.number}"


class Light(Prop, tag="prop/light"):
    """A light placed on the map. A `baked` one is already painted in the map's picture, so it adds no tint (X9)."""

    KIND = "light"

    radius: Annotated[int, Field("Radius", 0, limits.MAT, kind="distance", rule="X5")] = 4
    colour: Colour = TORCHLIGHT
    on: Annotated[bool, Field("Lit")] = True
    secret: Annotated[bool, Field("Secret", rule="X1")] = False
    baked: bool = False


class Trap(Prop, tag="prop/trap"):
    """A trap, set for the `sides` that it names, or for all if it names none. `leads_to` is its teleport's goal."""

    KIND = "trap"

    name: Name = "Trap"
    width: Annotated[int, Field("Width", 1, limits.MAT, kind="distance")] = 1
    height: Annotated[int, Field("Height", 1, limits.MAT, kind="distance")] = 1
    note: Notes = ""
    results: Annotated[tuple[Result, ...], Field("Results", high=MOST_RESULTS, rule="X10")] = ()
    sides: Annotated[tuple[Side, ...], Field("For", high=50)] = ()
    repeats: Annotated[bool, Field("Springs each time", rule="X10")] = False
    armed: Annotated[bool, Field("Armed")] = True
    secret: Annotated[bool, Field("Secret", rule="X1")] = True
    leads_to: Square | None = None

    @property
    def label(self) -> str:
        return self.name

    @property
    def power(self) -> Power:
        """The power that lands on whoever springs the trap."""
        return Power(self.name, tuple([result.but(on="hit", to="caught") for result in self.results]))

    def squares(self, grid: Grid) -> int:
        return grid.box(*self.at, self.width, self.height)

    def is_under(self, at: Square, size: int) -> bool:
        return -size < at[0] - self.at[0] < self.width and -size < at[1] - self.at[1] < self.height

    def is_set_for(self, side: str) -> bool:
        return self.armed and (not self.sides or side.casefold() in map(str.casefold, self.sides))


class Link(Record):
    """Where stairs lead: to the square `at` of the campaign's map whose identity is `map`.

    The two ends of a flight share a `pair`, so the far end is found even if it has moved since. `name` is what that map
    was called when the link was made. It is shown only if the map is gone.
    """

    map: Annotated[str, Field(low=1, high=64)]
    at: Square
    pair: Annotated[str, Field(high=64)] = ""
    name: Annotated[str, Field(high=120)] = ""


class Stairs(Prop, tag="prop/stairs"):
    """Stairs, a ladder or a trapdoor on one square. Players are never told of its `link` (X19)."""

    KIND = "stairs"

    kind: Annotated[StairsKind, Field("Kind")] = "stairs"
    way: Annotated[Literal["down", "up"], Field("Leads")] = "down"
    secret: Annotated[bool, Field("Secret", rule="X1")] = False
    link: Link | None = None

    @property
    def label(self) -> str:
        return f"{self.kind.title()} {self.way}"


class Handout(Record):
    """The part of a pin that the player screen is showing, or a recap. A recap shows even while the table does not."""

    title: Public[Annotated[str, Field(high=80)]] = ""
    text: Public[Notes] = ""
    image: Public[Image] = ""
    is_recap: Public[bool] = False
