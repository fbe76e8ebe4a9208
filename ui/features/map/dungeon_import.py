"""Laying a generated dungeon."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Literal

from engine.commands.edit_map import LayMap, lost_with_map
from engine.formats import dungeons
from engine.words import counted, listed
from ui.browser import device
from ui.features.map.dialogs import LIGHTS
from ui.kit.dialog import Dialog
from ui.kit.html import Child, Html, h
from ui.kit.page import NARROW
from ui.kit.widgets import choices, submit
from ui.mat import ground
from ui.mat.gm_mat import GmMat
from ui.mat.ink import inked

# Makes an encounter of this name with this map, and takes the party there.
NewFloor = Callable[[str, LayMap], Awaitable[object]]

_UNNAMED = "New encounter"
_PLACES = ((True, "As a new encounter"), (False, "In place of this map"))


def _preview(lay: LayMap) -> Html:
    board = lay.board
    doors = ground.walls([portal.line for portal in board.portals])
    drawn = inked(board.grid, board.solid, board.walls), ground.area(board.grid, board.water, "pool"), doors
    size = {"viewBox": f"0 0 {board.columns} {board.rows}", "style": f"--pixel:{max(board.size) / 330:.3f}px"}
    return h("svg.dungeon", drawn, role="img", aria_label="The map", **size)


def _contents(lay: LayMap) -> str:
    secret = sum(door.secret for door in lay.board.portals)
    counts = {"door": len(lay.board.portals) - secret, "secret door": secret, "staircase": len(lay.stairs)}
    counts |= {"trap": len(lay.traps), "secret pin": len(lay.pins)}
    return listed(counted(count, noun) for noun, count in counts.items() if count)


class DungeonImport(Dialog):
    help = "generated-dungeons"

    def __init__(self, mat: GmMat, dungeon: dungeons.Dungeon, new_floor: NewFloor) -> None:
        super().__init__(mat.page)
        self.mat, self.dungeon, self._new_floor = mat, dungeon, new_floor
        self.title = dungeon.title[:80] or "Lay this dungeon"
        self.light: Literal["day", "dark"] = "day"
        self.choose_scale(dungeons.usual_scale(dungeon, self.page.game.scale))
        self._picture = _preview(self.lay)
        self._lost = listed(lost_with_map(self.page.state))
        self.is_new = bool(self._lost and self.page.state.campaign)
        self._is_laying = False

    def choose_scale(self, scale: int) -> None:
        self.lay, self.scale = dungeons.laid(self.dungeon, scale), scale

    def choose_light(self, light: Literal["day", "dark"]) -> None:
        self.light = light

    def choose_place(self, is_new: bool) -> None:
        self.is_new = is_new

    def body(self) -> Child:
        dungeon, game, board, contents = self.dungeon, self.page.game, self.lay.board, _contents(self.lay)
        scales = ((scale, f"×{scale}") for scale in dungeons.scales(dungeon, game.scale))
        square = game.forms.square and f" In {game.title} a square is {game.forms.square}."
        across = counted(self.scale, "square")
        return (
            self._picture,
            h(
                "p",
                f"{board.columns}×{board.rows} squares{contents and f', with {contents}'}. ",
                "It lies under fog, and the party starts at the way in.",
            ),
            choices("Scale", scales, self.scale, self.choose_scale),
            h("p.aside", f"Each of its cells is {dungeon.feet} feet across, and becomes {across}.{square}"),
            choices("Light", LIGHTS, self.light, self.choose_light),
            self._lost and choices("Where", _PLACES, self.is_new, self.choose_place),
            bool(self._lost and not self.is_new)
            and h("p.caution", f"It takes the place of {self._lost}, which only Undo brings back."),
        )

    def _rename(self, name: str) -> None:
        # The player screen may have said that it has gone blank, and a change would close that notice.
        told = self.page.notice
        self.mat.page.controller.rename(name)
        self.page.notice = told

    def footer(self) -> Child:
        return submit("Import", autofocus=True)

    async def submit(self) -> None:
        if self._is_laying:
            return
        lay, self._is_laying = self.lay.but(light=self.light), True
        name = self.dungeon.title[:120].strip() or "Dungeon"
        try:
            if self.is_new:
                await self._new_floor(name, lay)
            elif not self.page.do(lay):
                return
            elif self.page.state.name == _UNNAMED:
                self._rename(name)
        finally:
            self._is_laying = False
        self.page.hand.choose_tool("play")
        # On a phone, a whole dungeon would be a heap of pins.
        self.mat.framing.frame(whole=not device.matches(NARROW))
