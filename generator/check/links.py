"""Check that each link and image leads somewhere, and that no page takes the place of one of Tripsheet's own."""

from generator.check.places import Finder
from generator.language.notation import listed
from generator.problems import Misread, Position, Problems, quoted
from generator.render.links import PORTRAIT_PIXELS, Links
from generator.render.routes import RESERVED
from generator.source.reading import Sources
from generator.source.schema.model import Passage

# Past this many in one text, more warnings would tell the reader nothing.
_MOST_WARNINGS = 200


def check_links(sources: Sources, links: Links, problems: Problems) -> None:
    """`links` are the GM's, so that a build for either audience reports the same."""
    for page in sources.pages:
        if page.address in RESERVED:
            message = f"{page.path} would be written to {page.address}.html, which is one of Tripsheet's own pages"
            problems.add("path-clash", Position(page.path), message, "Rename the file.")
    for document in sources.documents:
        for passage in document.passages:
            _check_references(passage, links, problems)
    for character in sources.characters:
        if portrait := character.keys.portrait:
            try:
                links.materials.asset(character.path.rpartition("/")[0], portrait.text, PORTRAIT_PIXELS)
            except Misread as fault:
                _report_image(portrait.text, fault, portrait.at, problems)


def _check_references(passage: Passage, links: Links, problems: Problems) -> None:
    finder, warnings = Finder(passage), 0
    for reference in links.converted(passage.prose).references:
        if warnings > _MOST_WARNINGS:
            return
        typed = reference.target
        try:
            links.follow(reference, passage.prose)
        except Misread as fault:
            warnings += 1
            at = finder.reference(reference)
            if reference.kind == "image" or fault.code == "limit":
                _report_image(typed, fault, at, problems)
            else:
                hint = problems.suggest(typed, links.targets.titles).strip() if reference.kind == "wiki" else ""
                problems.add("broken-link", at, f"the link to {quoted(typed)} leads nowhere: {fault.message}", hint)
        if reference.kind == "wiki" and (found := links.matches(typed)[0])[1:]:
            warnings += 1
            choices = [
                f"[[{each.noun}:{each.source.partition('/')[2].rpartition('.')[0] or each.title}]]"
                for each in found[:4]
            ]
            message = f"{quoted(typed)} names {len(found)} things, and the link leads to the first"
            problems.add("ambiguous-link", finder.reference(reference), message, f"Write {listed(choices, 'or')}")


def _report_image(typed: str, fault: Misread, at: Position, problems: Problems) -> None:
    code = "limit" if fault.code == "limit" else "bad-image"
    hint = "Check the name. The path starts from this file's folder." if fault.code == "missing" else ""
    problems.add(code, at, f"the image {quoted(typed)} can't be used: {fault.message}", hint)
