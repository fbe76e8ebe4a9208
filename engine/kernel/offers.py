"""How a game describes itself to the page and the bots: what can be done, and what is left."""

from __future__ import annotations

from typing import Any, ClassVar, Literal

from ..board import Square
from ..board.templates import Outline
from ..model.scale import Scale, decimal
from ..model.state import Encounter
from ..records import Record
from .command import Command


class Ask(Record):
    """A field of an offer's command that must be filled in first.

    The answer to a "list" may repeat a choice. With `by_gm`, the GM answers it, even in a player's turn.
    """

    field: str
    label: str
    kind: Literal["one", "many", "list", "text"]
    choices: tuple[tuple[Any, str], ...] = ()
    by_gm: bool = False


class Offer(Record):
    """Something that a unit can do: a command that lacks only the answers to its `asks` and its aim.

    `aim` says whom it is meant for, though the rules may allow others: "later" is a unit further on in the order,
    "corner" is where grid lines meet, and "around" is an area round the unit, which only needs confirming.

    `role`, `range` and `power` (the mean of its dice) are for bots. A `usual` offer is always on view, and a `chancy`
    one shows odds. `supply` says how many uses are left, and `prompt` what to choose next. With `can_stop`, the aim
    chosen so far is enough. `on` is the state of a switch. `whose` says whether a player may take the offer, must ask
    the GM, or is not shown it.
    """

    key: str
    label: str
    command: Command
    icon: str
    aim: Literal["", "foe", "friend", "anyone", "later", "square", "corner", "around"] = ""
    asks: tuple[Ask, ...] = ()
    usual: bool = False
    note: str = ""
    role: Literal["", "attack", "heal", "dash"] = ""
    range: int | None = None
    power: float = 0.0
    chancy: bool = True
    area: tuple[Outline, int] | None = None
    supply: str = ""
    prompt: str = ""
    can_stop: bool = False
    on: bool = False
    whose: Literal["player", "asks", "gm"] = "player"
    area_width: int = 1
    area_flows: bool = False

    def aimed(self, target: str = "", at: Square | None = None) -> Command:
        return self.command.but(at=at) if at is not None else self.command.but(target=target)

    @property
    def chosen(self) -> tuple[str, ...]:
        """The ids of the units chosen as targets so far."""
        return ()

    def after(self, state: Encounter, aimed: Command, stop: bool = False) -> Offer | None:
        """Return the offer that asks for the next part of the aim, or None. `stop` means no more units are wanted."""
        return None


class Meter(Record):
    """A part of a turn's budget: `left` of `total`, or a row of `items` that are each done or not.

    Counts are multiplied by `each` for display, as when a square is shown as 5 feet.
    """

    label: str
    style: Literal["pips", "bar", "steps", "checks"]
    left: int = 0
    total: int = 0
    items: tuple[tuple[str, bool], ...] = ()
    rule: str = ""
    each: float = 1

    @classmethod
    def of_movement(cls, scale: Scale, left: int, total: int) -> Meter:
        return cls(scale.title, "bar", left, total, each=scale.size)

    def shown(self, count: int) -> str:
        return decimal(count * self.each)


class Fate(Record):
    """What has become of a unit that no longer stands. One that is dying has `made` and `failed` some death saves.

    `word` decides how it is drawn. A game that has a word of its own for that, such as "slain", gives it as `called`.
    """

    # So many death saves, made or failed, settle it.
    NEEDED: ClassVar[int] = 3

    word: Literal["down", "dying", "dead", "left"]
    made: int = 0
    failed: int = 0
    called: str = ""

    @property
    def label(self) -> str:
        return self.called or self.word


class Badge(Record):
    """A mark on a miniature. Players see `told` if it is set, or else `text`; the `detail` is for the GM.

    Where there is little room, a badge that has an `icon` is drawn as the icon alone.
    """

    text: str
    tone: Literal["plain", "good", "bad", "magic"] = "plain"
    detail: str = ""
    told: str = ""
    icon: str = ""
