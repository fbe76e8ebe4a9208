"""The settings that come with Any game, by name."""

from .fifth_edition import FIFTH_EDITION
from .settings import REACTION, Budget, Settings

PRESETS = {
    "d20, action and bonus action": Settings(),
    "Fifth edition": FIFTH_EDITION,
    "d20, three actions": Settings(
        diagonals="alternating",
        ties="foes",
        budgets=(Budget("Actions", 3, moves=True), REACTION),
        movement="paid",
        repeat_penalty=5,
    ),
    "Just track it": Settings(order="hand", budgets=(), attacks="typed", defence="Defence"),
}
