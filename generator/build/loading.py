"""Read, replay and check a campaign, and make its site in memory. Nothing here writes to the disk."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from generator.build.cache import Cache
from generator.build.links import Links
from generator.build.options import Options, Progress, no_progress
from generator.build.proofread import documents, proofread
from generator.build.shelf import Shelf
from generator.build.workers import Workers
from generator.render.prints import Press, Site
from generator.replay.journal import replay
from generator.replay.records import Chronicle
from generator.replay.secrecy import without_secrets
from generator.source.asides import public_markdown
from generator.source.campaign import Sources, read_sources
from generator.source.decoding import decode
from generator.source.files import File, Files
from generator.source.problems import CampaignError, Misread, Position, Problem, Problems
from generator.view.campaign import campaign_view
from generator.view.reference import reference_of
from generator.view.targets import targets_of

if TYPE_CHECKING:
    from generator.render.theme import TemplateFault

_TEXT = (".html", ".xml", ".css")
_FONTS = (".ttf", ".otf")


@dataclass(frozen=True)
class Loaded:
    """`own_theme` has the campaign's theme files that differ from Tripsheet's."""

    sources: Sources
    chronicle: Chronicle
    shelf: Shelf
    built_in_theme: Mapping[str, bytes]
    own_theme: Mapping[str, File]
    problems: Problems


def load(
    files: Files,
    theme: Mapping[str, bytes],
    cache: Cache,
    workers: Workers | None = None,
    progress: Progress = no_progress,
) -> Loaded:
    problems = files.problems
    sources = read_sources(files)
    chronicle = replay(sources, problems)
    shelf = Shelf(files.root, cache)
    texts = (passage.prose.text for document in documents(sources) for passage in document.passages)
    shelf.convert((each for text in texts for each in (text, public_markdown(text))), workers or Workers(), progress)
    loaded = Loaded(sources, chronicle, shelf, theme, _own_theme(files, theme), problems)
    _proofread(loaded)
    return loaded


def _proofread(loaded: Loaded) -> None:
    chronicle, shelf, problems = loaded.chronicle, loaded.shelf, loaded.problems
    theme = (*loaded.built_in_theme.items(), *((name, file.data) for name, file in loaded.own_theme.items()))
    fonts = [data for name, data in theme if name.lower().endswith(_FONTS)]
    proofread(loaded.sources, Links(shelf, targets_of(chronicle, reference_of(chronicle))), fonts, problems)


def _own_theme(files: Files, theme: Mapping[str, bytes]) -> dict[str, File]:
    own = {}
    for file in files.templates:
        name = file.path.partition("/")[2]
        try:
            if theme.get(name) != file.data:
                text = name.lower().endswith(_TEXT)
                own[name] = File(file.path, "\n".join(decode(file, files.problems).lines()).encode()) if text else file
        except Misread as fault:
            files.problems.misread(fault, Position(file.path))
    return own


def make_site(loaded: Loaded, options: Options, trial: bool = False) -> Site:
    """Raises `CampaignError` if the campaign has errors, its templates included. A `trial` decodes no image."""
    from generator.build.compiled import CompiledTemplates
    from generator.render.site import SiteMaker
    from generator.render.theme import TemplateFault, Theme

    loaded.problems.verdict()
    if not trial and not loaded.shelf.decode_images():
        _proofread(loaded)
    chronicle = loaded.chronicle if options.gm else without_secrets(loaded.chronicle)
    view = campaign_view(chronicle, options.paper)
    theme = Theme(loaded.built_in_theme, {name: file.data for name, file in loaded.own_theme.items()})
    links = Links(loaded.shelf, targets_of(chronicle, view.rules), options.pdf)
    try:
        files, prints = SiteMaker(view, theme, links, options.pdf, CompiledTemplates(loaded.shelf.cache)).make()
    except TemplateFault as fault:
        _report(fault, loaded)
        raise CampaignError(loaded.problems.in_order()) from None
    static = {f"assets/{name}": data for name, data in theme.static("print").items()}
    return Site(files | links.media, prints, Press(theme.stylesheet("print"), static), links.media)


def _report(fault: "TemplateFault", loaded: Loaded) -> None:
    file = loaded.own_theme.get(fault.name) or File(f"templates/{fault.name}", b"")
    lines = file.data.decode().split("\n")
    source = lines[fault.line - 1] if fault.line <= len(lines) else ""
    indent = len(source) - len(source.lstrip())
    loaded.problems.add(
        "template", Position(file.path, fault.line, indent + 1, len(source.strip()), source), fault.message
    )


def check(loaded: Loaded, strict: bool) -> tuple[Problem, ...]:
    """Only a campaign with templates of its own can fail in rendering, so only such a one is rendered."""
    if any(name.endswith(_TEXT[:2]) for name in loaded.own_theme):
        make_site(loaded, Options(gm=True), trial=True)
    return loaded.problems.verdict(strict)
