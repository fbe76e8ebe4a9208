"""Plans and refusals. A command is planned without dice, and its plan is both the preview and the price paid."""

from __future__ import annotations

from ..board.reach import Route
from ..model.state import Encounter
from ..records import Record


class Refusal(Record):
    """A reason why the rules refuse a command. The GM can override it (T18), unless it is `final`: impossible."""

    code: str
    rule: str
    message: str
    final: bool = False


class Refused(Exception):
    """The error raised for a refused command. `warning` is what else the GM should know before allowing it."""

    def __init__(self, refusal: Refusal, warning: str = "") -> None:
        super().__init__(f"{refusal.message} ({refusal.rule}) {warning}".strip())
        self.refusal, self.warning = refusal, warning


class Plan(Record):
    """A command's price, route and refusals, worked out without rolling.

    A refused plan is still priced in full, as the GM may allow it. Some prices can be paid `out_of_turn`.
    """

    refusals: tuple[Refusal, ...] = ()
    cost: int = 0
    price: str = ""
    rule: str = ""
    why: str = ""
    warning: str = ""
    route: Route | None = None
    squares_used: int = 0
    squares_left: int = 0
    caught: tuple[str, ...] = ()
    out_of_turn: bool = False

    def refused(self, refusals: tuple[Refusal, ...]) -> Plan:
        """Return the plan with these refusals added after its own."""
        return self.but(refusals=self.refusals + refusals) if refusals else self

    def warned(self, *warnings: str) -> Plan:
        """Return the plan with the non-empty warnings added after its own."""
        return self.but(warning=" ".join(filter(None, (self.warning, *warnings)))) if any(warnings) else self

    @property
    def explained(self) -> str:
        """The price in words, followed by the reason for it if there is one."""
        return f"{self.price.capitalize()}: {self.why}" if self.why else self.price

    @property
    def refusal(self) -> Refusal | None:
        return self.refusals[0] if self.refusals else None

    @property
    def final(self) -> Refusal | None:
        return next((refusal for refusal in self.refusals if refusal.final), None)

    @property
    def obstacle(self) -> Refusal | None:
        """The first refusal other than the lack of a target, for a command that has yet to be aimed."""
        return next((refusal for refusal in self.refusals if refusal is not NO_TARGET), None)


FREE = Plan()
NO_TARGET = Refusal("no-target", "T12", "Choose a target first.", True)


def impossible(code: str, rule: str, message: str) -> Plan:
    return Plan((Refusal(code, rule, message, True),))


OTHER_GAME = impossible("other-game", "T1", "That belongs to another game.")


def missing(state: Encounter, *units: str) -> Plan | None:
    if all(unit in state.units for unit in units):
        return None
    return impossible("no-unit", "T1", "That creature is not in this encounter.")
