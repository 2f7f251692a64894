"""Join finished PDFs into one, keeping their bookmarks and the tags that screen readers follow."""

from io import BytesIO

from pikepdf import Array, Dictionary, Name, NumberTree, ObjectStreamMode, OutlineItem, Pdf


def bind(title: str, parts: list[bytes]) -> bytes:
    with Pdf.new() as book:
        root = book.make_indirect(Dictionary(Type=Name.StructTreeRoot, K=Array()))
        parents, bookmarks = Array(), []
        for data in parts:
            with Pdf.open(BytesIO(data)) as part:
                bookmarks += _bookmarks(part, part.open_outline().root, len(book.pages))
                _append(book, part, root, parents)
        root.ParentTree = book.make_indirect(Dictionary(Nums=parents))
        book.Root.StructTreeRoot = root
        book.Root.MarkInfo = Dictionary(Marked=True)
        book.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True)
        book.Root.Lang = "en"
        book.docinfo[Name.Title] = title
        with book.open_outline() as outline:
            outline.root.extend(bookmarks)
        output = BytesIO()
        book.save(output, deterministic_id=True, min_version="1.7", object_stream_mode=ObjectStreamMode.generate)
        return output.getvalue()


def _append(book: Pdf, part: Pdf, root: Dictionary, parents: Array) -> None:
    """Pages and links find their tags by number, so the part's numbers move up past those already in the book."""
    offset = int(parents[-2]) + 1 if len(parents) else 0
    for page in part.pages:
        for holder, key in (
            (page.obj, Name.StructParents),
            *((a, Name.StructParent) for a in page.obj.get("/Annots", ())),
        ):
            if key in holder:
                holder[key] = int(holder[key]) + offset
    book.pages.extend(part.pages)
    tags = book.copy_foreign(part.Root.StructTreeRoot)
    for element in tags.K:
        element.P = root
        root.K.append(element)
    for number, elements in sorted(NumberTree(tags.ParentTree, auto_repair=False).items(), key=lambda pair: pair[0]):
        parents.append(number + offset)
        parents.append(elements)


def _bookmarks(part: Pdf, items: list[OutlineItem], first_page: int) -> list[OutlineItem]:
    pages = {page.obj.objgen: number for number, page in enumerate(part.pages, first_page)}
    copies = []
    for item in items:
        copies.append(OutlineItem(item.title, pages[item.destination[0].objgen]))  # type: ignore[index]
        copies[-1].children.extend(_bookmarks(part, item.children, first_page))
        copies[-1].is_closed = True
    return copies
