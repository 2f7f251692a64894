"""Join finished PDFs into one, keeping their links, their bookmarks and the tags that screen readers follow."""

from io import BytesIO

from pikepdf import Array, Dictionary, Name, NameTree, NumberTree, Object, OutlineItem, Pdf

from generator.render.pdf.page_numbers import renumber, saved


def bind(title: str, parts: list[bytes]) -> bytes:
    with Pdf.new() as book:
        root = book.make_indirect(Dictionary(Type=Name.StructTreeRoot))
        document = book.make_indirect(Dictionary(Type=Name.StructElem, S=Name.Document, P=root, K=Array()))
        parents, bookmarks = Array(), []
        for data in parts:
            with Pdf.open(BytesIO(data)) as part:
                bookmarks += _bookmarks(part, part.open_outline().root, len(book.pages))
                _append(book, part, document, parents)
        root.K = Array([document])
        root.ParentTree = book.make_indirect(Dictionary(Nums=parents))
        book.Root.StructTreeRoot = root
        book.Root.MarkInfo = Dictionary(Marked=True)
        book.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True)
        book.Root.Lang = "en"
        book.docinfo[Name.Title] = title
        with book.open_outline() as outline:
            outline.root.extend(bookmarks)
        renumber(book)
        return saved(book)


def _append(book: Pdf, part: Pdf, document: Dictionary, parents: Array) -> None:
    """Pages and links find their tags by number, so the part's numbers move up past those already in the book."""
    offset = int(parents[-2]) + 1 if len(parents) else 0
    # Two sheets may both have a heading "History", so links lose their names and point straight at their places.
    inward: list[tuple[Object, Object]] = []
    for page in part.pages:
        page.obj.StructParents = int(page.obj.StructParents) + offset
        for link in page.obj.get("/Annots", ()):
            if Name.StructParent in link:
                link.StructParent = int(link.StructParent) + offset
            if Name.Dest in link:
                inward.append((link, NameTree(part.Root.Names.Dests, auto_repair=False)[str(link.Dest)]))
                del link.Dest
    book.pages.extend(part.pages)
    for link, (target, *where) in inward:
        book.copy_foreign(link).Dest = Array([book.copy_foreign(target), *where])
    tags = book.copy_foreign(part.Root.StructTreeRoot)
    for element in tags.K:
        element.S, element.P = Name.Part, document
        document.K.append(element)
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
