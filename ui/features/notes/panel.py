"""The drawer's Notes: one pin, or the list of pins, traps and secrets."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Literal

from engine.model.props import Pin
from engine.model.state import Encounter
from engine.records import cached
from engine.searching import is_found
from engine.words import square_name
from ui.features.notes.actions import Notes
from ui.kit.actions import Action
from ui.kit.help_link import help_link
from ui.kit.html import Child, Html, classes, h, join
from ui.kit.widgets import button, icon, icon_button
from ui.mat.secrets import secrets_of

# The most rows in each section. The search finds the rest.
_MOST_LISTED = 120
_SYMBOLS = {
    "door": "door-closed",
    "stairs": "footprints",
    "light": "flame",
    "zone": "circle-dashed",
    "mark": "pencil",
    "decal": "image",
}


def panel(notes: Notes) -> Html:
    opened = notes.opened
    return _pin(notes, *opened) if opened else _listing(notes, notes.page.state, notes.search)


def _number(pin: Pin) -> Html:
    return h("span.pin-badge", pin.number, cls=classes(secret=pin.secret))


def _pin(notes: Notes, index: int, kept: Pin) -> Html:
    pin, count = notes.writing.shown(kept), len(notes.page.state.pins)

    def field(name: str) -> dict[str, object]:
        return {"id": f"pin-{pin.number}-{name}", "on_input": partial(notes.writing.typed, pin.number, name)}

    def neighbour_button(label: str, by: int, symbol: str) -> Html:
        return icon_button(label, partial(notes.go_to, index + by), symbol, disabled=not 0 <= index + by < count)

    title = h("input.pin-field.pin-title", value=pin.title, placeholder="Title", aria_label="Title", **field("title"))
    # The HTML parser drops a line break at the start of a textarea.
    text = h(
        "textarea.pin-field.pin-text",
        f"\n{pin.text}" if pin.text.startswith("\n") else pin.text,
        placeholder="What is here?",
        aria_label="Notes",
        **field("text"),
    )
    fault = notes.writing.faults.get(pin.number)
    return join(
        h(
            "div.pin-ways",
            button("All notes", notes.list_all, "list", "bare"),
            neighbour_button("Previous pin", -1, "chevron-left"),
            neighbour_button("Next pin", 1, "chevron-right"),
        ),
        h("div.heading", _number(pin), title),
        text,
        h("p.error", fault and f"Not saved. {fault}", role="status"),
        h(
            "div.pin-actions",
            _handout(notes, pin, "text", "Show the text", "scroll-text"),
            button("Reveal the pin", partial(notes.set_secret, False), "eye", title="Players see its title on the mat")
            if pin.secret
            else button("Hide the pin", partial(notes.set_secret, True), "eye-off"),
        ),
        _picture(notes, pin),
        h(
            "div.pin-actions",
            not pin.image and button("Add a picture", notes.choose_picture, "image-plus", "quiet"),
            button("Remove the pin", notes.remove, "trash-2", "quiet"),
        ),
    )


def _handout(notes: Notes, pin: Pin, part: Literal["text", "image"], label: str, symbol: str) -> Html:
    showing = notes.page.state.handout
    if showing and getattr(pin, part) and getattr(showing, part) == getattr(pin, part):
        return button("Put it away", notes.put_away, symbol, aria_pressed=True)
    return button(label, partial(notes.hand_out, part), symbol, title="As a handout, on the player screen")


def _picture(notes: Notes, pin: Pin) -> Child:
    address = notes.mat.images.address(pin.image)
    return pin.image and (
        address and h("img.pin-picture", src=address, alt=f"The picture of {pin.label}"),
        h(
            "div.pin-actions",
            _handout(notes, pin, "image", "Show the picture", "image"),
            icon_button("Another picture", notes.choose_picture, "image-plus"),
            icon_button("Remove the picture", notes.remove_picture, "image-off"),
        ),
    )


# A face, a name, a line about it, what a press does, and what reveals it if it is secret.
_Row = tuple[Html, str, str, Action, Action | None]


def _pins(notes: Notes, state: Encounter) -> Iterator[_Row]:
    for index, pin in enumerate(state.pins):
        reveal = partial(notes.reveal, "pin", index, pin.label) if pin.secret else None
        yield _number(pin), pin.label, pin.text, partial(notes.go_to, index), reveal


def _traps(notes: Notes, state: Encounter) -> Iterator[_Row]:
    for index, trap in enumerate(state.traps):
        reveal = partial(notes.reveal, "trap", index, trap.name) if trap.secret else None
        about = (trap.note or f"At {square_name(trap.at)}") if trap.armed else "Not armed"
        yield icon("triangle-alert"), trap.name, about, partial(notes.edit_trap, index), reveal


def _other_secrets(notes: Notes, state: Encounter) -> Iterator[_Row]:
    for kind, index, name, (x, y) in secrets_of(state):
        if kind in _SYMBOLS:
            where, reveal = f"At {square_name((int(x), int(y)))}", partial(notes.reveal, kind, index, name)
            yield icon(_SYMBOLS[kind]), name, where, partial(notes.look_at, x, y), reveal
    for unit in state.units.values():
        if unit.secret and unit.at:
            look = partial(notes.look_at, *(at + unit.size / 2 for at in unit.at))
            if unit.group and unit.is_due:
                yield icon("hourglass"), unit.name, f"Due in round {unit.group.round}", look, None
            else:
                yield icon("ghost"), unit.name, "Hidden", look, partial(notes.show_unit, unit.id)


def _section(title: str, rows: Iterator[_Row], search: str) -> Html:
    """Draw the rows that the search finds, with matches in the name first."""
    found = [row for row in rows if is_found(f"{row[1]} {row[2]}", search)]
    found.sort(key=lambda row: not is_found(row[1], search))
    items = (
        h(
            "li",
            h(
                "button.item",
                face,
                h("span.words", h("b", name), " ", h("small", about[:90])),
                type="button",
                on_press=do,
            ),
            reveal and icon_button(f"Reveal {name}", reveal, "eye"),
        )
        for face, name, about, do, reveal in found[:_MOST_LISTED]
    )
    more = len(found) > _MOST_LISTED and h("p.aside", f"And {len(found) - _MOST_LISTED:,} more, which a search finds.")
    return h("section", h("h3", title), h("ul.list.of-notes", items), more) if found else Html()


@cached(keep=1)
def _listing(notes: Notes, state: Encounter, search: str) -> Html:
    sections = join(
        _section("Pins", _pins(notes, state), search),
        _section("Traps", _traps(notes, state), search),
        _section("Other secrets", _other_secrets(notes, state), search),
    )
    if not (sections or search.strip()):
        advice = "No notes yet. Take the Pin tool and tap a square, to keep a room's notes where only you see them."
        return join(h("p.empty", advice), h("div.row", help_link("pins-and-handouts")))
    finder = {"id": "find-note", "placeholder": "Find a note", "aria_label": "Find a note", "on_input": notes.searched}
    return join(h("input", type="search", value=search, **finder), sections or h("p.empty", "Nothing matches."))
