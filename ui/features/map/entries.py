"""The tools of the map as rows of the table of actions, and the dialogs that change or replace the map."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ui.browser import archives
from ui.controller.hand import Tool
from ui.kit.action_table import ActionSpec, BarButton
from ui.kit.actions import Action
from ui.mat.gm_mat import GmMat

if TYPE_CHECKING:
    from engine.commands.edit_map import LayMap
    from engine.formats.dungeons import Dungeon
    from engine.formats.uvtt import Map
    from ui.features.map.lights import LightTool
    from ui.features.map.tools import FogMode, MapTools
    from ui.mat.pointing import Drop

# Each tool's label, its icon, and the word under that.
TOOLS: dict[Tool, tuple[str, str, str]] = {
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
_FOG: dict[FogMode, str] = {"off": "No fog", "painted": "Painted fog", "sight": "Fog by the party's sight"}


class MapEntries:
    def __init__(
        self,
        mat: GmMat,
        keep_as_zone: Callable[[], None],
        edit_trap: Callable[..., None],
        new_floor: Callable[[str, LayMap], Awaitable[None]],
        remove_units: Action,
    ) -> None:
        self._page, self._mat = mat.page, mat
        self._keep_as_zone, self._edit_trap = keep_as_zone, edit_trap
        self._new_floor, self._remove_units = new_floor, remove_units

    def rows(self) -> list[ActionSpec]:
        page = self._page
        # fmt: off
        return [
            ActionSpec("Remove the selection, or the light or prop in hand", "trash-2", self.remove, key="delete"),
            *map(self._tool_row, TOOLS),
            ActionSpec("Stairs, ladders and trapdoors", "footprints", partial(self.choose_tool, "stairs"),
                       when=lambda: page.state.mat),
            ActionSpec("Props: pictures on the mat", "image", partial(self.choose_tool, "prop"),
                       when=lambda: page.state.mat),
            ActionSpec("Players' view", "eye", self._mat.toggle_preview, when=lambda: page.state.mat),
            *(ActionSpec(label, "cloud-fog", partial(self._set_fog, mode), when=lambda: page.state.mat)
              for mode, label in _FOG.items()),
            ActionSpec("Cover all with fog", "cloud-fog", lambda: self.tools.cover_all(),
                       when=lambda: page.state.mat and page.state.fog.mode != "off"),
            ActionSpec("Map and mat", "map", self.edit_mat, "Prepare",
                       button=BarButton("tools", label="Map", shown=lambda: page.state.mat, folded=lambda: True)),
        ]
        # fmt: on

    def _tool_row(self, tool: Tool) -> ActionSpec:
        page, (label, icon, word) = self._page, TOOLS[tool]

        def is_folded() -> bool:
            if tool == "play":
                return page.hand.tool == "play"
            return page.state.fog.mode == "off" if tool == "fog" else tool not in ("select", "measure")

        button = BarButton("tools", word, pressed=lambda: page.hand.tool == tool, folded=is_folded)
        return ActionSpec(label, icon, partial(self.choose_tool, tool), button=button, when=lambda: page.state.mat)

    @cached_property
    def tools(self) -> MapTools:
        from ui.features.map.tools import MapTools

        return MapTools(self._page, self._mat, self._keep_as_zone, self._edit_trap)

    @cached_property
    def light_tool(self) -> LightTool:
        from ui.features.map.lights import LightTool

        return LightTool(self._page, self._mat)

    def choose_tool(self, tool: Tool) -> None:
        if tool != "play":
            # A press on the mat cannot wait for the tool's code.
            archives.require_rest()
        self._page.show(None)
        self._page.hand.choose_tool(tool)
        self._page.hint = ""

    def _set_fog(self, mode: FogMode) -> None:
        self.tools.set_fog(mode)

    def remove(self) -> None:
        tool = "" if self._page.hand.selected else self._page.hand.tool
        if tool == "light":
            self.light_tool.remove()
        elif tool == "prop":
            self.tools.props.remove()
        else:
            self._remove_units()

    def edit_mat(self) -> None:
        from ui.features.map.dialogs import MatEditor

        self._page.show(MatEditor(self._page, self.tools))

    def take_map(self, drawn: Map) -> None:
        from ui.features.map.dialogs import MapImport

        self._page.show(MapImport(self._page, self._mat, drawn))

    def take_dungeon(self, dungeon: Dungeon) -> None:
        from ui.features.map.dungeon_import import DungeonImport

        self._page.show(DungeonImport(self._mat, dungeon, self._new_floor))

    async def take_picture(self, name: str, data: bytes, drop: Drop | None) -> None:
        from ui.features.map import pictures

        await pictures.take_picture(self.tools.props, name, data, drop)
