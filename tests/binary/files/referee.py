"""Plays a referee who adds things to a workbook, and checks that they have lasted.

    referee.py add FROM TO
    referee.py check CELL FILE...      each saved by a spreadsheet; CELL has the formula that is beside Hexes
    referee.py frozen FILE             apart from the rest, since LibreOffice with no window drops panes
    referee.py note FILE SHEET CELL TEXT
    referee.py type FILE SHEET CELL TEXT
"""

import datetime
import sys
from pathlib import Path

from openpyxl import load_workbook
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.worksheet import Worksheet

YELLOW = "FFFFFF00"
NOTE = "Ada & <Bo> know:\nthe abbess_x0041_ lies"
STARTED = datetime.datetime(2024, 3, 5)


def row_of(sheet: Worksheet, key: str) -> int:
    return next(cell.row for cell in sheet["A"] if cell.value == key)


def add(source: str, target: str) -> None:
    book = load_workbook(source)
    yellow = PatternFill("solid", fgColor=YELLOW)

    # A title above a table, and columns of their own beside it. openpyxl leaves notes behind.
    realms = book["Realms"]
    for cell in realms[1]:
        cell.comment = None
    realms.insert_rows(1, 2)
    realms["A1"] = "The great powers"
    realms["A1"].font = Font(name="Georgia", size=16, bold=True, color="FF8B0000")
    realms.merge_cells("A1:D1")
    realms.row_dimensions[1].height = 30
    realms["J3"], realms["J4"], realms["J5"] = "Motto", "Apples", "Eels"
    realms["K3"], realms["K4"], realms["K5"] = "In silver", "=E4*Rate", "=E5*Rate"
    realms["K4"].number_format = '#,##0 "sp"'
    realms["A4"].comment = Comment(NOTE.replace("_x", "_x005F_x"), "Referee")
    realms["E5"].fill = yellow

    # A column in the midst of a table.
    hexes = book["Hexes"]
    for cell in hexes[1]:
        cell.comment = None
    hexes.insert_cols(2)
    hexes["B1"], hexes.cell(row_of(hexes, "0404"), 2).value = "Rumour", "A dragon sleeps here"
    hexes["T2"] = "=COUNTA(A:A)-1"

    # Beside a row that outlasts those around it.
    orders = book["Orders"]
    orders["J1"], orders["J2"] = "Asked on", STARTED
    orders["J2"].number_format = "d mmm yyyy"
    book["Campaign"].append(["Started", STARTED])

    own = book.create_sheet("Referee's notes", 5)
    own.sheet_properties.tabColor = "FF00AA00"
    own.freeze_panes = "B2"
    own["A1"], own["B1"] = "Silver to the gold", 10
    own["A2"], own["B2"] = "All gold", "=SUM(Realms!E4:E5)"
    own["A3"], own["B3"] = "Avalon's families", '=SUMIF(Hexes!E:E,"Avalon",Hexes!F:F)'
    own["A4"], own["B4"] = "Months played", '=COUNTIF(History!C:C,"Avalon")'
    own["A5"], own["B5"] = "Both", '=_xlfn.TEXTJOIN(" & ",TRUE,Realms!A4:A5)'
    own["A6"], own["B6"] = "Doubled", ArrayFormula("B6:B7", "=Realms!E4:E5*2")
    own["A8"], own["B8"], own["C8"], own["D8"] = "'quoted", 0.125, True, "0304"
    own["B8"].number_format = "0.0%"
    own["A9"], own["A9"].hyperlink = "The rules", "https://example.org/rules?page=2&a=b%20c"
    own["A10"], own["A10"].hyperlink = "A file", "maps/old.png"
    own["A11"] = "Merged and boxed"
    own["A11"].alignment = Alignment(horizontal="center", wrap_text=True, text_rotation=45)
    own["A11"].border = Border(top=Side(style="thick"))
    own["A11"].font = Font(italic=True, underline="single", strike=True)
    own.merge_cells("A11:C12")
    own["E1"].fill = yellow
    own["E1"].comment = Comment("On a blank cell", "Referee")
    own.column_dimensions["A"].width = 33
    own.column_dimensions["F"].hidden = True
    own.column_dimensions["G"].fill = yellow
    book.defined_names["Rate"] = DefinedName("Rate", attr_text="'Referee''s notes'!$B$1")
    own.defined_names["Here"] = DefinedName("Here", attr_text="'Referee''s notes'!$B$2")

    secrets = book.create_sheet("Secrets")
    secrets["A1"], secrets.sheet_state = "The king is dead", "hidden"
    Path(target).parent.mkdir(exist_ok=True)
    book.save(target)


