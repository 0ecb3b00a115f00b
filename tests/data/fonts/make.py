#!/usr/bin/env python3
"""Makes the tests' fonts with fonttools. Each glyph is a block, so its width tells which font set it."""

from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from fontTools.ttLib.tables.otTables import PaintFormat
from fontTools.ttLib.tables.TupleVariation import TupleVariation

HERE = Path(__file__).parent
EM = 1000
# Far from DejaVu's 730, so that digits which are centred as DejaVu's would show.
HEIGHT = 500
TEXT = " 0123456789AH一二三、。"
EMOJI = " 0123456789\u200d\u20e3🟥🟦🟩🟨"
RED, BLUE, GREEN = range(3)


def name(character: str) -> str:
    return f"u{ord(character):04X}"


def block(pen: Any, width: int) -> Any:
    """Draws it in the middle of the em."""
    left, right = (EM - width) // 2, (EM + width) // 2
    if width > 0:
        pen.moveTo((left, 0))
        for corner in (left, HEIGHT), (right, HEIGHT), (right, 0):
            pen.lineTo(corner)
        pen.closePath()
    return pen


def font(family: str, characters: str, widths: dict[str, int], weight: int = 400, cff: bool = False) -> FontBuilder:
    widths = {".notdef": 0} | dict.fromkeys(map(name, characters), 0) | widths
    builder = FontBuilder(EM, isTTF=not cff)
    # No dates, so that each run makes the same bytes.
    builder.font.recalcTimestamp = False
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(widths))
    builder.setupCharacterMap({ord(character): name(character) for character in characters})
    postscript_name = f"{family.replace(' ', '')}-{weight}"
    if cff:
        strings = {glyph: block(T2CharStringPen(EM, None), width).getCharString() for glyph, width in widths.items()}
        builder.setupCFF(postscript_name, {}, strings, {})
    else:
        builder.setupGlyf({glyph: block(TTGlyphPen(None), width).glyph() for glyph, width in widths.items()})
    builder.setupHorizontalMetrics({glyph: (EM, (EM - width) // 2) for glyph, width in widths.items()})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    names = {"familyName": family, "styleName": "Regular", "psName": postscript_name}
    notices = {"copyright": "Copyright the xsolve authors", "licenseDescription": "MIT OR Apache-2.0"}
    builder.setupNameTable(names | notices, mac=False)
    builder.setupOS2(usWeightClass=weight, fsType=0)
    builder.setupPost(keepGlyphNames=False)
    return builder


def text(family: str, width: int, weight: int = 400, cff: bool = False) -> FontBuilder:
    return font(family, TEXT, dict.fromkeys(map(name, TEXT.strip()), width), weight, cff)


def variable() -> FontBuilder:
    """A block is as wide as the weight, which is thin by default."""
    builder = text("Blocks Variable", 100, weight=100)
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    corners_and_phantoms = [(-400, 0)] * 2 + [(400, 0)] * 2 + [(0, 0)] * 4
    heavy = [TupleVariation({"wght": (0, 1, 1)}, corners_and_phantoms)]
    builder.setupGvar({name(character): heavy for character in TEXT.strip()})
    return builder


def emoji(paints: list[Any]) -> FontBuilder:
    """As in real ones, the colour glyphs have no outlines, and the digits are for keycaps. 🟥‍🟦 joins into 🟩."""
    digits = dict.fromkeys(map(name, "0123456789"), 100)
    builder = font("Blocks Emoji", EMOJI, digits | {"wide": 800, "narrow": 400})
    builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1), (0, 1, 0, 1)]])
    builder.setupCOLR(dict(zip(map(name, "🟥🟦🟩🟨"), paints)))
    builder.addOpenTypeFeatures("feature ccmp { sub u1F7E5 u200D u1F7E6 by u1F7E9; } ccmp;")
    return builder


def filled(glyph: str, paint: dict[str, Any]) -> dict[str, Any]:
    return {"Format": PaintFormat.PaintGlyph, "Glyph": glyph, "Paint": paint}


def solid(glyph: str, colour: int) -> dict[str, Any]:
    return filled(glyph, {"Format": PaintFormat.PaintSolid, "PaletteIndex": colour, "Alpha": 1})


def red_to_blue(kind: PaintFormat, **geometry: int) -> dict[str, Any]:
    return filled("wide", {"Format": kind, "ColorLine": {"ColorStop": [(0, RED), (1, BLUE)]}, **geometry})


def main() -> None:
    text("Blocks", 300).save(HERE / "regular.ttf")
    text("Blocks", 600, weight=700).save(HERE / "bold.ttf")
    text("Blocks CFF", 450, cff=True).save(HERE / "cff.otf")
    variable().save(HERE / "variable.ttf")

    regions = TTCollection()
    regions.fonts = [text("Blocks JP", 200).font, text("Blocks SC", 500).font, text("Blocks TC", 800).font]
    regions.save(HERE / "regions.ttc")

    red_around_blue = [("wide", RED), ("narrow", BLUE)]
    emoji([red_around_blue, [("wide", BLUE)], [("wide", GREEN)], [("narrow", RED)]]).save(HERE / "colr0.ttf")

    linear = red_to_blue(PaintFormat.PaintLinearGradient, x0=100, y0=0, x1=900, y1=0, x2=100, y2=500)
    radial = red_to_blue(PaintFormat.PaintRadialGradient, x0=500, y0=250, r0=0, x1=500, y1=250, r1=400)
    green_cut_to_narrow = {
        "Format": PaintFormat.PaintComposite,
        "CompositeMode": "src_in",
        "SourcePaint": solid("wide", GREEN),
        "BackdropPaint": solid("narrow", RED),
    }
    sweep = red_to_blue(PaintFormat.PaintSweepGradient, centerX=500, centerY=250, startAngle=0, endAngle=360)
    emoji([linear, radial, green_cut_to_narrow, sweep]).save(HERE / "colr1.ttf")


if __name__ == "__main__":
    main()
