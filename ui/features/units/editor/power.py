"""The power editor, and the way into it from a sheet."""

from __future__ import annotations

from functools import partial

from engine.formats.backups import KeptPower
from engine.model.powers import MOST_POWERS, Cost, Counter, Power
from engine.model.units import Sheet
from engine.records.codec import checked
from engine.records.schema import shapes
from engine.rules.powers import patterns
from engine.rules.powers.results import Summon
from engine.rules.renames import Renames
from ui.features.units.editor.bench import Bench, TakeSheet
from ui.features.units.editor.layout import adder, adders, part, parts, section
from ui.features.units.editor.parts import check_room
from ui.features.units.editor.pickers import PowerPicker
from ui.features.units.editor.power_form import PowerForm
from ui.features.units.editor.routines import routine_dialog
from ui.features.units.editor.traits import trait_dialog
from ui.features.units.editor.triggers import TriggerFields
from ui.kit.dialog import Dialog
from ui.kit.forms import Draft, below
from ui.kit.html import Child, Html
from ui.kit.widgets import button, submit
from ui.storage.sheets import unused_name

_HELD = shapes(Counter)["count"]
_FLAGS = {"concentration": "Concentration", "while_fallen": "Usable while fallen"}
_WORDS = {"text": "Description", "by_hand": "A reminder for the GM"}


def edit_power(bench: Bench, sheet: Sheet, index: int, take: TakeSheet) -> None:
    power, others = sheet.repertoire[index], sheet.repertoire[:index] + sheet.repertoire[index + 1 :]

    def take_renamed(new: Sheet) -> object:
        return take(Renames({power.name: new.repertoire[index].name}, {}, {}).on_sheet(new))

    bench.over(PowerEditor(bench, power, sheet.but(repertoire=others), index, take_renamed))


async def add_power(bench: Bench, sheet: Sheet, take: TakeSheet) -> None:
    check_room("Powers", len(sheet.repertoire), MOST_POWERS)
    back = bench.page.dialog

    async def start(source: KeptPower, is_pattern: bool) -> None:
        if source.power.has(Summon):
            bench.check_can_summon()
        name = unused_name(source.power.name, [power.name for power in sheet.repertoire])
        power = patterns.begun(source.power, name, sheet) if is_pattern else source.power.but(name=name)
        editor = PowerEditor(bench, power, sheet, len(sheet.repertoire), take, source.counters)
        editor.back, editor.title = back, "A new power"
        if is_pattern:
            editor.drafts["name"], editor.place = Draft(""), "#field-name"
        bench.page.show(editor)
        if is_pattern and power.has(Summon):
            await editor.results.choose_sheet("results.0")
            editor.place = "#field-name"

    def begin(dialog: Dialog) -> None:
        dialog.back = back
        bench.page.show(dialog)

    game = bench.page.game
    others = {
        "Trait": lambda: begin(trait_dialog(bench, sheet, patterns.trait(game), take)),
        "Aura": lambda: begin(trait_dialog(bench, sheet, patterns.aura(game), take)),
        "Routine": lambda: begin(routine_dialog(bench, sheet, None, take)),
    }
    await PowerPicker(bench, sheet, start, others if bench.holder == "sheet" else {}).open()


