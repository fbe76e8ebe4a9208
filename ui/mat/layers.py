"""The mat's layers in the page, for the GM and for the players' screen alike."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from engine.board import Board
from engine.board.bits import Grid
from engine.board.board import Theme
from engine.visibility.areas import ShownArea
from engine.visibility.players import Glow, PlayersView
from ui.browser import dom
from ui.browser.regions import Region, Rows
from ui.kit.html import Html, h, join
from ui.mat import decals, ground, miniatures
from ui.mat.areas import named
from ui.mat.camera import LABELLED, Camera
from ui.mat.geometry import Point
from ui.mat.spots import footprints_of, spots
from ui.mat.themes import grass, patterns

Addresses = Callable[[str], str]

# In pixels a square. From further off, small things are not drawn.
TINY = 15
_FLOOR = ("picture", "tiles", "inked", "relief", "underfoot", "reach")
_DRAWN = (*_FLOOR, "grid", "ground", "decals", "marks", "swings", "walls")
_LAID_OVER = ("traps", "zones", "fog", "slants", "auras")
_PLANS = ("extent", "area", "foresight", "route", "lamp-reach", "handle", "corners", "sketch")
# Only the GM's mat has anything in these.
_SECRET = ("secret-areas", "secret-marks", "destinations", "lamps")


def skeleton() -> Html:
    def layers(names: Sequence[str]) -> Html:
        return join(h("g", id=name) for name in names)

    light = h("g", h("rect.gloom", width="100%", height="100%"), layers(("glows", "unlit")), id="light")
    dark = h("g", layers(("greyed",)), light, h("rect.gain", width="100%", height="100%"), id="dark")
    daylight = h("rect.daylight", width="100%", height="100%")
    return h(
        "div.mat",
        h(
            "svg.layer",
            h("clipPath", id="revealed"),
            h("defs", id="theme"),
            h("g", h("rect.floor", width="100%", height="100%"), layers(_DRAWN), daylight, dark, id="drawn"),
            layers((*_LAID_OVER, "flames")),
            id="map",
        ),
        h(
            "svg.layer.live",
            layers(_PLANS),
            id="plans",
            aria_hidden=True,
        ),
        h("svg.layer", layers(("stairs", *_SECRET, "portals", "pins", "seals")), id="doors"),
        h("div", id="miniatures"),
        h("div", id="effects", aria_hidden=True),
        h("div", id="ghost", aria_hidden=True),
        id="mat",
        data_mat=True,
    )


@cache
def _patterns(theme: Theme) -> Html:
    """Return a theme's SVG patterns. Those of vellum are always in the page, as prints use them too."""
    if theme == "vellum":
        return Html()
    if theme == "grass":
        return patterns(theme, grass())
    from ui.mat.other_themes import THEMES

    return patterns(theme, THEMES[theme]())


