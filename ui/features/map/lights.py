"""The light tool: day and dark, and the lights that are placed on the map (X5)."""

from __future__ import annotations

from functools import partial
from math import dist
from typing import Literal

from engine import limits
from engine.board import Square
from engine.commands.edit_map import SetLight
from engine.commands.props import PutProp, TakeProp
from engine.limits import BadInput
from engine.model.props import TORCHLIGHT, Light
from engine.words import square_name
from ui.kit.help_link import help_link
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.secret_switch import secret_switch
from ui.kit.sight import radius_field, scale_of, typed_radius
from ui.kit.widgets import bar, button, choices, icon_button
from ui.mat import lamps
from ui.mat.geometry import Point
from ui.mat.gesture import Gesture, square_of
from ui.mat.gm_mat import GmMat
from ui.mat.pointing import light_at

_COLOURS = {
    TORCHLIGHT: "Torch",
    0xFF7A3C: "Fire",
    0xFFF0C8: "Lamp",
    0x9CC4FF: "Moon",
    0x7DF0B0: "Ghost",
    0xC89BFF: "Spell",
}
_TIMES: tuple[tuple[Literal["day", "dark"], str], ...] = (("day", "Day"), ("dark", "Dark"))


class LightTool:
    """The light tool. Its options change the light in hand, and become the defaults for the next light."""

    def __init__(self, page: Page, mat: GmMat) -> None:
        self.page, self.mat = page, mat
        # The square of the light in hand. An index would shift when another light is removed.
        self._held: Square | None = None
        self._like: Light | None = None
        page.drawing.subscribe(self._draw)

    @property
    def index(self) -> int | None:
        return next((i for i, light in enumerate(self.page.state.lights) if light.at == self._held), None)

    @property
    def held(self) -> Light | None:
        return None if self.index is None else self.page.state.lights[self.index]

    def next_at(self, at: Square) -> Light:
        like = self._like or Light(at, Light.DEFAULTS["radius"] * scale_of(self.page.state))
        return Light(at, like.radius, like.colour, secret=self.page.hand.secret)

    def _draw(self) -> None:
        if self.page.hand.tool != "light":
            self._held = None
        self.mat.layers.draw("lamp-reach", lamps.reach, None if self.mat.previewing else self.held)

    def hold(self, light: Light | None) -> None:
        self._held, self._like = light.at if light else None, light or self._like
        if light:
            self.page.speak(f"Light at {square_name(light.at)}, radius {self.page.game.scale.brief(light.radius)}.")
        else:
            self.page.speak("No light in hand.")

    def put(self, light: Light, index: int | None = None) -> None:
        if light.at != self._held and any(other.at == light.at for other in self.page.state.lights):
            raise BadInput("There is a light on that square already.")
        self.hold(light)
        self.page.do(PutProp(light, index))

    def _change(self, **changes: object) -> None:
        if held := self.held:
            if held.but(**changes) != held:
                self.put(held.but(**changes), self.index)
        else:
            self._like = self.next_at((0, 0)).but(**changes)

    def set_radius(self, radius: int) -> None:
        self._change(radius=max(0, min(limits.MAT, radius)))

    def typed_radius(self, text: str) -> None:
        if (radius := typed_radius(text, self.page.game.scale)) is not None:
            self.set_radius(radius)

    def change_radius(self, by: int) -> None:
        self.set_radius((self.held or self.next_at((0, 0))).radius + by)

    def set_colour(self, colour: int) -> None:
        # A colour that the GM chooses is not already painted into the map's picture.
        self._change(colour=colour, baked=False)

    def toggle_lit(self) -> None:
        if held := self.held:
            self._change(on=not held.on)

    def toggle_secret(self) -> None:
        if held := self.held:
            if self.page.hand.secret == held.secret:
                self.page.hand.toggle_secret()
            self._change(secret=not held.secret)

    def remove(self) -> None:
        if self.index is not None:
            self.page.do(TakeProp("light", self.index))

    def let_go(self) -> None:
        self.hold(None)

    def set_light(self, light: Literal["day", "dark"]) -> None:
        if light != self.page.state.settings.light:
            self.page.do(SetLight(light))

    def bar(self) -> Html:
        state, held = self.page.state, self.held
        shown = held or self.next_at((0, 0))
        increment = scale_of(state)
        radius = h(
            "span.group.stepper",
            icon_button("Smaller", partial(self.change_radius, -increment), "minus"),
            radius_field("Radius", shown.radius, self.page.game.scale, self.typed_radius),
            icon_button("Larger", partial(self.change_radius, increment), "plus"),
        )
        swatches = (self._swatch(colour, colour == shown.colour) for colour in _COLOURS)
        return bar(
            "Tool options",
            choices("Light", _TIMES, state.settings.light, self.set_light),
            radius,
            h("div.choices.hues", swatches, role="group", aria_label="Colour"),
            self._for_held(held) if held else (secret_switch(self.page.hand), h("small.says", self._advice())),
            help_link("light-and-darkness"),
        )

    def _advice(self) -> str:
        return "Tap to put a light." if self.page.state.is_dark else "Lights show only in the dark."

    def _for_held(self, held: Light) -> Child:
        return (
            button("Secret", self.toggle_secret, "eye-off", "secret-switch", aria_pressed=held.secret),
            button("Put out", self.toggle_lit, "flashlight-off", aria_pressed=not held.on),
            icon_button("Remove the light", self.remove, "trash-2"),
            icon_button("Done with this light", self.let_go, "check"),
        )

    def _swatch(self, colour: int, chosen: bool) -> Html:
        return h(
            "button.button.bare",
            h("i.swatch", style=f"--pen:{lamps.colour_text(colour)}"),
            type="button",
            aria_label=f"{_COLOURS[colour]}light",
            title=f"{_COLOURS[colour]}light",
            aria_pressed=chosen,
            on_press=partial(self.set_colour, colour),
        )


