"""Everything that the GM can ask for by name. To add an action, add a row to `gm_actions`.

A row that needs more than one call names a function further down. Such a function imports its feature in its first
lines, which keeps the feature out of the start. If that code is still downloading, `Page.run` waits and calls it again.
"""

from __future__ import annotations

from collections.abc import Awaitable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from engine.commands.order import Finish
from engine.model.units import PARTY
from ui.app import App
from ui.browser import archives, device, dom
from ui.browser.preferences import prefer, preference
from ui.features.turn.dock import PLAY_FOES, PLAY_TURN, usual_offers
from ui.features.turn.keys import selection_keys, turn_keys
from ui.kit.action_table import ActionSpec, BarButton, MenuPage, MenuSection

if TYPE_CHECKING:
    from engine.commands.edit_map import LayMap
    from engine.formats.dungeons import Dungeon
    from engine.formats.uvtt import Map
    from ui.controller.hand import Tool
    from ui.features.files.importing import Importer
    from ui.features.palette.finding import Group
    from ui.features.welcome.card import Welcome
    from ui.kit.guide_text import Section
    from ui.mat.pointing import Drop

# Each tool's label, its icon, and the word under that.
_TOOLS: dict[Tool, tuple[str, str, str]] = {
    "play": ("Move and play", "mouse-pointer-2", "Play"),
    "select": ("Select several", "square-dashed-mouse-pointer", "Select"),
    "marker": ("Marker", "pencil", "Marker"),
    "ground": ("Ground", "paintbrush", "Ground"),
    "walls": ("Walls and doors", "brick-wall", "Walls"),
    "pin": ("Pins", "map-pin", "Pins"),
    "trap": ("Traps", "triangle-alert", "Traps"),
    "light": ("Light and dark", "flame", "Light"),
    "measure": ("Ruler and templates", "ruler", "Ruler"),
    "fog": ("Fog", "cloud-fog", "Fog"),
}
# What can be done to the selection: a label, an icon and the name of the method of `Selection`.
_ON_SELECTION = (
    ("Put a condition or an effect on the selection", "sparkles", "add_effect"),
    ("Hide the selection from players, or show it", "eye-off", "hide"),
    ("Move the selection to a square", "locate-fixed", "gather"),
    ("Make the selection a group", "boxes", "group"),
    ("Copy the selection", "copy", "copy"),
)


