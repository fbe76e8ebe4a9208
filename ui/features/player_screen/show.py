"""The scene that the player screen is playing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from engine.visibility.beats import Blow, Fanfare, Flash, Place, Rolling, Scene, Walk
from engine.visibility.players import PlayersView
from ui.browser import dom
from ui.browser.regions import Region
from ui.browser.sound import Speaker
from ui.features.player_screen.banners import passing
from ui.features.player_screen.sounds import tones
from ui.kit.html import h, join
from ui.mat.happenings import happenings, unit_selector
from ui.mat.layers import Layers
from ui.mat.rolls import rolls
from ui.mat.timing import Cue, cues, length_of

# Seconds for which the last beat is left to sink in.
_AFTER = 0.4


class Show:
    def __init__(self, layers: Layers, on_end: Callable[[], None]) -> None:
        self.speaker = Speaker()
        # In seconds, of the latest scene.
        self.length = 0.0
        # Where the action is, while it lasts.
        self.places: list[Place] = []
        self._layers, self._on_end, self._serial = layers, on_end, 0
        self._roll, self._banners = (Region(dom.by_id(name), morph=False) for name in ("roll", "banners"))
        self._rollers: set[str] = set()
        self._before: PlayersView | None = None

    def play(self, scene: Scene, before: PlayersView | None, view: PlayersView, aloud: bool) -> None:
        """In place of any that is still playing."""
        played, self._serial = cues(scene), self._serial + 1
        self.length, self.places = length_of(played), list(_places(scene))
        wounds = "".join(_wounds_wait(played, before, self._serial)) if before else ""
        effects = happenings(played, view.board.grid, self._serial)
        self._layers.show("effects", join(effects, wounds and h("style", wounds)))
        self._banners.show(passing(played, self._serial))
        if rolled := [beat for beat in scene.beats if isinstance(beat, Rolling)]:
            self._rollers = {throw.unit for beat in rolled for throw in (*beat.sides, *beat.amounts)}
            self._roll.show(rolls(played, self._serial))
        elif not self._rollers <= {figure.id for figure in view.figures}:
            self.forget_roll()
        if aloud and played:
            self.speaker.play(tones(played))
        doers = set(_doers(scene))
        self._before = before if before and any(f.active and f.id in doers for f in before.figures) else None
        if played:
            dom.later(partial(self._end, self._serial), (self.length + _AFTER) * 1000)

    def forget_roll(self) -> None:
        self._roll.show("")

    def _end(self, serial: int) -> None:
        if serial == self._serial:
            self._before, self.places = None, []
            self._on_end()

    def staged(self, view: PlayersView) -> PlayersView:
        """A bot's turn is over by the time that it is shown. It stays that unit's turn until its scene has ended."""
        before = self._before
        acted = {figure.id: figure for figure in before.figures if figure.active} if before else {}
        if before is None or any(figure.active and figure.id in acted for figure in view.figures):
            return view
        figures = tuple(
            f.but(active=f.id in acted, meters=()) if f.active or f.id in acted else f for f in view.figures
        )
        return view.but(figures=figures, up_next=before.up_next, round=before.round)


def _doers(scene: Scene) -> Iterator[str]:
    for beat in scene.beats:
        if isinstance(beat, (Walk, Blow)):
            yield beat.unit
        elif isinstance(beat, Rolling) and beat.sides:
            yield beat.sides[0].unit


def _places(scene: Scene) -> Iterator[Place]:
    for beat in scene.beats:
        match beat:
            case Walk():
                yield from ((*beat.route[end], beat.size) for end in (0, -1))
            case Blow():
                yield from (beat.start, beat.end)
            case Flash():
                yield beat.at
            case Fanfare():
                yield from beat.places


def _wounds_wait(played: list[Cue], before: PlayersView, serial: int) -> Iterator[str]:
    """A miniature keeps its old HP until the blow has landed, so as not to tell how the dice will fall."""
    struck = {beat.unit: start for beat, start, _ in reversed(played) if isinstance(beat, Flash) and beat.change}
    for number, figure in enumerate(figure for figure in before.figures if figure.id in struck):
        unit, name, share = unit_selector(figure.id), f"unhurt-{serial}-{number}", figure.health * 100
        yield f"@keyframes {name}{{0%,100%{{stroke-dasharray:{share:.1f} {100 - share:.1f};visibility:visible}}}}"
        yield f"{unit} .ring,{unit} .hp::after{{animation:{name} {struck[figure.id]:.2f}s}}"
        if figure.hp is not None:
            yield f"{unit} .hp::after{{counter-reset:hp {figure.hp};content:counter(hp)}}"
