"""Types rows into the first free lines of a form: fill_form.py FROM TO SHEET ROW...

A row's cells are parted by "|". Digits are typed as numbers, as a spreadsheet would take them.
"""

import sys

import openpyxl


def main(source: str, target: str, sheet: str, *rows: str) -> None:
    workbook = openpyxl.load_workbook(source)
    form = workbook[sheet]
    free = max(cell.row for cell in form["A"] if cell.value) + 1
    for number, row in enumerate(rows, free):
        for column, typed in enumerate(row.split("|"), 1):
            form.cell(number, column).value = int(typed) if typed.isdigit() else typed or None
    workbook.save(target)


main(*sys.argv[1:])
