"""Turns bytes into plain text, and names its lines in errors."""

import json
import re
from typing import NamedTuple

from ..._base.errors import FormatError

# A byte of a Windows code page is not valid UTF-8, so byte 0x93 arrives here as \udc93.
_PLAIN_FORMS = {
    r"\r\r\n|\r\n?": "\n",  # csv.writer doubles the \r on Windows
    r"[\ufeff\u200b]": "",
    r"[^\S \t\n\x1c-\x1f]|\udca0": " ",
    r"[\u201c-\u201e\udc93\udc94\udc84]": '"',
    r"[\u2018\u2019\udc91\udc92]": "'",
    r"[\u2026\udc85]": "...",
    r"\u2212": "-",
    r"[\ud800-\udfff]": "\ufffd",  # any other such byte can only matter as a letter in a title
    r'(?i)\A"?sep=.[",;|\t ]*(?=\n)': "",  # Excel's hint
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


def decode(data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError as error:
        raise FormatError(f"the file is not valid {error.encoding} at byte {error.start}") from None
    for fancy, plain in _PLAIN_FORMS.items():
        text = re.sub(fancy, plain, text)
    text = text.rstrip("\x1a")  # the end-of-file mark of DOS
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        cause = f"{control[0]!r} is not text, and the file is neither a saved game nor whole MBF"
        raise error_at(line_at(text, control.start()), cause)
    return re.sub(r"(?m)^```\w*$", "", text, count=2)  # one Markdown fence, opened and closed
