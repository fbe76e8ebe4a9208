"""A dialog that edits any record, drawn from its annotations and checked field by field as it is typed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import permutations
from typing import Any, Generic, NamedTuple, TypeVar

from engine.limits import BadInput
from engine.model.units import FOES, NEUTRAL, PARTY, Sheet
from engine.records import Record
from engine.records.codec import BadValue
from engine.records.schema import Shape, editable, shapes
from engine.records.typed import read_typed
from engine.words import titled
from ui.kit.built import creature_icon
from ui.kit.creatures import CREATURES
from ui.kit.dialog import Dialog
from ui.kit.distances import read_distance
from ui.kit.html import Child, Html, h, join
from ui.kit.page import Page
from ui.kit.widgets import checkbox, labelled, rule_link, select

R = TypeVar("R", bound=Record)
Options = Sequence[tuple[object, str]]


def below(path: str, *keys: str | int) -> str:
    return ".".join(map(str, (path, *keys))).lstrip(".")


def suggestions(name: str, words: Iterable[str]) -> Html:
    """Return a <datalist> of the words, for the inputs whose `list` is `name`."""
    return h("datalist", (h("option", value=word) for word in words), id=name)


def replaced(holder: Any, path: list[str], value: Any) -> Any:
    """Return a copy of `holder` with the value at `path` replaced. In a list, None removes the item."""
    if not path:
        return value
    if isinstance(holder, tuple):
        index = int(path[0])
        item = replaced(holder[index], path[1:], value)
        return holder[:index] + ((item,) if item is not None else ()) + holder[index + 1 :]
    return holder.but(**{path[0]: replaced(getattr(holder, path[0]), path[1:], value)})


def _after_dropping(path: str, key: str) -> str:
    """Return the new path of `key` once the item or field at `path` is removed, or "" if it was removed too."""
    if key == path or key.startswith(f"{path}."):
        return ""
    holder, _, index = path.rpartition(".")
    number, dot, rest = key.removeprefix(f"{holder}.").partition(".")
    if index.isdigit() and key.startswith(f"{holder}.") and number.isdigit() and int(number) > int(index):
        return f"{holder}.{int(number) - 1}{dot}{rest}"
    return key


def _as_text(value: Any) -> str:
    if isinstance(value, tuple):
        return "\n".join(value)
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


class Draft(NamedTuple):
    """The text typed into a field, and what is wrong with it."""

    text: str | None = None
    error: str = ""


class Form(Dialog, Generic[R]):
    """A dialog that edits a record. Its methods take paths: field names and list indices, joined by dots."""

    # Whether each field has its help and its rule beneath it. If not, the help is a tooltip.
    explains = True

    def __init__(self, page: Page, value: R) -> None:
        super().__init__(page)
        self.value = value
        self.drafts: dict[str, Draft] = {}

    def find(self, path: str) -> tuple[Any, Shape]:
        value: Any = self.value
        shape = Shape("record")
        for key in filter(None, path.split(".")):
            value, shape = (
                (value[int(key)], shape.item)
                if isinstance(value, tuple)
                else (getattr(value, key), shapes(type(value))[key])
            )
        return value, shape

    def get(self, path: str) -> Any:
        return self.find(path)[0]

    def put(self, path: str, value: Any) -> None:
        self.value = replaced(self.value, path.split(".") if path else [], value)

    def read(self, path: str, text: str, shape: Shape) -> tuple[Any, ...]:
        """Parse typed text, and return the value in a 1-tuple. On failure return (), with the error in the draft."""
        try:
            in_unit = shape.field.kind == "distance" and not self.page.game.scale.is_squares
            value = read_distance(text, shape, self.page.game.scale) if in_unit else read_typed(text, shape)
        except BadValue as error:
            self.drafts[path] = Draft(text, f"{shape.field.label} {error.cause}.")
            return ()
        self.drafts[path] = Draft(text)
        return (value,)

    def typed(self, path: str, text: str) -> None:
        for value in self.read(path, text, self.find(path)[1]):
            self.put(path, value)

    def forget(self, path: str) -> None:
        """Drop the drafts at and below a path, and renumber those of later items in its list."""
        self.drafts = {new: draft for key, draft in self.drafts.items() if (new := _after_dropping(path, key))}

    def error(self, path: str) -> str:
        return self.drafts.get(path, Draft()).error

    @property
    def errors(self) -> list[str]:
        return [draft.error for draft in self.drafts.values() if draft.error]

    def checked(self) -> R:
        if self.errors:
            raise BadInput(" ".join(self.errors))
        return self.value

    def fields(self, path: str = "", only: Iterable[str] | None = None, look: str = "") -> Html:
        """Draw the fields of the record at `path`. They must not hold records themselves."""
        names = editable(type(self.get(path))) if only is None else only
        paths = (below(path, name) for name in names)
        called = (each for each in paths if self.page.game.forms.label(self.find(each)[1].field))
        return h("div.fields", map(self.field, called), cls=look)

    def field(self, path: str, label: str = "", options: Options = (), **more: Any) -> Child:
        """Draw the field at `path`. `more` holds attributes for its control, and may override `on_input`."""
        value, shape = self.find(path)
        return self.control(path, value, shape, label, options, **more)

    def control(
        self, path: str, value: Any, shape: Shape, label: str = "", options: Options = (), **more: Any
    ) -> Child:
        field, game = shape.field, self.page.game
        label = game.forms.label(field._replace(label=label or field.label))
        if field.kind == "distance" and value is not None:
            value = round(value * game.scale.size, 3)
        wiring: dict[str, Any] = {"id": f"field-{path}", "on_input": partial(self.typed, path)} | more
        if field.help and not self.explains:
            wiring.setdefault("title", field.help)
        text, error = self.drafts.get(path, Draft())
        notes = (
            error and h("small.error", error, id=f"error-{path}"),
            self.explains and bool(field.help or field.rule) and h("small", field.help, " ", rule_link(field.rule)),
        )
        if shape.kind == "bool":
            return h("div.field.switch", checkbox(label, value, **wiring), notes)
        if field.kind == "icon":
            return _icons(partial(self.typed, path), value)
        if options := options or self._options(shape, value):
            chosen = ", ".join(value) if shape.kind == "list" else value
            return labelled(label, select(options, chosen, **wiring), notes)
        wiring |= {"aria_invalid": "true", "aria_describedby": f"error-{path}"} if error else {}
        text = _as_text(value) if text is None else text
        if shape.kind == "list" or field.kind == "notes":
            rows = 6 if shape.kind == "list" else 2
            return labelled(label, h("textarea", text, rows=rows, **wiring), notes, look="whole")
        # A phone's number pad has no minus sign.
        mode = "numeric" if shape.kind == "int" and (field.low or 0) >= 0 else None
        if field.kind == "length" or (field.kind == "distance" and not game.scale.is_squares):
            mode = "decimal"
        sides = field.kind == "side" and suggestions("sides", self._sides())
        control = h("input", value=text, inputmode=mode, **({"list": "sides"} if sides else {}), **wiring)
        look = "long" if shape.kind == "text" and field.kind != "dice" else ""
        return labelled(label, control, sides, notes, look=look)

    def named_numbers(self) -> dict[str, str]:
        """Return the names, by key, of the GM's own numbers on any unit's sheet, starter or sheet being edited."""
        sheets = [*(unit.sheet for unit in self.page.state.units.values()), *self.page.game.forms.starters]
        dialog: object = self
        while isinstance(dialog, Dialog):
            if isinstance(dialog, Form) and isinstance(dialog.value, Sheet):
                sheets.insert(0, dialog.value)
            dialog = dialog.back
        return {key: name for sheet in sheets for key, name in sheet.named_numbers.items()}

    def _sides(self) -> Iterable[str]:
        return dict.fromkeys([PARTY, FOES, NEUTRAL, *(unit.side for unit in self.page.state.units.values())])

    def _options(self, shape: Shape, value: Any) -> Options:
        if shape.field.kind == "order":
            return [(", ".join(order), titled(", ".join(order))) for order in permutations(shape.item.choices)]
        if shape.field.kind == "stat":
            game = self.page.game
            labels = {
                stat: game.forms.label(shapes(game.sheet)[stat].field) for stat in game.stats
            } | self.named_numbers()
            labels["hp"] = "Full HP"
            return list((labels | {value: labels.get(value) or titled(value) or "No number"}).items())
        return [(choice, titled(str(choice))) for choice in shape.choices]


def _icons(choose: Callable[[str], object], chosen: str) -> Html:
    def option(name: str) -> Html:
        picture = h("svg", h("use", href=creature_icon(name)), aria_hidden=True) if name else "A"
        radio = h(
            "input.unseen",
            type="radio",
            name="icon",
            value=name,
            checked=name == chosen,
            aria_label=titled(name or "initial"),
            on_input=choose,
        )
        return h("label", radio, picture)

    return h("div.whole.icons", join(map(option, ("", *CREATURES))), role="radiogroup", aria_label="Icon")
