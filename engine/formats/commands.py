"""A command as JSON, to be sent from one device to another."""

from __future__ import annotations

# PlayTurn's tag is known only once its module has been imported.
from ..analysis import playing  # noqa: F401
from ..history.moments import write_json
from ..kernel.command import Command
from ..limits import BadInput
from ..records.codec import BadValue, Decoder, checked, encode
from .text import read_json


def write_command(command: Command) -> bytes:
    """Raises `BadInput` for a command with a bad value."""
    return write_json(encode(checked(command)))


def read_command(data: bytes | str) -> Command:
    """Raises `BadInput`. Every value is held to the limits for typing; the rules are for `Fight.do` to apply."""
    raw = read_json(data)
    if not isinstance(raw, dict) or "is" not in raw:
        raise BadInput("This is not a command: it does not say which it is.")
    try:
        return Decoder().record(Command, raw)
    except BadValue as error:
        raise BadInput(f"The command cannot be read. {error}") from None
