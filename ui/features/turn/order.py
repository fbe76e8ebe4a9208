"""The order along the top."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from engine.kernel.game import game_of, time_elapsed
from engine.kernel.offers import Badge
from engine.model.state import Encounter, Slot
from engine.model.units import Unit
from engine.records import cached
from engine.visibility.players import figure
from ui.browser import dom
from ui.browser.regions import Region, Rows
from ui.controller.controller import Change
from ui.controller.hand import Hand
from ui.kit.actions import Action
from ui.kit.html import Html, classes, h, join
from ui.kit.page import Page
from ui.kit.stretch import Stretch
from ui.kit.widgets import button, icon, icon_button
from ui.mat.miniatures import TONE_ICONS, shortenable, unit_token
from ui.storage.images import Images


class Chip(NamedTuple):
    """A unit as the order strip shows it.

    `turn_status` is "active", "due", "done", "waiting", "later" (where a waiting unit will act) or "bench".
    `clock` is the state's if the unit's badges depend on more than itself, so that the chip is drawn again.
    """

    unit: Unit
    turn_status: str
    selected: bool
    portrait: str
    clock: int


# A place in the strip: its key, its units, and their turn status if that does not follow from the turn.
Place = tuple[Hashable, tuple[str, ...], str]
# A row's key, and its chips or the label for the places that are left out, such as "3 more".
Row = tuple[Hashable, tuple[Chip, ...] | str]

_MOST_BADGES = 2
_SAID = {
    "active": "acting now",
    "done": "done",
    "waiting": "waiting",
    "later": "acts here",
    "bench": "not in the order",
}


class OrderStrip:
    def __init__(self, page: Page, images: Images, choose: Callable[[str], object], explore: Action) -> None:
        self._page, self._images, self._choose, self._explore = page, images, choose, explore
        self._slots, self._round = Rows(dom.by_id("order")), Region(dom.by_id("round"))
        self._slots.element.className = "places"
        # The unit in whose turn the GM has asked for all of a long order.
        self._whole_at: str | None = None
        page.drawing.subscribe(self._draw)
        page.controller.subscribe(self._changed)
        dom.on_resize(dom.by_id("strip"), _reveal_actor)

    def _changed(self, change: Change) -> None:
        if change.new_turn or change.kind == "opened":
            self._whole_at = None
            dom.before_paint(_reveal_actor)

    def show_whole(self) -> None:
        self._whole_at = self._page.hand.actor
        dom.after_paint(_reveal_actor)

    def _draw(self) -> None:
        state, hand = self._page.state, self._page.hand
        self._slots.draw(
            self._show, id(state), state, hand.selected, hand.actor, len(self._images.held), self._whole_at
        )

    def _show(self) -> None:
        state, hand = self._page.state, self._page.hand
        places = _without_the_dead(state, _places(state))
        now = next((index for index, (_, units, _) in enumerate(places) if hand.actor in units), 0)
        stretch = Stretch(0, len(places), 0) if self._whole_at == hand.actor else Stretch.around(now, len(places))
        rows: list[Row] = [("earlier", f"{stretch.start} earlier")] if stretch.start else []
        rows += _rows(state, stretch.of(places), hand, self._images.address)
        rows += [("later", f"{stretch.later} more")] if stretch.later else []
        self._slots.show(rows, self._slot)
        if state.phase == "exploring":
            self._round.show(h("b.exploring", icon("compass"), "Exploring"))
        elif state.phase == "setup":
            self._round.show("")
        else:
            clock = h("span.clock", h("b", f"Round {state.round}"), " ", h("small", time_elapsed(state)))
            leaves = bool(state.active) and state.has_more_to_explore
            self._round.show(
                join(clock, leaves and icon_button("Stop and explore", self._explore, "compass", word="Explore"))
            )

    def _slot(self, chips: tuple[Chip, ...] | str) -> Html:
        if isinstance(chips, str):
            return h("li.slot.rest", button(chips, self.show_whole))
        shared = len(chips) > 1
        return h(
            "li.slot",
            (_chip(self._page.state, chip, self._choose) for chip in chips),
            cls=shared and "shared",
            style=f"--chips:{len(chips)}" if shared else None,
            title="These act at the same time" if shared else None,
        )


def _reveal_actor() -> None:
    dom.scroll_to("#order .active")
    dom.scroll_to("#cards .active")


def _places(state: Encounter) -> list[Place]:
    if state.phase == "exploring":
        return [(unit.id, (unit.id,), "") for unit in state.party()]
    places, seated = _seated(state.order)
    if len(seated) == len(state.units):
        return places
    # Units that wait elsewhere on the map, and the dead of earlier fights, would crowd the order.
    bench = (
        key
        for key, unit in state.units.items()
        if key not in seated and (state.phase == "setup" or not (unit.waits or (unit.group and not unit.hp)))
    )
    return places + [(key, (key,), "bench" if state.phase == "fight" else "due") for key in bench]


def _without_the_dead(state: Encounter, places: list[Place]) -> list[Place]:
    """Return the places without the dead. Off the mat they stay, as a tap could reach them nowhere else."""
    fate = game_of(state).forms.fate
    fallen = (unit for unit in state.units.values() if not unit.hp and (unit.at or not state.mat))
    dead = {unit.id for unit in fallen if fate(unit).word == "dead"}.difference(state.active)
    if not dead or state.phase in ("setup", "exploring"):
        return places
    living = ((key, tuple([unit for unit in units if unit not in dead]), status) for key, units, status in places)
    return [place for place in living if place[1]]


@cached(keep=2)
def _seated(order: tuple[Slot, ...]) -> tuple[list[Place], set[str]]:
    places: list[Place] = []
    for slot in order:
        if slot.units:
            places.append((slot.id, slot.units, ""))
        places += [(("later", unit), (unit,), "later") for unit in slot.waiters]
    return places, {unit for slot in order for unit in slot.units}


def _rows(state: Encounter, places: Sequence[Place], hand: Hand, address: Callable[[str], str]) -> list[Row]:
    active, due = state.active or (hand.actor,), set(state.due)
    waiting = {units[0] for _, units, turn_status in _seated(state.order)[0] if turn_status}
    concerned = game_of(state).forms.concerned(state)

    def turn_status_of(key: str) -> str:
        if key in active or key in waiting:
            return "active" if key in active else "waiting"
        return "due" if key in due or state.phase != "fight" else "done"

    def chip(key: str, turn_status: str) -> Chip:
        unit = state.units[key]
        clock = state.clock if key in concerned else 0
        return Chip(unit, turn_status or turn_status_of(key), key in hand.selected, address(unit.sheet.portrait), clock)

    return [(name, tuple([chip(key, turn_status) for key in units])) for name, units, turn_status in places]


def _chip(state: Encounter, chip: Chip, choose: Callable[[str], object]) -> Html:
    unit = chip.unit
    shown = figure(state, unit, False, open_book=False)
    fate = shown.fate.word if shown.fate else ""
    said = fate or _SAID.get(chip.turn_status, "")
    is_written = bool(fate) or chip.turn_status in ("waiting", "later")
    note = said if is_written else (unit.hp, h("span.unseen", f"/{unit.full_hp}"))
    conditions = ", ".join(badge.text for badge in shown.badges)
    return h(
        "button.chip",
        unit_token(unit, chip.portrait),
        h("span.words", h("b", shortenable(unit.name)), " ", h("small", note)),
        said and not is_written and h("span.unseen", f", {said}"),
        conditions and (_marks(shown.badges), h("span.unseen", f", {conditions}")),
        title=" · ".join(filter(None, (unit.name, f"{unit.hp}/{unit.full_hp} HP", conditions))),
        cls=classes(chip.turn_status, down=bool(fate), gone=fate in ("dead", "left"), secret=unit.secret),
        type="button",
        aria_pressed=chip.selected,
        on_press=partial(choose, unit.id),
    )


def _marks(badges: Sequence[Badge]) -> Html:
    """Draw a unit's conditions as icons, and count those that do not fit."""
    kept = badges if len(badges) <= _MOST_BADGES else sorted(badges, key=lambda b: b.tone != "bad")[: _MOST_BADGES - 1]
    icons = (h("span.badge", icon(badge.icon or TONE_ICONS[badge.tone]), cls=badge.tone) for badge in kept)
    left_out = len(badges) - len(kept)
    return h("span.conditions", icons, bool(left_out) and h("span.badge", f"+{left_out}"), aria_hidden=True)