def gm_actions(app: App) -> list[ActionSpec]:
    """Return the table's rows. Each bar, each section of the menu and the list of keys keeps their order."""
    page, turn, framing, controller = app.page, app.turn, app.mat.framing, app.page.controller
    true_size, bind = app.true_size, app.bind

    def menu_page(name: MenuPage, icon: str, under: MenuSection, holds: str = "", on_top: bool = False) -> ActionSpec:
        button = BarButton("top, if wide") if on_top else None
        return ActionSpec(name, icon, partial(menu, app, name), under, purpose=holds, button=button)

    # fmt: off
    return [
        ActionSpec("Find anything", "search", bind(palette), "Players and help", "ctrl+k",
                   "Any action, creature or rule"),

        # A turn
        ActionSpec("Undo", "undo-2", controller.undo, key="ctrl+z",
                   button=BarButton("top", enabled=lambda: controller.fight.can_undo)),
        ActionSpec("Redo", "redo-2", controller.redo, key="ctrl+y",
                   button=BarButton("top", enabled=lambda: controller.fight.can_redo)),
        *turn_keys(turn),
        ActionSpec("Next of the creatures that act or explore together", "users", turn.next_actor, key="n"),
        ActionSpec(PLAY_TURN, "bot", turn.play_by_bot, key="b"),
        ActionSpec(PLAY_FOES, "fast-forward", turn.foes.play, key="f"),
        ActionSpec("While exploring: whether the party follows", "footprints", page.hand.toggle_together, key="t"),
        ActionSpec("Take a message's first choice, such as “Allow anyway”", "check", turn.say_yes, key="y"),
        *selection_keys(turn),
        ActionSpec("Remove the selection, or the light or prop in hand", "trash-2", bind(remove_selected),
                   key="delete"),
        *(ActionSpec(label, icon, partial(_on_selection, app, method), when=lambda: bool(page.hand.selected))
          for label, icon, method in _ON_SELECTION),

        # Before and after a fight
        ActionSpec("Roll initiative", "dices", turn.start, when=lambda: page.state.phase != "fight"),
        ActionSpec("Choose who fights", "swords", turn.choose_fighters, when=lambda: page.state.phase != "fight"),
        ActionSpec("Set up", "pencil-ruler", turn.set_up, when=lambda: page.state.phase == "exploring"),
        ActionSpec("Play on", "play", turn.play_on, when=lambda: bool(page.state.paused)),
        ActionSpec("Summary", "list", bind(summary), when=lambda: page.state.phase == "ended"),
        ActionSpec("Rest", "tent", turn.rest, when=lambda: page.state.phase != "fight" and bool(page.state.party())),

        *(_tool_action(app, tool) for tool in _TOOLS),
        ActionSpec("Stairs, ladders and trapdoors", "footprints", partial(choose_tool, app, "stairs"),
                   when=lambda: page.state.mat),
        ActionSpec("Props: pictures on the mat", "image", partial(choose_tool, app, "prop"),
                   when=lambda: page.state.mat),

        ActionSpec("Settings", "settings", bind(settings), "This encounter"),
        menu_page("Prepare", "pencil-ruler", "This encounter", "Creatures, map, notes, party, forecast"),
        ActionSpec("Explore", "compass", turn.explore, "This encounter", key="x",
                   when=lambda: page.state.phase != "exploring"),
        ActionSpec("End the fight", "flag", bind(finish), "This encounter", when=lambda: page.state.phase == "fight"),
        ActionSpec("Journal", "book-marked", bind(journal), "This encounter"),
        ActionSpec("Go to…", "footprints", bind(go_to), "This encounter"),

        ActionSpec("Add creatures", "user-plus", bind(add_units), "Prepare", key="a",
                   button=BarButton("rail", shown=lambda: page.state.phase != "setup")),
        ActionSpec("Map and mat", "map", bind(edit_mat), "Prepare",
                   button=BarButton("tools", label="Map", shown=lambda: page.state.mat, folded=lambda: True)),
        ActionSpec("Notes and secrets", "map-pin", bind(show_notes), "Prepare"),
        ActionSpec("Groups", "boxes", bind(list_groups), "Prepare"),
        ActionSpec("Party", "users", bind(show_party), "Prepare", when=lambda: bool(controller.campaign)),
        ActionSpec("Forecast", "chart-column", lambda: app.forecasts.show(), "Prepare",
                   button=BarButton("top, if wide", shown=lambda: page.state.phase != "fight")),
        ActionSpec("Balance", "scale", app.balance, "Prepare"),

        menu_page("Table", "tv", "Players and help", "Player screen, phones, true size, print, theme", on_top=True),
        ActionSpec("Player screen", "tv", app.audience.show_screen, "Table",
                   purpose="A second window for a TV, with no secrets"),
        ActionSpec("Invite players", "smartphone", app.audience.invite, "Table",
                   purpose="They play from their own phones"),
        ActionSpec("True size", "ruler-dimension-line", true_size.toggle, "Table",
                   purpose="One-inch squares, for real miniatures",
                   button=BarButton("top, if wide", "True size", shown=lambda: framing.true_size,
                                    pressed=lambda: framing.true_size)),
        ActionSpec("Lock the mat", "lock", true_size.toggle_lock, "Table", when=lambda: not framing.locked),
        ActionSpec("Unlock the mat", "lock-open", true_size.toggle_lock, "Table", when=lambda: framing.locked),
        ActionSpec("Print", "printer", bind(print_mat), "Table"),
        ActionSpec("Full screen", "maximize", true_size.toggle_full_screen, "Table", when=device.can_fill_screen),

        ActionSpec("New encounter", "plus", bind(new_encounter), "Keep and bring"),
        ActionSpec("Encounters", "folder-open", bind(list_encounters), "Keep and bring"),
        ActionSpec("Open a file", "upload", bind(pick_file), "Keep and bring"),

        menu_page("Share", "share-2", "Keep and bring", "Export a file, or send a link", on_top=True),
        ActionSpec("Export", "download", app.export, "Share", purpose="This encounter, as a file"),
        ActionSpec("Export everything", "package", app.export_all, "Share",
                   purpose="All your encounters and your library, as a file"),
        ActionSpec("Share a link", "link", lambda: app.exporter.share_view(), "Share",
                   purpose="What the players see now, with no secrets"),
        ActionSpec("Link for another GM", "key-round", lambda: app.exporter.share_with_gm(), "Share",
                   purpose="A copy to play, with its secrets"),
        ActionSpec("Save the log", "scroll-text", lambda: app.exporter.save_log(), "Share", purpose="As a text file"),

        menu_page("Backups", "hard-drive-download", "Keep and bring"),
        ActionSpec("Back up now", "hard-drive-download", lambda: app.backups.back_up_now(), "Backups"),
        ActionSpec("Open a backup", "archive-restore", bind(pick_file), "Backups"),
        ActionSpec("Backup settings", "folder-sync", bind(backup_settings), "Backups"),

        # The drawer, the dice and the view
        ActionSpec("Sheet", "sliders-horizontal", partial(page.toggle_drawer, "sheet"), key="s"),
        ActionSpec("Log", "scroll-text", partial(page.toggle_drawer, "log"), key="l"),
        ActionSpec("Pins, traps and secrets", "map-pin", partial(page.toggle_drawer, "notes"), key="p"),
        ActionSpec("Dice box", "dices", bind(dice_box), key="d", button=BarButton("tools")),
        ActionSpec("Zoom in", "zoom-in", partial(framing.zoom, 1.25), key="+"),
        ActionSpec("Zoom out", "zoom-out", partial(framing.zoom, 0.8), key="-"),
        ActionSpec("Fit the mat", "scan", framing.fit, key="0",
                   button=BarButton("tools", shown=lambda: page.state.mat, folded=bind(_shows_whole_mat))),

        menu_page("Help", "circle-help", "Players and help", "Guide, rulebook, keys"),
        ActionSpec("Guide", "circle-help", bind(guide), "Help", key="g"),
        ActionSpec("Rulebook", "book-open", bind(rulebook), "Help", key="r"),
        ActionSpec("Keys", "keyboard", bind(list_keys), "Help", key="?"),
        ActionSpec("Welcome", "hand", lambda: welcome(app).show(), "Help"),
        ActionSpec("Update Inchmat", "refresh-cw", app.updates.update, "Players and help",
                   when=lambda: app.updates.is_ready),

        *(_theme_action(name, label) for name, label in (("", "System"), ("light", "Light"), ("dark", "Dark"))),
    ]
    # fmt: on


