"""A dialog that asks for one line."""

from __future__ import annotations

from collections.abc import Callable

from engine.limits import BadInput
from engine.records.codec import BadValue
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import labelled, submit


class Question(Dialog):
    def __init__(
        self, page: Page, title: str, label: str, answered: Callable[[str], object], numeric: bool = False
    ) -> None:
        super().__init__(page)
        self.title, self.label, self.answered, self.numeric = title, label, answered, numeric
        self.text = ""

    def typed(self, text: str) -> None:
        self.text = text

    def body(self) -> Child:
        mode = "numeric" if self.numeric else None
        return labelled(
            self.label, h("input", value=self.text, autofocus=True, inputmode=mode, id="answer", on_input=self.typed)
        )

    def footer(self) -> Child:
        return submit("OK")

    def submit(self) -> None:
        if not self.text.strip():
            raise BadInput(f"{self.label} cannot be empty.")
        try:
            self.answered(self.text.strip())
        except BadValue as error:
            error.path = [self.label]
            raise