class PowerEditor(PowerForm):
    """The power editor.

    It gives `take` the owner's sheet, with the power at `index` and the counters that pay for it.
    """

    title = "Edit the power"
    help = "writing-a-power"

    def __init__(
        self, bench: Bench, power: Power, owner: Sheet, index: int, take: TakeSheet, brought: tuple[Counter, ...] = ()
    ) -> None:
        super().__init__(bench, power, owner)
        self.index, self.take, self.trigger = index, take, TriggerFields(self, owner)
        self.known = {counter.name: counter for counter in (*brought, *owner.counters)}
        # The counts that were typed here: one for each cost, and one for each higher counter.
        self.held: dict[str, list[int | None]] = {name: [None] * len(self.get(name)) for name in ("costs", "higher")}

    @property
    def changed(self) -> bool:
        return super().changed or any(count is not None for counts in self.held.values() for count in counts)

    def fault(self) -> str:
        return (self.trigger.no_room() if self.value.trigger else "") or super().fault()

    def _counter(self, field: str, index: int) -> Counter:
        """Return the counter that an item of `costs` or of `higher` names, with any count that was typed for it."""
        item, count = self.get(field)[index], self.held[field][index]
        new = Counter(item.counter, item.count) if isinstance(item, Cost) else Counter(item)
        counter = self.known.get(new.name, new)
        return counter if count is None else counter.but(count=count)

    def _counters(self) -> tuple[Counter, ...]:
        return tuple(
            self._counter(field, index) for field in self.held for index in range(len(getattr(self.power, field)))
        )

    def named(self, text: str) -> None:
        """Rename the power, and with it any new counter that has the same name."""
        was = self.value.name
        super().named(text)
        for index, cost in enumerate(self.value.costs):
            if cost.counter == was and was not in self.known:
                self.put(below("costs", index, "counter"), self.value.name)
                self.forget(below("costs", index, "counter"))

    def add_cost(self, _edition: int) -> None:
        paid = [cost.counter for cost in self.value.costs]
        self.forget("costing")
        path = self.append("costs", Cost(unused_name("charges", paid)))
        self.held["costs"].append(None)
        self.go_to(below(path, "counter"))

    def add_higher(self, _edition: int) -> None:
        taken = [each.name for each in self._counters()]
        names = list(self.known)
        later = names[names.index(taken[-1]) :] if taken[-1] in names else []
        name = next((each for each in later if each not in taken), unused_name(taken[0], taken))
        self.forget("costing")
        path = self.append("higher", name, "Higher slots")
        self.held["higher"].append(None)
        self.go_to(path)

    def drop(self, path: str, _edition: int = 0) -> None:
        field, _, index = path.partition(".")
        if field in self.held:
            del self.held[field][int(index)]
        super().drop(path)

    def typed_held(self, field: str, index: int, text: str) -> None:
        for count in self.read(below(field, index, "held"), text, _HELD):
            self.held[field][index] = count

    def _held(self, field: str, index: int) -> Child:
        """Draw the field for a counter's count, which only a sheet has."""
        count, typed = self._counter(field, index).count, partial(self.typed_held, field, index)
        is_kept = self.bench.holder == "sheet"
        return is_kept and self.control(below(field, index, "held"), count, _HELD, "Starts with", on_input=typed)

    def _cost(self, index: int) -> Html:
        path = below("costs", index)
        return part(
            self.field(below(path, "count"), "Costs"),
            self.suggesting(below(path, "counter"), self.known, "Slots or charges"),
            self._held("costs", index),
            self.dropper(f"cost {index + 1}", path),
        )

    def _higher(self) -> Child:
        counters = [
            part(
                self.suggesting(below("higher", index), self.known, "Or paid from"),
                self._held("higher", index),
                self.dropper(f"higher slot {index + 1}", below("higher", index)),
            )
            for index in range(len(self.power.higher))
        ]
        gains = [self.when(counters, name) for name in ("higher_dice", "higher_targets", "higher_lasts")]
        every = self.when(counters and self.power.higher_dice, "higher_every")
        return counters, gains, every, self.when(counters and self.power.area != "none", "higher_size")

    @property
    def _always_priced(self) -> bool:
        """True in a game where a power's kind does not set its price, so the price field is always shown."""
        return bool(self.page.game.forms.powers.price_name(self.value.but(price="")))

    def _limits(self) -> Html:
        power = self.value
        # A trigger's price is among the trigger's own fields.
        may_be_priced = not (self._always_priced or power.trigger)
        rarer = adders(
            adder("Potion or charge", partial(self.add_cost, self.edition)),
            bool(power.costs) and adder("Or a higher slot", partial(self.add_higher, self.edition)),
            self.hp_offer(),
            self.offer("Share of HP", "hp_share", 50),
            self.bench.holder == "sheet" and self.offer("Recharge", "recharge", 5),
            bool(power.uses or power.recharge) and self.offer("Shared with other powers", "shares", power.name),
            may_be_priced and self.offer("Action cost", "price", next(iter(self.rules.prices))),
            self.offer("From an item", "gear", "Wand"),
            [self.flag(words, name, False) for name, words in _FLAGS.items()],
        )
        return section(
            "Limits",
            parts(
                self.counted_limits(),
                map(self._cost, range(len(power.costs))),
                self._higher(),
                may_be_priced
                and self.in_use("price")
                and part(self.price_field(), self.clearer("the action cost", "price")),
            ),
            adders(
                [self.flag(words, name, True) for name, words in _FLAGS.items()],
                self.limit_offers(),
                self.trigger.adder(),
                self.disclosure("Costs", "costing", rarer),
            ),
            rule="P4",
        )

    def _words(self) -> Child:
        """Draw the power's description, and what it leaves to the GM."""
        return (
            [self.in_use(name) and self.field(name) for name in _WORDS],
            adders([self.offer(label, name, "") for name, label in _WORDS.items()]),
        )

    def body(self) -> Child:
        return (
            self.reading(),
            parts(
                self.name_field(),
                self.kind_field(),
                self.optional("the item", "gear"),
                self._always_priced and not self.value.trigger and self.price_field(),
            ),
            self.trigger.view(),
            self._limits(),
            self.aim(),
            self.results.view(),
            self._words(),
        )

    def footer(self) -> Child:
        return button("Save to library", self.keep, "bookmark"), submit("Done")

    async def keep(self) -> None:
        kept = await self.bench.sheets.keep(KeptPower(self.page.game.key, self.checked(), self._counters()))
        self.page.inform(f"{kept.power.name} is in your library.")

    def submit(self) -> None:
        others, index = self.owner.repertoire, self.index
        sheet = self.owner.but(repertoire=(*others[:index], self.checked(), *others[index:]))
        self.hand_over(self.take, checked(patterns.with_counters(sheet, self._counters())))
        if not (self.value.results or self.value.strikes) and self.page.dialog is not self:
            self.page.inform(f"{self.value.name} has no results, so using it only pays its cost.")