# Units


async def add_units(app: App, side: str = "") -> None:
    from ui.features.units.library import Library

    library = Library(app.page, app.mat.framing, app.encounter.sheets, app.bind(spreadsheets), app.exporter.send_sheet)
    library.side = side or library.side
    app.page.show(library)
    await library.refresh()


def _on_selection(app: App, method: str) -> None:
    getattr(app.selection, method)()


def remove_selected(app: App) -> None:
    tool = "" if app.page.hand.selected else app.page.hand.tool
    (app.light_tool if tool == "light" else app.map_tools.props if tool == "prop" else app.selection).remove()


def list_groups(app: App) -> None:
    from ui.features.units.groups import GroupList

    app.page.show(GroupList(app.page, app.mat.framing, app.turn.wake, app.forecast_group, app.balance))


def spreadsheets(app: App) -> None:
    from ui.features.units.rosters import Spreadsheets

    app.page.show(Spreadsheets(app.page, app.bind(take_roster), app.encounter.latest_fight))


def ask_for_roster(app: App) -> None:
    """Open the file picker over the spreadsheet dialog, so that cancelling shows the other ways to bring a roster."""
    spreadsheets(app)
    pick_file(app)


def take_roster(app: App, given: bytes | str) -> Awaitable[None] | None:
    """Show the preview of what was pasted or opened: a roster, or stat blocks, which take a while to read."""
    from engine.fifth.detecting import stat_blocks_in
    from ui.features.units.roster_import import RosterImport

    if text := stat_blocks_in(given):
        return _take_stat_blocks(app, text)
    app.page.show(RosterImport(app.page, app.mat.framing, app.encounter.sheets, app.bind(add_units), given))
    return None


async def _take_stat_blocks(app: App, text: str) -> None:
    from ui.features.units.stat_block_import import StatBlockImport, read_blocks

    blocks = await read_blocks(app.page, text)
    app.page.show(StatBlockImport(app.page, app.mat.framing, app.encounter.sheets, app.bind(add_units), blocks))


