"""The banners across the player screen: a round, a notable event, the victory and the summary."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from engine.model.units import PARTY
from engine.visibility.beats import Fanfare
from engine.visibility.players import Figure, PlayersView
from engine.words import counted
from ui.features.player_screen.actors import face
from ui.kit.html import Html, classes, h, join
from ui.mat.timing import TimedBeat

_MOST_LISTED = 12


def passing(beats: Sequence[TimedBeat], serial: int) -> Html:
    """Draw a scene's short-lived banners. The victory banner stays up, so `closing` draws it instead."""
    return join(
        h(
            "div.fanfare",
            h("b", beat.title),
            beat.words and h("span", " ", beat.words),
            cls=beat.occasion,
            style=f"--at:{start:.2f}s",
            data_serial=serial,
        )
        for beat, start, _ in beats
        if isinstance(beat, Fanfare) and beat.occasion != "victory"
    )


def closing(view: PlayersView, address: Callable[[str], str], delay: float) -> Html:
    if not view.ended:
        return h("div.fanfare.victory", h("b", view.verdict), style=f"--at:{delay:.2f}s") if view.verdict else Html()
    fought = {key for slot in view.order for key in slot}
    figures = sorted((f for f in view.figures if f.id in fought), key=lambda f: (f.side != PARTY, not f.standing))
    rows = (
        h("li", face(f, address), h("b", f.name), " ", h("span", _state(f)), cls=classes(down=not f.standing))
        for f in figures[:_MOST_LISTED]
    )
    more = len(figures) - _MOST_LISTED
    return h(
        "div.summary",
        h("h2", view.verdict or "The fight is over"),
        h("p", f"It took {counted(view.round, 'round')}."),
        h("ul", rows),
        more > 0 and h("p", f"And {more} more."),
    )


def _state(figure: Figure) -> str:
    if figure.fate:
        return figure.fate.label
    return "standing" if figure.hp is None else f"{figure.hp} HP"
