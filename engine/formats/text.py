"""The one way in for outside text and JSON, whatever saved it."""

from __future__ import annotations

import json
import re
from typing import Any

from .. import limits
from ..limits import BadInput

_MARKS = ((b"\xff\xfe\0\0", "utf-32"), (b"\0\0\xfe\xff", "utf-32"), (b"\xff\xfe", "utf-16"), (b"\xfe\xff", "utf-16"))


def read_text(data: bytes | str) -> str:
    limits.check_size(len(data))
    text = (data if isinstance(data, str) else _decoded(data)).lstrip("\ufeff").rstrip("\x1a\0")
    if not text or text.isspace():
        raise BadInput("The file is empty.")
    if "\0" in text[:4096]:
        raise BadInput("This is not a kind of file that Inchmat reads: it holds bytes that are not text.")
    return text


def _decoded(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "")
    start = data[:400]
    if not encoding and start.count(0) * 4 > len(start):
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or (error.reason == "unexpected end of data" and not data[: error.start].isascii()):
            raise BadInput("The file is cut short or damaged, or is not a kind that Inchmat reads.") from None
    # What spreadsheets write when they are not asked for Unicode: on old Macs, with a bare CR.
    return data.decode("mac-roman" if b"\r" in data and b"\n" not in data else "cp1252", "replace")


def read_json(data: bytes | str) -> Any:
    text = read_text(data)
    if not text.lstrip().startswith(("{", "[")):
        raise BadInput("This is not a kind of file that Inchmat reads.")
    check_nesting(text)
    try:
        return PARSER.decode(text)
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


def check_nesting(text: str) -> None:
    """Before parsing, as deep nesting would overflow the browser's stack."""
    plain = text.replace("\\\\", "").replace('\\"', "")
    brackets = re.sub(r"[^\[\]{}]+", "", "".join(plain.split('"')[::2])).replace("{", "[").replace("}", "]")
    depth = 0
    for run in re.finditer(r"\[+|\]+", brackets):
        depth += len(run[0]) if run[0][0] == "[" else -len(run[0])
        if depth > limits.NESTING:
            raise BadInput(f"The file is nested past the limit of {limits.NESTING} levels.")
