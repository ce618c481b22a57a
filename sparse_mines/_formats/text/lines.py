"""Turns bytes into plain text, and names its lines in errors."""

import json
import re
from typing import NamedTuple

from ..._base.errors import FormatError

# Word processors put these in place of plain characters. A byte of a Windows code page is not
# valid UTF-8, so byte 0x93 arrives here as \udc93.
_PLAIN_FORMS = {
    "\v\f\xa0\udca0\u2009\u202f\u3000": " ",
    "\ufeff\u200b\x1a": "",
    "\u201c\u201d\u201e\udc93\udc94\udc84": '"',
    "\u2018\u2019\udc91\udc92": "'",
    "\u2026\udc85": "...",
    "\u2212": "-",
    "\r": "\n",
}


class Line(NamedTuple):
    number: int
    text: str


def error_at(line: int, cause: str) -> FormatError:
    return FormatError(f"line {line}: {cause}")


def numbered(text: str, first: int = 1) -> list[Line]:
    return list(map(Line._make, enumerate(text.removesuffix("\n").split("\n"), first)))


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def is_text(start: bytes) -> bool:
    """Whether the start of a file, which may end inside a character, has no control codes."""
    return not re.search(r"[\0-\x08\x0e-\x19]", start.decode(json.detect_encoding(start), "ignore"))


def decode(data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError as error:
        raise FormatError(f"the file is not valid {error.encoding} at byte {error.start}") from None
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")  # csv.writer may double the \r
    for chars, plain in _PLAIN_FORMS.items():
        for char in chars:  # far quicker than str.translate, since most never occur
            text = text.replace(char, plain) if char in text else text
    if hint := re.match(r'(?i)"?sep=.[",;|\t ]*(?=\n)', text):  # Excel's
        text = text[hint.end() :]
    return re.sub(r"(?m)^```\w*$", "", text, count=2) if "`" in text else text  # one fence
