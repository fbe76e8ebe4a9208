"""A form that shows only the parts in use, and offers the rest as buttons."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from engine.limits import BadInput
from engine.model.effects import ALL_TYPES
from engine.model.summary import stat_name
from engine.words import titled
from ui.browser import dom
from ui.features.units.editor.layout import adder, chosen, part
from ui.kit.forms import Draft, Form, R, below, suggestions
from ui.kit.html import Child, Html, h
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.kit.widgets import button, icon_button, submit

T = TypeVar("T")
_ANOTHER = "?"


def check_room(noun: str, count: int, most: float | None) -> None:
    """Refuse one more item in a list that has `count` of them."""
    if count >= (most or 0):
        raise BadInput(f"{noun} are at their limit of {most:,}. Remove one first.")


class PartsForm(Form[R]):
    """A form of optional parts. A part is in use if it has a value or a draft, so it does not vanish while retyped.

    A button that adds to a list or removes from it carries the `edition` that it was drawn in. The first tap changes
    the edition, and so the button's action, which is why the second half of a double tap is dropped.
    """

    look = "wide editor"
    explains = False
    # The word for the edited thing in the notice about unsaved changes.
    noun = ""

    def __init__(self, page: Page, value: R) -> None:
        super().__init__(page, value)
        self.opened_with, self.edition = value, 0
        # The selector of the element to focus when the form opens or is returned to.
        self.place = ""

    def shown(self) -> None:
        if self.place:
            dom.offer_to_type(self.place)
        self.place = ""

    @property
    def changed(self) -> bool:
        return self.value != self.opened_with or bool(self.errors)

    @property
    def unsaved(self) -> bool:
        return self.changed or super().unsaved

    def fault(self) -> str:
        """Return what is wrong with the value as a whole, or "". The form is not submitted while there is a fault."""
        return ""

    def checked(self) -> R:
        value = super().checked()
        if fault := self.fault():
            raise BadInput(fault)
        return value

    def footer(self) -> Child:
        return submit("Done")

    def dismiss(self) -> None:
        if self.changed:
            text = f"This {self.noun} has changes that are not saved."
            self.page.tell(Notice(text, (("Discard them", self.close), ("Keep editing", self.page.dismiss_notice))))
        else:
            self.close()

    def put(self, path: str, value: Any) -> None:
        # The GM is mending whatever was refused, so that notice can go.
        self.page.dismiss_notice()
        super().put(path, value)

    def default(self, path: str) -> Any:
        holder, _, name = path.rpartition(".")
        return self.get(holder).DEFAULTS[name]

    def in_use(self, path: str) -> bool:
        return path in self.drafts or bool(self.get(path) != self.default(path))

    def when(self, matters: object, path: str, label: str = "", **more: Any) -> Child:
        """Draw a field if it `matters`, or while what was typed in it is wrong."""
        return bool(matters or self.error(path)) and self.field(path, label, **more)

    def go_to(self, path: str) -> None:
        self.page.redraw()
        dom.offer_to_type(f"[id='field-{path}']")

    def start(self, path: str, value: object) -> None:
        self.put(path, value)
        self.drafts[path] = Draft()
        self.go_to(path)

    def clear(self, *paths: str) -> None:
        for path in paths:
            self.put(path, self.default(path))
            self.forget(path)

    def append(self, path: str, item: object, noun: str = "") -> str:
        """Append an item to the list at `path`, and return the item's path."""
        self.check_room(path, noun)
        items = self.get(path)
        self.put(path, (*items, item))
        self.edition += 1
        return below(path, len(items))

    def check_room(self, path: str, noun: str = "") -> None:
        """Refuse if the list is full. `noun` is what its items are called, if its label does not say."""
        items, shape = self.find(path)
        check_room(noun or shape.field.label, len(items), shape.field.high)

    def drop(self, path: str, _edition: int = 0) -> None:
        self.put(path, None)
        self.forget(path)
        self.edition += 1

    def dropper(self, name: str, path: str) -> Html:
        return icon_button(f"Remove {name}", partial(self.drop, path, self.edition), "x")

    def clearer(self, name: str, *paths: str) -> Html:
        return icon_button(f"Remove {name}", partial(self.clear, *paths), "x")

    def optional(self, name: str, path: str, *with_it: str, label: str = "") -> Child:
        """Draw a field if it is in use, with the fields `with_it` and a button that clears them all."""
        paths = (path, *with_it)
        return self.in_use(path) and part(self.field(path, label), map(self.field, with_it), self.clearer(name, *paths))

    def offer(self, label: str, path: str, value: object) -> Child:
        return not self.in_use(path) and adder(label, partial(self.start, path, value))

    def flip(self, path: str) -> None:
        self.put(path, not self.get(path))

    def flag(self, words: str, path: str, on: bool) -> Child:
        """Draw a button that removes a switch if it is on or, if not `on`, that adds it if it is off."""
        return self.in_use(path) == on and (chosen if on else adder)(words, partial(self.flip, path))

    def is_open(self, key: str) -> bool:
        """Return whether a disclosure is open.

        Its key is a draft's path, so it moves with the item that it is under.
        """
        return key in self.drafts

    def toggle(self, key: str) -> None:
        if self.drafts.pop(key, None) is None:
            self.drafts[key] = Draft()
            self.page.redraw()
            dom.scroll_to(f"[id='open-{key}']")

    def disclosure(self, label: str, key: str, *children: Child, forced: bool = False) -> Child:
        is_open = forced or self.is_open(key)
        symbol = "chevron-up" if is_open else "chevron-down"
        opener = not forced and button(label, partial(self.toggle, key), symbol, "adder", aria_expanded=is_open)
        return opener, is_open and h("div.opened", children, id=f"open-{key}")

    def amount(self, number: str, dice: str, label: str = "") -> Child:
        """Draw one field for an amount that is stored at `number` if it is plain, and otherwise at `dice`."""
        plain, rolled = self.get(number), self.get(dice)
        shown = f"{rolled}{plain:+}" if rolled and plain else rolled or plain
        label = label or self.find(number)[1].field.label
        return self.control(number, shown, self.find(dice)[1], label, on_input=partial(self.typed_amount, number, dice))

    def typed_amount(self, number: str, dice: str, text: str) -> None:
        is_number = "d" not in text.lower()
        shape = self.find(number if is_number else dice)[1]
        for value in self.read(number, text.strip().removeprefix("+") or "0", shape):
            self.put(number, value if is_number else 0)
            self.put(dice, "" if is_number else value)
        self.drafts[number] = self.drafts[number]._replace(text=text)

    def number_choice(self, path: str, label: str, usual: Iterable[str], blank: str = "") -> Child:
        """Draw a choice among the `usual` numbers of a sheet and the GM's own. `blank` names the choice of none."""
        chosen = self.get(path)
        options = [("", blank)] * bool(blank) + self.number_options(*filter(None, (*usual, chosen)))
        return self.control(path, chosen or options[0][0], self.find(path)[1], label, options)

    def number_options(self, *usual: str) -> list[tuple[str, str]]:
        names = {each: titled(stat_name(each)) for each in usual} | self.named_numbers()
        return [(key, self.page.game.forms.labels.get(name, name)) for key, name in names.items()]

    @property
    def has_difficulty(self) -> bool:
        """False in a game whose saves are rolled under the number that they are made with."""
        forms = self.page.game.forms.powers
        return forms.has_difficulty or bool(forms.save_stats)

    def save_choice(self, path: str) -> Child:
        usual = self.page.game.forms.powers.save_stats
        return self.number_choice(path, "Save with", usual, "" if usual else "Nothing")

    def damage_type(self, path: str, label: str = "Type", or_all: bool = False) -> Child:
        rules = self.page.game.damage
        written, own = rules.type_of(self.get(path)), f"{path}.own"
        if self.is_open(own):
            return self.field(path, label)
        options = {name: titled(name) for name in (*rules.types, written)}
        options |= {ALL_TYPES: "All damage"} if or_all else {}
        options |= {_ANOTHER: "Another…"} if rules.any_type else {}
        choose = partial(self.choose_type, path)
        return self.control(path, written, self.find(path)[1], label, list(options.items()), on_input=choose)

    def choose_type(self, path: str, name: str) -> None:
        if name == _ANOTHER:
            self.drafts[f"{path}.own"] = Draft()
            self.go_to(path)
        else:
            self.typed(path, name)

    def suggesting(self, path: str, words: Iterable[str], label: str = "", **more: Any) -> Child:
        name = f"words-{path}"
        return self.field(path, label, list=name, **more), suggestions(name, dict.fromkeys(words))

    def is_wrong(self, *paths: str) -> bool:
        """Return whether any text typed at or below one of these paths has an error."""
        wrong = (f"{key}." for key, draft in self.drafts.items() if draft.error)
        return any(key.startswith(f"{path}.") for key in wrong for path in paths)

    def swap(self, first: str, second: str) -> None:
        """Swap the drafts of two items that have changed places."""

        def moved(key: str) -> str:
            for old, new in ((first, second), (second, first)):
                if key.startswith(f"{old}."):
                    return new + key.removeprefix(old)
            return key

        self.drafts = {moved(key): draft for key, draft in self.drafts.items()}
        self.edition += 1

    def hand_over(self, take: Callable[[T], object], made: T) -> None:
        """Pass the result to `take` and close, unless `take` refuses it by raising or by returning False."""
        if take(made) is not False:
            self.close()
