"""Prints what an expression makes of a workbook: look.py WORKBOOK EXPRESSION

It may use openpyxl's `book`, the same with its formulas' `results`, and the helpers here.
"""

import json
import sys
import warnings

from openpyxl import load_workbook
from parts import RELATIONS, Element, Package, every, listed

warnings.simplefilter("ignore")
package = Package(sys.argv[1])
book, results = (load_workbook(sys.argv[1], data_only=it, rich_text=True) for it in (False, True))


def sheet(name: str) -> Element | None:
    return package.tree(package.sheets()[name][1].part)


def related(name: str, *kinds: str) -> Element | None:
    """The part that a sheet leads to, by way of each kind in turn."""
    part = package.sheets()[name][1].part
    for kind in kinds:
        part = part and package.part(part, kind)
    return package.tree(part)


def said(root: Element | None, tag: str, attribute: str = "") -> list[str | None]:
    return [it.get(attribute) if attribute else it.text for it in every(root, tag)]


def pictures(name: str) -> int:
    """Those that a sheet shows and the package holds. openpyxl sees none unless Pillow happens to be installed."""
    drawing = package.part(package.sheets()[name][1].part, "drawing") or ""
    shown = said(package.tree(drawing), "blip", f"{RELATIONS}embed")
    return sum(package.bytes(it.part).startswith(b"\x89PNG") for it in package.relations(drawing) if it.id in shown)


def sizes() -> dict[str, int]:
    """Of all that might pile up."""
    styles = package.shared("styles")
    lists = {it: len(listed(styles, it)) for it in "numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs".split()}
    rules = sum(len(every(sheet(name), tag)) for name in package.sheets() for tag in ("cfRule", "dataValidation"))
    return lists | {"parts": len(package.names), "names": len(listed(package.tree(package.workbook), "definedNames")), "rules": rules}


print(eval(sys.argv[2]))
