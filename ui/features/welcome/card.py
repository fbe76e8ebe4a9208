"""The card that greets a first visit. It has a place of its own beside the mat, so it covers nothing."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Protocol

from engine.samples import NAMES, title_of
from ui.browser import dom
from ui.browser.preferences import prefer, preference
from ui.browser.regions import Region
from ui.features.welcome.controls import Controls
from ui.kit.actions import Action
from ui.kit.gm_page import GmPage
from ui.kit.html import Child, Html, h, join
from ui.kit.widgets import button, icon_button
from ui.mat.framing import Framing
from ui.storage.open_encounter import OpenEncounter

if TYPE_CHECKING:
    from ui.features.welcome.guided_turn import GuidedTurn


class Samples(Protocol):
    """The protocol for opening samples. `sample_key` is the key of the last sample opened."""

    sample_key: str

    async def fetch_for_sample(self, name: str) -> None: ...

    def open_sample(self, name: str = "") -> None: ...

    async def leave(self, go: Action) -> None: ...


class Welcome:
    """The welcome card.

    Its preference, "welcome", holds "dismissed", or its sample's key and perhaps a lesson number.
    """

    def __init__(
        self, page: GmPage, encounter: OpenEncounter, framing: Framing, samples: Samples, controls: Controls
    ) -> None:
        self._page, self._encounter, self._framing = page, encounter, framing
        self._samples, self._controls = samples, controls
        self._showing = self._lists_samples = False
        # The key of the encounter that the card is about, or "" while it opens another.
        self._key = ""
        self._turn: GuidedTurn | None = None
        dom.document.querySelector("header").insertAdjacentHTML(
            "afterend", str(h("section", id="welcome", aria_label="Welcome"))
        )
        self._region = Region(dom.by_id("welcome"))
        page.drawing.subscribe(self._draw)
        page.controller.subscribe(lambda change: self._turn.changed(change) if self._turn else None)

    @property
    def _is_sample(self) -> bool:
        return self._samples.sample_key == self._encounter.key

    def greet(self) -> None:
        """Show the card as the page starts on a sample. After a reload, resume the lesson that was reached."""
        key, _, lesson = preference("welcome").partition(" ")
        self._showing, self._key = True, self._encounter.key
        self._samples.sample_key = self._key
        if key == self._key and lesson.isdecimal():
            self._teach(int(lesson))
        else:
            self._remember()
            self._make_room()

    def show(self) -> None:
        if self._turn:
            self._remember()
        self._end_guided_turn()
        self._showing, self._key = True, self._encounter.key
        self._page.show(None)
        dom.focus("#welcome .primary")

    def dismiss(self) -> None:
        self._end_guided_turn()
        self._showing = False
        prefer("welcome", "dismissed")

    def _remember(self, lesson: int | None = None) -> None:
        prefer("welcome", self._key if lesson is None else f"{self._key} {lesson}")

    def _make_room(self) -> None:
        self._page.redraw()
        self._framing.frame()

    def list_samples(self) -> None:
        self._lists_samples = True
        self._page.redraw()
        dom.focus("#welcome .samples button")

    async def open_sample(self, name: str) -> None:
        await self._samples.fetch_for_sample(name)
        await self._samples.leave(partial(self._open, name))

    def _open(self, name: str) -> None:
        self._key = ""
        self._samples.open_sample(name)
        self._showing, self._key = True, self._encounter.key
        if preference("welcome") != "dismissed":
            self._remember()

    async def begin_guided_turn(self) -> None:
        """Start the guided turn on an unplayed sample, opening one if need be. Never use a fight of the GM's own."""
        state = self._page.state
        if self._is_sample and state.active and state.mat and not self._page.controller.fight.can_undo:
            self._teach(0)
        else:
            await self._samples.leave(partial(self._teach_on, state.game if state.game in NAMES else NAMES[0]))

    def _teach_on(self, sample: str) -> None:
        self._open(sample)
        self._teach(0)

    def _teach(self, lesson: int) -> None:
        from ui.features.welcome.guided_turn import GuidedTurn

        page, controls = self._page, self._controls
        self._end_guided_turn()
        self._turn = GuidedTurn(page, controls, lesson, self._remember, self.dismiss)
        self._showing, self._key = True, self._encounter.key
        self._remember(lesson)
        page.hint, page.dialog = "", None
        page.hand.choose_tool("play")
        page.make_room()
        self._make_room()
        if between := self._turn.advice().drag:
            self._framing.show_targets(between[0], between[1:], all_of_them=True)
        dom.focus("#window")

    def _end_guided_turn(self) -> None:
        if self._turn:
            self._turn.stop_pointing()
        self._turn = None

    def _draw(self) -> None:
        # Whoever opens another encounter has found their way.
        if self._showing and self._key not in ("", self._encounter.key):
            self.dismiss()
        if self._turn:
            self._region.show(self._turn.view())
            self._turn.point()
        else:
            is_sample = self._showing and self._is_sample
            self._region.draw(self._view, self._showing, is_sample, self._page.state.name, self._lists_samples)
        dom.by_id("app").classList.toggle("welcoming", self._showing)

    def _view(self) -> Html:
        if not self._showing:
            return Html()
        what = "dungeon for" if self._page.state.has_more_to_explore else "fight of"
        this = self._is_sample and f"This is a sample {what} {self._page.game.title}."
        # A browser that has made a backup and is greeted again has probably lost its encounters.
        offers_backup = self._lists_samples or bool(preference("last-backup"))
        samples: Child = (
            button(title_of(name), partial(self.open_sample, name), aria_label=f"{title_of(name)} sample")
            for name in NAMES
        )
        return join(
            h("div.about", h("h2", "Inchmat"), " ", h("p", "A battlemat that knows the rules. ", this)),
            h(
                "div.ways",
                button("Guided turn", self.begin_guided_turn, "play", "primary"),
                button("Your own fight", self._controls.new_encounter, "plus"),
                offers_backup and button("Open a backup", self._controls.open_backup, "archive-restore"),
                not self._lists_samples
                and button("Samples" if offers_backup else "Samples and backups", self.list_samples, "ellipsis"),
            ),
            self._lists_samples
            and h("div.samples", h("small", "Samples"), samples, role="group", aria_label="Samples"),
            icon_button("Close the welcome", self.dismiss, "x", "leave"),
        )
