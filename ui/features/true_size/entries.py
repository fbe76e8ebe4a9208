"""The rows of the table of actions for a screen that real miniatures stand on."""

from __future__ import annotations

from ui.browser import device
from ui.features.true_size.actions import TrueSize
from ui.kit.action_table import ActionSpec, BarButton


def rows(true_size: TrueSize) -> list[ActionSpec]:
    framing = true_size.framing
    # fmt: off
    return [
        ActionSpec("True size", "ruler-dimension-line", true_size.toggle, "Table",
                   purpose="One-inch squares, for real miniatures",
                   button=BarButton("top, if wide", "True size", shown=lambda: framing.true_size,
                                    pressed=lambda: framing.true_size)),
        ActionSpec("Calibrate this screen", "credit-card", true_size.calibrate),
        ActionSpec("Lock the mat", "lock", true_size.toggle_lock, "Table", when=lambda: not framing.locked),
        ActionSpec("Unlock the mat", "lock-open", true_size.toggle_lock, "Table", when=lambda: framing.locked),
        ActionSpec("Full screen", "maximize", true_size.toggle_full_screen, "Table", when=device.can_fill_screen),
    ]
    # fmt: on
