"""Fails unless the referee's sheets mean in one workbook what they do in another.

    same.py BEFORE AFTER SHEET...

Every number that points into a list, and every id that points at a part, is replaced by what it points at.
All else must be equal, but for saved results, which may be gone, and the marks that ask for them afresh.
"""

import hashlib
import sys
from difflib import unified_diff
from functools import cache

from openpyxl.worksheet.cell_range import CellRange
from parts import SHEETS, Element, Package, every, kind, listed

UNCOMPARED = {"tabSelected", "refreshOnLoad", "conformance", "dateCompatibility", "activeTab", "firstSheet", "fullCalcOnLoad"}
SAVED_FIGURES = {"numCache", "strCache", "multiLvlStrCache"}
MADE_ANEW = {*SHEETS, "styles", "sharedStrings", "calcChain", "volatileDependencies", "officeDocument", "thumbnail"}
SETTINGS = "workbookPr workbookProtection fileSharing externalReferences calcPr pivotCaches extLst".split()


class Meaning:
    def __init__(self, path: str, own: list[str]) -> None:
        self.package, self.own = Package(path), own
        self.styles = self.package.shared("styles")
        self.texts = every(self.package.shared("sharedStrings"), "si")
        self.codes = {it.get("numFmtId"): it.get("formatCode") for it in listed(self.styles, "numFmts")}
        self.style_names = {it.get("xfId"): it.get("name") for it in reversed(listed(self.styles, "cellStyles"))}

    @cache
    def entry(self, tag: str, place: str) -> str:
        entries = listed(self.styles, tag)
        return " ".join(self.lines(entries[int(place)])) if int(place) < len(entries) else ""

    def value(self, element: Element, name: str, value: str) -> str:
        lists = {"fontId": "fonts", "fillId": "fills", "borderId": "borders"}
        if (kind(element), name) in [("c", "s"), ("row", "s"), ("col", "style")]:
            return self.entry("cellXfs", value or "0")
        if name in lists or name.lower().endswith("dxfid"):
            return self.entry(lists.get(name, "dxfs"), value)
        if name == "numFmtId":
            return element.get("formatCode") or self.codes.get(value, value)
        if name == "xfId":
            return self.style_names.get(value) or self.style_names.get("0", "Normal")
        return value

    def lines(self, element: Element) -> list[str]:
        if kind(element) in SAVED_FIGURES:
            return []
        attributes = dict(element.attrib)
        if kind(element) == "worksheetSource" and element.get("sheet") not in (None, *self.own):
            # It grows with the program's table.
            attributes.pop("ref", None)
        if kind(element) == "xf":
            attributes = {name: "0" for name in ["numFmtId", "fontId", "fillId", "borderId", "xfId"]} | attributes
        if kind(element) == "c" and element.find("{*}f") is not None:
            attributes = {name: value for name, value in attributes.items() if name not in ("t", "vm")}
        said = [f"{name}={self.value(element, name, it)}" for name, it in sorted(attributes.items()) if name not in UNCOMPARED]
        text = (element.text or "") if len(element) == 0 else ""
        lines = [f"<{element.tag} {' '.join(said)}>{text if text.strip() or kind(element) == 't' else ''}"]
        for child in element:
            if kind(child) == "v" and element.find("{*}f") is not None:
                continue
            is_shared = kind(child) == "v" and element.get("t") == "s" and child.text
            lines += self.lines(self.texts[int(child.text)] if is_shared else child)
        return [*lines, "</>"]

    def part(self, part: str, within: tuple[str, ...] = ()) -> list[str]:
        """With all that it refers to."""
        if part in within or part not in self.package.names:
            return []
        tree = self.package.tree(part)
        if tree is not None:
            forget_blocks(tree)
        lines = [hashlib.sha256(self.package.bytes(part)).hexdigest()] if tree is None else self.lines(tree)
        return lines + self.related(part, within)

    def related(self, part: str, within: tuple[str, ...] = (), kinds: set[str] | None = None) -> list[str]:
        lines = []
        for it in sorted(self.package.relations(part), key=lambda it: it.id):
            if it.kind not in MADE_ANEW and (kinds is None or it.kind in kinds):
                inside = self.part(it.part, (*within, part)) if it.part else [it.target]
                lines += [f"{it.id} is {it.kind}", *inside] if inside else []
        return lines

    def sheet(self, name: str) -> list[str]:
        tab, relation = self.package.sheets()[name]
        return [f"{name} {tab.attrib['sheetId']} {tab.get('state', 'visible')}", *self.part(relation.part or "")]

    def workbook(self, sheets: list[str], like: "Meaning") -> list[str]:
        """As much as `like` has."""
        main, tabs = self.package.workbook, list(self.package.sheets())
        root, model = self.package.tree(main), like.package.tree(like.package.workbook)
        kinds = {it.kind for it in like.package.relations(like.package.workbook)}
        lines = [str([name for name in tabs if name in sheets]), *self.related(main, kinds=kinds)]
        lines += [line for tag in SETTINGS if model.find(f"{{*}}{tag}") is not None for line in self.lines(root.find(f"{{*}}{tag}"))]
        for name in sorted(listed(root, "definedNames"), key=lambda it: (it.get("name"), it.text)):
            scope = tabs[int(name.attrib["localSheetId"])] if "localSheetId" in name.attrib else None
            rest = sorted(item for item in name.attrib.items() if item[0] != "localSheetId")
            lines += [f"{scope} {rest} {name.text}"] if scope in (None, *sheets) else []
        if listed(like.styles, "cellXfs"):
            lines += [self.entry("fonts", "0"), self.entry("cellXfs", "0")]
            lines += [line for tag in ["colors", "tableStyle"] for it in every(self.styles, tag) for line in self.lines(it)]
            named = [it for it in listed(self.styles, "cellStyles") if it.get("name") in like.style_names.values()]
            lines += sorted(f"{it.get('name')} {self.entry('cellStyleXfs', it.attrib['xfId'])}" for it in named)
        return lines


def forget_blocks(sheet: Element) -> None:
    """Takes the results out of the cells that an array or a spill fills."""
    blocks = [CellRange(it.attrib["ref"]) for it in every(sheet, "f") if it.get("t") in ("array", "dataTable")]
    for cell in every(sheet, "c") if blocks else []:
        if any(cell.get("r", "A1") in block for block in blocks):
            cell.attrib.pop("t", None)
            for value in cell.findall("{*}v"):
                cell.remove(value)


def differences(before: str, after: str, sheets: list[str]) -> list[str]:
    old, new = Meaning(before, sheets), Meaning(after, sheets)
    lines = [it.workbook(sheets, old) + [line for name in sheets for line in it.sheet(name)] for it in (old, new)]
    return [] if lines[0] == lines[1] else [line[:400] for line in unified_diff(*lines, n=1, lineterm="")][:40]


if __name__ == "__main__":
    found = differences(sys.argv[1], sys.argv[2], sys.argv[3:])
    sys.exit("\n".join(found) if found else None)
