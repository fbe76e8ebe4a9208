"""What the power editor and the stunt dialog share: the sentence, the aim, the check and the results."""

from __future__ import annotations

from functools import partial

from engine.model.powers import Power
from engine.model.units import Sheet
from engine.rules.powers import patterns
from engine.rules.powers.results import Damage
from engine.rules.powers.sense import nonsense
from engine.rules.powers.sentences import sentence
from engine.words import titled
from ui.features.units.editor.bench import Bench
from ui.features.units.editor.circumstances import CircumstanceFields
from ui.features.units.editor.layout import adder, adders, chosen, part, parts, reading, section
from ui.features.units.editor.parts import PartsForm
from ui.features.units.editor.results import ResultFields
from ui.kit.forms import Draft
from ui.kit.html import Child, Html

_AIMS = (("unit", "A creature"), ("self", "The user"), ("square", "A square"))
_CATCHES = (("all", "Anyone"), ("enemies", "Enemies"), ("allies", "Allies"), ("all-but-allies", "All but its allies"))
_AREAS = [(area, titled(area)) for area in ("circle", "half-circle", "cone", "line", "square", "cube")]
_SIZES = {"cone": "Length", "line": "Length", "cube": "Side"}
_STYLES = (("melee", "Melee"), ("ranged", "Ranged"))
_PER = (("fight", "Fight"), ("day", "Day"), ("short-rest", "Short rest"), ("turn", "Turn"))
_FLAGS = {
    "magical": "Magical",
    "strikes": "Makes its best melee attack",
    "ignores_cover": "Ignores cover",
    "flows": "Spreads round corners",
    "unerring": "Hits without a roll",
    "lengthy": "Too long for a fight",
}
_CONTESTS = (("rolled", "Its roll"), ("passive", "Its passive score"))


