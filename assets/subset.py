"""Cuts the map's two fonts down to Latin, Greek and Cyrillic. See README.md."""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

LETTERS: str = "20-7E,A0-24F,2BC,384-3CE,400-45F,490-4FF,1E00-1EF9,2013-2014,2018-201E,2026"


def cut(source: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    glyphs = set(font.getGlyphOrder())
    # The map reads no layout tables, so lining figures must be the usual ones.
    for table in font["cmap"].tables:
        for code in range(ord("0"), ord("9") + 1):
            if f"{table.cmap.get(code)}.lf" in glyphs:
                table.cmap[code] += ".lf"
    options = subset.Options(hinting=False, layout_features=[], name_IDs=["*"])
    options.drop_tables += ["GPOS", "GSUB", "GDEF", "kern", "FFTM"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(LETTERS))
    subsetter.subset(font)
    font.save(Path(__file__).parent / source.name)


if __name__ == "__main__":
    for path in sys.argv[1:]:
        cut(Path(path))
