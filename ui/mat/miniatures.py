"""Miniatures, and what floats over them."""

from __future__ import annotations

from math import cos, pi, sin

from engine.kernel.offers import Badge
from engine.model.units import FOES, NEUTRAL, PARTY, Unit
from engine.visibility.players import Figure
from engine.words import square_name
from ui.kit.creatures import CREATURES
from ui.kit.html import Html, h, join
from ui.kit.widgets import icon as icon_view
from ui.mat.spots import Spot

# Pixels a square before the camera scales them.
SQUARE = 48
_MOST_BADGES = 3
# The highest z-index that mat.css gives a miniature.
_TOP_OF_CSS = 3


def _star(points: int, inner: float) -> Html:
    corners = ((50 if i % 2 == 0 else inner, pi * i / points) for i in range(2 * points))
    return h("polygon.base", points=" ".join(f"{r * sin(a):.1f},{-r * cos(a):.1f}" for r, a in corners))


# Sides differ by shape as well as by colour.
_BASES = {
    PARTY: h("circle.base", r=46),
    FOES: _star(12, 42),
    NEUTRAL: h("rect.base", x=-43, y=-43, width=86, height=86, rx=24),
    "other-0": _star(6, 43.3),
    "other-1": _star(5, 41),
    "other-2": _star(8, 46.2),
}


def side_look(side: str) -> str:
    return side if side in (PARTY, FOES, NEUTRAL) else f"other-{sum(side.encode()) % 3}"


def token(name: str, side: str, icon: str, portrait: str, health: float = 1.0) -> Html:
    """A base with its icon or portrait, and its ring of HP. `portrait` is an address."""
    if portrait:
        face = h(
            "image.portrait", href=portrait, x=-33, y=-33, width=66, height=66, preserveAspectRatio="xMidYMid slice"
        )
    elif icon in CREATURES:
        face = h("use.face", href=f"#m-{icon}", x=-25, y=-26, width=50, height=50)
    else:
        face = h("text.initial", name[:1].upper())
    dashes = f"{health * 100:.1f} {100 - health * 100:.1f}"
    ring = h("circle.ring", r=36, pathLength=100, stroke_dasharray=dashes, cls=health <= 1 / 3 and "low")
    look = side_look(side)
    return h(
        "svg.token",
        _BASES[look],
        h("circle.track", r=36),
        health > 0 and ring,
        face,
        viewBox="-50 -50 100 100",
        cls=look,
        aria_hidden=True,
    )


def unit_token(unit: Unit, portrait: str) -> Html:
    return token(unit.name, unit.side, unit.sheet.icon, portrait, unit.hp / unit.sheet.hp)


def shortenable(name: str) -> Html:
    """Where there is too little room, "Skeleton 2" keeps its number."""
    stem, _, number = name.rpartition(" ")
    return (
        join(h("span.stem", stem), h("span.number", f" {number}"))
        if stem and number.isdigit()
        else h("span.stem", name)
    )


def placed(x: float, y: float, size: float) -> str:
    return f"--size:{size:g};translate:{x * SQUARE:g}px {y * SQUARE:g}px"


def described(figure: Figure) -> str:
    parts = [figure.name, figure.side, *([f"{figure.hp} HP"] if figure.hp is not None else [])]
    parts += [f"{label} {value}" for label, value in figure.numbers[:1]] + [badge.text for badge in figure.badges]
    parts += figure.supplies
    return ", ".join(
        [*parts, *(["hidden"] if figure.hidden else []), square_name(figure.at) if figure.at else "off the mat"]
    )


def badge_view(badge: Badge) -> Html:
    if badge.icon:
        return h("span.badge.condition", icon_view(badge.icon), h("span", badge.text), cls=badge.tone)
    return h("span.badge", badge.text, cls=badge.tone)


def miniature(figure: Figure, portrait: str, look: str, odds: str, spot: Spot) -> Html:
    x, y = figure.at or (0, 0)
    badges = [badge_view(badge) for badge in sorted(figure.badges, key=lambda badge: not badge.icon)[:_MOST_BADGES]]
    more = len(figure.badges) - _MOST_BADGES
    return h(
        "div.miniature",
        token(figure.name, figure.side, figure.icon, portrait, figure.health),
        h("span.name", shortenable(figure.name)),
        figure.standing and figure.hp is not None and h("span.hp", figure.hp),
        figure.standing and [h("span.defence", value, title=label) for label, value in figure.numbers[:1]],
        odds and h("span.badge.odds", odds),
        bool(badges) and h("span.badges", badges, more > 0 and h("span.badge", f"+{more}")),
        cls=f"{look} {spot.look} {'' if figure.standing else 'down'}",
        style=placed(*spot[:3]) + (f";z-index:{_TOP_OF_CSS + spot.layer}" if spot.layer else ""),
        role="img",
        tabindex=-1,
        aria_label=described(figure),
        aria_current=figure.active or None,
        data_unit=figure.id,
        data_name=figure.name,
        data_x=x,
        data_y=y,
        data_hp=figure.hp,
        data_hidden=figure.hidden,
    )


def ping(point: tuple[float, float], serial: float) -> Html:
    x, y = point
    return join(h("div.spot", h("span.ping"), style=placed(x - 0.5, y - 0.5, 1), data_serial=serial))
