"""Fields and numbers as spreadsheets write them."""

import re
from decimal import Decimal

from .lines import error_at

DELIMITERS = "\t;,|"
LOST_VALUE = re.compile(r"###+|#[A-Z/0]+[!?]|#N/A|\b(?i:nan|null|none)\b")

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ ',.])\d{3}(?:\1\d{3})*", re.ASCII)
_DECIMAL = re.compile(r"[+-]?\d{1,40}(?:[.,](\d{0,40}))?(?:[eE]\+?(\d{1,2}))?", re.ASCII)


def delimiter_of(line: str) -> str | None:
    """What separates the fields of a line; None for spaces."""
    unquoted = re.sub(r'"[^"]*"', "x", line)
    # A tab at either end, or beside another delimiter, is only padding.
    inner = "".join(map(str.strip, re.split("([;,|])", unquoted)))
    return next((mark for text in (inner, unquoted) for mark in DELIMITERS if mark in text), None)


def fields_of(line: str, delimiter: str | None = None) -> list[str]:
    """The cleaned fields of one line. The csv module would limit the length of a row."""
    delimiter = delimiter or delimiter_of(line)
    mark, text = (delimiter, line) if delimiter else (" ", " ".join(line.split()))
    quoted = f'[{mark}]((?: *+"[^"]*")*[^{mark}]*)'
    return list(map(clean, re.findall(quoted, mark + text) if '"' in text else text.split(mark)))


def clean(field: str) -> str:
    """A field without the spaces and quotes round it, Excel's ="12" and '12 among them."""
    return field.strip().removeprefix("=").strip("\"' \t")


def looks_numeric(field: str) -> bool:
    return re.fullmatch(r"[+-]?\d[\d.,' ]*(?:[eE][+-]?\d+)?", field, re.ASCII) is not None


def whole_number(field: str, line: int, delimiter: str | None) -> int:
    """An integer, also when spelled 12.0, 1.2e+01 or 1,234,567. Refuses what could be two."""
    if field.isascii() and field.isdigit() and len(field) < 40:
        return int(field)
    text = clean(field)
    shown = repr(text[:40])
    if grouped := _GROUPED.fullmatch(text):
        mark = grouped[1]
        could_be_decimal = mark in ".," and text.count(mark) == 1
        if could_be_decimal and (mark != delimiter or text.endswith("000")):
            raise error_at(line, f"{shown} may be a decimal or thousands; leave out the {mark!r}")
        text = text.replace(mark, "")
    number = _DECIMAL.fullmatch(text)
    if number and int(number[2] or 0) > len(number[1] or ""):
        raise error_at(line, f"{shown} may have lost digits to rounding; write it out in full")
    if not number or (value := Decimal(text.replace(",", "."))) != int(value):
        raise error_at(line, f"{shown} is not a whole number" if text else "a number is missing")
    return int(value)
