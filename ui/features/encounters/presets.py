"""Choosing a game's rules from its presets and the GM's own."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from engine.formats import backups
from engine.formats.backups import Preset
from engine.kernel.game import game_named
from engine.limits import BadInput
from engine.model.state import Settings
from ui.browser import files
from ui.browser.database import StorageError
from ui.features.encounters.rules_form import RulesForm
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import button, icon_button
from ui.storage.presets import StoredPresets

_UNNAMED = "Your own rules"


class PresetChooser:
    """A part of a dialog, which it tells of each choice through `changed`."""

    def __init__(
        self, page: Page, stored: StoredPresets, game: str, settings: Settings, changed: Callable[[Settings], None]
    ) -> None:
        self.page, self.stored, self.game, self.changed = page, stored, game, changed
        self.shipped = [Preset(name, game, each) for name, each in game_named(game).presets.items()]
        self.own: list[Preset] = []
        # Rules that have no name stay on the list while another preset is tried.
        settings = type(settings)().with_rules_of(settings)
        self.unnamed = Preset(_UNNAMED, game, settings)
        self.settings, self.name = settings, ""

    async def refresh(self) -> None:
        # Those that come with the game serve even where storage does not.
        with suppress(StorageError):
            self.own = [preset for preset in await self.stored.all() if preset.game == self.game]

    @property
    def listed(self) -> list[Preset]:
        named = self.shipped + self.own
        return named if any(each.settings == self.unnamed.settings for each in named) else [*named, self.unnamed]

    @property
    def chosen(self) -> Preset:
        alike = [each for each in self.listed if each.settings == self.settings]
        return next((each for each in alike if each.name == self.name), alike[0] if alike else self.unnamed)

    def _set(self, preset: Preset) -> None:
        self.settings, self.name = preset.settings, preset.name
        self.changed(preset.settings)

    def choose(self, index: int) -> None:
        self._set(self.listed[index])

    def edit(self) -> None:
        is_own = self.chosen in self.own
        form = RulesForm(self.page, self.chosen if is_own else self.chosen.but(name=_UNNAMED), is_own, self._take)
        form.back = self.page.dialog
        self.page.show(form)

    async def _take(self, preset: Preset, keep: bool) -> None:
        if keep and preset.name != self.chosen.name and any(each.name == preset.name for each in self.own):
            raise BadInput(f"You have a preset called “{preset.name}” already. Give this one a name of its own.")
        if keep:
            await self.stored.keep(preset)
            await self.refresh()
        else:
            self.unnamed = preset.but(name=_UNNAMED)
        self._set(preset)

    def export(self) -> None:
        files.download(self.chosen.name, ".inchmat.json", backups.write(presets=[self.chosen]))

    async def imported(self, preset: Preset) -> None:
        await self.refresh()
        self._set(preset)

    async def delete(self, index: int) -> None:
        preset = self.listed[index]

        async def restore() -> None:
            await self.stored.add([preset])
            await self.refresh()

        await self.stored.remove(preset)
        if preset.settings == self.settings:
            self.unnamed = preset.but(name=_UNNAMED)
        await self.refresh()
        self.page.inform(f"{preset.name} is no longer kept.", ("Put it back", restore))

    def _row(self, index: int, preset: Preset) -> Html:
        words = h("span.words", h("b", preset.name), " ", h("small", preset.settings.sentence))
        item = h(
            "button.item",
            words,
            type="button",
            aria_pressed=preset is self.chosen,
            on_press=partial(self.choose, index),
        )
        return h(
            "li",
            item,
            preset in self.own and icon_button(f"Delete {preset.name}", partial(self.delete, index), "trash-2"),
        )

    def view(self) -> Child:
        return (
            h("ul.list.presets", (self._row(*each) for each in enumerate(self.listed)), aria_label="Presets"),
            h(
                "div.row",
                button("Change the rules", self.edit),
                button("Export preset", self.export),
                button("Import preset", files.pick),
            ),
        )
