"""Text as people, Windows and spreadsheets save it: encodings, lines, fields and numbers."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..._base.errors import FormatError

DELIMITERS = "\t;,|"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TYPOGRAPHY = {
    "\r\r\n": "\n",  # csv.writer on Windows, given a file opened without newline=""
    "\r\n": "\n",
    "\r": "\n",
    **dict.fromkeys("\ufeff\u200b", ""),
    **dict.fromkeys("\u201c\u201d\u201e", '"'),
    **dict.fromkeys("\u2018\u2019", "'"),
    "\u2212": "-",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_ODD_SPACE = re.compile(r"[^\S \t\n]")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # round text copied out of Markdown
_PLAIN = re.compile(r" *(\d{1,40})(?:\.00?)? *", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:([ ',.])\d{3})(?:\1\d{3})*", re.ASCII)
_DECIMAL = re.compile(r"([+-]?\d{1,40})(?:[.,](\d{0,40}))?(?:[eE]\+?(\d{1,2}))?", re.ASCII)


class Line(NamedTuple):
    number: int
    text: str


def error_at(line: int, cause: str) -> FormatError:
    return FormatError(f"line {line}: {cause}")


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and len(data) > 1 and 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise FormatError(f"the file is not valid {encoding} at byte {error.start}") from None
        # Only ASCII carries meaning here, so any Windows code page reads well enough as this one.
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    for fancy, plain in _TYPOGRAPHY.items():
        text = text.replace(fancy, plain)
    text = text.rstrip("\x1a")  # the end-of-file mark of DOS
    if control := _CONTROL.search(text):
        raise error_at(
            text.count("\n", 0, control.start()) + 1,
            f"{control[0]!r} is not text, and the file is neither a saved game nor whole MBF",
        )
    text = _ODD_SPACE.sub(" ", text)
    return _FENCE.sub("", text) if "```" in text else text


def split_lines(text: str) -> list[str]:
    lines = text.removesuffix("\n").split("\n")
    if re.fullmatch(r'"?sep=."?\W*', lines[0], re.IGNORECASE):  # Excel's hint
        lines[0] = ""
    return lines


def delimiter_of(line: str) -> str | None:
    """What separates the fields of a line; None for spaces."""
    unquoted = re.sub(r'"[^"]*"', "x", line)
    inner = re.sub(r"\s*([;,|])\s*", r"\1", unquoted.strip()) if "\t" in line else unquoted
    found = (mark for text in (inner, unquoted) for mark in DELIMITERS if mark in text)
    return next(found, None)


def records(
    lines: Sequence[str], first: int, delimiter: str | None
) -> Iterator[tuple[int, list[str]]]:
    """The line number and fields of each record, where `lines[0]` is line number `first`."""
    if delimiter is None:
        lines = [" ".join(line.split()) for line in lines]
    reader = csv.reader(lines, delimiter=delimiter or " ", skipinitialspace=True)
    done = 0
    try:
        for fields in reader:
            if reader.line_num > done + 1 and _swallows(lines[done : reader.line_num], delimiter):
                raise error_at(first + done, "a quote is never closed")
            yield first + done, fields
            done = reader.line_num
    except csv.Error as error:
        raise error_at(first + done, f"{error}; is a quote left open?") from None


def _swallows(lines: Sequence[str], delimiter: str | None) -> bool:
    """Whether a record of several lines is a stray quote that has eaten the records below it."""
    two_numbers = re.compile(rf"\d *{re.escape(delimiter or ' ')} *\d")
    return "".join(lines).count('"') % 2 == 1 or any(
        two_numbers.search(line.split('"')[0]) for line in lines[1:]
    )


def fields_of(line: Line, delimiter: str | None) -> list[str]:
    """The fields of one line, cleaned."""
    return [clean(f) for _, fields in records([line.text], line.number, delimiter) for f in fields]


def clean(field: str) -> str:
    """A field without the spaces and quotes round it, Excel's ="12" and '12 among them."""
    return field.strip().removeprefix("=").strip("\"' \t")


def whole_number(field: str, line: int, delimiter: str | None = None) -> int:
    """An integer, also when spelled 12.0, 1.2e+01 or 1,234,567. Refuses what could be two."""
    if plain := _PLAIN.fullmatch(field):
        return int(plain[1])
    text = clean(field)
    if grouped := _GROUPED.fullmatch(text):
        mark = grouped[1]
        could_be_decimal = mark in ".," and text.count(mark) == 1
        if could_be_decimal and (mark != delimiter or text.endswith("000")):
            raise error_at(
                line, f"{text[:40]!r} may be a decimal or thousands; write it without {mark!r}"
            )
        text = text.replace(mark, "")
    number = _DECIMAL.fullmatch(text)
    if not number:
        raise error_at(
            line, f"{text[:40]!r} is not a whole number" if text else "a number is missing"
        )
    fraction, exponent = number[2] or "", int(number[3] or 0)
    if exponent > len(fraction):
        raise error_at(
            line, f"{text[:40]!r} may have lost digits to rounding; write it out in full"
        )
    if fraction[exponent:].strip("0"):
        raise error_at(line, f"{text[:40]!r} is not a whole number")
    return int(number[1] + fraction[:exponent])


def looks_numeric(field: str) -> bool:
    return re.fullmatch(r"[+-]?\d[\d.,' ]*(?:[eE][+-]?\d+)?", clean(field), re.ASCII) is not None
