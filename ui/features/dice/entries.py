"""The dice box's row of the table of actions."""

from __future__ import annotations

from functools import partial

from ui.kit.action_table import ActionSpec, BarButton
from ui.kit.gm_page import GmPage


def rows(page: GmPage) -> list[ActionSpec]:
    return [ActionSpec("Dice box", "dices", partial(_show, page), key="d", button=BarButton("tools"))]


def _show(page: GmPage) -> None:
    from ui.features.dice.dialogs import DiceBox

    page.show(DiceBox(page))