# The mat


def _tool_action(app: App, tool: Tool) -> ActionSpec:
    page, (label, icon, word) = app.page, _TOOLS[tool]

    def is_folded() -> bool:
        if tool == "play":
            return page.hand.tool == "play"
        return page.state.fog.mode == "off" if tool == "fog" else tool not in ("select", "measure")

    button = BarButton("tools", word, pressed=lambda: page.hand.tool == tool, folded=is_folded)
    return ActionSpec(label, icon, partial(choose_tool, app, tool), button=button, when=lambda: page.state.mat)


def _shows_whole_mat(app: App) -> bool:
    framing, camera, board = app.mat.framing, app.mat.camera, app.page.state.board
    fits = board.columns * camera.scale <= camera.width and board.rows * camera.scale <= camera.height
    return fits and framing.fitted is not None


def choose_tool(app: App, tool: Tool) -> None:
    if tool != "play":
        # A press on the mat cannot wait for the tool's code.
        archives.require_rest()
    app.page.show(None)
    app.page.hand.choose_tool(tool)
    app.page.hint = ""


def edit_mat(app: App) -> None:
    from ui.features.map.dialogs import MatEditor

    app.page.show(MatEditor(app.page, app.map_tools))


def take_map(app: App, drawn: Map) -> None:
    from ui.features.map.dialogs import MapImport

    app.page.show(MapImport(app.page, app.mat, drawn))


def take_dungeon(app: App, dungeon: Dungeon) -> None:
    from ui.features.map.dungeon_import import DungeonImport

    async def new_floor(name: str, lay: LayMap) -> None:
        above = app.encounter.key
        await app.travel.go_to_new(name, [lay], lay.board.way_in)
        await app.floors.links.link_to_floor_above(above)

    app.page.show(DungeonImport(app.mat, dungeon, new_floor))


async def take_picture(app: App, name: str, data: bytes, drop: Drop | None) -> None:
    from ui.features.map import pictures

    await pictures.take_picture(app.map_tools.props, name, data, drop)


def show_notes(app: App) -> None:
    app.page.show(None)
    app.page.open_drawer("notes")


def print_mat(app: App) -> None:
    from ui.features.printing.dialog import Printing

    app.page.show(Printing(app.page, app.encounter))


def dice_box(app: App) -> None:
    from ui.features.dice.dialogs import DiceBox

    app.page.show(DiceBox(app.page))


# Encounters


async def list_encounters(app: App) -> None:
    from ui.features.encounters.listing import EncounterList

    app.page.show(listing := EncounterList(app.opening, app.bind(new_encounter)))
    await listing.refresh()


async def new_encounter(app: App, campaign: str = "") -> None:
    from ui.features.encounters.setting_up import NewEncounter

    app.page.show(dialog := NewEncounter(app.opening, app.bind(add_units), app.bind(ask_for_roster), campaign))
    await dialog.refresh()


async def go_to(app: App) -> None:
    from ui.features.encounters.going import GoTo

    await app.encounter.latest_fight()
    app.page.show(dialog := GoTo(app.travel, app.bind(show_party)))
    await dialog.refresh()


def show_party(app: App) -> None:
    from ui.features.encounters.party import Party

    app.page.show(Party(app.page, app.encounter.images, partial(app.bind(add_units), PARTY)))


async def settings(app: App) -> None:
    from ui.features.encounters.setting_up import SettingsEditor
    from ui.features.units.sheet_editor import common_rules

    app.page.show(dialog := SettingsEditor(app.opening, partial(common_rules, app.encounter.sheets)))
    await dialog.refresh()


def finish(app: App) -> None:
    # The summary's code must be here before the fight ends, or running this again would end it twice.
    archives.require_rest()
    if app.page.do(Finish()):
        summary(app)


def summary(app: App) -> None:
    from ui.features.journal.summary import Summary, WaysOn

    ways = WaysOn(
        app.bind(journal), app.exporter.save_log, app.export, app.bind(go_to), app.turn.explore, app.turn.wake
    )
    app.page.show(Summary(app.page, app.audience.journal, ways, app.last_backup))


async def journal(app: App) -> None:
    from ui.features.journal.dialog import JournalDialog

    await app.audience.journal.catch_up()
    app.page.show(JournalDialog(app.page, app.audience.journal, app.audience.why_unseen))


