"""Print's row of the table of actions."""

from __future__ import annotations

from functools import partial

from ui.kit.action_table import ActionSpec
from ui.kit.gm_page import GmPage
from ui.storage.open_encounter import OpenEncounter


def rows(page: GmPage, encounter: OpenEncounter) -> list[ActionSpec]:
    return [ActionSpec("Print", "printer", partial(_show, page, encounter), "Table")]


def _show(page: GmPage, encounter: OpenEncounter) -> None:
    from ui.features.printing.dialog import Printing

    page.show(Printing(page, encounter))
