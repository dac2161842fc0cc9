"""Finds the tables in a spreadsheet and reads their rows. One error anywhere stops the whole import."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from campaigns.compendium import BOOKS, Entry, Shelf
from campaigns.compendium.shelf import identity
from campaigns.importing import grids, headers, monsters
from campaigns.importing.cells import Remark, Row
from campaigns.importing.characters import read_character
from campaigns.importing.grids import Grid
from campaigns.importing.headers import Kind
from campaigns.importing.intake import MAX_COMBATANTS, Unreadable, check_upload, decode
from campaigns.importing.spells import read_spell
from campaigns.importing.statblocks import Group
from campaigns.models import Character

MOST_ERRORS = 50
NO_HEADER = "No row of headers was found. A table needs a Name column and another, such as HP or Hit dice."


@dataclass
class Line:
    """What one row makes: a character's fields, or an entry for the compendium."""

    place: str
    data: dict[str, Any]
    entry: Entry | None = None
    group: Group | None = None
    existing: Character | None = None


@dataclass
class Table:
    kind: Kind
    title: str
    lines: list[Line] = field(default_factory=list)


@dataclass
class Reading:
    tables: list[Table] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)


def grids_of(data: bytes) -> list[Grid]:
    check_upload(len(data))
    return grids.from_workbook(data) if grids.is_workbook(data) else [grids.from_text(decode(data))]


def read_spreadsheet(
    sheets: list[Grid], shelf: Shelf = BOOKS, party: Iterable[Character] = (), kind: Kind | None = None
) -> Reading:
    reader = _Reader(shelf, party)
    for grid in sheets:
        reader.read(grid, kind, f"{grid.title}, row" if len(sheets) > 1 else "Row")
    if not reader.found.tables:
        raise Unreadable(NO_HEADER)
    if not reader.found.errors and not any(table.lines for table in reader.found.tables):
        raise Unreadable("There are headers, but no rows under them.")
    return reader.found


class _Reader:
    def __init__(self, shelf: Shelf, party: Iterable[Character]) -> None:
        self.shelf, self.found = shelf, Reading()
        self.places: dict[tuple[Kind, str], str] = {}
        # Namesakes are matched in order, so that two guards in a file stay two in the party.
        self.unmatched: dict[str, list[Character]] = defaultdict(list)
        for character in party:
            self.unmatched[_name_key(character.name)].append(character)

    def read(self, grid: Grid, kind: Kind | None, row_word: str) -> None:
        guesses = [headers.likeliest(texts) for _, texts in grid.rows[: grids.HEADER_WITHIN]]
        top = max(range(len(guesses)), key=lambda at: guesses[at][1], default=None)
        if top is None or guesses[top][1] < 2:
            if grid.rows:
                self.found.warnings.append(Remark(grid.title, "This sheet has no headers, and is left out."))
            return
        table = Table(kind or guesses[top][0], grid.title)
        self.found.tables.append(table)
        most = MAX_COMBATANTS if table.kind == "characters" else grids.MAX_ROWS
        earlier = sum(len(it.lines) for it in self.found.tables if it.kind == table.kind)
        if earlier + len(grid.rows) - top - 1 > most:
            raise Unreadable(f"A spreadsheet can have at most {most:,} rows of {table.kind}.")
        for row in self._rows(table.kind, grid.rows[top:], row_word):
            if len(self.found.errors) >= MOST_ERRORS:
                break
            line = self._line(table.kind, row)
            self.found.errors += row.errors
            self.found.warnings += row.warnings
            table.lines.append(line)

    def _rows(self, kind: Kind, rows: grids.Rows, row_word: str) -> Iterator[Row]:
        number, titles = rows[0]
        places = self._columns(kind, titles, f"{row_word} {number}")
        if "name" not in places:
            self.found.errors.append(Remark(f"{row_word} {number}", "No column is headed “Name”."))
            return
        columns = {name: f"{_letter(at[0])} ({titles[at[0]]})" for name, at in places.items()}
        for number, texts in rows[1:]:
            padded = texts + [""] * (len(titles) - len(texts))
            given = {
                name: [(titles[it], padded[it]) for it in at if padded[it]] for name, at in places.items()
            }
            cells = {name: _joined(name, parts, len(places[name])) for name, parts in given.items()}
            row = Row(f"{row_word} {number}", cells, columns)
            if texts == titles or all(re.fullmatch(r":?-{2,}:?|", text) for text in texts):
                continue
            if cells["name"].casefold().rstrip(":") in ("total", "totals", "sum") and "details" not in cells:
                self.found.warnings.append(Remark(row.place, "This row of totals is left out."))
                continue
            if not cells["name"]:
                row.errors.append(row.remark("name", "The name is missing."))
            if any(texts[len(titles) :]):
                message = "There are more cells than headers. Put quotation marks round a list with commas."
                row.errors.append(Remark(row.place, message))
            yield row

    def _columns(self, kind: Kind, titles: list[str], place: str) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for at, title in enumerate(titles):
            name, where = headers.field_of(kind, title), f"{place}, column {_letter(at)} ({title[:40]})"
            if name in places and name not in headers.MAY_REPEAT:
                self.found.errors.append(Remark(where, f"Column {_letter(places[name][0])} means the same."))
            elif name:
                places.setdefault(name, []).append(at)
            elif title:
                self.found.warnings.append(Remark(where, "This column is not used."))
        return places

    def _line(self, kind: Kind, row: Row) -> Line:
        if kind == "characters":
            namesakes = self.unmatched[_name_key(row.cells["name"])]
            existing = namesakes.pop(0) if namesakes else None
            return Line(row.place, read_character(row, self.shelf, existing), existing=existing)
        if kind == "monsters":
            group, monster = monsters.read_monster(row, self.shelf)
            line = Line(row.place, monsters.as_data(group, self.shelf), monster, group)
        else:
            spell = read_spell(row, self.shelf)
            data = msgspec.structs.asdict(spell)
            line = Line(row.place, {name: data[name] for name in headers.COLUMNS[kind]}, spell)
        assert line.entry
        first = self.places.setdefault((kind, identity(line.entry)), row.place)
        if first != row.place and line.entry.name:
            row.errors.append(row.remark("name", f"{first} has this name too."))
        return line


def _joined(name: str, parts: list[tuple[str, str]], columns: int) -> str:
    """Several columns of notes keep their headers; "Weapon 1" and "Weapon 2" make one list."""
    labelled = name == "notes" and columns > 1
    return "\n".join(f"{title}: {text}" if labelled else text for title, text in parts)


def _name_key(name: str) -> str:
    return " ".join(name.casefold().replace("’", "'").split())


def _letter(at: int) -> str:
    return (_letter(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)
