"""Fails if a workbook breaks one of Excel's limits, or holds something that Excel would repair."""

import posixpath
import re
import sys
from itertools import combinations
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from openpyxl.formula import Tokenizer
from openpyxl.utils import FORMULAE, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

# The order in which the schema wants a sheet's parts.
SHEET_PARTS: list[str] = """sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetProtection autoFilter
    mergeCells conditionalFormatting dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter
    rowBreaks colBreaks ignoredErrors drawing legacyDrawing tableParts extLst""".split()


def length(text: str | None) -> int:
    """As Excel counts it."""
    return len((text or "").encode("utf-16-le")) // 2


def every(root: Element, tag: str) -> list[Element]:
    return root.findall(f".//{{*}}{tag}")


def assert_apart(references: list[str], what: str) -> None:
    ranges = [CellRange(part) for reference in references for part in reference.split()]
    for first, second in combinations(ranges, 2):
        assert first.isdisjoint(second), f"{what} overlap: {first} and {second}"


def check_formula(formula: str, sheets: list[str]) -> None:
    assert 0 < length(formula) <= 8_192, f"a formula of {length(formula)} characters"
    depth = size = 0
    for token in Tokenizer(f"={formula}").items:
        if token.type == "FUNC":
            depth += 1 if token.subtype == "OPEN" else -1
            assert depth <= 64, "functions nested too deep"
            # This is the list of the file format's first edition, which Excel 2007 already had.
            assert token.subtype == "CLOSE" or token.value[:-1] in FORMULAE, f"{token.value} is too new"
        elif token.subtype == "TEXT":
            assert length(token.value) - 2 <= 255, "text in a formula, or a dropdown's list, is too long"
        elif token.subtype == "RANGE" and "!" in token.value:
            assert token.value.split("!")[0].strip("'") in sheets, f"no sheet for {token.value}"
        # No fewer bytes than Excel takes to store the token.
        size += {"RANGE": 15, "NUMBER": 9, "TEXT": 2 * len(token.value)}.get(token.subtype, 4 if token.type in ("FUNC", "SEP") else 1)
    assert depth == 0 and size <= 16_384, f"a formula of {size} bytes"


def written_formulas(sheet: Element) -> list[Element]:
    """Returns the cells' formulas. One that is shared must be written in the first cell of its range, and fill the rest."""
    written: list[Element] = []
    unfilled: dict[str, list[str]] = {}
    for cell in every(sheet, "c"):
        for formula in every(cell, "f"):
            if formula.get("t") != "shared" or "ref" in formula.attrib:
                written.append(formula)
            else:
                assert not formula.text, "a shared formula is written twice"
            if formula.get("t") == "shared":
                if "ref" in formula.attrib:
                    assert formula.attrib["si"] == str(len(unfilled)), "shared formulas are misnumbered"
                    cells = CellRange(formula.attrib["ref"]).cells
                    unfilled[formula.attrib["si"]] = [f"{get_column_letter(column)}{row}" for row, column in cells]
                assert unfilled[formula.attrib["si"]].pop(0) == cell.attrib["r"], "a shared formula is out of its range"
    assert not any(unfilled.values()), "a shared formula doesn't fill its range"
    return written


