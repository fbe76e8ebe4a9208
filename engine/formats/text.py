"""The one way in for outside text and JSON, whatever saved it."""

from __future__ import annotations

import json
import re
from math import inf
from typing import Any

from .. import limits
from ..limits import BadInput

_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be")
_NOT_TEXT = "This is not a kind of file that Inchmat reads: it holds bytes that are not text."


def read_text(data: bytes | str) -> str:
    """A roster's text."""
    limits.check_size(len(data))
    return _checked(data if isinstance(data, str) else _decoded(data))


def _decoded(data: bytes) -> str:
    # Imported late, as the page fetches it only for a roster, and nothing else needs it.
    from charset_normalizer import from_bytes

    # The format allows Mac Roman only with bare CR line ends: a few names cannot tell it from Windows-1252.
    legacy = "mac_roman" if b"\r" in data and b"\n" not in data else "cp1252"
    # Rows of dice and separators look like noise beside prose, so no amount of it rules an encoding out.
    match = from_bytes(data, cp_isolation=[*_UNICODE, legacy], threshold=inf, preemptive_behaviour=False).best()
    if match is None:
        raise BadInput(f"{_NOT_TEXT} If it is a roster, save it as CSV in UTF-8.")
    return str(match)


def _checked(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if not text or text.isspace():
        raise BadInput("The file is empty.")
    if "\0" in text[:4096]:
        raise BadInput(_NOT_TEXT)
    return text


def json_text(data: bytes | str) -> str:
    """The text as `json.loads` decodes it, if that may be parsed. Bytes that are not text become U+FFFD."""
    limits.check_size(len(data))
    text = _checked(data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace"))
    if not text.lstrip().startswith(("{", "[")):
        raise BadInput("This is not a kind of file that Inchmat reads.")
    _check_nesting(text)
    return text


def read_json(data: bytes | str) -> Any:
    text = json_text(data)
    try:
        return json.loads(text if isinstance(data, str) else data, parse_constant=_no_constant, parse_float=_number)
    except UnicodeDecodeError:
        raise BadInput("The file is cut short or damaged, or was not saved as UTF-8.") from None
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise BadInput("The file is cut short: it ends before its data does.") from None
        raise BadInput(f"The file is damaged at line {error.lineno}, column {error.colno}.") from None
    except ValueError:
        raise BadInput("The file holds a number that cannot be read.") from None


def _number(text: str) -> float:
    """Some tools write every whole number as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _no_constant(name: str) -> None:
    raise ValueError(name)


PARSER = json.JSONDecoder(parse_constant=_no_constant, parse_float=_number)


def _check_nesting(text: str) -> None:
    """Before parsing, as deep nesting would overflow the browser's stack."""
    plain = text.replace("\\\\", "").replace('\\"', "")
    brackets = re.sub(r"[^\[\]{}]+", "", "".join(plain.split('"')[::2])).replace("{", "[").replace("}", "]")
    depth = 0
    for run in re.finditer(r"\[+|\]+", brackets):
        depth += len(run[0]) if run[0][0] == "[" else -len(run[0])
        if depth > limits.NESTING:
            raise BadInput(f"The file is nested past the limit of {limits.NESTING} levels.")
