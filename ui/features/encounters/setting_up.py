"""A new encounter, the next one, and an encounter's settings."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated

from engine import limits
from engine.board import Board
from engine.commands.campaign import next_encounter, not_yet_met, travellers
from engine.commands.configuring import Configure
from engine.history.fight import Fight
from engine.kernel.game import GAMES, new_encounter
from engine.model.summary import named
from engine.records import Field, Record
from engine.records.schema import shapes
from engine.words import listed, titled
from ui.browser import dom
from ui.features.encounters.opening import Opening
from ui.kit.actions import Action
from ui.kit.forms import Form
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import button, choices, rule_link, submit


class _New(Record):
    name: Annotated[str, Field("Name", 1, 120)] = "New encounter"
    columns: Annotated[int, Field("Columns", 1, limits.MAT)] = 24
    rows: Annotated[int, Field("Rows", 1, limits.MAT)] = 14
    mat: Annotated[bool, Field("Use the mat", help="Without it, Inchmat is a turn tracker.")] = True


class NewEncounter(Form[_New]):
    title = "New encounter"
    help = "preparing"

    def __init__(self, opening: Opening, add_units: Action) -> None:
        super().__init__(opening.page, _New())
        self.opening, self.add_units = opening, add_units
        self.choose_game(opening.page.state.game)

    async def open_sample(self, name: str) -> None:
        await self.opening.leave(partial(self.opening.open_sample, name))

    def choose_game(self, game: str) -> None:
        self.game, self.settings = game, dict(GAMES[game].recommended)

    def choose_setting(self, name: str, value: str) -> None:
        self.settings[name] = value

    def _setting(self, name: str) -> Child:
        shape = shapes(GAMES[self.game].settings)[name]
        options = ((each, each if each[-1].isdigit() else titled(each)) for each in shape.choices)
        row = choices(shape.field.label, options, self.settings[name], partial(self.choose_setting, name))
        return h(
            "div.field",
            h("span.caption", shape.field.label),
            row,
            h("small", shape.field.help, " ", rule_link(shape.field.rule)),
        )

    def body(self) -> Child:
        from engine.samples import NAMES, title_of

        games = choices("Game", ((key, game.title) for key, game in GAMES.items()), self.game, self.choose_game)
        samples = (button(f"{title_of(name)} sample", partial(self.open_sample, name)) for name in NAMES)
        return (
            games,
            map(self._setting, self.settings),
            self.fields(only=("name", "mat"), look="explained"),
            self.value.mat
            and (self.fields(only=("columns", "rows")), h("p.aside", "A map that you bring later sets its own size.")),
            h("h3", "Or a fight that is ready to play"),
            h("div.row", samples),
        )

    def footer(self) -> Child:
        return submit("Create")

    async def submit(self) -> None:
        new = self.checked()
        state = new_encounter(
            self.game, new.name, Board(new.columns, new.rows), dom.random_seed(), **self.settings
        ).but(mat=new.mat)

        def go() -> None:
            self.opening.encounter.open(Fight.of(state))
            self.page.run(self.add_units)

        await self.opening.leave(go)


class _Next(Record):
    name: Annotated[str, Field("Name", 1, 120)]
    folder: Annotated[str, Field("Folder", high=80)] = ""
    same_map: Annotated[
        bool, Field("Stay on this map", help="With its doors, fog, lights, pins and traps, and the foes not yet met.")
    ] = False
    rested: Annotated[bool, Field("The party has rested", help="Its wounds are healed.")] = False


class NextEncounter(Form[_Next]):
    title = "Next encounter"
    help = "preparing"

    def __init__(self, opening: Opening, to_prepared: Callable[[bool], object]) -> None:
        page, self.opening, self._to_prepared = opening.page, opening, to_prepared
        stem, number = re.findall(r"(?s)^(.*?)(?: (\d{1,6}))?$", page.state.name)[0]
        super().__init__(page, _Next(f"{stem[:110]} {int(number or 1) + 1}", page.state.folder))

    def go_to_prepared(self) -> object:
        return self._to_prepared(self.value.rested)

    def body(self) -> Child:
        state = self.page.state
        fallen = [unit.name for unit in travellers(state, self.value.rested) if not unit.hp]
        down = bool(fallen) and h("p.caution", f"Still at 0 HP, unless you heal them yourself: {listed(fallen)}.")
        unmet = not_yet_met(state)
        left = bool(unmet) and h("p.aside", f"{'Kept' if self.value.same_map else 'Left behind'}: {named(unmet)}.")
        return (
            h("p", "The party goes on with its wounds and lasting effects."),
            self.fields(look="explained"),
            left,
            down,
        )

    def footer(self) -> Child:
        return button("To a prepared one…", self.go_to_prepared, "folder-open"), submit("Go on", autofocus=True)

    async def submit(self) -> None:
        asked = self.checked()
        fight = next_encounter(
            await self.opening.encounter.latest_fight(), asked.name, dom.random_seed(), asked.same_map, asked.rested
        )
        await self.opening.leave(partial(self.opening.encounter.open, fight.renamed(asked.name, asked.folder.strip())))


class SettingsEditor(Form[Configure]):
    title = "Settings of this encounter"
    look = "wide"
    help = "your-last-word"

    def __init__(self, page: Page) -> None:
        super().__init__(page, Configure.of(page.state))

    def body(self) -> Child:
        return (
            self.fields(look="explained"),
            h("h3", f"Rules of {self.page.game.title}"),
            self.fields("settings", look="explained"),
        )

    def footer(self) -> Child:
        return submit("Save")

    def submit(self) -> None:
        page, wanted = self.page, self.checked()
        if wanted.name and wanted.name != page.state.name and not page.controller.rename(wanted.name):
            return
        if wanted == Configure.of(page.state):
            self.close()
        else:
            page.do(wanted)