class PowerForm(PartsForm[Power]):
    """The base of the forms that write a power. `owner` is the sheet that the power is for, without this power."""

    noun = "power"

    def __init__(self, bench: Bench, power: Power, owner: Sheet) -> None:
        super().__init__(bench.page, power)
        self.bench, self.owner, self.rules = bench, owner, bench.page.game.powers
        self.results = ResultFields(self, bench, owner)
        self.needs = CircumstanceFields(self)

    @property
    def power(self) -> Power:
        return patterns.tidied(self.page.game, self.value)

    def fault(self) -> str:
        if self.owner.power_named(name := self.value.name):
            return f"{self.owner.name} already has a power called “{name}”. Give this one a name of its own."
        return nonsense(self.page.game, self.power, given=self.bench.holder != "sheet")

    def checked(self) -> Power:
        super().checked()
        return self.power

    def reading(self) -> Child:
        return reading(sentence(self.page.game, self.power), self.fault())

    def named(self, text: str) -> None:
        """Rename the power. An empty field means the name that the form was opened with."""
        self.page.dismiss_notice()
        for name in self.read("name", text.strip() or self.opened_with.name, self.find("name")[1]):
            self.value = patterns.renamed(self.value, name)
        self.drafts = {key: draft for key, draft in self.drafts.items() if draft.error or not key.endswith(".name")}
        self.drafts["name"] = Draft(text, self.error("name"))

    def name_field(self) -> Child:
        return self.field("name", placeholder=self.opened_with.name, on_input=self.named)

    def kind_field(self) -> Child:
        kinds, shape = list(self.rules.kinds.items()), self.find("kind")[1]
        return part(self.control("kind", self.rules.kind_of(self.value), shape, options=kinds), look="broad")

    def price_field(self) -> Child:
        usual, price = self.page.game.forms.powers.price_name(self.value.but(price="")), self.value.price
        options = {
            "": usual or "As usual",
            **{key: words for key, words in self.rules.prices.items() if words != usual},
        }
        # A price that was written for other settings is shown as what it comes to under these.
        alike = (key for key, words in options.items() if words == self.page.game.forms.powers.price_name(self.value))
        chosen = price if price in options else next(alike, "")
        return self.control("price", chosen, self.find("price")[1], options=list(options.items()))

    def aim(self) -> Child:
        power, settled = self.value, patterns.settled(self.page.game, self.value)
        if "aim" in settled and not self.is_wrong("range", "area_size", "area_width", "count"):
            return None
        several = power.aim == "unit" or self.is_wrong("count")
        has_area, checks = power.area != "none", power.check and "check" not in settled
        area = has_area and part(
            self.field("area", options=_AREAS),
            self.field("area_size", _SIZES.get(power.area, "Radius")),
            self.when(power.area == "line", "area_width"),
            self.clearer("the area", "area", "area_size", "area_width"),
        )
        plain_check = chosen(titled(self.page.game.forms.powers.check_name(power)), partial(self.flip, "check"))
        called = "Attack roll" if self.rules.saves else "Check"
        return section(
            "Aim",
            parts(
                self.field("aim", "Aimed at", _AIMS),
                self.when(patterns.reaches_others(power), "catches", options=_CATCHES),
                self.when(patterns.is_aimed(power) and "range" not in settled, "range", placeholder="Any"),
                area,
                several and self.optional("several targets", "count", "beams"),
                checks and bool(self.rules.skills) and (self._save() if power.save else self._check()),
                self.optional("the spread", "spread"),
                self.optional("the spell level", "level"),
                self.optional("the long range", "long_range"),
                self.optional("the bonus", "bonus", label="Bonus"),
                self.in_use("style") and part(self.field("style", options=_STYLES), self.clearer("the style", "style")),
            ),
            self.needs.view(""),
            adders(
                checks and not self.rules.skills and plain_check,
                not (power.check or "check" in settled) and adder(called, self.start_check),
                bool(self.rules.saves) and not power.save and adder("Save", self.start_save, aria_label="Let it save"),
                not has_area and adder("Area", partial(self.start, "area", "circle")),
                several and self.offer("Several targets", "count", 3),
                [self.flag(words, name, True) for name, words in _FLAGS.items()],
                self.disclosure("Details", "details", self._details()),
            ),
            rule="P5",
        )

    def _details(self) -> Html:
        power = self.value
        return adders(
            bool(power.range) and self.offer("Long range", "long_range", min(1_000, 2 * (power.range or 0))),
            power.check and not power.save and self.offer("Bonus to its roll", "bonus", 1),
            self.rules.has_contests and power.check and not power.save and self.offer("A contest", "contest", "rolled"),
            power.count > 1 and self.offer("Targets close together", "spread", 6),
            self.offer("Spell level", "level", 1),
            self.needs.adder(""),
            self.offer("Melee or ranged", "style", "ranged" if self.rules.is_melee(power) else "melee"),
            [self.flag(words, name, False) for name, words in _FLAGS.items()],
        )

    def start_check(self) -> None:
        self.put("check", True)
        self.go_to("skill")

    def start_save(self) -> None:
        save = "half" if self.value.has(Damage) else "avoid"
        self.put("", self.value.but(check=True, save=save, skill="", against=next(iter(self.named_numbers()), "")))
        self.go_to("save")

    def _save(self) -> Html:
        numbers = {"": "Nothing", **self.named_numbers()}
        numbers.setdefault(self.value.against, titled(self.value.against))
        return part(
            self.field("save", options=list(self.rules.saves.items())),
            self.field("against", "With", list(numbers.items())),
            self.when(self.page.game.forms.powers.has_difficulty, "difficulty"),
            self.clearer("the save", "check", "save", "against", "difficulty"),
            look="broad saving",
        )

    def _check(self) -> Html:
        power, rules, name_of = self.value, self.rules, self.page.game.forms.powers.check_name
        # The game's own choice is the skill that leaves the check as it is.
        usual = (each for each in rules.skills if name_of(power.but(skill=each)) == name_of(power))
        skill, against = power.skill or next(usual, ""), power.against or rules.defences[0]
        skills, defences = self.number_options(*rules.skills, skill), self.number_options(*rules.defences, against)
        return part(
            self.control("skill", skill, self.find("skill")[1], "Rolls", skills),
            self.control("against", against, self.find("against")[1], options=defences),
            self.when(power.contest, "contest", "To beat", options=_CONTESTS),
            self.clearer("the check", "check", "skill", "against", "contest"),
            look="broad",
        )

    def counted_limits(self) -> Child:
        return (
            self.optional("the cooldown", "cooldown"),
            self.in_use("uses")
            and part(self.field("uses"), self.field("per", options=_PER), self.clearer("the uses", "uses", "per")),
            self.optional("the recharge", "recharge"),
            self.optional("the sharing", "shares"),
            self.optional("the cost in HP", "hp_cost"),
            self.optional("the share of HP", "hp_share"),
        )

    def limit_offers(self) -> Child:
        return self.offer("Cooldown", "cooldown", 3), self.offer("Uses", "uses", 1)

    def hp_offer(self) -> Child:
        return self.offer("Cost in HP", "hp_cost", 5)
