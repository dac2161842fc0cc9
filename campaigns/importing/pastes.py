"""Whatever is pasted into a fight: stat blocks, or the cells of a table of monsters."""

from campaigns.compendium import Shelf
from campaigns.importing import grids
from campaigns.importing.intake import Unreadable, check_paste
from campaigns.importing.spreadsheets import read_spreadsheet
from campaigns.importing.statblocks import Group, read_stat_blocks


def read_paste(text: str, shelf: Shelf) -> list[Group]:
    check_paste(text)
    if not grids.is_table(text):
        return read_stat_blocks(text, shelf)
    reading = read_spreadsheet([grids.from_text(text)], shelf, kind="monsters")
    if reading.errors:
        raise Unreadable(str(reading.errors[0]))
    return [line.group for line in reading.tables[0].lines if line.group]
