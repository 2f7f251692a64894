"""Stamp page numbers on a finished PDF.

A page's number is the last of its content streams. So one layout serves alone and in any binding, where only that
stream is replaced.
"""

from functools import lru_cache
from io import BytesIO

from fontTools import subset
from pikepdf import Array, Dictionary, Name, ObjectStreamMode, Pdf

_LETTERS = "page 0123456789"
_CODES = range(ord(min(_LETTERS)), ord(max(_LETTERS)) + 1)
# In points, to match the foot of the page in css/print.css.
_SIZE, _RIGHT, _BASELINE = 8, 39.7, 20


def numbered(data: bytes, font: bytes) -> bytes:
    with Pdf.open(BytesIO(data)) as pdf:
        embedded = pdf.make_indirect(_font(pdf, font))
        for page in pdf.pages:
            page.Resources.Font = Dictionary({**page.Resources.get("/Font", {}), "/PageNumber": embedded})
            page.Contents = Array([pdf.make_stream(b"q\n"), page.Contents, pdf.make_stream(b"")])
        renumber(pdf)
        return saved(pdf)


def renumber(pdf: Pdf) -> None:
    """Count from 1 through pages that `numbered` has stamped."""
    for number, page in enumerate(pdf.pages, 1):
        text, widths = f"page {number}", page.Resources.Font.PageNumber.Widths
        length = sum(int(widths[_CODES.index(ord(letter))]) for letter in text) * _SIZE / 1000
        left = float(page.mediabox[2]) - _RIGHT - length
        stamp = f"\nQ /Artifact BMC .267 g BT /PageNumber {_SIZE} Tf {left:.2f} {_BASELINE} Td ({text}) Tj ET EMC"
        page.Contents[-1] = pdf.make_stream(stamp.encode())


def saved(pdf: Pdf) -> bytes:
    output = BytesIO()
    pdf.save(output, deterministic_id=True, min_version="1.7", object_stream_mode=ObjectStreamMode.generate)
    return output.getvalue()


def _font(pdf: Pdf, data: bytes) -> Dictionary:
    font = Dictionary(Type=Name.Font, Encoding=Name.WinAnsiEncoding, FirstChar=_CODES[0], LastChar=_CODES[-1])
    try:
        outlines, widths = _cut_down(data)
    except Exception:  # A campaign's own font can be damaged in any way. Every PDF reader has Helvetica.
        font.Subtype, font.BaseFont = Name.Type1, Name.Helvetica
        font.Widths = Array(278 if chr(code) == " " else 556 for code in _CODES)
        return font
    font.Subtype, font.BaseFont, font.Widths = Name.TrueType, Name("/DIGITS+PageNumber"), Array(widths)
    shape = Dictionary(Flags=32, FontBBox=[0, -250, 1000, 750], Ascent=750, Descent=-250, CapHeight=660, StemV=80)
    shape.Type, shape.FontName, shape.ItalicAngle = Name.FontDescriptor, font.BaseFont, 0
    shape.FontFile2 = pdf.make_stream(outlines, Length1=len(outlines))
    font.FontDescriptor = pdf.make_indirect(shape)
    return font


@lru_cache(maxsize=1)
def _cut_down(data: bytes) -> tuple[bytes, tuple[int, ...]]:
    """A TrueType font with only the letters of a page number, and their widths in thousandths of an em."""
    options = subset.Options(hinting=False)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "BASE"]
    font = subset.load_font(BytesIO(data), options, dontLoadGlyphNames=True)
    cutter = subset.Subsetter(options)
    cutter.populate(text=_LETTERS)
    cutter.subset(font)
    font.save(output := BytesIO())
    glyphs, scale = font.getBestCmap(), 1000 / font["head"].unitsPerEm
    widths = (font["hmtx"][glyphs[code]][0] if chr(code) in _LETTERS else 0 for code in _CODES)
    return output.getvalue(), tuple(round(width * scale) for width in widths)
