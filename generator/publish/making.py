"""Check a campaign beyond its rules, and make its site in memory. Nothing here writes to the disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from generator.check.glyphs import check_letters
from generator.check.gm_folders import check_gm_folders
from generator.check.links import check_links
from generator.check.public import Public
from generator.check.secrets import check_hidden_names
from generator.folder.bundled import theme_files
from generator.folder.decoding import decode
from generator.folder.opening import load_files
from generator.folder.walking import Files
from generator.language.letters import lines_of
from generator.language.public_text import public_markdown
from generator.problems import CampaignError, Position, Problem, UsageError, quoted
from generator.publish.cache import Cache
from generator.publish.materials import Materials
from generator.publish.options import Options, Progress, no_progress
from generator.publish.workers import Workers
from generator.render.links import Links
from generator.render.pdf.parts import Press, Site
from generator.render.theme import TEMPLATES, TemplateFault, Theme
from generator.replay.records import Chronicle
from generator.replay.secrecy import without_secrets
from generator.source.layout import kind_of
from generator.view.campaign import campaign_view
from generator.view.reference import reference_of
from generator.view.targets import targets_of

if TYPE_CHECKING:
    from generator.render.site import SiteMaker


class Making:
    """A campaign that is loaded and checked, with its texts converted."""

    def __init__(
        self,
        files: Files,
        cache: Cache,
        workers: Workers | None = None,
        progress: Progress = no_progress,
        after: str | None = None,
    ) -> None:
        loaded = load_files(files).after(after)
        self.sources, self.chronicle, self.problems = loaded.sources, loaded.chronicle, loaded.problems
        self._paths = {path.partition("/")[2]: path for path in files.data if kind_of(path) == "template"}
        self.theme = self._theme(files)
        self.materials = Materials(files.root, cache, self.sources.settings.keys, self.theme.fonts)
        if self.chronicle.past:
            # A page may well link to what hadn't happened yet. Today's build reports the links that are really broken.
            self.problems.muted.add("broken-link")
        texts = (passage.prose.text for document in self.sources.documents for passage in document.passages)
        self.materials.convert(
            (each for text in texts for each in (text, public_markdown(text))), workers or Workers(), progress
        )
        links = self._check_links()
        check_letters(self.sources, self.theme.fonts, self.problems)
        check_gm_folders(self.sources.settings.keys, files.data, self.materials.attachments, self.problems)
        check_hidden_names(self.sources, links, self.problems)

    @cached_property
    def _public(self) -> Chronicle:
        return without_secrets(self.chronicle)

    def check(self, strict: bool) -> tuple[Problem, ...]:
        """Only a campaign with templates of its own can fail in rendering, so only such a one is rendered."""
        if self.theme.own_templates:
            self.site(Options(gm=True), trial=True)
        return self.problems.verdict(strict)

    def site(self, options: Options, trial: bool = False) -> Site:
        """Raises `CampaignError` if the campaign has errors, its templates included. A `trial` decodes no image."""
        self.problems.verdict()
        if not trial:
            self.materials.decode_images()
            self._report_damaged_images()
        maker = self._maker(options)
        with self._rendering():
            files, prints = maker.make()
        return Site(files | maker.links.media, prints, Press.of(self.theme), maker.links.media)

    def one_print(self, what: str, options: Options) -> Site:
        """A site of just the PDF with this name or path. Nothing else is rendered, and no other image is decoded."""
        from generator.render.pdf.choosing import paths_named, unknown

        self.problems.verdict()
        self.materials.decode_on_demand()
        maker = self._maker(options)
        plans = maker.plans()
        paths = paths_named(what, plans)
        if not paths and not options.gm and paths_named(what, self._maker(Options(gm=True)).plans()):
            raise UsageError(f"{quoted(what)} is hidden from the players. Add --gm to print the GM's copy.")
        if not paths:
            raise unknown(what, plans)
        if paths[1:]:
            raise UsageError(f"{quoted(what)} could be {' or '.join(paths)}. Give one of those paths.")
        with self._rendering():
            prints = {paths[0]: plans[paths[0]].rendered()}
        self._report_damaged_images()
        return Site({}, prints, Press.of(self.theme), maker.links.media)

    def _maker(self, options: Options) -> "SiteMaker":
        from generator.publish.compiled_templates import CompiledTemplates
        from generator.render.site import SiteMaker

        chronicle = self.chronicle if options.gm else self._public
        view = campaign_view(chronicle, options.paper)
        links = Links(self.materials, targets_of(chronicle, view.rules), options.gm, options.pdf, view.tags)
        return SiteMaker(view, self.theme, links, options.pdf, CompiledTemplates(self.materials.cache))

    @contextmanager
    def _rendering(self) -> Iterator[None]:
        """A template's fault becomes a problem at its line."""
        try:
            yield
        except TemplateFault as fault:
            source = "".join(self.theme.own.get(fault.name, b"").decode().split("\n")[fault.line - 1 : fault.line])
            path, column = (
                self._paths.get(fault.name, f"templates/{fault.name}"),
                len(source) - len(source.lstrip()) + 1,
            )
            self.problems.add(
                "template", Position(path, fault.line, column, len(source.strip()), source), fault.message
            )
            raise CampaignError(self.problems.in_order()) from None

    def _report_damaged_images(self) -> None:
        if self.materials.any_proved_damaged():
            self._check_links()

    def _check_links(self) -> Links:
        links = Links(self.materials, targets_of(self.chronicle, reference_of(self.chronicle)), gm=True)
        check_links(self.sources, links, Public(lambda: self._public, self.materials), self.problems)
        return links

    def _theme(self, files: Files) -> Theme:
        built_in = theme_files()
        own = {name: files.data[path] for name, path in self._paths.items() if files.data[path] != built_in.get(name)}
        for name in [name for name in own if name.lower().endswith((*TEMPLATES, ".css"))]:
            decoded = decode(self._paths[name], own[name], self.problems)
            own[name] = "\n".join(lines_of(decoded.text if decoded else "")).encode()
        return Theme(built_in, own)