class Lighting(Gesture):
    """The light tool's gesture. A tap selects or places a light; a drag moves one, or draws a new one's radius."""

    tags = True

    def __init__(self, tool: LightTool, start: Point) -> None:
        super().__init__(start)
        self.tool, self.state, self.layers = tool, tool.page.state, tool.mat.layers
        self.index = light_at(self.state, start, self.layers.camera.scale)

    def _light(self, point: Point) -> Light:
        start, end = square_of(self.start), square_of(point)
        if self.index is None:
            light = self.tool.next_at(start)
            return light if end == start else light.but(radius=min(limits.MAT, round(dist(start, end))))
        light = self.state.lights[self.index]
        return light if end == start else light.but(at=self.state.board.clamped(end))

    def drag(self, point: Point) -> None:
        light = self._light(point)
        self.layers.show("sketch", lamps.reach(light))
        if self.index is None:
            self.tool.mat.tag(h("b", self.tool.page.game.scale.words(light.radius)), point)

    def drop(self, point: Point) -> None:
        self.cancel()
        light = self._light(point)
        if self.index is not None:
            self.tool.hold(self.state.lights[self.index])
            if light != self.state.lights[self.index]:
                self.tool.put(light, self.index)
        elif self.state.board.holds(light.at):
            self.tool.put(light)
        else:
            self.tool.let_go()

    def cancel(self) -> None:
        self.layers.show("sketch")


class OnLamp(Gesture):
    """A tap on a light in play. It asks first, as what a light shows the players cannot be taken back."""

    pans = True

    def __init__(self, tool: LightTool, start: Point, index: int) -> None:
        super().__init__(start)
        self.tool, self.page, self.index = tool, tool.page, index

    def tap(self, with_shift: bool = False) -> None:
        light = self.page.state.lights[self.index]
        label, changed = ("Put out", light.but(on=False)) if light.on else ("Light it", light.but(on=True))
        if light.secret:
            label, changed = "Reveal", light.but(secret=False, on=True)
        what = "A secret light" if light.secret else "A light" if light.on else "An unlit light"
        self.page.inform(
            f"{what} of radius {self.page.game.scale.brief(light.radius)}.",
            (label, partial(self.page.do, PutProp(changed, self.index))),
            ("Edit", partial(self._edit, light)),
        )

    def _edit(self, light: Light) -> None:
        self.page.hand.choose_tool("light")
        self.tool.hold(light)