# Files


def pick_file(app: App) -> None:
    from ui.browser import files

    app.page.with_user_gesture("Choose a file", files.pick)


def importer(app: App) -> Importer:
    from ui.features.files.importing import Importer, Takers
    from ui.features.files.restoring import Restorer

    restorer = Restorer(app.page, app.encounter, app.opening.leave, app.backups)
    return Importer(
        app.page,
        restorer,
        Takers(app.bind(take_roster), app.bind(take_map), app.bind(take_dungeon), app.bind(take_picture)),
    )


async def backup_settings(app: App) -> None:
    from ui.features.files.backup_settings import BackupSettings

    dialog = BackupSettings(app.backups)
    await dialog.refresh()
    app.page.show(dialog)


# The menu, the palette and help


def menu(app: App, name: MenuPage | None = None) -> None:
    from ui.shell.menu import Menu, Submenu

    # The menu shows when the last backup was made, and drawing cannot wait for that code to download.
    if name in (None, "Backups"):
        archives.require_rest()
    parts = app.page, app.actions, app.last_backup
    app.page.show(Submenu(*parts, name) if name else Menu(*parts))


def palette(app: App) -> Awaitable[None]:
    """Open the palette. Its code is in the first download, so that nothing typed after Ctrl+K is lost."""
    from ui.features.palette import sources
    from ui.features.palette.dialog import Palette
    from ui.shell.menu import Menu

    page, turn, state = app.page, app.turn, app.page.state

    def late_groups() -> Iterable[Group]:
        tools = (
            (label, icon, partial(choose_tool, app, tool), app.map_tools.kinds_of(tool))
            for tool, (label, icon, _) in _TOOLS.items()
            if state.mat
        )
        yield sources.kinds_of_tools(tools, app.map_tools.choose_kind)
        yield sources.conditions(page, lambda name: app.selection.toggle_condition(name))
        yield sources.rules(state.game, app.bind(rulebook))

    if isinstance(page.dialog, Menu):
        page.dialog = None
    on_dock = usual_offers(state, state.units[page.hand.actor]) if page.hand.actor else ()
    groups = (
        *sources.turn(page, on_dock, turn.offers.take_offer, turn.offers.take_ruling),
        sources.actions(app.actions, but=app.bind(palette)),
        sources.units(page, turn.say_where),
        sources.pins(state, lambda index: app.notes.go_to(index)),
    )
    page.show(dialog := Palette(page, groups))
    return dialog.add_late_groups(late_groups(), partial(_guide_sections, app), app.bind(guide))


def _theme_action(name: str, label: str) -> ActionSpec:
    def choose() -> None:
        prefer("theme", name)
        dom.document.documentElement.dataset.theme = name

    button = BarButton("themes", label=label, pressed=lambda: preference("theme") == name)
    return ActionSpec(f"{label} theme", "sun-moon", choose, button=button)


async def _guide_sections(app: App) -> list[Section]:
    from ui.kit.guide_text import fetch_guide

    app.guide = app.guide or await fetch_guide()
    return app.guide


async def guide(app: App, section: str = "") -> None:
    from ui.features.help.guide import Guide

    sections = await _guide_sections(app)
    if isinstance(reading := app.page.dialog, Guide):
        reading.turn_to(section or sections[0].id)
    else:
        app.page.show(Guide(app.page, sections, section))


def rulebook(app: App, rule: str = "") -> None:
    from ui.features.help.rulebook import Rulebook

    app.page.show(Rulebook(app.page, rule))


def list_keys(app: App) -> None:
    from ui.features.help.keys import KeyList

    app.page.show(KeyList(app.page, app.actions.key_list()))


def welcome(app: App) -> Welcome:
    from ui.features.welcome.card import Welcome
    from ui.features.welcome.controls import Controls

    if not app.welcome:
        controls = Controls(
            new_encounter=app.bind(new_encounter),
            open_backup=app.bind(pick_file),
            guide=app.bind(guide),
            undo=partial(app.actions.run, "Undo"),
            end_turn=app.turn.end_turn,
            play_foes=partial(app.actions.run, PLAY_FOES),
            foes_are_playing=lambda: app.turn.foes.playing,
        )
        app.welcome = Welcome(app.page, app.encounter, app.mat.framing, app.opening, controls)
    return app.welcome
