"""Bringing a map, and resizing the mat."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, get_args

from engine import limits
from engine.board.board import Theme
from engine.commands.edit_map import LayMap, Resize, SetPicture, SetTheme, lost_with_map
from engine.formats.images import GridGuess
from engine.formats.uvtt import Map
from engine.records import Field, Record
from engine.words import counted, listed
from ui.browser import files
from ui.features.map.tools import MapTools
from ui.kit.forms import Form
from ui.kit.html import Child, h
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.kit.widgets import button, choices, submit
from ui.mat.gm_mat import GmMat

LIGHTS: tuple[tuple[Literal["day", "dark"], str], ...] = (("day", "Day: all is lit"), ("dark", "Dark: only by lights"))


class _Across(Record):
    squares: Annotated[float, Field("Squares across", 1, limits.MAT)]


def _scales(page: Page, chosen: int, choose: Callable[[int], None]) -> Child:
    options, game = ((1, "×1: as drawn"), (5, "×5: each square split 5 by 5")), page.game
    advice = f"In {game.title} a square is {game.forms.square}. Most maps are drawn in squares of 5 feet."
    return choices("Scale", options, chosen, choose), game.forms.square and h("p.aside", advice)


class MapImport(Form[_Across]):
    title = "Lay this map"
    help = "bringing-a-map"

    def __init__(
        self,
        page: Page,
        mat: GmMat,
        drawn: Map,
        guess: GridGuess | None = None,
        other_uses: Callable[[], Child] = tuple,
    ) -> None:
        super().__init__(page, _Across(round(drawn.width, 3)))
        self.mat, self.drawn, self.guess, self._other_uses = mat, drawn, guess, other_uses
        self.preview = files.HeldImage(drawn.image).address if drawn.image else ""
        self.split = 1
        self.light: Literal["day", "dark"] = "day"

    def choose_light(self, light: Literal["day", "dark"]) -> None:
        self.light = light

    def scale(self, scale: int) -> None:
        self.split = scale

    def _map(self) -> Map:
        drawn, across = self.drawn, self.value.squares
        return drawn._replace(width=across, height=drawn.height * across / drawn.width) if self.guess else drawn

    def body(self) -> Child:
        drawn, scale, guess = self._map(), self.split, self.guess
        lost = listed(lost_with_map(self.page.state))
        doors = sum(portal.kind == "door" for portal in drawn.portals)
        counts = {"wall": len(drawn.walls), "door": doors, "window": len(drawn.portals) - doors}
        counts["light"] = len(drawn.lights)
        parts = listed(counted(count, noun) for noun, count in counts.items() if count)
        basis = guess and (
            f"A guess: {guess.source}."
            if guess.source
            else "The file does not say how big its squares are, so this is a guess."
        )
        grid = guess and h("i", style=f"background-size:{100 / drawn.width}% {100 / drawn.height}%")
        return (
            self.preview and h("div.preview", h("img", src=self.preview, alt="The map"), grid),
            self._other_uses(),
            guess and (self.fields(), h("p.aside", basis, " You can also line it up by dragging, under Map.")),
            _scales(self.page, scale, self.scale),
            choices("Light", LIGHTS, self.light, self.choose_light),
            h(
                "p",
                f"The mat becomes {drawn.width * scale:.4g}×{drawn.height * scale:.4g} squares",
                parts and f", with {parts}",
                ". The creatures stay.",
            ),
            bool(drawn.unread)
            and h("p.caution", f"Left out, for want of a position or a range: {counted(drawn.unread, 'light')}."),
            lost and h("p.caution", f"It takes the place of {lost}, which only Undo brings back."),
        )

    def footer(self) -> Child:
        return submit("Import", autofocus=True)

    def submit(self) -> None:
        self.checked()
        page, drawn = self.page, self._map()
        # Checked against the limits before the image is kept.
        lights = drawn.lights_on(drawn.board(self.split), self.split)
        board = drawn.board(self.split, self.mat.images.add(drawn.image) if drawn.image else "")
        if page.do(LayMap(board, lights, self.light)):
            self.mat.framing.frame(whole=True)
            self._offer_placing()

    def _offer_placing(self) -> None:
        page = self.page

        def place() -> None:
            page.hand.place_sides(page.state, [unit for unit in page.state.units.values() if unit.at], new_map=True)

        if page.state.phase != "fight":
            place()
            return
        # The player screen may have said that it has gone blank.
        told = page.notice or Notice("")
        page.inform(
            f"The miniatures have kept their squares. {told.text}".strip(), ("Place each side", place), *told.choices
        )


class _Size(Record):
    columns: Annotated[int, Field("Columns", 1, limits.MAT)]
    rows: Annotated[int, Field("Rows", 1, limits.MAT)]
    edges: Annotated[Literal["right-and-bottom", "left-and-top", "all-round"], Field("Change at")] = "right-and-bottom"


class MatEditor(Form[_Size]):
    title = "Map and mat"
    help = "maps"

    def __init__(self, page: Page, tools: MapTools) -> None:
        super().__init__(page, _Size(page.state.board.columns, page.state.board.rows))
        self.tools = tools
        if picture := page.state.board.picture:
            self.tools.scale = picture.scale

    def scale(self, scale: int) -> None:
        self.tools.scale = scale

    def line_up(self) -> None:
        self.page.hand.choose_tool("calibrate")
        self.close()

    def take_props(self) -> None:
        self.page.hand.choose_tool("prop")
        self.close()

    def no_picture(self) -> None:
        self.page.do(SetPicture(None))

    def choose_theme(self, theme: Theme) -> None:
        if theme != self.page.state.board.theme and self.page.do(SetTheme(theme)):
            # Doing a command shuts the dialog, and the GM may want to try another.
            self.page.show(self)

    def _theme(self, theme: Theme) -> Child:
        label = (h("i.sample", data_ground=theme), theme.title())
        return button(label, partial(self.choose_theme, theme), aria_pressed=theme == self.page.state.board.theme)

    def body(self) -> Child:
        picture = bool(self.page.state.board.picture) and (
            h("h3", "The picture"),
            _scales(self.page, self.tools.scale, self.scale),
            h(
                "div.grid",
                button("Line up by dragging", self.line_up, "scan"),
                button("Remove the picture", self.no_picture, symbol="trash-2"),
            ),
        )
        return (
            h("div.row", button("Bring a map", files.pick, "upload"), button("Props", self.take_props, "image")),
            h(
                "p.aside",
                "A PNG, JPEG or WebP image, a Universal VTT file, or the JSON of a One Page Dungeon or of donjon. "
                "Dropping one works too.",
            ),
            picture,
            h("h3", "Look"),
            h("div.choices.themes", map(self._theme, get_args(Theme)), role="group", aria_label="Look"),
            h("h3", "Size"),
            self.fields(only=("columns", "rows")),
            self.fields(only=("edges",), look="explained"),
        )

    @property
    def _is_resized(self) -> bool:
        board = self.page.state.board
        return (self.value.columns, self.value.rows) != (board.columns, board.rows)

    def footer(self) -> Child:
        return submit("Resize" if self._is_resized else "Done")

    def submit(self) -> None:
        size, board = self.checked(), self.page.state.board
        if not self._is_resized:
            self.close()
            return
        share = {"right-and-bottom": 0, "left-and-top": 1, "all-round": 0.5}[size.edges]
        shift = (int((size.columns - board.columns) * share), int((size.rows - board.rows) * share))
        self.page.do(Resize(size.columns, size.rows, shift))
