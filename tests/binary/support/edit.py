"""Changes a workbook with openpyxl: edit.py WORKBOOK STATEMENTS

The statements know it as `book`, and may use `cell`, `setting` and `add`.
"""

import datetime  # for the statements
import sys

import openpyxl
from openpyxl.cell import Cell

book: openpyxl.Workbook = openpyxl.load_workbook(sys.argv[1])


def headers(sheet: str) -> list[str]:
    return [header.value for header in book[sheet][1]]


def cell(sheet: str, first: str, column: str) -> Cell:
    """Under that header, in the first row that begins with `first`."""
    return next(row for row in book[sheet].rows if row[0].value == first)[headers(sheet).index(column)]


def setting(name: str, value: object) -> None:
    cell("Rules" if name == "Quorum" else "Campaign", name, "Value").value = value


def add(sheet: str, **cells: object) -> None:
    """A row below the last that is filled."""
    row = max(first.row for first in book[sheet]["A"] if first.value) + 1
    for column, value in cells.items():
        book[sheet].cell(row, headers(sheet).index(column) + 1).value = value


exec(sys.argv[2])
book.save(sys.argv[1])
