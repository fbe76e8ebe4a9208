"""A new encounter, and an encounter's settings."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated

from engine import limits
from engine.board import Board
from engine.campaign import changes
from engine.campaign.record import Campaign
from engine.commands.configuring import Configure
from engine.fifth import fitting
from engine.history.fight import Fight
from engine.kernel.game import GAMES, TITLES, new_encounter
from engine.limits import BadInput
from engine.model.state import Encounter, Settings
from engine.records import Field, Record
from engine.records.schema import editable, shapes
from engine.words import listed, titled
from ui.browser import dom
from ui.browser.database import StorageError
from ui.features.encounters.opening import Opening
from ui.kit.actions import Action
from ui.kit.forms import Form, R
from ui.kit.gm_page import GmPage
from ui.kit.html import Child, h
from ui.kit.widgets import button, choices, rule_link, submit
from ui.storage.campaigns import Heading
from ui.storage.encounters import new_mark

if TYPE_CHECKING:
    from engine.formats.backups import Preset
    from ui.features.encounters.presets import PresetChooser
    from ui.features.encounters.rules_form import Lists

# The choice of a campaign that is yet to be made, and how many of those that there are get a button.
_FOUNDING, _OFFERED = "new", 3
# The Fifth edition is only a preset, but a GM looks for it among the games.
_FIFTH = "fifth"


def _games() -> list[tuple[str, str]]:
    return sorted((*TITLES.items(), (_FIFTH, "Fifth edition")), key=lambda game: game[0] == fitting.GAME)


def _captioned(caption: str, *controls: Child) -> Child:
    return h("div.field", h("span.caption", caption), controls)


class _New(Record):
    campaign: Annotated[str, Field("The campaign is called", 1, 80)] = "New campaign"
    name: Annotated[str, Field("Name", 1, 120)] = "New encounter"
    columns: Annotated[int, Field("Columns", 1, limits.MAT)] = 24
    rows: Annotated[int, Field("Rows", 1, limits.MAT)] = 14
    mat: Annotated[bool, Field("Use the mat", help="Without it, Inchmat is a turn tracker.")] = True


class _WithPresets(Form[R]):
    presets: PresetChooser | None = None

    async def refresh(self) -> None:
        if self.presets:
            await self.presets.refresh()

    async def preset_imported(self, preset: Preset) -> None:
        if self.presets:
            await self.presets.imported(preset)


def _chooser(
    opening: Opening, game: str, settings: Settings, changed: Callable[[Settings], None], lists: Lists | None = None
) -> PresetChooser:
    from ui.features.encounters.presets import PresetChooser

    return PresetChooser(opening.page, opening.encounter.sheets, game, settings, changed, lists)


class NewEncounter(_WithPresets[_New]):
    title = "New encounter"
    help = "preparing"

    def __init__(self, opening: Opening, add_units: Action, ask_for_roster: Action, campaign: str = "") -> None:
        """The encounter is for the `campaign` with this id, or else for the one that is open."""
        super().__init__(opening.page, _New())
        self.opening, self.add_units, self.ask_for_roster = opening, add_units, ask_for_roster
        self._set_game(opening.page.state.game)
        own = opening.encounter.campaign
        self.campaign = self._first = campaign or (own.id if own else "")
        self.headings = {own.id: Heading.of(own)} if own else {}

    async def refresh(self) -> None:
        await super().refresh()
        encounter = self.opening.encounter
        # An encounter can still be made when storage fails.
        with suppress(StorageError):
            entries = await encounter.stored.entries()
            known = await encounter.campaigns.headings(entries) | self.headings
            latest_first = dict.fromkeys((self._first, *(entry.campaign for entry in entries), *known))
            self.headings = {key: known[key] for key in latest_first if key in known}

    def choose_campaign(self, key: str) -> None:
        self.campaign = key
        if key == _FOUNDING:
            self.page.redraw()
            dom.offer_to_type("[id='field-campaign']")

    async def open_sample(self, name: str) -> None:
        await self.opening.fetch_for_sample(name)
        await self.opening.leave(partial(self.opening.open_sample, name))

    def _set_game(self, game: str, preset: Settings | None = None) -> None:
        """Switch the form to a game. Without a preset, the game in play starts from its current rules."""
        state, rules = self.page.state, GAMES[game]
        self.game = game
        self.settings: dict[str, object] = {name: rules.settings.DEFAULTS[name] for name in rules.forms.asked_settings}
        settings = preset or (state.settings if state.game == game else rules.settings())
        self.presets = _chooser(self.opening, game, settings, self._take_preset)
        self._take_preset(self.presets.settings)

    def _take_preset(self, settings: Settings) -> None:
        asked = {name: self.settings[name] for name in GAMES[self.game].forms.asked_settings}
        self.settings = vars(settings) | asked

    @property
    def _chosen_game(self) -> str:
        is_fifth = self.game == fitting.GAME and self.presets and fitting.is_fifth_edition(self.presets.settings)
        return _FIFTH if is_fifth else self.game

    async def choose_game(self, game: str) -> None:
        if game == _FIFTH != self._chosen_game:
            self._set_game(fitting.GAME, fitting.fifth_edition())
        elif game != self._chosen_game:
            self._set_game(game)
            if self._chosen_game != game:
                self._set_game(game, GAMES[game].settings())
        await self.refresh()

    def choose_setting(self, name: str, value: str) -> None:
        self.settings[name] = value

    def _setting(self, name: str) -> Child:
        shape = shapes(GAMES[self.game].settings)[name]
        options = ((each, each if each[-1].isdigit() else titled(each)) for each in shape.choices)
        row = choices(shape.field.label, options, self.settings[name], partial(self.choose_setting, name))
        return _captioned(shape.field.label, row, h("small", shape.field.help, " ", rule_link(shape.field.rule)))

    def _rules(self) -> Child:
        if heading := self.headings.get(self.campaign):
            party = f", and {listed(heading.heroes)}" if heading.heroes else " and its party"
            return h("p.aside", f"It takes the campaign's rules{party}.")
        return (
            self.campaign == _FOUNDING and self.fields(only=("campaign",), look="explained"),
            _captioned("Game", choices("Game", _games(), self._chosen_game, self.choose_game)),
            self.presets.view() if self.presets and len(self.presets.listed) > 1 else None,
            map(self._setting, GAMES[self.game].forms.asked_settings),
        )

    def body(self) -> Child:
        from engine.samples import NAMES, title_of

        known = [(each.id, each.name) for each in self.headings.values()][:_OFFERED]
        campaigns = [*known, ("", "On its own"), (_FOUNDING, "New campaign")]
        samples = (button(f"{title_of(name)} sample", partial(self.open_sample, name)) for name in NAMES)
        return (
            h("div.known", _captioned("Campaign", choices("Campaign", campaigns, self.campaign, self.choose_campaign))),
            self._rules(),
            self.fields(only=("name", "mat"), look="explained"),
            self.value.mat
            and (self.fields(only=("columns", "rows")), h("p.aside", "A map that you bring later sets its own size.")),
            h("h3", "Or a fight that is ready to play"),
            h("div.grid", samples),
        )

    def footer(self) -> Child:
        return button("From a spreadsheet", self.from_spreadsheet, "table"), submit("Create")

    async def submit(self) -> None:
        await self._create(self.add_units)

    async def from_spreadsheet(self) -> None:
        await self._create(self.ask_for_roster)

    async def _chosen_campaign(self, name: str, blank: Encounter) -> Campaign | None:
        encounter = self.opening.encounter
        if self.campaign == _FOUNDING:
            return changes.founded(new_mark(), " ".join(name.split()), blank, "")
        if encounter.campaign and encounter.campaign.id == self.campaign:
            return encounter.campaign
        if self.campaign and not (campaign := await encounter.campaigns.get(self.campaign)):
            raise BadInput("That campaign is no longer stored in this browser.")
        return campaign if self.campaign else None

    async def _create(self, then: Action) -> None:
        new, heading = self.checked(), self.headings.get(self.campaign)
        game, settings = (heading.game, {}) if heading else (self.game, self.settings)
        blank = new_encounter(game, new.name, Board(new.columns, new.rows), dom.random_seed(), **settings)
        blank = blank.but(mat=new.mat)
        campaign = await self._chosen_campaign(new.campaign, blank)
        if campaign and campaign.id == self.page.state.campaign:
            blank = blank.but(real_dice=self.page.state.real_dice, foe_numbers=self.page.state.foe_numbers)
        fight = changes.begun_in(campaign, blank) if campaign else Fight.of(blank)

        def go() -> None:
            self.opening.encounter.open(fight, campaign=campaign, with_party=True)
            self.page.run(then)

        await self.opening.leave(go)


class SettingsEditor(_WithPresets[Configure]):
    page: GmPage
    title = "Settings of this encounter"
    look = "wide"
    help = "your-last-word"

    def __init__(self, opening: Opening, lists: Lists) -> None:
        state = opening.page.state
        super().__init__(opening.page, Configure.of(state))
        self.presets = _chooser(opening, state.game, state.settings, self._take_preset, lists)

    def _take_preset(self, settings: Settings) -> None:
        self.put("settings", self.get("settings").with_rules_of(settings))

    def body(self) -> Child:
        settings = self.page.state.settings
        apart = [name for names in settings.FORM.values() for name in names]
        return (
            self.fields(look="explained"),
            h("h3", f"Rules of {self.page.game.title}"),
            self.presets.view() if self.presets else None,
            self.fields("settings", [name for name in editable(type(settings)) if name not in apart], "explained"),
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
