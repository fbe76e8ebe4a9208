"""Bringing a map, and resizing the mat."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from engine import limits
from engine.core.mapping import LayMap, Resize, SetPicture, lost_with_map
from engine.formats.images import GridGuess
from engine.formats.uvtt import Map
from engine.records import Field, Record
from engine.words import counted, listed

from ..browser import files
from ..html import Child, h
from ..views.widgets import button, choices, submit
from .forms import Form

if TYPE_CHECKING:
    from ..app import App


class _Across(Record):
    squares: Annotated[float, Field("Squares across", 1, limits.MAT)]


def _scales(app: App, chosen: int) -> Child:
    options, game = ((1, "×1: as drawn"), (5, "×5: each square split 5 by 5")), app.game
    advice = f"In {game.title} a square is {game.square}. Most maps are drawn in squares of 5 feet."
    return choices("Scale", options, chosen, ".scale"), game.square and h("p.aside", advice)


class MapImport(Form[_Across]):
    title = "Lay this map"

    def __init__(self, app: App, drawn: Map, guess: GridGuess | None = None) -> None:
        super().__init__(app, _Across(round(drawn.width, 3)))
        self.drawn, self.guess = drawn, guess
        self.preview = files.HeldImage(drawn.image).address if drawn.image else ""
        self.split = 1

    def scale(self, scale: str) -> None:
        self.split = int(scale)

    def _map(self) -> Map:
        drawn, across = self.drawn, self.value.squares
        return drawn._replace(width=across, height=drawn.height * across / drawn.width) if self.guess else drawn

    def body(self) -> Child:
        drawn, scale, guess = self._map(), self.split, self.guess
        lost = listed(lost_with_map(self.app.state))
        doors = sum(portal.kind == "door" for portal in drawn.portals)
        counts = {"wall": len(drawn.walls), "door": doors, "window": len(drawn.portals) - doors}
        parts = listed(counted(count, noun) for noun, count in counts.items() if count)
        basis = guess and (
            f"A guess: {guess.source}." if guess.source else "Nothing tells its grid, so this is only a guess."
        )
        grid = guess and h("i", style=f"background-size:{100 / drawn.width}% {100 / drawn.height}%")
        return (
            self.preview and h("div.preview", h("img", src=self.preview, alt="The map"), grid),
            guess and (self.fields(), h("p.aside", basis, " You can also line it up by dragging, under Map.")),
            _scales(self.app, scale),
            h(
                "p",
                f"The mat becomes {drawn.width * scale:.4g}×{drawn.height * scale:.4g} squares",
                parts and f", with {parts}",
                ". The units stay.",
            ),
            lost and h("p.caution", f"It takes the place of {lost}, which only Undo brings back."),
        )

    def footer(self) -> Child:
        return submit("Import", autofocus=True)

    def submit(self, _: str) -> None:
        self.checked()
        app, drawn = self.app, self._map()
        # Checked against the limits before the image is kept.
        drawn.board(self.split)
        if app.do(LayMap(drawn.board(self.split, app.shelf.images.add(drawn.image) if drawn.image else ""))):
            app.display.framing.frame(whole=True)
            self._offer_placing()

    def _offer_placing(self) -> None:
        app = self.app

        def place() -> None:
            app.desk.ask_where(app.state, [unit for unit in app.state.units.values() if unit.at], new_map=True)

        if app.state.phase != "fight":
            place()
        blanked = app.broadcast and app.broadcast.draw_curtain()
        if app.state.phase == "fight":
            told = app.desk.notice if blanked else None
            text = f"The miniatures have kept their squares. {told.text if told else ''}"
            app.inform(text.strip(), ("Place each side", place), *(told.choices if told else ()))


class _Size(Record):
    columns: Annotated[int, Field("Columns", 1, limits.MAT)]
    rows: Annotated[int, Field("Rows", 1, limits.MAT)]
    edges: Annotated[Literal["right-and-bottom", "left-and-top", "all-round"], Field("Change at")] = "right-and-bottom"


class MatEditor(Form[_Size]):
    title = "Map and mat"

    def __init__(self, app: App) -> None:
        super().__init__(app, _Size(app.state.board.columns, app.state.board.rows))
        if picture := app.state.board.picture:
            app.desk.map_scale = picture.scale

    def scale(self, scale: str) -> None:
        self.app.desk.map_scale = int(scale)

    def no_picture(self, _: str) -> None:
        self.app.do(SetPicture(None))

    def body(self) -> Child:
        picture = bool(self.app.state.board.picture) and (
            h("h3", "The picture"),
            _scales(self.app, self.app.desk.map_scale),
            h(
                "div.grid",
                button("Line up by dragging", "mapping.tool", "calibrate", "scan"),
                button("Remove the picture", ".no_picture", symbol="trash-2"),
            ),
        )
        return (
            h("div.row", button("Bring a map", "files.pick", symbol="upload")),
            h("p.aside", "A PNG, JPEG or WebP image, or a Universal VTT file. Dropping or pasting one works too."),
            picture,
            h("h3", "Size"),
            self.fields(only=("columns", "rows")),
            self.fields(only=("edges",), look="explained"),
        )

    def footer(self) -> Child:
        return submit("Resize")

    def submit(self, _: str) -> None:
        size, board = self.checked(), self.app.state.board
        share = {"right-and-bottom": 0, "left-and-top": 1, "all-round": 0.5}[size.edges]
        shift = (int((size.columns - board.columns) * share), int((size.rows - board.rows) * share))
        self.app.do(Resize(size.columns, size.rows, shift))
