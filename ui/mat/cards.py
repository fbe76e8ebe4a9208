"""Without the mat, each unit is a card."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.visibility.players import Figure
from ui.kit.html import Html, classes, h
from ui.mat.miniatures import badge_view, described, figure_token


def card(
    figure: Figure, portrait: str, look: str = "", odds: str = "", choose: Callable[[str], object] | None = None
) -> Html:
    numbers = [*([] if figure.hp is None else [("HP", figure.hp)]), *figure.numbers[:3]]
    words = h(
        "span.words",
        h("b", figure.name),
        h("span.numbers", (h("span", h("small", label), " ", value) for label, value in numbers)),
        bool(figure.supplies) and h("small", " · ".join(figure.supplies)),
        h(
            "span.badges",
            odds and h("span.badge.odds", odds),
            map(badge_view, figure.badges),
        ),
    )
    face = figure_token(figure, portrait)
    looks = classes(look, active=figure.active, down=not figure.standing, secret=figure.hidden)
    if choose is None:
        return h("div.card", face, words, cls=looks)
    return h(
        "button.card",
        face,
        words,
        cls=looks,
        type="button",
        aria_description=described(figure),
        on_press=partial(choose, figure.id),
    )
