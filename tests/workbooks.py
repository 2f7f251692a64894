"""Small xlsx workbooks, written by hand. A cell is text, a number, a truth value, or `Raw` XML."""

import io
import zipfile
from dataclasses import dataclass
from xml.sax.saxutils import escape

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
FORMATS = ["General", "d-mmm", "0%", '"$"#,##0.00', '0.0" kg"', "# ??/??", "#,##0.00\\ [$€-407]", '0" gp"']


@dataclass
class Raw:
    inner: str
    attributes: str = ""


def shown_as(number, code):
    return Raw(f"<v>{number}</v>", f's="{FORMATS.index(code)}"')


def _cell(value, place):
    if isinstance(value, str):
        value = Raw(f"<is><t>{escape(value)}</t></is>", 't="inlineStr"')
    elif not isinstance(value, Raw):
        value = Raw(f"<v>{value + 0}</v>", 't="b"' * isinstance(value, bool))
    return f'<c r="{place}" {value.attributes}>{value.inner}</c>'


@dataclass
class Sheet:
    name: str
    rows: list
    hidden: bool = False
    hidden_rows: tuple = ()
    hidden_columns: tuple = ()
    merges: tuple = ()
    comment: str = ""
    more_rows: str = ""

    def xml(self):
        columns = "".join(f'<col min="{n}" max="{n}" width="9" hidden="1"/>' for n in self.hidden_columns)
        rows = "".join(
            f'<row r="{r}" hidden="{int(r in self.hidden_rows)}">'
            + "".join(_cell(each, f"{chr(65 + c)}{r}") for c, each in enumerate(row) if each != "")
            + "</row>"
            for r, row in enumerate(self.rows, 1)
        )
        merges = "".join(f'<mergeCell ref="{each}"/>' for each in self.merges)
        return (
            f"<worksheet {_MAIN}>{columns and f'<cols>{columns}</cols>'}<sheetData>{rows}{self.more_rows}</sheetData>"
            f"{merges and f'<mergeCells>{merges}</mergeCells>'}</worksheet>"
        )


def _relations(*pairs):
    each = (f'<Relationship Id="r{i}" Type="{_RELS}/{kind}" Target="{to}"/>' for i, (kind, to) in enumerate(pairs))
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(each)}</Relationships>'


def xlsx(*sheets, strings=""):
    listed = "".join(
        f'<sheet name="{each.name}" sheetId="{i + 1}" r:id="r{i}" state="{"hidden" if each.hidden else "visible"}"/>'
        for i, each in enumerate(sheets)
    )
    codes = "".join(f"<numFmt numFmtId='{164 + i}' formatCode='{code}'/>" for i, code in enumerate(FORMATS))
    styles = "".join(f'<xf numFmtId="{164 + i}" applyNumberFormat="1"/>' for i in range(len(FORMATS)))
    paths = [("worksheet", f"worksheets/{i}.xml") for i in range(len(sheets))]
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/></Types>',
        "_rels/.rels": _relations(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELS}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _relations(*paths, ("styles", "styles.xml")),
        "xl/styles.xml": f"<styleSheet {_MAIN}><numFmts>{codes}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>",
        "xl/sharedStrings.xml": f"<sst {_MAIN}>{strings}</sst>",
    }
    for i, sheet in enumerate(sheets):
        parts[f"xl/worksheets/{i}.xml"] = sheet.xml()
        if sheet.comment:
            parts[f"xl/worksheets/_rels/{i}.xml.rels"] = _relations(("comments", f"../comments{i}.xml"))
            parts[f"xl/comments{i}.xml"] = (
                f'<comments {_MAIN}><authors><author/></authors><commentList><comment ref="A2" authorId="0">'
                f"<text><r><t>{sheet.comment}</t></r></text></comment></commentList></comments>"
            )
    return zipped(parts)


def zipped(parts):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return packed.getvalue()
