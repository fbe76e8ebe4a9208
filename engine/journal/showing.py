"""Puts an evening's recap before the players, as a handout."""

from __future__ import annotations

from ..kernel.command import Command
from ..kernel.plan import Plan
from ..kernel.step import Step
from ..limits import BadInput
from ..model.props import Handout
from .recap import Recap

_LONGEST = 10_000


class ShowRecap(Command, tag="table/show-recap"):
    """A command that shows a recap as the handout. `ShowHandout` puts it away."""

    recap: Handout

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(handout=self.recap.but(is_recap=True))
        step.log_edit("The recap is shown to the players.")


def show_recap(recap: Recap, names_places: bool = False) -> ShowRecap:
    """Return the command that shows this evening to the players. Raises `BadInput` if it is empty or too long."""
    text = "\n\n".join(recap.paragraphs(names_places))
    if not text:
        raise BadInput("There is nothing to tell the players of this evening yet.")
    if len(text) > _LONGEST:
        raise BadInput(f"This recap is past the screen's limit of {_LONGEST:,} characters. Shorten it first.")
    return ShowRecap(Handout(" ".join(recap.title.split())[:80], text))
