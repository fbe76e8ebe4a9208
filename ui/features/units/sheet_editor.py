"""The sheet editor: a card, for a unit in the fight, for the library or for a summon."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from engine.formats.images import PORTRAIT_PIXELS
from engine.kernel.game import AnyGame
from engine.model.powers import Counter
from engine.model.units import PARTY, Gear, Sheet, Unit
from engine.records.schema import editable
from engine.rules.powers.patterns import routine_choices
from engine.rules.powers.sense import playable
from engine.rules.powers.sentences import sentence
from engine.rules.renames import Renames, renamed_keys, unpaid_warning
from ui.browser import files
from ui.features.units.card import Holder, gear_of, holders, row, traits_and_routines
from ui.features.units.editor.bench import Bench, TakeSheet
from ui.features.units.editor.common_rules import CommonRules
from ui.features.units.editor.gear import GearEditor
from ui.features.units.editor.layout import adder, adders, part, parts, section
from ui.features.units.editor.parts import PartsForm
from ui.features.units.editor.power import PowerEditor, add_power, edit_power
from ui.features.units.editor.resistances import ResistanceFields
from ui.features.units.editor.routines import routine_dialog
from ui.features.units.editor.traits import trait_dialog
from ui.kit.actions import marked
from ui.kit.forms import Form, below, replaced
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import button, icon_button
from ui.storage.sheets import StoredSheets, unused_name

_REFILLS = (
    ("", "Never"),
    ("turn", "Each turn"),
    ("short-rest", "On any rest"),
    ("long-rest", "On a long rest"),
    ("half", "Half, on a long rest"),
)


def bench_for(page: Page, sheets: StoredSheets, side: str = PARTY) -> Bench:
    return Bench(page, sheets, SummonedSheet, PowerEditor, side)


def common_rules(sheets: StoredSheets, form: Form[Any]) -> Callable[[], Child]:
    """Return what draws the conditions and common actions in a form of rules."""
    return CommonRules(bench_for(form.page, sheets), form).view


def _with_routines_following(game: AnyGame, old: Sheet, new: Sheet) -> Sheet:
    """Return the new sheet with its routines using the new name of any weapon that was renamed."""
    if not new.routines:
        return new
    was, now = ({name: each.but(name="") for name, each in routine_choices(game, s).items()} for s in (old, new))
    return Renames(renamed_keys(was, now), {}, {}).on_sheet(new)


def edit_trait_or_routine(bench: Bench, sheet: Sheet, path: str, take: TakeSheet) -> None:
    field, _, index = path.partition(".")
    bench.over((trait_dialog if field == "traits" else routine_dialog)(bench, sheet, int(index), take))


def edit_gear(bench: Bench, sheet: Sheet, path: str, take: TakeSheet) -> None:
    holder, gear = next((holder, gear) for at, holder, gear in gear_of(sheet) if at == path)

    def placed(new: Gear) -> Sheet:
        return _with_routines_following(bench.page.game, sheet, replaced(sheet, path.split("."), new))

    _show_gear(bench, holder, gear, placed, take)


def _show_gear(bench: Bench, holder: Holder, gear: Gear, placed: Callable[[Gear], Sheet], take: TakeSheet) -> None:
    def done(new: Gear) -> object:
        # Leave out of the check what may still be half typed on the sheet.
        playable(bench.page.game, placed(new).but(counters=(), resists=(), routines=()))
        return take(placed(new))

    bench.over(GearEditor(bench, holder.noun, gear, done))


def _main_numbers(game: AnyGame, sheet: Sheet) -> list[str]:
    """Return the names of the numbers to show first: those on the dock, and those that this sheet uses."""
    shown = {label for label, _ in game.forms.numbers(Unit("sample", sheet, PARTY, sheet.hp, game.fresh_status(sheet)))}
    return [
        name
        for name, shape in editable(type(sheet)).items()
        if name in ("hp", *game.forms.usual_fields)
        or (shape.kind == "int" and name != "slots" and getattr(sheet, name) != sheet.DEFAULTS[name])
        or shape.field.label in shown
        or (name in game.stats and getattr(sheet, name))
    ]


class SheetEditor(PartsForm[Sheet]):
    help = "sheets"
    noun = "sheet"

    def __init__(self, bench: Bench, sheet: Sheet) -> None:
        sheet = bench.page.game.fitted(sheet)
        super().__init__(bench.page, sheet)
        # The last version of the sheet whose powers matched the names of its counters and numbers.
        self._named_as = sheet
        self.bench, self.resistances = bench, ResistanceFields(self)
        self.numbers = _main_numbers(bench.page.game, sheet)

    @property
    def take_image(self) -> Callable[[bytes], Awaitable[None]]:
        return self._take_portrait

    async def _take_portrait(self, data: bytes) -> None:
        self.put("portrait", self.bench.sheets.images.add((await files.fitted(data, PORTRAIT_PIXELS))[0]))

    @property
    def _sheet(self) -> Sheet:
        """The edited sheet, with its powers updated to match any counters and numbers that were renamed here."""
        sheet = Renames.between(self._named_as, self.value).on_sheet(self.value)
        return _with_routines_following(self.page.game, self._named_as, sheet)

    def checked(self) -> Sheet:
        super().checked()
        return playable(self.page.game, self._sheet)

    def drop(self, path: str, _edition: int = 0) -> None:
        # Without this, the next counter to be added would pass for this one renamed.
        self.value = self._sheet
        super().drop(path)
        self._named_as = self.value

    def remove_counter(self, index: int, _edition: int) -> None:
        self.remove(below("counters", index), self.value.counters[index].name)

    def _take(self, sheet: Sheet) -> None:
        if sheet.counters != self.value.counters:
            self.drafts = {key: each for key, each in self.drafts.items() if each.error or "counters." not in key}
        self.value = self._named_as = sheet

    def _come_back_to(self, action: Callable[..., object]) -> None:
        name, arguments = marked(action)
        self.place = f"#dialog [data-do='{name}']" + (f"[data-arg='{arguments}']" if arguments else "")

    async def add_power(self) -> None:
        self._come_back_to(self.add_power)
        await add_power(self.bench, self._sheet, self._take)

    def edit_power(self, index: int) -> None:
        self._come_back_to(partial(self.edit_power, index))
        edit_power(self.bench, self._sheet, index, self._take)

    def edit_trait_or_routine(self, path: str) -> None:
        self._come_back_to(partial(self.edit_trait_or_routine, path))
        edit_trait_or_routine(self.bench, self._sheet, path, self._take)

    def edit_gear(self, path: str) -> None:
        self._come_back_to(partial(self.edit_gear, path))
        edit_gear(self.bench, self._sheet, path, self._take)

    def add_gear(self, name: str) -> None:
        sheet, holder = self._sheet, next(each for each in holders(self.value) if each.name == name)
        held, gear = self.get(name), holder.kind()
        if isinstance(held, tuple):
            self.check_room(name)
            if "name" in gear.FIELDS:
                gear = gear.but(name=unused_name(gear.title, [each.title for each in held]))

        def placed(new: Gear) -> Sheet:
            return sheet.but(**{name: (*held, new) if isinstance(held, tuple) else new})

        self._come_back_to(partial(self.add_gear, name))
        _show_gear(self.bench, holder, gear, placed, self._take)

    def remove(self, path: str, name: str) -> None:
        field, _, index = path.partition(".")
        before = self.value = self._sheet
        item = self.get(path)

        def restore() -> None:
            held = self.get(field)
            self.put(field, (*held[: int(index)], item, *held[int(index) :]) if index else item)
            self.value = self._named_as = self._sheet

        self.drop(path)
        text = f"{name} is off the sheet. {unpaid_warning(before, self.value)}".strip()
        self.page.inform(text, ("Put it back", restore))

    def _remover(self, path: str, name: str) -> Html:
        return icon_button(f"Remove {name}", partial(self.remove, path, name), "trash-2")

    def add_counter(self, _edition: int) -> None:
        counter = Counter(unused_name("charges", [each.name for each in self.value.counters]))
        self.go_to(below(self.append("counters", counter), "name"))

    def _rows(self) -> Html:
        sheet, game = self._sheet, self.page.game
        gear = [
            row(
                each.title,
                holder.noun,
                each.sentence,
                partial(self.edit_gear, path),
                (holder.shape.kind == "list" or holder.shape.optional) and self._remover(path, each.title),
            )
            for path, holder, each in gear_of(sheet)
        ]
        powers = [
            row(
                power.name,
                "",
                sentence(game, power),
                partial(self.edit_power, index),
                self._remover(below("repertoire", index), power.name),
            )
            for index, power in enumerate(sheet.repertoire)
        ]
        others = [
            row(name, kind, does, partial(self.edit_trait_or_routine, path), self._remover(path, name))
            for path, name, kind, does in traits_and_routines(game, sheet)
        ]
        offers = (
            adder(holder.noun, partial(self.add_gear, holder.name))
            for holder in holders(sheet)
            if holder.shape.kind == "list" or self.get(holder.name) is None
        )
        return section(
            "Weapons and powers",
            h("ul.list.rows", gear, powers, others),
            adders(button("Add a power", self.add_power, "sparkles", "inviting"), offers),
        )

    def add_number(self, field: str, _edition: int) -> None:
        kind, taken = self.find(field)[1].item.record, [each.name for each in self.get(field)]
        lacking = (name for name in self.named_numbers().values() if name not in taken)
        self.go_to(below(self.append(field, kind(next(lacking, unused_name("Skill", taken)))), "name"))

    def _named_numbers(self, field: str) -> Html:
        numbers = (
            part(
                self.suggesting(below(field, index, "name"), self.named_numbers().values(), "Save or skill"),
                self.field(below(field, index, "value")),
                self.dropper(f"number {index + 1}", below(field, index)),
            )
            for index in range(len(self.get(field)))
        )
        more = adder("Save or skill", partial(self.add_number, field, self.edition))
        return section("Saves, skills and other numbers", parts(numbers), adders(more))

    def _supplies(self) -> Html:
        counters = (
            part(
                self.field(below("counters", index, "name"), "Slots or charges"),
                self.field(below("counters", index, "count"), "Starts with"),
                self.field(below("counters", index, "refills"), options=_REFILLS),
                self.when(self.value.counters[index].refills == "half" or self.in_use(heals), heals, "Each heals"),
                icon_button(
                    f"Remove slots or charges {index + 1}", partial(self.remove_counter, index, self.edition), "x"
                ),
            )
            for index in range(len(self.value.counters))
            for heals in [below("counters", index, "heals")]
        )
        return section(
            "Slots, charges and resistances",
            parts(
                counters, self.resistances.view("resists"), self.optional("the slots", "slots", label="Cooldown slots")
            ),
            adders(
                adder("Slots or charges", partial(self.add_counter, self.edition)),
                self.resistances.adder("resists"),
                self.offer("Cooldown slots", "slots", 3),
            ),
        )

    def _names(self, field: str, example: str) -> Child:
        """Draw a list of names as one line, with commas between them."""
        names, shape = self.find(field)
        typed = partial(self.typed_names, field)
        return self.control(field, ", ".join(names), shape._replace(kind="text"), placeholder=example, on_input=typed)

    def typed_names(self, field: str, text: str) -> None:
        self.typed(field, text.replace(",", "\n"))
        self.drafts[field] = self.drafts[field]._replace(text=text)

    def _scores(self) -> Child:
        """Draw the six scores. A hero's are changed in its own form, where all that follows from them does."""
        has_own = getattr(self.value, "scores", None) and not getattr(self.value, "hero", None)
        return bool(has_own) and self.fields("scores", look="compact")

    def _more(self) -> Child:
        sheet, apart = self.value, (*self.numbers, "name", "slots", "icon", "notes")
        plain = (name for name, shape in editable(type(sheet)).items() if shape.kind not in ("record", "list"))
        rest = [name for name in plain if name not in apart]
        portrait = h(
            "div.row",
            button("Upload a portrait", files.pick, symbol="image"),
            sheet.portrait and button("Use the icon", partial(self.clear, "portrait")),
        )
        names = parts(self._names("tags", "Such as undead, beast"), self._names("immune", "Such as Poisoned, Blind"))
        # The notes are the GM's, and a player chooses a portrait from their own sheet.
        last = (self.fields(only=("notes", "icon")), portrait) if self.page.is_gm else self.fields(only=("icon",))
        inside = self.fields(only=rest, look="compact"), names, last
        return adders(self.disclosure("More", "more", inside, forced=self.is_wrong(*rest, "notes", "tags", "immune")))

    def body(self) -> Child:
        page, sheet = self.page, self.value
        return (
            h("div.heading", self.bench.token(sheet), self.field("name")),
            self.fields(only=self.numbers, look="compact"),
            self._scores(),
            h("ul.facts", (h("li", fact) for fact in page.game.forms.facts(sheet, page.state.settings)), id="facts"),
            self._rows(),
            [
                self._named_numbers(name)
                for name, shape in editable(type(sheet)).items()
                if shape.field.kind == "numbers"
            ],
            self._supplies(),
            self._more(),
        )


class SummonedSheet(SheetEditor):
    title = "The summoned creature"

    def __init__(self, bench: Bench, sheet: Sheet, take: TakeSheet) -> None:
        super().__init__(bench, sheet)
        self.take = take

    def submit(self) -> None:
        self.hand_over(self.take, self.checked())
