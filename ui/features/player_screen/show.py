"""The scene that the player screen is playing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from engine.board.board import Place
from engine.visibility.beats import Blow, Fanfare, Flash, Rolling, Scene, Walk
from engine.visibility.players import Figure, PlayersView
from ui.browser import dom
from ui.browser.regions import Region
from ui.browser.sound import Speaker
from ui.features.player_screen.banners import passing
from ui.features.player_screen.sounds import tones
from ui.features.player_screen.wounds import wounds
from ui.kit.html import join
from ui.mat.happenings import happenings
from ui.mat.layers import Layers
from ui.mat.rolls import rolls
from ui.mat.timing import length_of, schedule

# Seconds for which the last beat is left to sink in.
_AFTER = 0.4


class Show:
    def __init__(self, layers: Layers, on_end: Callable[[], None]) -> None:
        self.speaker = Speaker()
        # The length of the latest scene, in seconds.
        self.length = 0.0
        # Where the action is, while a scene plays.
        self.places: list[Place] = []
        self._layers, self._on_end, self._serial = layers, on_end, 0
        self._roll, self._banners = (Region(dom.by_id(name), morph=False) for name in ("roll", "banners"))
        self._rollers: set[str] = set()
        self._before: PlayersView | None = None
        # While a scene plays, the figures as they were before it.
        self._figures_before: dict[str, Figure] = {}

    def play(self, scene: Scene, before: PlayersView | None, view: PlayersView, aloud: bool) -> None:
        """Play a scene, in place of any that is still playing."""
        played, self._serial = schedule(scene), self._serial + 1
        self.length, self.places = length_of(played), list(_places(scene))
        effects = happenings(played, view.board.grid, self._serial)
        self._layers.show("effects", join(effects, wounds(played, before or view, view, self._serial)))
        self._banners.show(passing(played, self._serial))
        doers = set(_doers(scene))
        if rolled := [beat for beat in scene.beats if isinstance(beat, Rolling)]:
            self._rollers = {throw.unit for beat in rolled for throw in (*beat.sides, *beat.amounts)}
            self._roll.show(rolls(played, self._serial))
        elif doers or _outdates_roll(before, view) or not self._rollers <= {figure.id for figure in view.figures}:
            self.forget_roll()
        if aloud and played:
            self.speaker.play(tones(played))
        self._before = before if before and any(f.active and f.id in doers for f in before.figures) else None
        self._figures_before = {figure.id: figure for figure in before.figures} if before and played else {}
        if played:
            dom.later(partial(self._end, self._serial), (self.length + _AFTER) * 1000)

    def forget_roll(self) -> None:
        self._roll.show("")

    def _end(self, serial: int) -> None:
        if serial == self._serial:
            self._before, self.places, self._figures_before = None, [], {}
            self._on_end()

    def listed(self, figure: Figure) -> Figure:
        """Return the figure for the order strip, which shows a wound or a fall only after the scene has."""
        was = self._figures_before.get(figure.id, figure)
        return figure.but(health=was.health, standing=was.standing)

    def staged(self, view: PlayersView) -> PlayersView:
        """Return the view to draw.

        A bot's turn ends before it is shown, so keep its unit active until the scene ends.
        """
        before = self._before
        acted = {figure.id: figure for figure in before.figures if figure.active} if before else {}
        if before is None or any(figure.active and figure.id in acted for figure in view.figures):
            return view
        figures = tuple(
            f.but(active=f.id in acted, meters=()) if f.active or f.id in acted else f for f in view.figures
        )
        return view.but(figures=figures, up_next=before.up_next, round=before.round)


def _outdates_roll(before: PlayersView | None, view: PlayersView) -> bool:
    """Return whether the fight is over, or one has begun or ended between the two views."""
    if before is None or view.ended or view.verdict:
        return True
    return (before.exploring, before.ended, before.round > 0) != (view.exploring, view.ended, view.round > 0)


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