def expect(found: object, expected: object) -> None:
    assert found == expected, f"{found!r} is not {expected!r}"


def check(beside_hexes: str, file: str) -> None:
    book, results = load_workbook(file), load_workbook(file, data_only=True)
    realms, hexes = book["Realms"], book["Hexes"]
    gold = [realms[cell].value for cell in ("E4", "E5")]
    title = realms["A1"]
    expect((title.value, title.font.name, title.font.sz), ("The great powers", "Georgia", 16))
    expect((title.font.b, title.font.color.rgb, realms.row_dimensions[1].height), (True, "FF8B0000", 30))
    expect([str(cells) for cells in realms.merged_cells], ["A1:D1"])
    expect([realms[cell].value for cell in ("A3", "J4", "J5", "K4")], ["Realm", "Apples", "Eels", "=E4*Rate"])
    expect([results["Realms"][cell].value for cell in ("K4", "K5")], [10 * each for each in gold])
    expect(realms["K4"].number_format.replace('" ', ' "').replace("\\", ""), '#,##0 "sp"')
    expect(realms["A4"].comment.text.replace("_x005F_", "_"), NOTE)
    expect(realms["E5"].fill.fgColor.rgb, YELLOW)
    expect(hexes.cell(row_of(hexes, "0404"), 2).value, "A dragon sleeps here")
    expect(results["Hexes"][beside_hexes].value, sum(cell.value is not None for cell in hexes["A"][1:]))
    expect(book["Orders"]["J2"].value, STARTED)
    expect(book["Campaign"].cell(row_of(book["Campaign"], "Started"), 2).value, STARTED)

    own = book["Referee's notes"]
    families = sum(row[5].value for row in hexes.iter_rows(min_row=2) if row[4].value == "Avalon")
    months = sum(cell.value == "Avalon" for cell in book["History"]["C"])
    computed = [10, sum(gold), families, months, "Avalon & Brackwater", 2 * gold[0], 2 * gold[1]]
    expect([cell.value for cell in results[own.title]["B"][:7]], computed)
    expect((own["B2"].value, own["B6"].value.ref), ("=SUM(Realms!E4:E5)", "B6:B7"))
    expect([cell.value for cell in results[own.title][8][:4]], ["'quoted", 0.125, True, "0304"])
    expect(own["B8"].number_format, "0.0%")
    expect((own["A9"].value, own["A9"].hyperlink.target), ("The rules", "https://example.org/rules?page=2&a=b%20c"))
    assert own["A10"].hyperlink.target.endswith("maps/old.png"), own["A10"].hyperlink.target
    box = own["A11"]
    expect((box.alignment.horizontal, box.alignment.wrap_text, box.alignment.text_rotation), ("center", True, 45))
    expect((box.border.top.style, box.font.i, box.font.u, box.font.strike), ("thick", True, "single", True))
    expect([str(cells) for cells in own.merged_cells], ["A11:C12"])
    expect((own["E1"].fill.fgColor.rgb, own["E1"].comment.text), (YELLOW, "On a blank cell"))
    columns = own.column_dimensions
    expect((round(columns["A"].width), columns["F"].hidden, columns["G"].fill.fgColor.rgb), (33, True, YELLOW))
    expect(own.sheet_properties.tabColor.rgb, "FF00AA00")
    # A later format may add sheets around it.
    neighbours = ["History", own.title, "Orders"]
    expect([name for name in book.sheetnames if name in neighbours], neighbours)
    expect((list(book.defined_names), list(own.defined_names)), (["Rate"], ["Here"]))
    expect((book["Secrets"]["A1"].value, book["Secrets"].sheet_state), ("The king is dead", "hidden"))


def type_in(file: str, sheet: str, cell: str, text: str) -> None:
    book = load_workbook(file)
    book[sheet][cell] = text
    book.save(file)


match sys.argv[1:]:
    case ["add", source, target]:
        add(source, target)
    case ["check", cell, *files]:
        for file in files:
            check(cell, file)
    case ["frozen", file]:
        expect(load_workbook(file)["Referee's notes"].freeze_panes, "B2")
    case ["note", file, sheet, cell, text]:
        assert load_workbook(file)[sheet][cell].comment.text.endswith(text)
    case ["type", file, sheet, cell, text]:
        type_in(file, sheet, cell, text)
    case _:
        sys.exit(__doc__)
