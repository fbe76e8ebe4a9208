"""A dialog that edits any record, drawn from its annotations and checked field by field as it is typed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import permutations
from typing import Any, Generic, TypeVar

from engine.limits import BadInput
from engine.model.units import FOES, NEUTRAL, PARTY
from engine.records import Record
from engine.records.codec import BadValue
from engine.records.schema import Shape, editable, shapes
from engine.records.typed import read_typed
from engine.words import titled
from ui.kit.creatures import CREATURES
from ui.kit.dialog import Dialog
from ui.kit.html import Child, Html, h, join
from ui.kit.page import Page
from ui.kit.widgets import button, checkbox, icon_button, labelled, rule_link, select

R = TypeVar("R", bound=Record)


def _replaced(holder: Any, path: list[str], value: Any) -> Any:
    """In a list, None removes the item."""
    if not path:
        return value
    if isinstance(holder, tuple):
        index = int(path[0])
        item = _replaced(holder[index], path[1:], value)
        return holder[:index] + ((item,) if item is not None else ()) + holder[index + 1 :]
    return holder.but(**{path[0]: _replaced(getattr(holder, path[0]), path[1:], value)})


class Form(Dialog, Generic[R]):
    """A path is field names and list indices, joined by dots."""

    def __init__(self, page: Page, value: R) -> None:
        super().__init__(page)
        self.value = value
        # What was typed, and what is wrong with it.
        self._drafts: dict[str, tuple[str, str]] = {}

    def _find(self, path: str) -> tuple[Any, Shape]:
        value: Any = self.value
        shape = Shape("record")
        for key in filter(None, path.split(".")):
            value, shape = (
                (value[int(key)], shape.item)
                if isinstance(value, tuple)
                else (getattr(value, key), shapes(type(value))[key])
            )
        return value, shape

    def _set(self, path: str, value: Any) -> None:
        self.value = _replaced(self.value, path.split("."), value)

    def typed(self, path: str, text: str) -> None:
        shape = self._find(path)[1]
        try:
            self._set(path, read_typed(text, shape))
            self._drafts[path] = (text, "")
        except BadValue as error:
            self._drafts[path] = (text, f"{shape.field.label} {error.cause}.")

    def add(self, path: str) -> None:
        value, shape = self._find(path)
        kind = shape.item.record if shape.kind == "list" else shape.record
        fresh = kind(**{name: shapes(kind)[name].field.label for name in kind.FIELDS if name not in kind.DEFAULTS})
        if shape.kind == "list" and "name" in kind.FIELDS and value:
            fresh = fresh.but(name=f"{vars(fresh)['name']} {len(value) + 1}")
        self._set(path, (*value, fresh) if shape.kind == "list" else fresh)

    def drop(self, path: str) -> None:
        self._set(path, None)
        self._drafts = {
            key: draft for key, draft in self._drafts.items() if not key.startswith(path.rstrip("0123456789"))
        }

    def checked(self) -> R:
        if errors := [error for _, error in self._drafts.values() if error]:
            raise BadInput(" ".join(errors))
        return self.value

    def fields(self, path: str = "", only: Iterable[str] | None = None, look: str = "") -> Html:
        record = self._find(path)[0]
        known = editable(type(record))
        names = known if only is None else only
        return h(
            "div.fields",
            (self._field(f"{path}.{name}".lstrip("."), getattr(record, name), known[name]) for name in names),
            cls=look,
        )

    def _group(self, legend: str, path: str, removable: bool) -> Html:
        return h(
            "fieldset",
            h("legend", legend),
            removable and icon_button(f"Remove {legend}", partial(self.drop, path), "trash-2", "drop"),
            self.fields(path),
        )

    def _field(self, path: str, value: Any, shape: Shape) -> Child:
        field = shape.field
        if shape.kind == "record":
            adding = h("div.whole", button(f"Add {field.label.lower()}", partial(self.add, path), "plus"))
            return adding if value is None else self._group(field.label, path, shape.optional)
        if shape.kind == "list" and shape.item.kind == "record":
            one = field.label[:-3] + "y" if field.label.endswith("ies") else field.label[:-1]
            groups = [self._group(f"{one} {i + 1}", f"{path}.{i}", True) for i in range(len(value))]
            return groups, len(value) < (field.high or 0) and h(
                "div.whole", button(f"Add {one.lower()}", partial(self.add, path), "plus")
            )
        wiring: dict[str, Any] = {"id": f"field-{path}", "on_input": partial(self.typed, path)}
        text, error = self._drafts.get(path, (None, ""))
        notes = (
            error and h("small.error", error, id=f"error-{path}"),
            bool(field.help or field.rule) and h("small", field.help, " ", rule_link(field.rule)),
        )
        if shape.kind == "bool":
            return h("div.field.switch", checkbox(field.label, value, **wiring), notes)
        if field.kind == "icon":
            return _icons(partial(self.typed, path), value)
        if options := self._options(shape):
            return labelled(
                field.label, select(options, ", ".join(value) if shape.kind == "list" else value, **wiring), notes
            )
        wiring |= {"aria_invalid": "true", "aria_describedby": f"error-{path}"} if error else {}
        if text is None:
            text = (
                "\n".join(value)
                if shape.kind == "list"
                else ""
                if value is None
                else f"{value:g}"
                if isinstance(value, float)
                else str(value)
            )
        if shape.kind == "list" or field.kind == "notes":
            return labelled(
                field.label, h("textarea", text, rows=6 if shape.kind == "list" else 2, **wiring), notes, look="whole"
            )
        # A phone's number pad has no minus sign.
        mode = "numeric" if shape.kind == "int" and (field.low or 0) >= 0 else None
        sides = field.kind == "side" and h("datalist", (h("option", value=side) for side in self._sides()), id="sides")
        control = h("input", value=text, inputmode=mode, list="sides" if sides else None, **wiring)
        return labelled(
            field.label, control, sides, notes, look="long" if shape.kind == "text" and field.kind != "dice" else ""
        )

    def _sides(self) -> Iterable[str]:
        return dict.fromkeys([PARTY, FOES, NEUTRAL, *(unit.side for unit in self.page.state.units.values())])

    def _options(self, shape: Shape) -> list[tuple[object, str]]:
        if shape.field.kind == "order":
            return [(", ".join(order), titled(", ".join(order))) for order in permutations(shape.item.choices)]
        if shape.field.kind == "stat":
            game = self.page.game
            return [("", "No number"), *((stat, shapes(game.sheet)[stat].field.label) for stat in game.stats)]
        return [(choice, titled(str(choice))) for choice in shape.choices]


def _icons(choose: Callable[[str], object], chosen: str) -> Html:
    def option(name: str) -> Html:
        picture = h("svg", h("use", href=f"#m-{name}"), aria_hidden=True) if name else "A"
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
