"""The options of the map's tools, and the bar that shows them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Literal, get_args

from engine import limits
from engine.board.board import MOST_LEVELS, Ink
from engine.commands.doors import DoorKind, SetDoor, door_kind
from engine.commands.edit_map import LiftZone, SetFog
from engine.model.props import Trap
from engine.model.summary import named
from engine.rules.aiming import caught_units
from engine.words import signed
from ui.browser import dom
from ui.controller.hand import Tool
from ui.features.map.props import PropTool
from ui.features.map.tracing import Chain, corner_dots
from ui.kit.actions import Action
from ui.kit.help_link import help_link
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.secret_switch import secret_switch
from ui.kit.widgets import bar, button, choices, icon_button
from ui.mat.gm_mat import GmMat

FogMode = Literal["off", "painted", "sight"]

# A callback that opens the form of the trap with this index or, given None, of a new trap.
EditTrap = Callable[[int | None, Trap | None], object]

_KINDS: dict[Tool, tuple[str, ...]] = {
    "marker": ("pen", "line", "box", "label", "eraser"),
    "ground": ("solid", "difficult", "water", "open", "level"),
    "walls": ("room", "wall", "chain", "freehand", "door", "window", "move-ends", "eraser"),
    "measure": ("ruler", "circle", "half-circle", "cone", "line", "square", "cube", "ping"),
    "fog": ("reveal", "cover"),
}
_HELP: dict[Tool, str] = {
    "select": "your-last-word",
    "calibrate": "bringing-a-map",
    "walls": "walls",
    "pin": "pins-and-handouts",
    "trap": "traps",
}
_WALL_ADVICE = {
    "door": "Tap a door: plain, locked, secret.",
    "chain": "Tap each corner.",
    "freehand": "Drag along the edge.",
}
_FOG: tuple[tuple[FogMode, str], ...] = (("off", "No fog"), ("painted", "Painted"), ("sight", "Party's sight"))


class MapTools:
    def __init__(self, page: Page, mat: GmMat, keep_as_zone: Action, edit_trap: EditTrap) -> None:
        self.page, self.mat, self._keep_as_zone, self.edit_trap = page, mat, keep_as_zone, edit_trap
        # The index of the teleport trap that awaits a destination. Any change or other tool ends the wait.
        self.leading: int | None = None
        page.interrupted.subscribe(self._stop_leading)
        self.ink: Ink = "black"
        self.snaps, self.fills_box = True, False
        # The level that the Ground tool paints.
        self.level = 1
        # The width of the Ruler's line, in squares.
        self.width = 1
        # For lining a picture up: how many squares of the mat go across one of its own.
        self.scale = 1
        self._kinds = {tool: kinds[0] for tool, kinds in _KINDS.items()}
        self.chain, self.props = Chain(mat), PropTool(mat)
        page.drawing.subscribe(self._draw)

    def _draw(self) -> None:
        self.chain.follow(self.kind == "chain")
        if self.kind == "move-ends":
            self.mat.layers.draw("corners", corner_dots, self.page.state.board.walls)
        else:
            self.mat.layers.show("corners", self.chain.ends())

    @property
    def kind(self) -> str:
        """The chosen kind of the tool in hand, such as "pen" or "door"."""
        return self._kinds.get(self.page.hand.tool, "")

    def ask_destination(self, index: int) -> None:
        self.page.make_room()
        self.page.hand.choose_tool("trap")
        self.leading = index
        dom.focus("#window")
        self.page.redraw()

    def _stop_leading(self) -> None:
        self.leading = None

    def change_door(self, index: int) -> None:
        """Cycle a door through plain, locked and secret. With the Secret switch on, make it secret at once."""
        following: dict[DoorKind, DoorKind] = {"plain": "locked", "locked": "secret", "secret": "plain"}
        door = self.page.state.board.portals[index]
        usual = following[door_kind(door)] if door.kind == "door" else "plain"
        hides = self.kind == "door" and self.page.hand.secret and not door.secret
        self.page.do(SetDoor(index, "secret" if hides else usual))

    def choose_kind(self, kind: str) -> None:
        self._kinds[self.page.hand.tool] = kind
        self.page.hand.measure(None)

    def kinds_of(self, tool: Tool) -> tuple[str, ...]:
        return _KINDS.get(tool, ())

    def choose_ink(self, ink: Ink) -> None:
        self.ink = ink

    def toggle_snapping(self) -> None:
        self.snaps = not self.snaps

    def toggle_box(self) -> None:
        self.fills_box = not self.fills_box

    def change_level(self, by: int) -> None:
        self.level = max(-MOST_LEVELS, min(MOST_LEVELS, self.level + by))

    def change_width(self, by: int) -> None:
        self.width = max(1, min(limits.MAT, self.width + by))
        if template := self.page.hand.template:
            self.page.hand.measure(template.but(width=self.width))

    def set_fog(self, mode: FogMode) -> None:
        self.page.do(SetFog(mode))

    def cover_all(self) -> None:
        self.page.do(SetFog(cover=self.page.state.board.grid.all))

    def lift_zone(self, index: int) -> None:
        self.page.do(LiftZone(index))

    def select_caught(self) -> None:
        self.page.hand.select_caught(self.page.state)

    def bar(self) -> Html:
        if self.page.hand.tool == "prop":
            return self.props.bar()
        return bar("Tool options", self._options(), self._caught(), help_link(_HELP.get(self.page.hand.tool, "maps")))

    def _options(self) -> Child:
        tool, state = self.page.hand.tool, self.page.state
        if tool == "select":
            return h("span.says", "Drag a box round miniatures, or tap them. Dragging them here is free.")
        if tool == "calibrate":
            return h("span.says", "Drag across three of the picture's own squares, from corner to corner.")
        secret = secret_switch(self.page.hand)
        if tool == "pin":
            return h("span.says", "Tap a square to pin a note there. Drag a pin to move it."), secret
        if tool == "trap" and self.leading is not None:
            return h("span.says", h("b", f"Tap the square that {state.traps[self.leading].name} leads to."))
        if tool == "trap":
            return h("span.says", "Drag a box for a trap. Tap one to edit it, or drag to move it."), secret
        names = ((name, name.replace("-", " ").capitalize()) for name in _KINDS[tool])
        kinds = choices("Kind", names, self.kind, self.choose_kind)
        if tool == "marker":
            inks = h("div.choices", map(self._swatch, get_args(Ink)), role="group", aria_label="Ink")
            return kinds, inks, secret
        if tool == "ground":
            return (
                kinds,
                self.kind == "level" and self._levels(),
                button("Fill a box", self.toggle_box, aria_pressed=self.fills_box),
            )
        if tool == "walls":
            stairs = button("Stairs", partial(self.page.hand.choose_tool, "stairs"), "footprints")
            return kinds, stairs, self._for_walls(secret)
        if tool == "fog":
            painting = state.fog.mode != "off" and (kinds, button("Cover all", self.cover_all))
            preview = button("Players' view", self.mat.toggle_preview, aria_pressed=self.mat.previewing)
            return choices("Fog", _FOG, state.fog.mode, self.set_fog), painting, preview
        zones = (button(f"End {z.effect.name}", partial(self.lift_zone, i), "x") for i, z in enumerate(state.zones))
        return kinds, self.kind == "line" and self._widths(), zones

    def _for_walls(self, secret: Html) -> Child:
        kind = self.kind
        return (
            kind != "freehand" and button("Snap to grid", self.toggle_snapping, aria_pressed=self.snaps),
            kind == "door" and secret,
            icon_button("End the chain", self.chain.finish, "check")
            if kind == "chain" and self.chain.corners
            else kind in _WALL_ADVICE and h("small.says", _WALL_ADVICE[kind]),
        )

    def _widths(self) -> Html:
        return h(
            "div.choices.level-picker",
            icon_button("Narrower", partial(self.change_width, -1), "minus"),
            h("output", h("b", self.page.game.scale.words(self.width)), h("small", "wide"), aria_label="Width"),
            icon_button("Wider", partial(self.change_width, 1), "plus"),
            role="group",
            aria_label="Width of the line",
        )

    def _levels(self) -> Html:
        scale = self.page.game.scale
        length = "floor" if not self.level else "" if scale.is_squares else scale.words(abs(self.level))
        return h(
            "div.choices.level-picker",
            button("Lower", partial(self.change_level, -1), "minus"),
            h(
                "output",
                h("b", signed(self.level) if self.level else "0"),
                length and h("small", length),
                aria_label="Level",
            ),
            button("Higher", partial(self.change_level, 1), "plus"),
            role="group",
            aria_label="Level to paint",
        )

    def _swatch(self, ink: Ink) -> Html:
        return h(
            "button.button.bare",
            h("i.swatch", cls=ink),
            type="button",
            aria_label=f"{ink.title()} ink",
            aria_pressed=ink == self.ink,
            on_press=partial(self.choose_ink, ink),
        )

    def _caught(self) -> Child:
        state, template = self.page.state, self.page.hand.template
        if not template:
            return None
        caught = [state.units[unit] for unit in caught_units(state, template)]
        return (
            h("span.says", f"Catches {named(caught)}." if caught else "Catches nobody.", id="caught"),
            bool(caught) and button("Select them", self.select_caught),
            button("Keep as zone", self._keep_as_zone),
            secret_switch(self.page.hand),
        )