class Layers:
    def __init__(self, window: dom.Element, address: Addresses) -> None:
        self.window, self.address = window, address
        self.camera = Camera()
        self.mat = dom.by_id("mat")
        self.size = (0, 0)
        self.miniatures = Rows(dom.by_id("miniatures"))
        names = (
            *_DRAWN,
            *_LAID_OVER,
            *_PLANS,
            *_SECRET,
            "portals",
            "stairs",
            "pins",
            "seals",
            "revealed",
            "theme",
            "greyed",
            "unlit",
            "effects",
            "ghost",
        )
        self._layers = {name: Region(dom.by_id(name), morph=name == "portals") for name in names}
        self._glows, self._flames = Rows(dom.by_id("glows")), Rows(dom.by_id("flames"))
        self._style = self.mat.style
        self._moving = False
        self._rest = dom.Timer(self._at_rest, 140)

    def show(self, layer: str, markup: str = "") -> None:
        self._layers[layer].show(markup)

    def draw(self, layer: str, view: Callable[..., Html], *data: Any) -> None:
        """Draw `view(*data)` in a layer, but only if the view or its data has changed."""
        self._layers[layer].draw(lambda: view(*data), view, *data)

    def draw_board(
        self, board: Board, revealed: int | None = None, use_portal: Callable[[int], object] | None = None
    ) -> None:
        """Draw the board. With `revealed`, clip it to those squares over black, so that a failure shows nothing."""
        if self.size != board.size:
            self.size = board.size
            self.mat.dataset.columns, self.mat.dataset.rows = self.size
            self._style.width, self._style.height = (f"{side * miniatures.SQUARE}px" for side in self.size)
            for name in ("map", "plans", "doors"):
                dom.by_id(name).setAttribute("viewBox", f"0 0 {board.columns} {board.rows}")
        self.mat.classList.toggle("veiled", revealed is not None)
        self.mat.classList.toggle("pictured", board.picture is not None)
        self.mat.dataset.ground = board.theme
        self.draw("theme", _patterns, board.theme)
        self.draw("revealed", ground.area, board.grid, revealed or 0)
        self.draw("picture", ground.picture, board.picture, self.address(board.picture.image) if board.picture else "")
        if board.levels or board.water:
            from ui.mat.ledges import relief

            self.draw("relief", relief, board.grid, board.levels, board.water, board.solid)
        else:
            self.show("relief")
        is_inked = ground.is_inked(board)
        if is_inked:
            from ui.mat.ink import inked

            self.draw("inked", inked, board.grid, board.solid, board.walls, revealed)
        else:
            self.show("inked")
        solid, is_wild = 0 if is_inked else board.solid, board.theme in ground.WILD
        dressed = decals.dressed(board) & solid
        self.draw("ground", ground.terrain, board.grid, solid, board.difficult, is_wild, dressed)
        self.draw("grid", ground.rules, board.columns, board.rows)
        self.draw("underfoot", decals.underfoot, board.decals)
        self.draw("decals", decals.standing, board.decals, [self.address(each.image) for each in board.decals])
        self.draw("marks", ground.marks, board.marks)
        self.draw("swings", ground.swings, board.portals)
        self.draw("walls", ground.walls, board.walls)
        # The fog's edge keeps inside whole squares, so it would cover a wall that runs across them.
        self.draw("slants", ground.slanted_walls, board.walls if revealed is not None else ())
        self.draw("portals", ground.portals, board.portals, use_portal)

    def draw_fog(self, board: Board, revealed: int, sight: int, look: str = "fogged") -> None:
        """Draw the fog. `look` is "fogged" for the GM, who sees through it, or "unknown" for players, who do not."""
        if revealed & sight == board.grid.all:
            self.show("fog")
        else:
            from ui.mat.fog import veils

            self.draw("fog", veils, board, revealed, sight, look)

    def draw_light(
        self, board: Board, glows: Sequence[Glow] | None, seen: int, look: str = "fogged", sight: int = 0
    ) -> None:
        """Draw the `glows`, which are None by day. Unlit `seen` squares are grey, and any `sight` bounds the light."""
        if glows is None:
            self.mat.toggleAttribute("data-dark", False)
            self._glows.show([], str)
            self._flames.show([], str)
            for layer in ("greyed", "unlit"):
                self.show(layer)
            return
        from ui.mat import light

        self.mat.dataset.dark = look
        self.draw("unlit", light.unlit, board, seen, sight)
        self._glows.show([(markup, markup) for markup in map(light.glow_on(board), glows)], str)
        self.show("greyed", light.greyed(board, glows, seen))
        self._flames.show([(markup, markup) for markup in light.flames(board, glows)], str)

    def draw_areas(self, grid: Grid, areas: Sequence[ShownArea]) -> None:
        """Draw the zones, auras and traps that are not secret."""
        known = [area for area in areas if not area.secret]
        self.draw("zones", named, grid, [area for area in known if area.kind == "zone"])
        self.draw("auras", named, grid, [area for area in known if area.kind == "aura"])
        if laid := [area for area in known if "trap" in area.kind]:
            from ui.mat.props import traps

            self.draw("traps", traps, grid, laid)
        else:
            self.show("traps")

    def clear_secrets(self) -> None:
        for layer in (*_SECRET, "seals"):
            self.show(layer)

    def draw_players_view(
        self,
        view: PlayersView,
        looks: Mapping[str, tuple[str, str]] = {},
        use_portal: Callable[[int], object] | None = None,
    ) -> None:
        """Draw the mat as players see it. `looks` has a CSS class and a few words for some of the figures."""
        grid = view.board.grid
        self.draw_board(view.board, view.revealed if view.revealed != grid.all else None, use_portal)
        self.draw_areas(grid, view.zones)
        self.clear_secrets()
        if view.pins:
            from ui.mat.props import shown_pins

            self.draw("pins", shown_pins, view.pins)
        else:
            self.show("pins")
        if view.stairs:
            from ui.mat.props import stairs

            self.draw("stairs", stairs, view.stairs)
        else:
            self.show("stairs")
        self.draw_fog(view.board, view.revealed, view.sight, "unknown")
        self.draw_light(view.board, view.glows if view.dark else None, view.revealed, "unknown", view.sight)
        laid = spots(footprints_of(view.figures))
        rows = [
            (f.id, (f, self.address(f.portrait), *looks.get(f.id, ("", "")), laid[f.id])) for f in view.figures if f.at
        ]
        self.miniatures.show(rows, lambda row: miniatures.miniature(*row))

    def land(self) -> None:
        """Finish the slide and trail animations at once, because a dragged miniature has already arrived."""
        for animation in self.mat.getAnimations(dom.options(subtree=True)):
            if animation.effect.target.matches(".miniature, .trail"):
                animation.finish()

    def point_under(self, on_screen: Point) -> Point:
        """Return the point of the mat that is under a point of the browser's window."""
        box = self.window.getBoundingClientRect()
        return self.camera.on_mat((on_screen[0] - box.left, on_screen[1] - box.top))

    def measure(self) -> None:
        self.camera.width, self.camera.height = self.window.clientWidth, self.window.clientHeight

    def place(self, in_gesture: bool = False) -> None:
        """Apply the camera. During a gesture the browser only slides and stretches what it has drawn."""
        camera = self.camera
        camera.keep_near(*self.size)
        self._style.transform = (
            f"translate({camera.x:.2f}px,{camera.y:.2f}px) scale({camera.scale / miniatures.SQUARE})"
        )
        if not in_gesture:
            self._at_rest()
            return
        if not self._moving:
            self._moving = True
            self._style.willChange = "transform"
        self._rest.start()

    def _at_rest(self) -> None:
        scale = self.camera.scale
        self._moving = False
        self._style.willChange = ""
        self._style.setProperty("--scale", f"{scale:.2f}")
        self.mat.dataset.zoom = "tiny" if scale < TINY else "far" if scale < LABELLED else "near"
