"""Turns bytes into plain text, and names its lines in errors."""

import json
import re
from typing import NamedTuple

from ..._base.errors import FormatError

# A byte of a Windows code page is not valid UTF-8, so byte 0x93 arrives here as \udc93.
_PLAIN_FORMS = {
    "".join(map(chr, range(0xDC80, 0xDD00))): "\ufffd",  # it can only be a letter in a title
    "\v\f\x85\xa0\udca0\u1680\u2028\u2029\u202f\u205f\u3000": " ",
    "".join(map(chr, range(0x2000, 0x200B))): " ",
    "\ufeff\u200b": "",
    "\u201c\u201d\u201e\udc93\udc94\udc84": '"',
    "\u2018\u2019\udc91\udc92": "'",
    "\u2026\udc85": "...",
    "\u2212": "-",
    "\r": "\n",
}
_PLAIN = {ord(char): plain for chars, plain in _PLAIN_FORMS.items() for char in chars}
_NO_CONTROLS = bytes([*range(0x09, 0x0E), *range(0x20, 0x100)])


class Line(NamedTuple):
    number: int
    text: str


def error_at(line: int, cause: str) -> FormatError:
    return FormatError(f"line {line}: {cause}")


def numbered(text: str, first: int = 1) -> list[Line]:
    return list(map(Line._make, enumerate(text.removesuffix("\n").split("\n"), first)))


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def decode(data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError as error:
        raise FormatError(f"the file is not valid {error.encoding} at byte {error.start}") from None
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")  # csv.writer may double the \r
    text = text.translate(_PLAIN).rstrip("\x1a")  # the end-of-file mark of DOS
    if controls := text.encode(errors="ignore").translate(None, _NO_CONTROLS).decode():
        cause = f"{controls[0]!r} is not text, and the file is neither a saved game nor whole MBF"
        raise error_at(line_at(text, text.index(controls[0])), cause)
    if hint := re.match(r'(?i)"?sep=.[",;|\t ]*(?=\n)', text):  # Excel's
        text = text[hint.end() :]
    return re.sub(r"(?m)^```\w*$", "", text, count=2) if "```" in text else text  # one fence
