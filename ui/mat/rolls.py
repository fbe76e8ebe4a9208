"""The dice of a scene. Each roll has a card, which gives way to the next. The last one stays."""

from __future__ import annotations

from collections.abc import Sequence

from engine.dice import Face
from engine.visibility.beats import Rolling, ShownThrow
from engine.words import signed
from ui.kit.html import Child, Html, classes, h, join
from ui.mat.miniatures import side_look
from ui.mat.timing import AMOUNT, CHECK, TimedBeat

_MOST_DICE = 12
_VERDICTS = {
    "hit": "Hit",
    "critical": "Critical hit",
    "miss": "Miss",
    "success": "Success",
    "failure": "Failure",
    "backfire": "Backfire",
}
_DECAGON = "M0-49 29-40 47-15 47 15 29 40 0 49-29 40-47 15-47-15-29-40z"
# A die's outline, and the edges that show on it.
_SHAPES = {
    4: ("M0-52 52 38H-52z", ""),
    6: ("M-30-42h60q12 0 12 12v60q0 12-12 12h-60q-12 0-12-12v-60q0-12 12-12z", ""),
    8: ("M0-50 47 0 0 50-47 0z", ""),
    10: ("M0-50 47-6V16L0 48-47 16V-6z", "M0-50 32 18 0 34-32 18zM32 18l15-2M-32 18l-15-2M0 34v14"),
    12: (_DECAGON, "M0-36 34-11 21 29H-21L-34-11zM0-36v-13M34-11l13-4M21 29l8 11M-21 29l-8 11M-34-11l-13-4"),
    20: ("M0-50 44-25V25L0 50-44 25V-25z", "M0-38 36 24H-36zM0-50v12M-44-25 0-38 44-25 36 24 0 50-36 24z"),
    30: (_DECAGON, "M0-30 47 0 0 30-47 0zM0-30-29-40M0-30 29-40M0 30-29 40M0 30 29 40M0-30v-19M0 30v19"),
}


def rolls(beats: Sequence[TimedBeat], serial: int) -> Html:
    rolled = [(timed.beat, timed) for timed in beats if isinstance(timed.beat, Rolling)]
    cards = []
    for index, (beat, timed) in enumerate(rolled, 1):
        last = index == len(rolled)
        # In a scene that is played faster, so are its dice.
        pace = timed.length / ((CHECK if beat.sides else 0) + (AMOUNT if beat.amounts else 0))
        style = f"--at:{timed.start:.2f}s;--pace:{pace:.2f}"
        if not last:
            style += f";--stay:{rolled[index][1].start - timed.start:.2f}s"
        cards.append(h("div.throws", _card(beat), style=style, data_roll=last, data_serial=serial))
    return join(cards)


def _card(roll: Rolling) -> Child:
    needs = roll.needs is not None and h("div.throw", h("b.thrower", "Needs"), " ", h("b.total", roll.needs), " ")
    check = bool(roll.sides) and h(
        "div.contest",
        roll.what and h("p.what", roll.what, " "),
        map(_side, roll.sides),
        needs,
        roll.verdict and h("p.called", _VERDICTS[roll.verdict], " ", cls=roll.verdict),
    )
    if not roll.amounts:
        return check
    first = roll.amounts[0]
    dice = h("span.dice", map(_dice, roll.amounts), cls=side_look(first.side) if first.side else None)
    who = not check and h("b.thrower", first.name, " ")
    after = roll.after and h("span.plus.after", f" after {roll.after}")
    result = h("b.total", roll.result)
    return check, h("div.amounts", who, dice, _bonus(roll.amounts), result, after, cls=check and "second")


def _bonus(throws: Sequence[ShownThrow]) -> Child:
    """Return what is added to the dice of an amount, unless that is a secret."""
    plus = sum(throw.plus or 0 for throw in throws)
    return bool(plus) and h("span.plus", signed(plus), " ")


def _side(throw: ShownThrow) -> Html:
    if throw.pool:
        total = h("b.total", throw.total, " ", h("small", "success" if throw.total == 1 else "successes"))
    elif throw.plus is None:
        total = h("span.plus", "+ ?")
    else:
        total = join(h("span.plus", signed(throw.plus), " = ") if throw.plus else None, h("b.total", throw.total))
    # The count of a pool of real dice is all that there is to show.
    dice = h("span.dice", None if throw.pool and not throw.faces else _dice(throw))
    looks = classes(side_look(throw.side), pool=throw.pool or len(throw.faces) > 2)
    return h("div.throw", h("b.thrower", throw.name), " ", dice, total, " ", cls=looks)


def _dice(throw: ShownThrow) -> Child:
    if throw.typed is not None:
        return h("span.die.typed", h("b", throw.typed), title="Real dice"), " "
    # When there are too many dice to show, those that count come first.
    faces = throw.faces if len(throw.faces) <= _MOST_DICE else sorted(throw.faces, key=lambda face: face[2] == "out")
    more = len(faces) > _MOST_DICE and h("span.plus", "… ")
    return map(_die, faces[:_MOST_DICE], range(_MOST_DICE)), more


def _die(face: Face, index: int) -> Child:
    sides, number, mark = face
    outline, edges = _SHAPES.get(sides, (_DECAGON, ""))
    shape = h("svg", h("path", d=outline), edges and h("path.edges", d=edges), viewBox="-52 -52 104 104")
    return h("span.die", shape, h("b", number), cls=mark, data_sides=sides, style=f"--nth:{index}"), " "
