"""A scene on the mat, as markup whose animations play by themselves.

The mat always shows the latest state. Styles make a miniature seem to be where it was until its beat has come. So
nothing waits, and the next scene ends this one by taking its place.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import atan2, dist

from engine.board.bits import Grid
from engine.board.board import Place
from engine.visibility.beats import Blow, Burst, Fall, Fanfare, Flash, Walk
from ui.kit.html import Html, h, join
from ui.mat.areas import area
from ui.mat.geometry import Point, middle
from ui.mat.ground import through
from ui.mat.miniatures import SQUARE, placed
from ui.mat.timing import TimedBeat

_FLIGHT = 0.3


def unit_selector(unit: str) -> str:
    """Return the CSS selector for a unit. An id may be any text, so all but its letters are escaped."""
    return "[data-unit=" + "".join(c if c.isascii() and c.isalpha() else f"\\{ord(c):06x}" for c in unit) + "]"


def happenings(beats: Sequence[TimedBeat], grid: Grid, serial: int, walks: bool = True) -> Html:
    """Draw a scene. A new `serial` restarts the animations. Without `walks`, a move only leaves its trail."""
    shown: list[Html] = []
    flashes: Counter[str] = Counter()
    for beat, start, _ in beats:
        when = f"--at:{start:.2f}s"
        match beat:
            case Walk():
                path = through(_in_pixels((*at, beat.size)) for at in beat.route)
                shown.append(h("svg.trail", h("path", d=path), style=when))
            case Blow() if beat.way != "lunge":
                shown.append(_missile(beat, when))
            case Burst():
                squares = h("g", area(grid, beat.squares, beat.templates, beat.nature), transform=f"scale({SQUARE})")
                shown.append(h("svg.burst", squares, style=when))
            case Flash():
                lane = (0, 1, -1)[flashes[beat.unit] % 3]
                flashes[beat.unit] += 1
                impact = beat.change < 0 and h("span.impact")
                word = h("span.flash", beat.text, cls=beat.tone or None)
                shown.append(h("div.spot", impact, word, style=f"{placed(*beat.at)};{when};--lane:{lane}"))
            case Fanfare() if beat.places:
                shown.append(_aura(beat, when))
    rules = "".join(_motions(beats, serial, walks))
    style = rules and h("style", f"@media (prefers-reduced-motion: no-preference){{{rules}}}")
    return h("div", shown, style, data_serial=serial) if shown or rules else Html()


def _in_pixels(place: Place) -> Point:
    x, y = middle(place)
    return x * SQUARE, y * SQUARE


def _missile(blow: Blow, when: str) -> Html:
    (x, y), (to_x, to_y) = _in_pixels(blow.start), _in_pixels(blow.end)
    flight = f"--from:{x:g}px {y:g}px;--to:{to_x:g}px {to_y:g}px;rotate:{atan2(to_y - y, to_x - x):.3f}rad"
    return h("div.shot", cls=blow.way, style=f"{flight};{when};animation-duration:{_FLIGHT}s")


def _aura(fanfare: Fanfare, when: str) -> Html:
    rings = (h("div.spot", h("span.aura"), style=placed(*place)) for place in fanfare.places)
    path = through(map(_in_pixels, fanfare.places))
    strands = len(fanfare.places) > 1 and h("svg.strands", h("path", d=path), h("path", d=path))
    return h("div", join(rings), strands, cls=fanfare.occasion, style=when)


def _motions(beats: Sequence[TimedBeat], serial: int, walks: bool) -> Iterator[str]:
    """Yield the CSS rules that animate the miniatures themselves."""
    walked: defaultdict[str, list[TimedBeat]] = defaultdict(list)
    tokens: defaultdict[str, list[str]] = defaultdict(list)
    for number, timed in enumerate(beats):
        beat, name = timed.beat, f"beat-{serial}-{number}"
        match beat:
            case Walk() if walks:
                walked[beat.unit].append(timed)
            case Blow() if beat.way == "lunge":
                start, end = middle(beat.start), middle(beat.end)
                x, y = (0.55 * SQUARE * (b - a) / (dist(start, end) or 1) for a, b in zip(start, end, strict=True))
                yield f"@keyframes {name}{{40%{{translate:{x:.0f}px {y:.0f}px}}}}"
                tokens[beat.unit].append(f"{name} .42s {timed.start:.2f}s ease-in-out")
            case Flash() if beat.change < 0:
                yield f"@keyframes {name}{{20%,60%{{rotate:-12deg}}40%,80%{{rotate:12deg}}}}"
                tokens[beat.unit].append(f"{name} .35s {timed.start:.2f}s")
            case Fall():
                yield f"{unit_selector(beat.unit)} .name{{animation:unfallen {timed.start:.2f}s}}"
                tokens[beat.unit].append(f"topple .5s {timed.start:.2f}s ease-in backwards")
    for unit, animations in tokens.items():
        yield f"{unit_selector(unit)} .token{{animation:{','.join(animations)}}}"
    for number, (unit, own) in enumerate(walked.items()):
        name, length = f"walk-{serial}-{number}", own[-1].end
        yield f"@keyframes {name}{{{''.join(_keyframes(own, length))}}}"
        yield f".miniature{unit_selector(unit)}{{transition:none;animation:{name} {length:.2f}s linear}}"


def _keyframes(walks: Sequence[TimedBeat], end: float) -> Iterator[str]:
    for number, (walk, start, length) in enumerate(walks):
        assert isinstance(walk, Walk)
        for index, (x, y) in enumerate(walk.route):
            share = (start + length * index / max(1, len(walk.route) - 1)) / end
            yield f"{'' if number or index else '0%,'}{share:.2%}{{translate:{x * SQUARE}px {y * SQUARE}px}}"
