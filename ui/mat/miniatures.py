"""Miniatures, and what floats over them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import cos, pi, sin

from engine.kernel.offers import Badge, Fate
from engine.model.units import FOES, NEUTRAL, PARTY, Unit, colour_for
from engine.visibility.players import Figure
from engine.words import square_name
from ui.kit.built import creature_icon
from ui.kit.creatures import CREATURES
from ui.kit.html import Html, h, join
from ui.kit.widgets import icon as icon_view
from ui.mat.spots import Spot

# Pixels a square before the camera scales them.
SQUARE = 48
_MOST_BADGES = 3
# For a badge that has no icon of its own.
TONE_ICONS = {"plain": "tag", "good": "chevrons-up", "bad": "chevrons-down", "magic": "sparkles"}
_TINTS = 8
# The highest z-index that mat.css gives a miniature.
_TOP_OF_CSS = 3


def _star(points: int, inner: float) -> Html:
    corners = ((50 if i % 2 == 0 else inner, pi * i / points) for i in range(2 * points))
    return h("polygon.base", points=" ".join(f"{r * sin(a):.1f},{-r * cos(a):.1f}" for r, a in corners))


# Sides differ by shape as well as by colour.
_BASES = {
    PARTY: h("circle.base", r=47),
    FOES: _star(12, 43.5),
    NEUTRAL: h("rect.base", x=-43, y=-43, width=86, height=86, rx=24),
    "other-0": _star(6, 43.3),
    "other-1": _star(5, 41),
    "other-2": _star(8, 46.2),
}


def side_look(side: str) -> str:
    return side if side in (PARTY, FOES, NEUTRAL) else f"other-{sum(side.encode()) % 3}"


def _numbered(name: str) -> tuple[str, str]:
    stem, _, number = name.rpartition(" ")
    return (stem, number) if stem and number.isdecimal() else (name, "")


def _tint(name: str) -> str:
    """Return the colour class for a numbered name, so that each of a batch differs, as with real coloured rings."""
    number = _numbered(name)[1]
    return number and f"tint-{int(number) % _TINTS}"


def _livery(name: str, side: str, colour: int) -> str:
    """Return the class for a hero's own colour."""
    return f"livery-{colour or colour_for(name)}" if side == PARTY else ""


def token(name: str, side: str, icon: str, portrait: str, health: float = 1.0, colour: int = 0) -> Html:
    """Draw a base with its icon or portrait, and its ring of HP. `portrait` is an address."""
    symbol = creature_icon(icon) if icon in CREATURES and not portrait else ""
    return _token(name, side, symbol, portrait, health, colour)


@lru_cache(512)
def _token(name: str, side: str, symbol: str, portrait: str, health: float, colour: int) -> Html:
    if portrait:
        face = h(
            "image.portrait", href=portrait, x=-35, y=-35, width=70, height=70, preserveAspectRatio="xMidYMid slice"
        )
    elif symbol:
        face = h("use.face", href=symbol, x=-28, y=-29, width=56, height=56)
    else:
        face = h("text.initial", name[:1].upper())
    dashes = f"{health * 100:.1f} {100 - health * 100:.1f}"
    ring = h("circle.ring", r=38, pathLength=100, stroke_dasharray=dashes, cls=health <= 1 / 3 and "low")
    look = side_look(side)
    return h(
        "svg.token",
        _BASES[look],
        h("circle.track", r=38),
        ring,
        face,
        viewBox="-50 -50 100 100",
        cls=f"{look} {_tint(name)} {_livery(name, side, colour)}",
        aria_hidden=True,
    )


def unit_token(unit: Unit, portrait: str) -> Html:
    return token(unit.name, unit.side, unit.sheet.icon, portrait, unit.hp / unit.full_hp, unit.colour)


def figure_token(figure: Figure, portrait: str) -> Html:
    return token(figure.name, figure.side, figure.icon, portrait, figure.health, figure.colour)


@lru_cache(512)
def shortenable(name: str) -> Html:
    """Mark up a name so that "Skeleton 2" keeps its number when there is too little room."""
    stem, number = _numbered(name)
    return join(h("span.stem", stem), number and h("span.number", f" {number}"))


@lru_cache(512)
def _nameplate(name: str, monogram: bool) -> Html:
    """Draw a name that can shrink to its longest word, so that in a melee "Sir Aldric" shows as "Aldric".

    From afar a `monogram` takes its place: "Al".
    """
    stem, number = _numbered(name)
    before, word, after = stem.partition(max(stem.split() or [" "], key=len))
    words = (before and h("i", before), word, after and h("i", after))
    parts = h("span.stem", words), number and h("span.number", f" {number}")
    return h("span.name", parts, data_monogram=word[:2] if monogram else None)


