"""The protocol between the GM's page and its guests. Any message may be lost, repeated, late or out of order."""

from __future__ import annotations

import json
from typing import Annotated, Any, Literal

from engine.analysis.intents import Intent
from engine.board import Square
from engine.board.board import Point
from engine.formats.text import read_json
from engine.kernel.command import Command
from engine.limits import BadInput
from engine.model.props import Handout
from engine.model.units import Sheet
from engine.records import Field, Record
from engine.records.codec import BadValue, Decoder, Known, ViewDecoder, encode
from engine.records.schema import Shape
from engine.seats.snapshot import SeatSnapshot
from engine.visibility.beats import Scene
from ui.remote.steering import Steering

# The limit on a guest's message, in characters.
LONGEST = 64_000
MOST_SEATS = 16
MOST_WANTED = 4
LONGEST_NOTES = 5_000
# In Base64 a portrait of this size still fits in one message.
PORTRAIT_BYTES = 45_000

Count = Annotated[int, Field(low=0)]
Name = Annotated[str, Field(high=80)]
# A snapshot's number: the visit of the GM's page, and how often in that visit what players know has changed.
Revision = tuple[Count, Count]
NO_REVISION: Revision = (0, 0)
# Plain data that the decoder leaves alone, so that a guest can decode only the parts of a snapshot that have changed.
Encoded = Annotated[Any, Field(kind="encoded")]


# From a guest to the host


class FromGuest(Record):
    """A guest's message. Its `key` says whose seat it is from, and is known only to that guest and the host."""

    key: Annotated[str, Field(low=16, high=64)]


class Here(FromGuest, tag="device/here"):
    """The heartbeat, with the revision that the guest has, and the serial of its status."""

    have: Revision = NO_REVISION
    status: Revision = NO_REVISION


class Ping(FromGuest, tag="device/ping"):
    at: Point


class Want(FromGuest, tag="device/want"):
    pictures: Annotated[tuple[Annotated[str, Field(high=120)], ...], Field(high=MOST_WANTED)]


class Ticketed(FromGuest):
    """A message that is sent until it is answered, and takes effect once."""

    ticket: Count


class Claim(Ticketed, tag="device/claim"):
    """A request for a seat with these `units` of the party, by name. A seat with no units only watches."""

    name: Annotated[str, Field("Name", high=40)] = ""
    units: Annotated[tuple[Name, ...], Field(high=50)] = ()
    screen: bool = False


class Thrown(Record):
    """The total of real dice, for a roll that the command was foreseen to need. None leaves it to the app."""

    unit: Name
    purpose: Annotated[str, Field(high=300)]
    dice: Annotated[str, Field(low=1, kind="dice")]
    repeat: Count
    total: int | None


class Commanded(Ticketed, tag="device/command"):
    """A command that was made on `revision`. With `asking`, the player knows that it is against the rules."""

    revision: Revision
    command: Command
    thrown: Annotated[tuple[Thrown, ...], Field(high=200)] = ()
    asking: bool = False


class Rolled(Ticketed, tag="device/rolled"):
    """The answer to each `AskedRoll`: its number, and its total or None to leave it to the app."""

    totals: Annotated[tuple[tuple[Count, int | None], ...], Field(high=1_000)]


class Answered(Ticketed, tag="device/answered"):
    """The answer to the `Prompt` of this number. With `remember`, the unit is not asked about that power again."""

    number: Count
    take: bool
    remember: bool = False
    target: Name = ""
    paid_from: Name = ""


class TakeBack(Ticketed, tag="device/take-back"):
    revision: Revision


class OwnDice(Ticketed, tag="device/own-dice"):
    real: bool


class Withdraw(Ticketed, tag="device/withdraw"):
    """The withdrawal of all that the seat has asked the GM."""


class AboutHero(Ticketed):
    """A message about a `hero` that the seat holds. It counts even while the table is paused or not shown."""

    hero: Annotated[str, Field(high=100)]


class Noted(AboutHero, tag="device/noted"):
    """The player's notes, whole."""

    text: Annotated[str, Field("Notes", high=LONGEST_NOTES)]


class Proposed(AboutHero, tag="device/proposed"):
    """The sheet as the player would have it."""

    sheet: Sheet


