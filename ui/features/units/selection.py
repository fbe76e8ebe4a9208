"""The bar for the selected units, and what its buttons do."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine import dice
from engine.commands.add_units import Add, Recruit, Remove
from engine.commands.edit_units import AddEffect, ChangeHp, Hide, LiftNamed
from engine.kernel.game import conditions_of
from engine.limits import BadInput
from engine.model.effects import Effect
from engine.model.summary import named, workings
from engine.model.units import NEUTRAL, PARTY, Unit
from engine.records.codec import BadValue
from engine.records.typed import read_number
from engine.visibility.badges import effect_icon
from engine.visibility.fog import is_concealed
from ui.browser import dom
from ui.kit.actions import Action
from ui.kit.gm_page import GmPage
from ui.kit.html import Html, h
from ui.kit.sight import SightSwitches
from ui.kit.widgets import button, icon, icon_button
from ui.storage.sheets import StoredSheets

# The conditions that fit on the bar. The rest are behind "Effect".
_MOST_CONDITIONS = 6
# In a fight, the controls that the bar has room for beside the amount, Damage, Heal, More and Cancel.
_ROOM = 4
_TIP = "Right-click or hold a creature to come straight here."


class Selection:
    def __init__(
        self, page: GmPage, cancel: Action, offers: Callable[[], list[Html]], sheets: StoredSheets, balance: Action
    ) -> None:
        """Set up the bar. `offers` draws the turn's buttons for the selection, such as attacks on it."""
        self.page, self.hand, self._cancel, self._offers = page, page.hand, cancel, offers
        self.sheets, self._balance, self.amount = sheets, balance, "5"
        # It lasts from one selection to the next, so that a GM who wants the whole bar asks for it once.
        self._unfolded = False
        # The selection that a long press or a right-click has unfolded the bar for. The next is folded again.
        self._opened_up: tuple[str, ...] | None = None
        page.drawing.subscribe(self._forget_opened)

    def _forget_opened(self) -> None:
        if self._opened_up != self.hand.selected:
            self._opened_up = None

    @property
    def _is_unfolded(self) -> bool:
        return self._unfolded or self._opened_up == self.hand.selected

    def open_up(self, unit: str) -> None:
        """Select a unit, unless it is one of the selection already, and show the whole bar."""
        if unit in self.page.state.units:
            self.hand.select(self.hand.selected if unit in self.hand.selected else (unit,))
            self._opened_up = self.hand.selected
            self.page.make_room()

    @property
    def _units(self) -> list[Unit]:
        return [self.page.state.units[unit] for unit in self.hand.selected]

    @property
    def _needs_light(self) -> bool:
        state = self.page.state
        return state.is_dark or bool(state.lights) or any(unit.light for unit in self._units)

    def bar(self) -> Html:
        """Draw the bar: the attacks on the selection, its HP and what else is likely. "More" unfolds the rest."""
        units, offers = self._units, self._offers()
        likely, rare = self._other_controls()
        if self.page.state.phase == "fight":
            # "Effect" always has a place, as it leads to every condition.
            offers, left_out = offers[: _ROOM - 1], offers[_ROOM - 1 :]
            room = _ROOM - len(offers)
            likely, rare = likely[:room], [*left_out, *likely[room:], *rare]
        amount = h(
            "input.amount",
            value=self.amount,
            aria_label="Amount",
            title="A number, or dice such as 2d6",
            autocapitalize="off",
            id="amount",
            on_input=self.typed,
        )
        more = icon_button("More for the selection", self.toggle_fold, "ellipsis", aria_expanded=self._is_unfolded)
        return h(
            "div.bar.selection",
            h(
                "div.selection-main",
                h("span.says", h("b", named(units) if len(units) < 3 else f"{len(units)} creatures")),
                bool(offers) and h("div.selection-offers", offers),
                h(
                    "span.group.hit-points",
                    amount,
                    button("Damage", partial(self.change_hp, -1)),
                    button("Heal", partial(self.change_hp, 1)),
                ),
                bool(likely) and h("span.group.likely", likely),
                h("span.group.fold", more, icon_button("Cancel", self._cancel, "x")),
            ),
            self._is_unfolded and h("div.selection-rest", rare, not self._opened_up and h("small.tip", _TIP)),
            role="group",
            aria_label="Selection",
        )

    def toggle_fold(self) -> None:
        self._unfolded, self._opened_up = not self._is_unfolded, None

    def _other_controls(self) -> tuple[list[Html], list[Html]]:
        """Return the controls that this moment is likely to need, the likeliest first, and then the others."""
        state, units, hidden = self.page.state, self._units, self._are_concealed
        has_foes_to_balance = any(u.side not in (PARTY, NEUTRAL) and not state.slot_of(u.id) for u in units)
        effect = icon_button("Effect", self.add_effect, "sparkles")
        sheet = len(units) == 1 and icon_button("Sheet", partial(self.page.open_drawer, "sheet"), "scroll-text")
        hide = icon_button(
            "Show to players" if hidden else "Hide from players", self.hide, "eye" if hidden else "eye-off"
        )
        # Each game lists its commonest condition first.
        conditions = [*map(self._condition, conditions_of(state)[:_MOST_CONDITIONS])]
        harming = (
            *conditions[1:],
            self.page.game.damage.temporary_hp is not None
            and icon_button("Temporary HP", self.give_temporary_hp, "shield-plus", word="Temp"),
        )
        placing = (
            state.mat and self._needs_light and SightSwitches(self.page).for_selection(units),
            state.mat and icon_button("Move here", self.gather, "locate-fixed"),
            icon_button("Group", self.group, "boxes"),
            has_foes_to_balance and icon_button("Balance", self._balance, "scale"),
            icon_button("Copy", self.copy, "copy"),
            icon_button("Remove", self.remove, "trash-2"),
        )
        if state.phase == "fight":
            likely, rare = [effect, hidden and hide, sheet, *conditions[:1]], [*harming, not hidden and hide, *placing]
        else:
            likely, rare = [effect, hide, *placing, sheet], [*conditions[:1], *harming]
        return [each for each in likely if each], [each for each in rare if each]

    def type_amount(self) -> None:
        """Put the cursor in the amount, with the whole bar showing."""
        self.open_up(self.hand.selected[0])
        self.page.redraw()
        dom.offer_to_type("#amount")

    def typed(self, text: str) -> None:
        self.amount = text

    def _number(self) -> int | None:
        """Return the typed amount as a number, or None if it is dice. Raise `BadInput` if it is neither."""
        try:
            number = read_number(self.amount)
        except BadValue:
            dice.parse(self.amount)
            return None
        if number < 0 or not isinstance(number, int):
            raise BadInput("The amount must be dice, or a whole number that is 0 or more.")
        return number

    def change_hp(self, sign: int) -> None:
        number, units = self._number(), self.hand.selected
        self.page.do(ChangeHp(units, sign, self.amount) if number is None else ChangeHp(units, sign * number))

    def give_temporary_hp(self) -> None:
        """Give the selected units temporary HP in place of any that they have. An amount of 0 removes them."""
        number, units, effect = self._number(), self.hand.selected, self.page.game.damage.temporary_hp
        assert effect
        effect = effect.but(shield_dice=self.amount) if number is None else effect.but(shield=number)
        self.page.do(LiftNamed(units, effect.name) if number == 0 else AddEffect(units, effect))

    def _all_bear(self, name: str) -> bool:
        return all(any(effect.name == name for effect in unit.effects) for unit in self._units)

    @property
    def _are_concealed(self) -> bool:
        return all(is_concealed(self.page.state, unit) for unit in self._units)

    def _condition(self, condition: Effect) -> Html:
        name, does = condition.name, ", ".join(workings(condition))
        toggle = partial(self.toggle_condition, name)
        return h(
            "button.button.bare.captioned",
            icon(effect_icon(condition)),
            h("small", name),
            type="button",
            on_press=toggle,
            aria_label=name,
            aria_pressed=self._all_bear(name),
            title=f"{name}: {does}",
        )

    def toggle_condition(self, name: str) -> None:
        condition = next(each for each in conditions_of(self.page.state) if each.name == name)
        units = self.hand.selected
        self.page.do(LiftNamed(units, name) if self._all_bear(name) else AddEffect(units, condition))

    def add_effect(self) -> None:
        from ui.features.units.dialogs import Effects

        self.page.show(Effects(self.page, None, self.sheets))

    def hide(self) -> None:
        self.page.do(Hide(self.hand.selected, not self._are_concealed))

    def group(self) -> None:
        from ui.features.units.groups import Grouping

        self.page.show(Grouping(self.page, self._units))

    def gather(self) -> None:
        self.hand.place([self.hand.selected])

    def copy(self) -> None:
        self.page.do(
            Add(tuple(Recruit(u.sheet, u.side, hidden=u.secret, near=u.at, off_mat=u.at is None) for u in self._units))
        )

    def remove(self) -> None:
        if self.hand.selected:
            self.page.do(Remove(self.hand.selected))
