"""Fields and numbers as spreadsheets write them."""

import csv
import re
from collections.abc import Iterator
from decimal import Decimal

from .lines import Line, error_at

DELIMITERS = "\t;,|"
PADDING = DELIMITERS + " \"'"

_NOT_INK = str.maketrans("", "", PADDING)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ ',.])\d{3}(?:\1\d{3})*", re.ASCII)
_DECIMAL = re.compile(r"[+-]?\d{1,40}(?:[.,](\d{0,40}))?(?:[eE]\+?(\d{1,2}))?", re.ASCII)


def delimiter_of(line: str) -> str | None:
    """What separates the fields of a line; None for spaces."""
    unquoted = re.sub(r'"[^"]*"', "x", line)
    # A tab at either end, or beside another delimiter, is only padding.
    inner = "".join(map(str.strip, re.split("([;,|])", unquoted)))
    return next((mark for text in (inner, unquoted) for mark in DELIMITERS if mark in text), None)


def records(lines: list[Line], delimiter: str | None) -> Iterator[tuple[int, list[str]]]:
    """The line number and cleaned fields of each record. A quoted note may span several lines."""
    texts = [text if delimiter else " ".join(text.split()) for _, text in lines]
    reader = csv.reader(texts, delimiter=delimiter or " ", skipinitialspace=True)
    two_numbers = re.compile(rf'[^"]*\d *[{delimiter or " "}] *\d')
    done = 0
    try:
        for fields in reader:
            # A stray quote would swallow the records below it, up to the next stray quote.
            own = texts[done : reader.line_num]
            if own[1:] and ("".join(own).count('"') % 2 or any(map(two_numbers.match, own[1:]))):
                raise error_at(lines[done].number, "a quote is never closed")
            yield lines[done].number, list(map(clean, fields))
            done = reader.line_num
    except csv.Error as error:
        raise error_at(lines[done].number, f"{error}; is a quote left open?") from None


def fields_of(line: Line, delimiter: str | None) -> list[str]:
    return next(records([line], delimiter))[1]


def ink(text: str) -> str:
    """A line without its spaces, delimiters and quotes."""
    return text.translate(_NOT_INK)


def clean(field: str) -> str:
    """A field without the spaces and quotes round it, Excel's ="12" and '12 among them."""
    return field.strip().removeprefix("=").strip("\"' \t")


def looks_numeric(field: str) -> bool:
    return re.fullmatch(r"[+-]?\d[\d.,' ]*(?:[eE][+-]?\d+)?", field, re.ASCII) is not None


def whole_number(field: str, line: int, delimiter: str | None) -> int:
    """An integer, also when spelled 12.0, 1.2e+01 or 1,234,567. Refuses what could be two."""
    if field.isascii() and field.isdigit() and len(field) < 40:
        return int(field)
    text, shown = field, repr(field[:40])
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
