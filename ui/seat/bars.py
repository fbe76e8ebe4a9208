"""What floats over a player's mat: the bar for the selection, and the few tools."""

from __future__ import annotations

from engine.model.props import Handout
from ui.features.turn.selected import reaction_buttons, strikes_on
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.html import Child, Html, h, join
from ui.kit.page import Page
from ui.kit.widgets import bar, icon_button
from ui.mat.mat import Mat
from ui.seat.page import SeatPage
from ui.seat.turn import SeatTurn
from ui.storage.images import Images


def selection_bar(page: SeatPage, turn: SeatTurn, mat: Mat, show_sheet: Action) -> Html | None:
    known, selected = page.seat.known, page.hand.selected
    figure = next((figure for figure in page.seat.view.figures if (figure.id,) == selected[:1]), None)
    if figure is None:
        return None
    unit, actor = known.units[figure.id], known.units.get(page.hand.actor)
    is_target = actor and actor.id in known.turns and unit.standing and actor.is_enemy_of(unit)
    return bar(
        "Selection",
        h("span.says", h("b", figure.name), h("small", figure.health_in_words)),
        strikes_on(turn, mat.chances, actor, unit) if actor and is_target else None,
        turn.is_own(unit) and reaction_buttons(turn, unit),
        icon_button("Sheet", show_sheet, "scroll-text"),
        cancel=turn.cancel,
    )


def pointing_bar(turn: SeatTurn) -> Html:
    return bar("Pointing", h("span.says", "Tap to ping. Drag to measure."), cancel=turn.cancel)


def tools(page: Page, point: Action, fit: Action) -> Html:
    pointing = icon_button(
        "Point: ping or measure", point, "ruler", word="Point", aria_pressed=page.hand.tool == "measure"
    )
    return join(page.state.mat and (pointing, icon_button("Fit the mat", fit, "scan")))


class ShownHandout(Dialog):
    look = "wide"

    def __init__(self, page: SeatPage, images: Images, handout: Handout) -> None:
        super().__init__(page)
        self._images, self.handout, self.title = images, handout, handout.title or "A handout"

    def body(self) -> Child:
        if not self.handout.image:
            return h("p.notes.handed", self.handout.text)
        address = self._images.address(self.handout.image)
        return h("img.handed", src=address, alt=self.title) if address else h("progress", aria_label="Loading")
