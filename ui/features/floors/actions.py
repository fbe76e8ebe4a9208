"""Taking the party along stairs, and the bar that offers to (X19)."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial

from engine.board import Square
from engine.commands.props import SetSecret
from engine.model.events import Moved
from engine.model.props import Stairs
from engine.model.units import Unit
from engine.rules.stairs import far_end, is_undecided, stairs_at, stairs_underfoot
from ui.controller.controller import Change
from ui.features.floors.dialog import StairsDialog
from ui.features.floors.links import Links
from ui.kit.actions import Action
from ui.kit.html import Html, h
from ui.kit.widgets import bar, button


class Floors:
    def __init__(
        self,
        links: Links,
        go_to: Callable[[str, Square], Awaitable[object]],
        explore: Action,
        keep_showing: Callable[[], Action],
    ) -> None:
        """Set up the stairs' actions. `keep_showing` returns what shows the table again to those who see it now."""
        self.page, self.links = links.page, links
        self._go_to, self._explore, self._keep_showing = go_to, explore, keep_showing
        # Who stood on which stairs when the GM declined them, or when the party arrived by them.
        self._passed_over: set[tuple[Square, str]] = set()
        self._is_going = False
        # Whether the maps have been read since the last change, so that the bar has their present names.
        self._knows_names = False
        self.page.controller.subscribe(self._changed)

    def _changed(self, change: Change) -> None:
        self._passed_over &= self._underfoot()
        self._knows_names = False
        if change.kind == "rewound" and change.before.stairs != self.page.state.stairs:
            self.page.finish_later(self.links.follow_undo(change.before, self.page.state), self.page.redraw)

    def _underfoot(self) -> set[tuple[Square, str]]:
        return {(stairs.at, unit.id) for stairs, unit in stairs_underfoot(self.page.state)}

    async def open(self, x: int, y: int, going: bool = False) -> None:
        """Show the dialog of these stairs. If the party is `going`, it sets out as soon as they lead somewhere."""
        await self.links.read_maps()
        dialog = StairsDialog(self.links, (x, y), partial(self.take, x, y), partial(self.add_floor, x, y), going)
        await dialog.read()
        self.page.show(dialog)

    async def add_floor(self, x: int, y: int) -> None:
        await self.links.link_to_new_floor((x, y))
        self.pass_over()

    async def take(self, x: int, y: int) -> None:
        """Take the party along these stairs or, if they lead nowhere, ask where they do."""
        if self._is_going:
            return
        self._is_going, links = True, self.links
        try:
            await links.read_maps()
            link = links.stairs((x, y)).link
            entry = link and links.map_of(link)
            if link and entry and (end := far_end(await links.state_of(entry), link)):
                await self._travel(entry.key, end.at)
            else:
                await self.open(x, y, going=True)
        finally:
            self._is_going = False

    async def _travel(self, key: str, at: Square) -> None:
        """Take the party to a square of another map. If it was playing it plays on, and the players watch."""
        page, was_playing, show_again = self.page, self.page.state.phase != "setup", self._keep_showing()
        await self._go_to(key, at)
        if self.links.encounter.key != key:
            return
        if was_playing and page.state.phase != "exploring" and not is_undecided(page.state):
            self._explore()
        if page.state.phase != "setup":
            show_again()
        self.pass_over()

    def reveal(self, x: int, y: int) -> None:
        if (index := stairs_at(self.page.state, (x, y))) is not None:
            self.page.do(SetSecret("stairs", index))

    def pass_over(self) -> None:
        self._passed_over = self._underfoot()

    def _is_news(self, stairs: Stairs, unit: Unit) -> bool:
        """Return whether to offer these stairs. The party starts on a dungeon's way in, which needs a move onto it."""
        fight = self.page.controller.fight
        moves = (event for event in fight.moments[fight.cursor].events if isinstance(event, Moved))
        is_waiting = (
            not stairs.link and stairs.at == fight.state.board.way_in and not any(unit.id in e.units for e in moves)
        )
        return not is_waiting and (stairs.at, unit.id) not in self._passed_over

    def bar(self) -> Html | None:
        """Draw the offer to take the stairs that one of the party has walked onto."""
        fresh = (pair for pair in stairs_underfoot(self.page.state) if self._is_news(*pair))
        if self._is_going or not (found := next(fresh, None)):
            return None
        if not self._knows_names:
            self._knows_names = True
            self.page.finish_later(self.links.read_maps(), self.page.redraw)
        stairs, unit = found
        entry = stairs.link and self.links.map_of(stairs.link)
        label = f"Go {stairs.way} to {entry.name}" if entry else f"Go {stairs.way}…"
        title = f"Secret {stairs.label.lower()}" if stairs.secret else stairs.label
        return bar(
            "Stairs",
            h("span.says", h("b", title), h("small", f"{unit.name} is there")),
            button(label, partial(self.take, *stairs.at), "footprints", "primary go-along", data_key="1"),
            stairs.secret and button("Reveal", partial(self.reveal, *stairs.at), "eye"),
            cancel=self.pass_over,
        )
