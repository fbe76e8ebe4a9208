"""A new encounter, the next one, and an encounter's settings."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated

from engine import limits
from engine.board import Board
from engine.core.campaign import next_encounter
from engine.core.configuring import Configure
from engine.core.fight import Fight
from engine.core.game import GAMES, new_encounter
from engine.records import Field, Record
from engine.words import listed, titled

from ..browser import dom
from ..html import Child, h
from ..keeping.tabs import latest_fight
from ..opening import leave
from ..views.widgets import button, choices, submit
from .forms import Form

if TYPE_CHECKING:
    from ..app import App


class _New(Record):
    name: Annotated[str, Field("Name", 1, 120)] = "New encounter"
    columns: Annotated[int, Field("Columns", 1, limits.MAT)] = 24
    rows: Annotated[int, Field("Rows", 1, limits.MAT)] = 14
    mat: Annotated[bool, Field("Use the mat", help="Without it, Inchmat is a turn tracker.")] = True


class NewEncounter(Form[_New]):
    title = "New encounter"

    def __init__(self, app: App) -> None:
        super().__init__(app, _New())
        self.game = app.state.game

    def choose_game(self, game: str) -> None:
        self.game = game

    def body(self) -> Child:
        from engine.samples import NAMES

        games = choices("Game", ((key, game.title) for key, game in GAMES.items()), self.game, ".choose_game")
        samples = (
            button(f"{GAMES[name].title if name in GAMES else titled(name)} sample", "encounters.sample", name)
            for name in NAMES
        )
        return (
            games,
            self.fields(only=("name", "mat"), look="explained"),
            self.value.mat
            and (self.fields(only=("columns", "rows")), h("p.aside", "A map that you bring later sets its own size.")),
            h("h3", "Or a fight that is ready to play"),
            h("div.row", samples),
        )

    def footer(self) -> Child:
        return submit("Create")

    async def submit(self, _: str) -> None:
        app, new = self.app, self.checked()
        state = new_encounter(self.game, new.name, Board(new.columns, new.rows), dom.random_seed()).but(mat=new.mat)

        def go() -> None:
            app.open(Fight.of(state))
            app.dispatch("units.library", "")

        await leave(app, go)


class _Next(Record):
    name: Annotated[str, Field("Name", 1, 120)]
    same_map: Annotated[bool, Field("Stay on this map", help="With its doors, fog and zones.")] = False
    rested: Annotated[bool, Field("The party has rested", help="Its wounds are healed.")] = False


class NextEncounter(Form[_Next]):
    title = "Next encounter"

    def __init__(self, app: App) -> None:
        stem, number = re.findall(r"(?s)^(.*?)(?: (\d{1,6}))?$", app.state.name)[0]
        super().__init__(app, _Next(f"{stem[:110]} {int(number or 1) + 1}"))

    def body(self) -> Child:
        party = next_encounter(self.app.fight, "Next", 0, rested=self.value.rested).state.units.values()
        fallen = [unit.name for unit in party if not unit.hp]
        down = bool(fallen) and h("p.caution", f"Still at 0 HP, unless you heal them yourself: {listed(fallen)}.")
        return h("p", "The party goes on with its wounds and lasting effects."), self.fields(look="explained"), down

    def footer(self) -> Child:
        return submit("Go on", autofocus=True)

    async def submit(self, _: str) -> None:
        asked = self.checked()
        fight = next_encounter(
            await latest_fight(self.app), asked.name, dom.random_seed(), asked.same_map, asked.rested
        )
        await leave(self.app, lambda: self.app.open(fight))


class SettingsEditor(Form[Configure]):
    title = "Settings of this encounter"
    look = "wide"

    def __init__(self, app: App) -> None:
        super().__init__(app, Configure.of(app.state))

    def body(self) -> Child:
        return (
            self.fields(look="explained"),
            h("h3", f"Rules of {self.app.game.title}"),
            self.fields("settings", look="explained"),
        )

    def footer(self) -> Child:
        return submit("Save")

    def submit(self, _: str) -> None:
        app, wanted = self.app, self.checked()
        if wanted.name and wanted.name != app.state.name and not app.amend(app.fight.renamed(wanted.name)):
            return
        if wanted == Configure.of(app.state):
            self.close()
        else:
            app.do(wanted)
