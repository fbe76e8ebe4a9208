"""What a picture can become besides the map: a portrait, a miniature or a prop."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from engine.board.board import Decal
from engine.commands.add_units import Add, Recruit
from engine.commands.edit_units import Edit
from engine.formats import images
from engine.formats.uvtt import Map
from engine.limits import BadInput
from engine.model.units import FOES
from engine.words import capitalised
from ui.browser import files
from ui.features.map.dialogs import MapImport
from ui.features.map.props import PropTool, snapped
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.sight import scale_of
from ui.kit.widgets import button, checkbox
from ui.mat.geometry import Point
from ui.mat.gesture import square_of
from ui.mat.pointing import Drop, unit_at

# In pixels along the longer side. A picture no larger than `_SMALL` is probably not a map.
_SMALL, _PROP_PIXELS = 1_024, 768


def _name_in(file_name: str) -> str:
    """Return a name for what a file shows: "goblin_archer.png" gives "Goblin archer"."""
    stem = file_name.rpartition(".")[0] or file_name
    return capitalised(" ".join(re.split(r"[\s_-]+", stem)).strip()[:40].strip()) or "Picture"


async def take_picture(tool: PropTool, file_name: str, data: bytes, drop: Drop | None) -> None:
    """Make a picture the portrait of the miniature that it was dropped on, or else ask what it is for."""
    page, mat = tool.page, tool.mat
    point = drop and mat.layers.point_under(drop.point)
    under = drop and (page.state.units.get(drop.unit) or (point and unit_at(page.state, point)))
    fitted, width, height = await files.fitted(data)
    guess = images.guess_grid(file_name, width, height)
    uses = _Uses(tool, _name_in(file_name), data, point)
    drawn = Map(width / guess.pixels_per_square, height / guess.pixels_per_square, image=fitted)
    is_small, before = max(width, height) <= _SMALL, page.controller.fight

    def as_map() -> None:
        page.show(MapImport(page, mat, drawn, guess))

    def as_map_after_all() -> None:
        page.controller.undo()
        as_map()

    if under:
        await uses.as_portrait(under.id)
        # A map that is dropped on a crowded mat may well land on somebody. Any later change closes this notice.
        if not is_small and page.controller.fight is not before:
            page.inform(f"{under.name} has a new portrait.", ("No, it is the map", as_map_after_all))
    elif page.hand.tool == "prop" and not drop:
        await uses.as_prop()
    elif drop and is_small:
        page.show(_WhatIsIt(uses, as_map))
    else:
        page.show(MapImport(page, mat, drawn, guess, uses.instead))


class _Uses:
    """The uses of one picture. Without a `point` of the mat, it goes in the middle of the view."""

    def __init__(self, tool: PropTool, name: str, data: bytes, point: Point | None) -> None:
        self.tool, self.page, self.mat, self.name, self.data = tool, tool.page, tool.mat, name, data
        self.point = point or self.mat.camera.on_mat(self.mat.camera.middle)
        self.secret = False

    def toggle_secret(self, _: str) -> None:
        self.secret = not self.secret

    async def _portrait(self) -> str:
        return self.mat.images.add((await files.fitted(self.data, images.PORTRAIT_PIXELS))[0])

    async def as_portrait(self, key: str) -> None:
        portrait, page = await self._portrait(), self.page
        if (unit := page.state.units.get(key)) is None:
            raise BadInput("That miniature is no longer there.")
        if page.do(Edit(key, unit.sheet.but(portrait=portrait))):
            page.inform(f"{unit.name} has a new portrait.")

    async def as_miniature(self) -> None:
        sheet, page = self.page.game.sheet(self.name, portrait=await self._portrait()), self.page
        before, near = page.state.units, page.state.board.clamped(square_of(self.point))
        if page.do(Add((Recruit(sheet, FOES, near=near, hidden=self.secret),))):
            page.hand.choose_tool("play")
            page.hand.select(key for key in page.state.units if key not in before)

    async def as_prop(self) -> None:
        data, width, height = await files.fitted(self.data, _PROP_PIXELS, transparent=True)
        state = self.page.state
        # Its shorter side fills one of the map's own squares, unless it is very long.
        ratio = scale_of(state) / max(min(width, height), max(width, height) / 4)
        across, down = (max(0.01, round(side * ratio, 4)) for side in (width, height))
        x, y = square_of(self.point)
        decal = Decal(self.mat.images.add(data), snapped(state.board, (x + 0.5, y + 0.5)), across, down)
        self.tool.add(decal.but(name=self.name, secret=self.secret))

    def buttons(self) -> Child:
        page = self.page
        unit = page.state.units.get(page.hand.selected[0]) if len(page.hand.selected) == 1 else None
        return (
            button(f"Portrait of {unit.name}", partial(self.as_portrait, unit.id), "circle-user") if unit else None,
            button("Miniature", self.as_miniature, "chess-pawn"),
            page.state.mat and button("Prop", self.as_prop, "image"),
        )

    def instead(self) -> Child:
        return h("div.other-uses", h("small", "Not a map? Make it a"), self.buttons(), role="group", aria_label="Uses")


class _WhatIsIt(Dialog):
    title = "Use this picture as"
    help = "pictures-on-the-mat"

    def __init__(self, uses: _Uses, lay_as_map: Callable[[], None]) -> None:
        super().__init__(uses.page)
        self.uses, self._lay_as_map = uses, lay_as_map
        self.preview = files.HeldImage(uses.data).address

    def as_map(self) -> None:
        self._lay_as_map()

    def body(self) -> Child:
        uses = self.uses
        return (
            h("div.preview.small", h("img", src=self.preview, alt=uses.name)),
            h("div.picture-uses", uses.buttons(), button("Map", self.as_map, "map")),
            checkbox("Secret: players do not see the miniature or prop yet", uses.secret, on_input=uses.toggle_secret),
        )