def check_sheet(sheet: Element, sheets: list[str], styles: int) -> None:
    places = [SHEET_PARTS.index(child.tag.split("}")[1]) for child in sheet]
    assert places == sorted(places), "parts out of order"
    rows = [int(row.attrib["r"]) for row in every(sheet, "row")]
    assert rows == sorted(set(rows)), "rows out of order"
    assert all(float(row.get("ht", 0)) <= 409 for row in every(sheet, "row")), "a row is too tall"
    assert all(float(column.attrib["width"]) <= 255 for column in every(sheet, "col")), "a column is too wide"
    assert_apart([f"A{column.get('min')}:A{column.get('max')}" for column in every(sheet, "col")], "columns")
    assert all(int(cell.get("s", 0)) < styles for cell in every(sheet, "c")), "a cell has no such style"
    merges = [merge.attrib["ref"] for merge in every(sheet, "mergeCell")]
    assert all(":" in merge for merge in merges), "a merge of one cell"
    assert_apart(merges, "merges")
    assert_apart([rule.attrib["sqref"] for rule in every(sheet, "dataValidation")], "dropdowns")
    for rule in every(sheet, "dataValidation"):
        for name, most in {"errorTitle": 32, "promptTitle": 32, "error": 255, "prompt": 255}.items():
            assert length(rule.get(name)) <= most, f"a dropdown's {name} is too long"
    for rule in every(sheet, "formula1"):
        assert length((rule.text or "").strip('"')) <= 255, f"a dropdown's source is too long: {rule.text}"
    for rule in every(sheet, "formula"):
        assert "!" not in (rule.text or ""), "a conditional format looks at another sheet"
    for formula in written_formulas(sheet) + every(sheet, "formula") + every(sheet, "formula1"):
        check_formula(formula.text or "", sheets)
    for link in every(sheet, "hyperlink"):
        if "location" in link.attrib:
            check_formula(link.attrib["location"], sheets)
    assert all(length(footer.text) <= 255 for footer in every(sheet, "oddFooter")), "a footer is too long"


def check_names(book: Element, sheets: list[str]) -> None:
    assert len({name.lower() for name in sheets}) == len(sheets), "two sheets of one name"
    for name in sheets:
        assert 0 < length(name) <= 31 and not re.search(r"[][:*?/\\]|^'|'$", name), f"the sheet name {name}"
    defined = [(name.attrib["name"].lower(), name.get("localSheetId")) for name in every(book, "definedName")]
    assert len(set(defined)) == len(defined), "a name is defined twice"
    active = every(book, "sheet")[int(every(book, "workbookView")[0].get("activeTab", 0))]
    assert active.get("state", "visible") == "visible", "the open sheet is hidden"


def check(path: str) -> None:
    package = ZipFile(path)
    names = package.namelist()
    assert len(set(names)) == len(names), "a part is there twice"
    parts = {name: fromstring(package.read(name)) for name in names if not name.startswith("xl/media/")}
    types = parts["[Content_Types].xml"]
    typed = {part.attrib["PartName"][1:] for part in every(types, "Override")}
    endings = tuple(f".{default.get('Extension')}" for default in every(types, "Default"))
    assert typed <= set(names) and all(name in typed or name.endswith(endings) for name in names), "content types"
    sheets = [sheet.attrib["name"] for sheet in every(parts["xl/workbook.xml"], "sheet")]
    check_names(parts["xl/workbook.xml"], sheets)
    styles = len(every(parts["xl/styles.xml"], "cellXfs")[0])
    assert styles <= 65_490 and len(every(parts["xl/styles.xml"], "numFmt")) <= 200, "too many formats"
    assert sum(len([view for view in every(part, "sheetView") if view.get("tabSelected")]) for part in parts.values()) == 1
    for name, part in parts.items():
        try:
            assert not name.startswith("xl/tables/"), "an Excel table, whose name and rows are not checked here"
            for relation in every(part, "Relationship"):
                target = posixpath.normpath(posixpath.join(posixpath.dirname(name), "..", relation.attrib["Target"]))
                assert relation.get("TargetMode") == "External" or target in names, f"no part {target}"
            for text in every(part, "si") + every(part, "is") + every(part, "comment"):
                assert length("".join(text.itertext())) <= 32_767, "a cell or note is too long"
            if re.fullmatch(r"xl/worksheets/\w+\.xml", name):
                check_sheet(part, sheets, styles)
            if re.fullmatch(r"xl/charts/chart\d+\.xml", name):
                assert 1 <= len(every(part, "ser")) <= 255, "a chart with no series, or too many"
                for formula in every(part, "f"):
                    check_formula(formula.text or "", sheets)
        except AssertionError as fault:
            sys.exit(f"{path}, {name}: {fault}")


if __name__ == "__main__":
    for workbook in sys.argv[1:]:
        check(workbook)