def placed(x: float, y: float, size: float) -> str:
    return f"--size:{size:g};translate:{x * SQUARE:g}px {y * SQUARE:g}px"


def described(figure: Figure) -> str:
    parts = [figure.name, figure.side, *([f"{figure.hp} HP"] if figure.hp is not None else [])]
    parts += [f"{label} {value}" for label, value in figure.numbers[:1]] + [badge.text for badge in figure.badges]
    parts += [figure.fate.label] if figure.fate and figure.fate.label.title() not in parts else []
    parts += [*figure.supplies, *([f"height {figure.height}"] if figure.height else [])]
    return ", ".join(
        [*parts, *(["hidden"] if figure.hidden else []), square_name(figure.at) if figure.at else "off the mat"]
    )


def badge_view(badge: Badge) -> Html:
    if badge.icon:
        return h("span.badge.condition", icon_view(badge.icon), h("span", badge.text), cls=badge.tone)
    return h("span.badge", badge.text, cls=badge.tone)


def _rim(badges: Sequence[Badge]) -> Html:
    """Draw badges as icons round the base. A cast in progress comes first, spelled out where there is room."""
    ranked = sorted(badges, key=lambda badge: (bool(badge.icon) or badge.tone != "magic", not badge.icon))
    if len(ranked) > _MOST_BADGES:
        rest = ", ".join(badge.text for badge in ranked[_MOST_BADGES - 1 :])
        ranked[_MOST_BADGES - 1 :] = [Badge(rest, icon="plus")]
    icons = [badge_view(badge.but(icon=badge.icon or TONE_ICONS[badge.tone])) for badge in ranked]
    return h("span.badges", icons, cls=ranked[0].tone == "magic" and not ranked[0].icon and "casting")


def tally(fate: Fate) -> Html:
    """Draw a dying unit's death saves: a row of three places for those made, and one for those failed."""
    rows = (("made", "✓", fate.made), ("failed", "✕", fate.failed))
    places = range(Fate.NEEDED)
    pips = (h("i", sign, cls=look) if index < count else h("i") for look, sign, count in rows for index in places)
    return h("span.tally", pips)


def _fallen(fate: Fate, badges: Sequence[Badge]) -> Html:
    """Draw what a unit at 0 HP still wears: its death saves, or the first badge of one that is down, such as Stable."""
    if fate.word == "dying":
        return tally(fate)
    return _rim(badges[:1]) if fate.word == "down" and badges else Html()


def miniature(figure: Figure, portrait: str, look: str, odds: str, spot: Spot) -> Html:
    x, y = figure.at or (0, 0)
    defence = [h("span.defence", f"{label} {value}") for label, value in figure.numbers[:1]]
    fate, tint = figure.fate, _tint(figure.name)
    colour = f"{tint} {_livery(figure.name, figure.side, figure.colour)}"
    return h(
        "div.miniature",
        figure_token(figure, portrait),
        _nameplate(figure.name, monogram=figure.side == PARTY and not tint),
        odds and h("span.badge.odds", odds),
        figure.standing and figure.hp is not None and h("span.hp", figure.hp, defence),
        figure.standing and figure.height and h("span.height", figure.height, cls=figure.altitude > 0 and "aloft"),
        figure.standing and bool(figure.badges) and _rim(figure.badges),
        fate is not None and _fallen(fate, figure.badges),
        cls=f"{look} {spot.look} {colour} {'' if figure.standing else 'down'}",
        data_fate=fate and fate.word,
        style=placed(*spot[:3]) + (f";z-index:{_TOP_OF_CSS + spot.layer}" if spot.layer else ""),
        role="img",
        tabindex=-1,
        aria_label=described(figure),
        aria_current=figure.active or None,
        data_unit=figure.id,
        data_name=figure.name,
        data_side=figure.side,
        data_x=x,
        data_y=y,
        data_hp=figure.hp,
        data_hidden=figure.hidden,
        data_secret=figure.name if figure.hidden else None,
    )


def ping(point: tuple[float, float], serial: float) -> Html:
    x, y = point
    return join(h("div.spot", h("span.ping"), style=placed(x - 0.5, y - 0.5, 1), data_serial=serial))
