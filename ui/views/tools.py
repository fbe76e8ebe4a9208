"""The rail of tools, and the options of the one in hand."""

from __future__ import annotations

from engine.core.state import Encounter

from ..desk import Desk
from ..html import Child, Html, h, join
from .widgets import button, choices, icon_button

TOOLS = {
    "play": ("Move and play", "mouse-pointer-2"),
    "select": ("Select several", "square-dashed-mouse-pointer"),
    "marker": ("Marker", "pencil"),
    "ground": ("Ground", "paintbrush"),
    "walls": ("Walls and doors", "brick-wall"),
    "measure": ("Ruler and templates", "ruler"),
    "fog": ("Fog", "cloud-fog"),
}
_OPTIONS = {
    "marker": ("pen", "line", "box", "label", "eraser"),
    "ground": ("solid", "difficult", "open"),
    "walls": ("room", "wall", "door", "window", "eraser"),
    "measure": ("ruler", "circle", "cone", "line", "square", "ping"),
    "fog": ("reveal", "cover"),
}
_FOG = (("off", "No fog"), ("painted", "Painted"), ("sight", "Party's sight"))


def rail(state: Encounter, desk: Desk) -> Html:
    tools = (
        icon_button(name, "mapping.tool", symbol, key, aria_pressed=key == desk.tool)
        for key, (name, symbol) in TOOLS.items()
    )
    return join(
        icon_button("Add units", "units.library", "user-plus") if state.phase != "setup" else None,
        state.mat
        and icon_button(
            "Tools",
            "play.switch",
            TOOLS[desk.tool][1] if desk.tool in _OPTIONS else "pencil-ruler",
            "rail",
            "narrow-only",
            aria_expanded="rail" in desk.switches,
        ),
        h(
            "div.tools",
            state.mat and (tools, icon_button("Map", "mapping.dialog", "map")),
            icon_button("Dice box", "help.dice", "dices"),
            state.mat and icon_button("Fit the mat", "table.fit", "scan"),
            cls=("rail" in desk.switches or not state.mat) and "open",
        ),
    )


def _switch(desk: Desk, label: str, name: str) -> Html:
    return button(label, "play.switch", name, aria_pressed=name in desk.switches)


def tool_options(state: Encounter, desk: Desk) -> Child:
    tool = desk.tool
    if tool == "select":
        return h("span.says", "Drag a box round miniatures, or tap them. Dragging them here is free.")
    if tool == "calibrate":
        return h("span.says", "Drag across three of the picture's own squares, from corner to corner.")
    kinds = choices("Kind", ((name, name.title()) for name in _OPTIONS[tool]), desk.options[tool], "mapping.option")
    if tool == "marker":
        inks = ("black", "red", "blue", "green")
        swatches = (
            h(
                "button.button.bare",
                h("i.swatch", cls=ink),
                type="button",
                aria_label=f"{ink.title()} ink",
                aria_pressed=ink == desk.options["ink"],
                data_do="mapping.ink",
                data_arg=ink,
            )
            for ink in inks
        )
        return kinds, h("div.choices", swatches, role="group", aria_label="Ink")
    if tool == "ground":
        return kinds, _switch(desk, "Fill a box", "box")
    if tool == "walls":
        return kinds, _switch(desk, "Snap to grid", "snap")
    if tool == "fog":
        painting = state.fog.mode != "off" and (kinds, button("Cover all", "mapping.cover_all"))
        return choices("Fog", _FOG, state.fog.mode, "mapping.fog"), painting, _switch(desk, "Players' view", "preview")
    return kinds, (
        button(f"Lift {zone.effect.name}", "mapping.lift_zone", i, "x") for i, zone in enumerate(state.zones)
    )
