"""Turns CSV, TSV and xlsx into rows of text, within limits."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Any

from campaigns.importing.headers import field_of, likeliest
from campaigns.importing.intake import MAX_UNPACKED, Unreadable

MAX_ROWS = 2000
MAX_COLUMNS = 256
HEADER_WITHIN = 30  # rows that hold something
_MAX_CELLS = 1_200_000  # empty ones too: room for the last row of a sheet, and little more
_MAX_MARKUP = 8 * 1024 * 1024  # of a workbook, pictures aside; a full table takes a third of it
_TOO_BIG = f"A spreadsheet can have at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns."

# A CSV marks text that a spreadsheet would take for a formula with an apostrophe.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")

Rows = list[tuple[int, list[str]]]  # each with its number in the file


@dataclass
class Grid:
    title: str
    rows: Rows


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def is_table(text: str) -> bool:
    """Prose can list "armour, shield, weapons" too, so the headers must include a name."""
    _, titles = _likeliest_header(text)
    kind, known = likeliest(titles)
    return known > 1 and any(field_of(kind, title) == "name" for title in titles)


def _likeliest_header(text: str) -> tuple[str, list[str]]:
    """The separator that gives the best row of headers, and that row."""
    lines = list(islice(filter(str.strip, text[:50_000].splitlines()), HEADER_WITHIN))
    splits = [(separator, line.split(separator)[:MAX_COLUMNS]) for line in lines for separator in ",;\t|"]
    return max(splits, key=lambda split: likeliest(split[1])[1], default=(",", []))


def from_text(text: str) -> Grid:
    separator, _ = _likeliest_header(text)
    if text.count(separator) + text.count("\n") + text.count("\r") > _MAX_CELLS:
        raise Unreadable(_TOO_BIG)
    lines = io.StringIO(re.sub(r"(?m)\A```\w*$|^```\s*\Z", "", text), newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        return Grid("", _rows([_unmarked(cell) for cell in row] if any(row) else () for row in reader))
    except csv.Error as error:
        raise Unreadable(f"A cell runs on past line {reader.line_num}. Is a quotation mark open?") from error


def _unmarked(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def from_workbook(data: bytes) -> list[Grid]:
    import openpyxl  # slow to import, and seldom needed

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(data)).infolist())
        with warnings.catch_warnings(action="ignore"):  # about features that it drops
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [Grid(sheet.title, _rows(_texts(sheet, _MAX_CELLS // len(shown)))) for sheet in shown]
    except Unreadable:
        raise
    except Exception as error:  # a damaged workbook fails in the zip, the XML or any of openpyxl's classes
        raise Unreadable("This is not an xlsx workbook, or it is damaged. Save it as xlsx or CSV.") from error


def _check_size(parts: list[zipfile.ZipInfo]) -> None:
    if sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise Unreadable(f"A workbook can be at most {MAX_UNPACKED // 1024**2} MB unpacked.")
    if sum(part.file_size for part in parts if "/media/" not in part.filename) > _MAX_MARKUP:
        raise Unreadable(f"This workbook holds too much. {_TOO_BIG} Copy the table into one of its own.")


def _texts(sheet: Any, cells_left: int) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs write them wrong
    for row in sheet.iter_rows():
        cells_left -= len(row) or 1
        if cells_left < 0:
            raise Unreadable(_TOO_BIG)
        yield ["" if cell.value is None else _text(cell) for cell in row] if row else []


def _text(cell: Any) -> str:
    """A date is written as the sheet shows it, which tells what was typed."""
    if not isinstance(cell.value, date):
        return str(cell.value)
    shown = cell.number_format.lower()
    return cell.value.strftime("%d-%b" if "y" not in shown else "%Y-%m-%d" if "d" in shown else "%b-%y")


def _rows(cells: Iterable[Iterable[str]]) -> Rows:
    rows: Rows = []
    for number, row in enumerate(cells, 1):
        if not row:
            continue
        texts = [cell and unicodedata.normalize("NFC", CONTROLS.sub("", cell)).strip() for cell in row]
        if any(texts):
            rows.append((number, texts[:MAX_COLUMNS]))
        if len(rows) > MAX_ROWS + HEADER_WITHIN or any(texts[MAX_COLUMNS:]):
            raise Unreadable(_TOO_BIG)
    return rows
