"""A workbook's parts and how they refer to each other, read with nothing of the program's."""

import posixpath
import re
from dataclasses import dataclass
from functools import cache
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree
from lxml.etree import _Element as Element

RELATIONS = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
SHEETS = ("worksheet", "chartsheet", "dialogsheet")


@dataclass(frozen=True)
class Relation:
    id: str
    kind: str
    target: str
    # None if it leads out of the package.
    part: str | None


def kind(element: Element) -> str:
    return etree.QName(element).localname


def every(root: Element | None, tag: str) -> list[Element]:
    return [] if root is None else list(root.iter(f"{{*}}{tag}"))


def listed(root: Element | None, tag: str) -> list[Element]:
    """What a child of the root holds, in the spelling that any program knows."""
    entries = [] if root is None else root.findall(f"{{*}}{tag}/*")
    return [entry.find("{*}Fallback/*") if kind(entry) == "AlternateContent" else entry for entry in entries]


class Package:
    """Parts are named in lower case."""

    def __init__(self, path: str) -> None:
        self.zip = ZipFile(path)
        self.names = {unquote(name).replace("\\", "/").lower(): name for name in self.zip.namelist()}
        self.workbook = self.part("", "officeDocument") or ""

    def bytes(self, part: str) -> bytes:
        return self.zip.read(self.names[part])

    @cache
    def tree(self, part: str | None) -> Element | None:
        """None if it is not XML. A Strict file is put in the usual dialect."""
        if part not in self.names:
            return None
        xml = self.bytes(part).replace(b"<br>", b"<br/>")
        xml = re.sub(rb"http://purl.oclc.org/ooxml/(\w+)/", rb"http://schemas.openxmlformats.org/\1/2006/", xml)
        try:
            return etree.fromstring(xml, etree.XMLParser(remove_comments=True, remove_pis=True))
        except etree.XMLSyntaxError:
            return None

    def relations(self, part: str) -> list[Relation]:
        folder, file = posixpath.split(part)
        found = []
        for entry in every(self.tree(posixpath.join(folder, "_rels", f"{file}.rels")), "Relationship"):
            target = entry.attrib["Target"]
            is_part = entry.get("TargetMode") != "External" and not target.startswith("#")
            path = posixpath.normpath(posixpath.join("/", folder, unquote(target)))[1:].lower()
            found.append(Relation(entry.attrib["Id"], entry.attrib["Type"].split("/")[-1], target, path if is_part else None))
        return found

    def part(self, owner: str, wanted: str) -> str | None:
        return next((relation.part for relation in self.relations(owner) if relation.kind == wanted), None)

    def shared(self, wanted: str) -> Element | None:
        return self.tree(self.part(self.workbook, wanted))

    def sheets(self) -> dict[str, tuple[Element, Relation]]:
        """Each by its name, with its entry in the list of tabs."""
        by_id = {relation.id: relation for relation in self.relations(self.workbook)}
        tabs = listed(self.tree(self.workbook), "sheets")
        return {tab.attrib["name"]: (tab, by_id[tab.attrib[f"{RELATIONS}id"]]) for tab in tabs}
