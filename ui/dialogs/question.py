"""A dialog that asks for one line."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.limits import BadInput
from engine.records.codec import BadValue

from ..html import Child, h
from ..views.widgets import labelled, submit
from . import Dialog

if TYPE_CHECKING:
    from ..app import App


class Question(Dialog):
    def __init__(
        self, app: App, title: str, label: str, answered: Callable[[str], object], numeric: bool = False
    ) -> None:
        super().__init__(app)
        self.title, self.label, self.answered, self.numeric = title, label, answered, numeric
        self.text = ""

    def typed(self, _: str, text: str) -> None:
        self.text = text

    def body(self) -> Child:
        mode = "numeric" if self.numeric else None
        return labelled(
            self.label, h("input", value=self.text, autofocus=True, inputmode=mode, id="answer", data_input=".typed")
        )

    def footer(self) -> Child:
        return submit("OK")

    def submit(self, _: str) -> None:
        if not self.text.strip():
            raise BadInput(f"{self.label} cannot be empty.")
        try:
            self.answered(self.text.strip())
        except BadValue as error:
            error.path = [self.label]
            raise
