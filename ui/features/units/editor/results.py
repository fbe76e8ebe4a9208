"""The list of a power's results, each with the fields that can matter to it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from engine.kernel.game import conditions_of
from engine.limits import BadInput
from engine.model.powers import Power, Result
from engine.model.summary import sentence_of, workings
from engine.model.units import Sheet
from engine.records.schema import editable
from engine.rules.powers import patterns, sense
from engine.rules.powers.aims import happens_once
from engine.rules.powers.results import (
    RESULTS,
    Avert,
    BreakFree,
    ChangeCounter,
    Check,
    Damage,
    ExtraAction,
    ExtraDice,
    Give,
    Halve,
    Heal,
    LayZone,
    Lift,
    Save,
    Summon,
)
from engine.rules.powers.results.base import Behaviour
from engine.rules.powers.sentences import outcomes
from engine.words import titled
from ui.browser import dom
from ui.features.units.editor.bench import Bench
from ui.features.units.editor.circumstances import CircumstanceFields
from ui.features.units.editor.effects import LASTS, EffectFields
from ui.features.units.editor.layout import adder, adders, box, part, parts, section
from ui.features.units.editor.parts import PartsForm
from ui.features.units.editor.pickers import SheetPicker
from ui.features.units.editor.rolls import PLUS
from ui.kit.forms import below
from ui.kit.html import Child, Html, h
from ui.kit.widgets import button, icon_button

# The first this many kinds of result are the usual ones.
_USUAL = 4
_HALF = "Half damage on a success"


def _is_in_a_save(path: str) -> bool:
    return ".failed" in path or ".passed" in path


class ResultFields:
    """The fields of a power's results. `owner` is the sheet that the power is for."""

    KINDS: ClassVar[tuple[type[Behaviour], ...]] = RESULTS
    RULE = "P6"

    def __init__(self, form: PartsForm[Any], bench: Bench, owner: Sheet) -> None:
        self.form, self.bench, self.owner = form, bench, owner
        self.game, self.effects = form.page.game, EffectFields(form, bench)
        self.circumstances, self.conditions = CircumstanceFields(form), conditions_of(form.page.state)

    @property
    def power(self) -> Power:
        power: Power = self.form.value
        return power

    def _take(self, result: Result) -> None:
        self.form.value = patterns.with_result(self.power, result)

    def view(self, at_hand: bool = False) -> Html:
        """Draw the results. With `at_hand`, the usual results and the conditions can be added with one tap."""
        form, (kinds, conditions) = self.form, self._choices("results")
        if at_hand:
            more = form.disclosure("More results", "results.adding", adders(kinds[_USUAL:]))
            offers = adders(kinds[:_USUAL], conditions, more)
        else:
            choices = adders(kinds), adders(conditions)
            offers = adders(form.disclosure("Add a result", "results.adding", choices, forced=not form.value.results))
        return section("Results", self._listed("results"), offers, rule=self.RULE)

    def _listed(self, at: str) -> Child:
        return [self._result(at, *each) for each in enumerate(self.form.get(at))]

    def _choices(self, at: str) -> tuple[list[Html], list[Html]]:
        """Return the buttons that add each kind of result, and each condition, to the list at the path `at`."""
        edition, kinds = self.form.edition, [kind for kind in self.KINDS if kind.suits(self.game, self.power)]
        if _is_in_a_save(at):
            kinds = [kind for kind in kinds if not (kind is Save or kind.ONCE or kind.NEEDS_A_SQUARE)]
        conditions = enumerate(each.name for each in self.conditions)
        return (
            [adder(kind.TITLE, partial(self.add, at, kind.TITLE, edition)) for kind in kinds],
            [adder(name, partial(self.add_condition, at, index, edition)) for index, name in conditions],
        )

    async def add(self, at: str, title: str, _edition: int) -> None:
        result = next(kind for kind in self.KINDS if title == kind.TITLE).fresh(self.game, self.power)
        if isinstance(result, Summon):
            self.bench.check_can_summon()
        if isinstance(result, Save):
            # It starts empty, so that the GM need not remove what they do not want.
            result = result.but(failed=(), against=next(iter(self.form.named_numbers()), ""))
        path = self._append(at, result)
        if isinstance(result, Summon):
            await self.choose_sheet(path)
        elif isinstance(result, Give):
            self.form.toggle(below(path, "effect", "adding"))
        elif isinstance(result, Damage):
            self.form.go_to(below(path, "dice"))

    def add_condition(self, at: str, index: int, _edition: int) -> None:
        self._append(at, Give(effect=self.conditions[index].but(lasts="turns", turns=2)))

    def _append(self, at: str, result: Result) -> str:
        form = self.form
        form.check_room(at, "Results")
        if _is_in_a_save(at):
            form.put(at, (*form.get(at), result))
        else:
            self._take(result)
        form.edition += 1
        form.forget(below(at, "adding"))
        form.page.redraw()
        path = below(at, len(form.get(at)) - 1)
        dom.offer_to_type(f"[id='field-{path}']")
        return path

    def raise_up(self, at: str, index: int, _edition: int) -> None:
        form = self.form
        results = list(form.get(at))
        results[index - 1 : index + 1] = results[index], results[index - 1]
        form.put(at, tuple(results))
        form.swap(below(at, index - 1), below(at, index))

    def _result(self, at: str, index: int, result: Behaviour) -> Html:
        form, path = self.form, below(at, index)
        title = result.effect.name if self._is_folded(path, result) and isinstance(result, Give) else result.TITLE
        name = f"result {index + 1}{' of the save' * _is_in_a_save(at)}, {title}"
        raise_up = partial(self.raise_up, at, index, form.edition)
        raising = index > 0 and icon_button(f"Raise {name}", raise_up, "arrow-up")
        first, *rest = self._fields(path, result)
        return box(
            title,
            (self._refinements(path, result), raising, form.dropper(name, path)),
            parts(first, self._delivery(path, result)),
            self._in_use(path, result),
            self.circumstances.view(path),
            rest,
            name=titled(name),
            id=f"field-{path}",
            tabindex=-1,
        )

    def _in_use(self, path: str, result: Result) -> Child:
        """Draw the rarer fields that a result has set, as a spell from the list may."""
        names = (name for name in ("option", "pool", "grazes") if name in result.FIELDS)
        fields = [self.form.field(below(path, name)) for name in names if self.form.in_use(below(path, name))]
        return bool(fields) and parts(fields)

    def _refinements(self, path: str, result: Result) -> Child:
        """Draw the buttons in a result's heading. "Plus…" shows only in a power that has an amount to add."""
        amounts = self._amounts(result) if isinstance(result, (Damage, Heal, Save)) else []
        plus = bool(amounts) and self.form.offer("Plus…", below(path, "plus"), amounts[0])
        return plus, self.circumstances.adder(path)

    def _fields(self, path: str, result: Result) -> list[Child]:
        """Return a result's fields: those of its first row, and then whatever goes beneath."""
        form, effect = self.form, below(path, "effect")
        match result:
            case Damage():
                fields = form.field(below(path, "dice")), form.damage_type(below(path, "type"))
                return [(fields, self._plus(path, result))]
            case Heal():
                return [(form.field(below(path, "dice")), form.field(below(path, "percent")), self._plus(path, result))]
            case Save():
                fields = (
                    form.save_choice(below(path, "against")),
                    form.when(form.has_difficulty, below(path, "difficulty")),
                )
                return [(fields, self._plus(path, result)), self._outcomes(path)]
            case Give() if self._is_folded(path, result):
                does = h("small", sentence_of(*workings(result.effect, self.game.scale)))
                adjust = button("Adjust", partial(form.toggle, below(path, "unfolded")), "pencil", "adder")
                return [self._duration(path, result), h("div.gist", does, adjust)]
            case Give():
                name = self.effects.name_field(effect, "Called")
                return [(name, self._duration(path, result)), self.effects.does(effect)]
            case LayZone():
                return [
                    (self.effects.name_field(effect, "Called"), self._plain(path)),
                    self.effects.zone(effect),
                ]
            case Lift():
                known = (*self.conditions, *self.game.forms.usual_effects)
                return [form.suggesting(effect, (each.name for each in known))]
            case ChangeCounter():
                counter = form.suggesting(
                    below(path, "counter"), (each.name for each in self.owner.counters), "Slots or charges"
                )
                return [(counter, form.field(below(path, "by"), title="Below 0, it takes away."))]
            case ExtraAction():
                prices = [each for each in self.game.powers.prices.items() if each[0] != "free"]
                return [form.field(below(path, "price"), options=[("", "As an attack costs"), *prices])]
            case Check():
                return [form.number_choice(below(path, "skill"), "Rolls", ())]
            case BreakFree():
                return [form.number_choice(below(path, "against"), "A holder resists with", (), "Nothing")]
            case Summon():
                return [self._plain(path), self._summoned(path, result.sheet)]
        return [self._plain(path)]

    def _amounts(self, result: Result) -> list[str]:
        """Return the amounts that the result could add in this power."""
        has = {"paid": sense.costs_hp(self.power), "dealt": sense.has_damage_dealt(self.game, self.power, result)}
        return [amount for amount, is_there in has.items() if is_there]

    def _plus(self, path: str, result: Result) -> Child:
        form, plus = self.form, below(path, "plus")
        share = () if isinstance(result, Save) else (below(path, "share"),)
        fields = form.field(plus, options=PLUS[1:]), map(form.field, share)
        return form.in_use(plus) and part(fields, form.clearer("the amount", plus, *share))

    def show_success(self, path: str) -> None:
        self.form.start(path, ())

    def _outcomes(self, path: str) -> Child:
        """Draw a save's own results. Those for a success are hidden until they are asked for."""
        form, failed, passed = self.form, below(path, "failed"), below(path, "passed")

        def outcome(title: str, at: str) -> Html:
            choices = [adders(each) for each in self._choices(at)]
            more = form.disclosure(f"Add {title.lower()}", below(at, "adding"), choices, forced=not form.get(at))
            return h(
                "div.block.outcome", h("h4", title), self._listed(at), adders(more), role="group", aria_label=title
            )

        return (
            outcome("On a failure", failed),
            form.in_use(passed) and outcome("On a success", passed),
            adders(
                form.flag(_HALF, below(path, "half"), True),
                any(isinstance(each, Damage) for each in form.get(failed))
                and form.flag(_HALF, below(path, "half"), False),
                not form.in_use(passed) and adder("On a success…", partial(self.show_success, passed)),
            ),
        )

    def _plain(self, path: str) -> Child:
        form, fields = self.form, []
        for name, shape in editable(type(form.get(path))).items():
            if name == "rounds":
                fields.append(self._rounds(below(path, name)))
            elif name not in Result.FIELDS and shape.kind != "record":
                fields.append(form.field(below(path, name)))
        return fields

    def _rounds(self, path: str) -> Child:
        """Return the field for a count of rounds. It shows 0, which means the whole fight, as empty."""
        value, shape = self.form.find(path)
        typed = partial(self.typed_rounds, path)
        return self.form.control(path, value or None, shape, placeholder="The fight", on_input=typed)

    def typed_rounds(self, path: str, text: str) -> None:
        self.form.typed(path, text.strip() or "0")
        self.form.drafts[path] = self.form.drafts[path]._replace(text=text)

    def _delivery(self, path: str, result: Result) -> Child:
        """Return the fields "When" and "To". One that can no longer matter stays in view until it is set back."""
        if isinstance(result, (ExtraDice, Avert, Halve)):
            # These act on a roll or a moment, and have no recipients of their own.
            return None
        form, power = self.form, patterns.tidied(self.game, self.form.value)
        if _is_in_a_save(path):
            to = patterns.recipients(power.but(aim="unit", area="none"), result)
            return form.when(len(to) > 1, below(path, "to"), options=list(to.items()))
        to = patterns.recipients(power, result)
        stray = result.to != "caught" and result.to not in to
        to = {"caught": "As usual", **to, result.to: f"The {result.to}"} if stray else to
        checked = (power.check and not happens_once(power, result)) or result.on != "hit"
        return (
            form.when(checked, below(path, "on"), options=list(outcomes(power).items())),
            form.when(len(to) > 1, below(path, "to"), options=list(to.items())),
        )

    def _is_folded(self, path: str, result: Result) -> bool:
        is_condition = isinstance(result, Give) and patterns.is_condition(self.conditions, result.effect)
        return (
            is_condition and not self.form.is_open(below(path, "unfolded")) and not self.form.is_wrong(path + ".effect")
        )

    def _duration(self, path: str, give: Give) -> Child:
        if patterns.lasts_the_fight(self.game, self.power) and not self.form.is_wrong(below(path, "turns")):
            return None
        form, turns, lasts = self.form, below(path, "turns"), "turns" if give.turns else give.effect.lasts
        choose, count = partial(self.choose_lasts, path), partial(self.typed_turns, path)
        at = below(path, "effect", "lasts")
        return (
            form.control(at, lasts, form.find(at)[1], options=LASTS, on_input=choose),
            lasts == "turns"
            and form.control(turns, give.turns or give.effect.turns, form.find(turns)[1], on_input=count),
        )

    def choose_lasts(self, path: str, lasts: str) -> None:
        self.form.clear(below(path, "turns"))
        self.form.typed(below(path, "effect", "lasts"), lasts)

    def typed_turns(self, path: str, text: str) -> None:
        """Store typed turns: a plain number on the effect, and anything else as dice on the result."""
        form, turns, count = self.form, below(path, "turns"), below(path, "effect", "turns")
        is_number = not text.strip() or text.strip().isdecimal()
        for value in form.read(turns, text, form.find(count if is_number else turns)[1]):
            form.put(turns, "" if is_number else value)
            form.put(count, value if is_number else form.default(count))
            form.put(below(path, "effect", "lasts"), "turns")

    def _summoned(self, path: str, sheet: Sheet) -> Html:
        return h(
            "div.gist",
            self.bench.token(sheet),
            h("span.words", h("b", sheet.name), h("small", f"{sheet.hp} HP")),
            button("Choose", partial(self.choose_sheet, path), aria_label="Choose a sheet"),
            button("Edit", partial(self.edit_sheet, path), "pencil", aria_label=f"Edit {sheet.name}"),
        )

    def _taker(self, path: str) -> Callable[[Sheet], None]:
        def take(sheet: Sheet) -> None:
            if any(power.has(Summon) for power in sheet.repertoire):
                raise BadInput(f"{sheet.name} summons, and one that is summoned cannot: it could go on without end.")
            self.form.put(below(path, "sheet"), sheet)

        return take

    async def choose_sheet(self, path: str) -> None:
        self.form.place = f"[id='field-{path}']"
        await SheetPicker(self.bench, self._taker(path)).open()

    def edit_sheet(self, path: str) -> None:
        self.form.place = f"[id='field-{path}']"
        self.bench.edit_summoned(self.form.get(below(path, "sheet")), self._taker(path))
