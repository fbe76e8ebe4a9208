"""The controls of a screen that real miniatures stand on."""

from __future__ import annotations

from ui.browser import device
from ui.kit.help_link import help_link
from ui.kit.html import Child
from ui.kit.page import Page
from ui.kit.widgets import button, icon_button, pan_buttons
from ui.mat import inches
from ui.mat.framing import Framing


class TrueSize:
    def __init__(self, page: Page, framing: Framing) -> None:
        self.page, self.framing = page, framing
        wake_lock = device.WakeLock()
        page.drawing.subscribe(lambda: wake_lock.want(framing.under_miniatures))

    def toggle(self) -> None:
        framing = self.framing
        self.page.show(None)
        framing.true_size = not framing.true_size
        if framing.true_size:
            framing.keep_true_size()
        else:
            framing.locked = False
            framing.frame()

    def toggle_lock(self) -> None:
        self.page.show(None)
        self.framing.locked = not self.framing.locked

    def calibrate(self) -> None:
        from ui.features.true_size.calibration import Calibration

        self.page.show(Calibration(self.page, device.screen(), self.framing.keep_true_size))

    async def toggle_full_screen(self) -> None:
        self.page.show(None)
        await device.toggle_full_screen()

    def buttons(self) -> Child:
        true_size, locked = self.framing.true_size, self.framing.locked
        if not (true_size or locked):
            return None
        label = "Calibrate" if inches.is_calibrated(device.screen()) else "Not calibrated: 96 px"
        return (
            true_size and button(label, self.calibrate, "credit-card"),
            locked and pan_buttons(self.framing.pan_step),
            icon_button("Lock the mat", self.toggle_lock, "lock" if locked else "lock-open", aria_pressed=locked),
            true_size
            and device.can_fill_screen()
            and icon_button("Full screen", self.toggle_full_screen, "maximize", word="Full screen"),
            not locked and help_link("true-size"),
        )
