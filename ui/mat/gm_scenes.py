"""Plays each change on the GM's page: on the mat, and with its dice above."""

from __future__ import annotations

from engine.model.state import Encounter
from engine.visibility.beats import Fanfare, Flash, Walk
from engine.visibility.staging import scene
from ui.browser.regions import Region
from ui.controller.controller import Change
from ui.mat.happenings import happenings
from ui.mat.layers import Layers
from ui.mat.rolls import rolls
from ui.mat.timing import schedule


def play(layers: Layers, dice: Region, change: Change, state: Encounter, as_players: bool) -> None:
    played = schedule(scene(change.before, state, change.events, as_players))
    # A move alone is the GM's own doing, and needs no showing.
    walks = change.remote or not all(isinstance(timed.beat, (Walk, Flash, Fanfare)) for timed in played)
    layers.show("effects", happenings(played, state.board.grid, state.clock, walks))
    # With no roll, this clears the last one, which would seem to belong to the news above it.
    dice.show(rolls(played, state.clock))
