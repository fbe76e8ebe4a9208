"""The welcome card's row of the table of actions."""

from __future__ import annotations

from ui.kit.action_table import ActionSpec
from ui.kit.actions import Action


def rows(show: Action) -> list[ActionSpec]:
    return [ActionSpec("Welcome", "hand", show, "Help")]
