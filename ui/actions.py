"""The GM's one table of actions. Each feature has its own rows in its `entries.py`, and they are joined here.

An entry imports its feature's other code in its first lines, which keeps that code out of the start. If it is still
downloading, `Page.run` waits and calls the entry again.
"""

from __future__ import annotations

from collections.abc import Awaitable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from ui.app import App
from ui.features.dice import entries as dice
from ui.features.map.entries import TOOLS
from ui.features.notes import entries as notes
from ui.features.palette import entries as palette
from ui.features.player_screen import entries as player_screen
from ui.features.players import entries as players
from ui.features.printing import entries as printing
from ui.features.true_size import entries as true_size
from ui.features.turn import entries as turn
from ui.features.turn.dock import usual_offers
from ui.features.welcome import entries as welcome
from ui.kit.action_table import ActionSpec

if TYPE_CHECKING:
    from ui.features.palette.finding import Group


def gm_actions(app: App) -> list[ActionSpec]:
    """Return the table's rows. Each bar, each section of the menu and the list of keys keeps their order."""
    return [
        *palette.rows(app.bind(open_palette)),
        app.shell.prepare_row(),
        *turn.rows(app.turn),
        *app.journal.rows(),
        *app.units.rows(),
        *app.maps.rows(),
        *notes.rows(app.page),
        *app.encounters.rows(),
        *app.forecasts.rows(),
        *app.files.rows(),
        *player_screen.rows(app.audience.show_screen),
        *players.rows(app.audience.invite),
        *true_size.rows(app.true_size),
        *printing.rows(app.page, app.encounter),
        *dice.rows(app.page),
        *app.help.rows(),
        *welcome.rows(lambda: app.welcome.show()),
        *app.shell.rows(),
    ]


def open_palette(app: App) -> Awaitable[None]:
    """Open the palette. Its code is in the first download, so that nothing typed after Ctrl+K is lost."""
    from ui.features.palette import sources
    from ui.features.palette.dialog import Palette
    from ui.shell.menu import Menu

    page, turn, state = app.page, app.turn, app.page.state

    def late_groups() -> Iterable[Group]:
        tools = (
            (label, icon, partial(app.maps.choose_tool, tool), app.maps.tools.kinds_of(tool))
            for tool, (label, icon, _) in TOOLS.items()
            if state.mat
        )
        yield sources.kinds_of_tools(tools, app.maps.tools.choose_kind)
        yield sources.conditions(page, lambda name: app.units.selection.toggle_condition(name))
        yield sources.rules(state.game, app.help.rulebook)

    if isinstance(page.dialog, Menu):
        page.dialog = None
    on_dock = usual_offers(state, state.units[page.hand.actor]) if page.hand.actor else ()
    groups = (
        *sources.turn(page, on_dock, turn.offers.take_offer, turn.offers.take_ruling),
        sources.switches(page, turn.offers.flip_switch),
        sources.actions(app.actions, but=app.bind(open_palette)),
        sources.units(page, turn.say_where),
        sources.pins(state, lambda index: app.notes.go_to(index)),
    )
    page.show(dialog := Palette(page, groups))
    return dialog.add_late_groups(late_groups(), app.help.guide_sections, app.help.guide)
