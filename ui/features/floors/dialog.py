"""The dialog of one flight of stairs: what it is, and where it leads."""

from __future__ import annotations

from functools import partial
from math import floor
from typing import get_args

from engine.board import Square
from engine.board.footing import Footing
from engine.commands.props import PutProp, TakeProp
from engine.limits import BadInput
from engine.model.props import Stairs, StairsKind
from engine.model.state import Encounter
from engine.rules.stairs import far_end, open_ends, stairs_at
from engine.searching import is_found
from engine.words import square_name
from ui.browser import dom
from ui.features.floors.links import Links
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.html import Child, Html, h
from ui.kit.widgets import button, checkbox, choices, labelled, search_box
from ui.mat import ground, props
from ui.storage.encounters import Entry

KINDS = [(kind, kind.title()) for kind in get_args(StairsKind)]
WAYS = [("down", "Down"), ("up", "Up")]
_SEARCHED_FROM, _MOST_SHOWN = 7, 12
# The plan's width in pixels on a laptop, by which its marks are scaled to be read.
_PLAN_PIXELS = 480


class StairsDialog(Dialog):
    look = "stairs-dialog"
    help = "floors"
    stays = True

    def __init__(self, links: Links, at: Square, take: Action, add_floor: Action, going: bool) -> None:
        """`take` takes the party along the stairs. If it is `going`, that is done as soon as they are linked."""
        super().__init__(links.page)
        self.links, self.at, self._take, self.going = links, at, take, going
        self._add_floor = add_floor
        self.stairs = links.stairs(at)
        self.title = self.stairs.label
        # The map that the stairs lead to, or on which the GM is choosing a square.
        self.far: tuple[Entry, Encounter] | None = None
        self.is_choosing = True
        self.fault = self.search = ""
        self._typed = {"Column": "", "Row": ""}
        self._is_linking = False

    async def read(self) -> None:
        """Find where the stairs lead. If that is nowhere, and there is only one other map, show it at once."""
        link, maps = self.stairs.link, self.links.maps
        if link and (entry := self.links.map_of(link)):
            self.far = entry, await self.links.state_of(entry)
            self.is_choosing = not far_end(self.far[1], link)
            self.fault = f"The other end, in “{entry.name}”, has been removed." if self.is_choosing else ""
        elif link:
            self.fault = (
                f"This led to “{link.name}”, which has been deleted or is not in this campaign. "
                "Restore it in Encounters, or choose another map."
            )
        elif len(maps) == 1:
            await self.choose_map(maps[0].key)

    # What it is

    def change(self, field: str, value: object) -> None:
        if self.page.do(PutProp(changed := self.links.stairs(self.at).but(**{field: value}))):
            self.stairs, self.title = changed, changed.label

    def set_secret(self, checked: str) -> None:
        self.change("secret", checked == "yes")

    def remove(self) -> None:
        index = stairs_at(self.page.state, self.at)
        if index is not None and self.page.do(TakeProp("stairs", index)):
            self.close()
            self.page.inform(f"{self.stairs.label} removed.", ("Put it back", self.links.page.controller.undo))

    # Where it leads

    def searched(self, text: str) -> None:
        self.search = text

    def list_maps(self) -> None:
        self.far, self.is_choosing = None, True

    async def choose_map(self, key: str) -> None:
        entry = next(entry for entry in self.links.maps if entry.key == key)
        there = await self.links.state_of(entry)
        self.far, self.fault = (entry, there), ""

    def typed(self, name: str, text: str) -> None:
        self._typed[name] = text.strip()

    async def submit(self) -> None:
        if self.far and self.is_choosing:
            if not all(text.isascii() and text.isdigit() for text in self._typed.values()):
                raise BadInput("Tap a square of the map, or type its column and its row.")
            await self.link_to(*(int(text[:9]) - 1 for text in self._typed.values()))

    async def tap_plan(self) -> None:
        tap = self.page.taps.last
        if self.far and tap and tap.point:
            box, board = dom.by_id("far-plan").getBoundingClientRect(), self.far[1].board
            x, y = (tap.point[0] - box.left) / box.width, (tap.point[1] - box.top) / box.height
            await self.link_to(*board.clamped((floor(x * board.columns), floor(y * board.rows))))

    async def link_to(self, x: int, y: int) -> None:
        if not self.far or self._is_linking:
            return
        entry, there = self.far
        board, is_new = there.board, stairs_at(there, (x, y)) is None
        if not board.holds((x, y)):
            raise BadInput(f"“{entry.name}” has only {board.columns} columns and {board.rows} rows.")
        if is_new and not board.grid.has(Footing.of(board, 1).fits, (x, y)):
            raise BadInput(
                f"Nobody can stand at {square_name((x, y))} of “{entry.name}”. Choose a square of its floor."
            )
        self._is_linking = True
        try:
            if not await self.links.link(self.at, entry, (x, y)):
                return
        finally:
            self._is_linking = False
        if self.going:
            self.go()
        else:
            self.close()
            self.page.inform(f"{self.stairs.label}: linked to “{entry.name}”, both ways.")

    def add_floor(self) -> None:
        self.close()
        self.page.run(self._add_floor)

    def go(self) -> None:
        self.close()
        self.page.run(self._take)

    # The view

    def body(self) -> Child:
        stairs = self.stairs
        return (
            not self.going
            and h(
                "div.row.stairs-kind",
                choices("Kind", KINDS, stairs.kind, partial(self.change, "kind")),
                choices("Leads", WAYS, stairs.way, partial(self.change, "way")),
                checkbox("Secret", stairs.secret, on_input=self.set_secret),
            ),
            self.fault and h("p.caution", self.fault),
            self._on_map(*self.far) if self.far else self._maps(),
        )

    def _maps(self) -> Child:
        maps = self.links.maps
        if not maps:
            return h("p.empty", "There is no other map to lead to yet.")
        found = [entry for entry in maps if is_found(entry.name, self.search)]
        cards = (
            h("button.item", self.links.picture_of(entry), h("b", entry.name), type="button", on_press=choose)
            for entry in found[:_MOST_SHOWN]
            for choose in [partial(self.choose_map, entry.key)]
        )
        more = len(found) - _MOST_SHOWN
        return (
            h("h3", "Where does it lead?"),
            len(maps) >= _SEARCHED_FROM and search_box(self.search, self.searched, "Search the maps", "Search"),
            h("div.grid.far-maps", cards) if found else h("p.empty", "No map matches."),
            more > 0 and h("p.aside", f"And {more:,} more, which a search finds."),
        )

    def _on_map(self, entry: Entry, there: Encounter) -> Child:
        if not self.is_choosing:
            end = self.stairs.link and far_end(there, self.stairs.link)
            return h("h3", f"Leads to {entry.name}"), self._plan(there, [end] if end else [])
        ends = open_ends(there, self.page.state, self.links.encounter.identity, self.stairs)
        buttons = (
            h(
                "button.item",
                h("span.pin-badge", number),
                h("span.words", h("b", end.label), " ", h("small", square_name(end.at))),
                type="button",
                on_press=partial(self.link_to, *end.at),
                autofocus=number == 1,
            )
            for number, end in enumerate(ends, 1)
        )
        fields = (
            labelled(
                name, h("input", value=text, inputmode="numeric", id=f"far-{name}", on_input=partial(self.typed, name))
            )
            for name, text in self._typed.items()
        )
        return (
            h("h3", f"Where in {entry.name} does it lead?"),
            bool(ends) and h("div.grid.far-ends", buttons),
            self._plan(there, ends),
            h(
                "div.row.ends",
                h("p.aside", "Tap any square, or type it."),
                fields,
                h("button.button", "Link", type="submit"),
            ),
        )

    def _plan(self, there: Encounter, ends: list[Stairs]) -> Html:
        """Draw the far map, with these ends marked. It is stretched to its box, so that a tap tells its square."""
        board, size = there.board, max(1.0, 22 * max(there.board.size) / _PLAN_PIXELS)
        marks = (
            h(
                "g.far-end",
                h("circle", r=0.6),
                ground.lettering(str(number), 0, 0) if self.is_choosing else ground.symbol("footprints", 0, 0, 0.7),
                transform=f"translate({end.at[0] + 0.5} {end.at[1] + 0.5}) scale({size:g})",
                on_press=partial(self.link_to, *end.at) if self.is_choosing else None,
            )
            for number, end in enumerate(ends, 1)
        )
        picture = self.links.encounter.images.address(board.picture.image) if board.picture else ""
        return h(
            "svg.far-plan",
            h("rect.floor", width=board.columns, height=board.rows),
            picture and ground.picture(board.picture, picture),
            ground.terrain(board.grid, board.solid, board.difficult),
            ground.walls(board.walls),
            props.stairs(there.stairs),
            marks,
            id="far-plan",
            viewBox=f"0 0 {board.columns} {board.rows}",
            preserveAspectRatio="none",
            style=f"--shape:{board.columns / board.rows:.4f}",
            role="img",
            aria_label=f"The map of {there.name}",
            on_press=self.tap_plan if self.is_choosing else None,
        )

    def footer(self) -> Child:
        has_choice = self.far and (len(self.links.maps) > 1 or not self.is_choosing)
        return (
            not self.going and button("Remove", self.remove, "trash-2", "quiet"),
            self.is_choosing and button("A new floor", self.add_floor, "plus"),
            has_choice and button("Another map" if self.is_choosing else "Link elsewhere", self.list_maps),
            not self.is_choosing and button("Take the party", self.go, "footprints", "primary"),
        )