class Pictured(AboutHero, tag="device/pictured"):
    """The portrait that the player would like, in Base64."""

    data: Annotated[str, Field("Portrait", high=PORTRAIT_BYTES * 4 // 3)]


class ScreenReport(FromGuest):
    """News for the GM from a player screen that the GM steers."""


class Measured(ScreenReport, tag="device/measured"):
    """The display that the screen is on, with the fields of `ui.browser.device.Screen`."""

    short: int
    long: int
    ratio: float
    zoom: float


class Looking(ScreenReport, tag="device/looking"):
    """The centre and the width of what the screen shows, in squares, under the steering of this `serial`."""

    serial: Count
    centre: tuple[float, float]
    span: float


class Failed(ScreenReport, tag="device/failed"):
    """The screen could not draw, and has gone blank."""


# From the host to a guest


class FromHost(Record):
    """A message from the GM's page."""


class Reply(Record):
    """A message to show the player once. If `can_ask`, the GM might allow what was refused.

    A reply with no `text` retracts the previous one.
    """

    number: int = 0
    text: str = ""
    rule: str = ""
    alert: bool = True
    can_ask: bool = False


class Offered(Record):
    """A unit of the party, and the players who hold it."""

    name: str
    icon: str
    holders: tuple[str, ...]
    colour: int = 0


class AskedRoll(Record):
    """Real dice that the GM's page waits for. The unit's `name` is for a device that has no table to show yet."""

    number: int
    unit: str
    name: str
    purpose: str
    dice: Annotated[str, Field(low=1, kind="dice")]


class PromptTarget(Record):
    """A unit that a reaction may be aimed at, with the fields of its `Odds` if they are known."""

    id: str
    name: str
    odds: tuple[float, float, float] | None = None
    saves: bool = False


class Prompt(Record):
    """A question in words: shall the unit of this `name` use a power? The first of its `targets` is the usual one.

    `squares` says where the command has brought the units that the question is about. `counters` are those
    that may pay, if there is a choice. Of a unit's prompts that are each `one_of_several`, it takes at most one.
    """

    number: int
    unit: str
    name: str
    power: str
    cause: str
    sentence: str
    targets: tuple[PromptTarget, ...]
    squares: tuple[tuple[str, Square], ...]
    counters: tuple[str, ...] = ()
    one_of_several: bool = False


class OwnHero(Record):
    """A hero that a seat holds. `unit` is its id on the table or, if it `is_away`, in the status's `sheets`.

    `notes` are its player's, or None while the GM's page is still reading them.
    """

    key: str
    unit: str
    is_away: bool
    notes: str | None


Admission = Literal["new", "waiting", "seated", "removed", "full", "ended"]


class GuestStatus(FromHost, tag="host/status"):
    """The state that concerns one guest alone. A status replaces any that has a lower `serial`.

    `ticket` is the last that was heard. `asked` is the topic of an open request. While the GM is not `showing` the
    table, no snapshot of it is sent. `sheets` then has the seat's own heroes, as it has any that the table lacks.
    """

    serial: Revision
    admission: Admission
    name: str = ""
    claimed: tuple[str, ...] = ()
    own: tuple[str, ...] = ()
    screen: bool = False
    party: tuple[Offered, ...] = ()
    paused: bool = False
    showing: bool = True
    ticket: int = 0
    asked: str = ""
    reply: Reply = Reply()
    rolls: tuple[AskedRoll, ...] = ()
    questions: tuple[Prompt, ...] = ()
    heroes: tuple[OwnHero, ...] = ()
    sheets: SeatSnapshot | None = None
    # The recap that the GM has put up, while the table is not shown.
    recap: Handout | None = None


class Alive(FromHost, tag="host/alive"):
    """The answer to a heartbeat from a guest whose status is up to date."""


class Whole(FromHost, tag="host/whole"):
    """A whole snapshot, for a guest that has just been let in or has missed a patch."""

    revision: Revision
    snapshot: Encoded


class Patch(FromHost, tag="host/patch"):
    """The edits that make this revision from the one before, with a `scene` if play led to it."""

    revision: Revision
    edits: Encoded
    scene: Scene | None


class Pinged(FromHost, tag="host/ping"):
    at: Point


class Intended(FromHost, tag="host/intent"):
    """The GM's intent: what is in hand, as players may see it. Only screens are sent it.

    `waiting` says for whom the table waits, while a question about a reaction is open.
    """

    intent: Intent
    waiting: str = ""


class Steered(FromHost, tag="host/steer"):
    steering: Steering


class Picture(FromHost, tag="host/picture"):
    """A picture that the guest wanted, in Base64."""

    key: str
    data: str


class Stored(FromHost, tag="host/stored"):
    """A hint for a guest in the GM's own browser: storage now has every picture that the snapshot names."""


class _HostDecoder(ViewDecoder):
    def value(self, raw: object, shape: Shape, known: Known = (None, None)) -> Any:
        return raw if shape.field.kind == "encoded" else super().value(raw, shape, known)


def text_of(message: FromGuest | FromHost) -> str:
    return json.dumps(encode(message), separators=(",", ":"))


def read_from_host(text: str) -> FromHost:
    """Return the message in this text, or raise `BadInput`."""
    return _HostDecoder().record(FromHost, read_json(text))


def read_from_guest(text: str) -> FromGuest:
    """Return the message in this text, or raise `BadInput`. A guest is not trusted, so every limit applies."""
    if len(text) > LONGEST:
        raise BadInput(f"A message is longer than the limit of {LONGEST:,} characters.")
    raw = read_json(text)
    if not isinstance(raw, dict) or "is" not in raw:
        raise BadInput("A message does not say which it is.")
    try:
        return Decoder().record(FromGuest, raw)
    except BadValue as error:
        raise BadInput(f"A message cannot be read. {error}") from None
