"""The one way in for outside text and JSON, whatever saved it."""

from __future__ import annotations

import json
import re
from typing import Any

from .. import limits
from ..limits import BadInput

# What the GM can choose where the guess is wrong, by the names of Python's codecs.
ENCODINGS = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16_le": "Unicode (UTF-16)",
    "utf_16_be": "Unicode (UTF-16, big-endian)",
    "cp1252": "Western (Windows)",
    "mac_roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European (Windows)",
    "cp1257": "Baltic (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "koi8_r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp874": "Thai (Windows)",
    "cp1258": "Vietnamese (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese, simplified (GB)",
    "cp950": "Chinese, traditional (Big5)",
    "cp949": "Korean (Windows)",
}


class NotText(BadInput):
    """The bytes are not text in the encoding that was guessed or chosen."""

    def __init__(self) -> None:
        super().__init__("This is not a kind of file that Inchmat reads: it holds bytes that are not text.")


def read_text(data: bytes | str, encoding: str = "") -> str:
    """Return a roster's text. `encoding` is one of `ENCODINGS`, and is guessed if it is not given."""
    limits.check_size(len(data))
    if isinstance(data, str):
        return _checked(data)
    if encoding:
        return _checked(data.decode(encoding, "replace"))
    # Imported late, as the page fetches it only for a roster, and nothing else needs it.
    from ftfy import guess_bytes

    try:
        return _checked(guess_bytes(data)[0])
    except UnicodeDecodeError:
        raise NotText from None


def _checked(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if not text or text.isspace():
        raise BadInput("The file is empty.")
    if "\0" in text[:4096]:
        raise NotText
    return text


def json_text(data: bytes | str) -> str:
    """Decode JSON text as `json.loads` would, and check that it is safe to parse. Bad bytes become U+FFFD."""
    limits.check_size(len(data))
    text = _checked(data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace"))
    if not text.lstrip().startswith(("{", "[")):
        raise BadInput("This is not a kind of file that Inchmat reads: it does not start as JSON does, with “{”.")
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
    """Parse a JSON float, as an int if it is whole: some tools write every whole number as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _no_constant(name: str) -> None:
    raise ValueError(name)


PARSER = json.JSONDecoder(parse_constant=_no_constant, parse_float=_number)


def _check_nesting(text: str) -> None:
    """Refuse deep nesting before it is parsed, as parsing it would overflow the browser's stack."""
    plain = text.replace("\\\\", "").replace('\\"', "")
    brackets = re.sub(r"[^\[\]{}]+", "", "".join(plain.split('"')[::2])).replace("{", "[").replace("}", "]")
    depth = 0
    for run in re.finditer(r"\[+|\]+", brackets):
        depth += len(run[0]) if run[0][0] == "[" else -len(run[0])
        if depth > limits.NESTING:
            raise BadInput(f"The file is nested past the limit of {limits.NESTING} levels.")
