"""Make every page of the site from one view."""

import html
import json
from datetime import date
from functools import partial
from typing import Any

from jinja2 import BytecodeCache
from markupsafe import Markup

from generator.render import addresses, charts
from generator.render.backlinks import backlinks
from generator.render.builder import builder_script
from generator.render.embeds import Embedding
from generator.render.links import Links
from generator.render.markdown.converted import Destination
from generator.render.pdf.contents import plans_of
from generator.render.pdf.parts import Plan, Print
from generator.render.routes import PDFS, Frame, pages_beside, pdf_address
from generator.render.sandbox import Templates
from generator.render.search import search_script
from generator.render.theme import Theme
from generator.rules.catalog import Prose
from generator.rules.odds import Odds
from generator.version import VERSION
from generator.view.campaign import CampaignView
from generator.view.characters import CharacterView, Picture
from generator.view.encounters import encounter_of
from generator.view.jobs import PERIODS, Offer, offers
from generator.view.shopping import prospects
from generator.view.tracking import tracker_table

_FEED_ENTRIES = 50
_TEASER = 200
_FEWEST_HEADINGS = 3
# Atom demands a date, and a build may not look at the clock.
_UNDATED = date(1970, 1, 1)


class SiteMaker:
    def __init__(
        self, view: CampaignView, theme: Theme, links: Links, pdfs: bool, compiled: BytecodeCache | None
    ) -> None:
        self.view, self.links, self.pdfs = view, links, pdfs
        self.files: dict[str, bytes] = {}
        self.backlinks = backlinks(view, links.converted, links.resolve)
        self.routes = pages_beside({each.address for each in view.pages})
        wanted = {"Pages": view.pages, "Print": pdfs}
        names = {
            "campaign": view,
            "rules": view.rules,
            "house": view.rules.house,
            "rule_set": view.rules.house.rule_set,
            "EP": view.rules.house.rule_set.unit,
            "calendar": view.calendar,
            "titles": {each.address: each.title for each in view.entries},
            "changes_to": view.rules.changed,
            "pdfs": pdfs,
            "menu": [each for each in self.routes.values() if wanted.get(each.label, True)],
            "table_aids": list(PDFS.values()),
            "version": VERSION,
            "periods": PERIODS,
            "link": addresses.link,
            "pdf_address": pdf_address,
            "page_id": addresses.page_id,
            "prose": self._prose,
            "teaser": self._teaser,
            "sections": self._sections,
            "outline": self._outline,
            "portrait": self._portrait,
            "offers": self._offers,
            "prospects": lambda character: prospects(character, view.rules.book, view.calendar),
            "fortunes": partial(charts.fortunes, calendar=view.calendar),
            "timelines": partial(charts.timelines, calendar=view.calendar),
            "pay_against_death": charts.pay_against_death,
        }
        self.templates = Templates(theme, compiled, names)

    def make(self) -> tuple[dict[str, bytes], dict[str, Print]]:
        """The files of the site, and its PDFs. Raises `TemplateFault`."""
        view, files, theme = self.view, self.files, self.templates.theme
        self.templates.check_own()
        self._page(
            "index.html",
            Frame("index", view.title, self._teaser(view.description, view.home.text if view.home else None)),
        )
        for template, route in self.routes.items():
            self._page(f"{template}.html", Frame(route.address, route.title))
        chapters = {
            name: self._page("rules/chapter.html", Frame(f"rules/{name}", title), chapter=name)
            for name, title in view.rules.chapters.items()
        }
        for each in view.characters:
            image = self._portrait(each)
            page = self._frame(each.address, each.name, each.gm_only, each.background, image.href if image else "")
            self._page("character.html", page, character=each)
        neighbours = zip([None, *view.entries], view.entries, [*view.entries[1:], None], strict=False)
        for earlier, entry, later in neighbours:
            page = self._frame(entry.address, entry.title, entry.gm_only, next(iter(entry.texts), None))
            self._page("entry.html", page, entry=entry, earlier=earlier, later=later)
        self._notes()
        if view.url:
            files["feed.xml"] = self._feed().encode()
        files.update({f"assets/{name}": data for name, data in theme.static("screen").items()})
        files["assets/site.css"] = theme.stylesheet("screen").encode()
        files["assets/search-data.js"] = search_script(view, self.links.converted, chapters, self.routes.values())
        files["assets/builder-data.js"] = builder_script(view)
        return files, {path: plan.rendered() for path, plan in self.plans().items()} if self.pdfs else {}

    def plans(self) -> dict[str, Plan]:
        return dict(plans_of(self.view, self.templates, self.links))

    def _notes(self) -> None:
        """The campaign's own pages, and the lists of their folders and tags."""
        homes = {note.address: folder for folder in self.view.folders.values() for note in folder.notes}
        for folder in self.view.folders.values():
            if folder.parent:
                self._page(
                    "lists/folder.html", Frame(folder.address, folder.name, gm_only=folder.gm_only), folder=folder
                )
        for text in self.view.pages:
            page = self._frame(text.address, text.title, text.gm_only, text.text)
            if text.foes:
                fight = encounter_of(text, self.view)
                tracker = tracker_table(fight, self.view) if self.view.gm else None
                self._page("encounter.html", page, text=text, folder=homes[text.address], fight=fight, tracker=tracker)
            else:
                self._page("page.html", page, text=text, folder=homes[text.address])
        for tag in self.view.tags.values():
            template, title = ("lists/tag.html", f"#{tag.path}") if tag.parent else ("lists/tags.html", tag.name)
            self._page(template, Frame(tag.address, title, gm_only=tag.gm_only), tag=tag)

    def _frame(self, address: str, title: str, gm_only: bool, text: Prose | None, image: str = "") -> Frame:
        return Frame(address, title, self._teaser(text), gm_only, image, self.backlinks.get(address, ()))

    def _page(self, template: str, page: Frame, **context: Any) -> str:
        markup = self.templates.render(template, page=page, paper=False, **context)
        self.files[f"{page.address}.html"] = addresses.for_screen(markup, page.address).encode()
        return markup

    def _feed(self) -> str:
        dated, day = [], min((entry.date for entry in self.view.entries if entry.date), default=_UNDATED)
        for entry in self.view.entries:
            day = entry.date or day
            dated.append((entry, day))
        latest = dated[: -_FEED_ENTRIES - 1 : -1]
        markup = self.templates.render("feed.xml", entries=latest, updated=max((d for _, d in dated), default=day))
        return addresses.absolute(markup, html.escape(self.view.url))

    def _prose(self, prose: Prose | None, anchors: bool = False, spoilers: bool = True) -> Markup:
        if not isinstance(prose, Prose):
            return Markup()
        return Markup(Embedding(self.links, spoilers).html(prose, anchors))

    def _teaser(self, *texts: Prose | None) -> str:
        plain = next((self.links.converted(text).own_words for text in texts if isinstance(text, Prose)), "")
        return plain if len(plain) <= _TEASER else plain[:_TEASER].rsplit(" ", 1)[0].rstrip(",.;:") + "…"

    def _sections(self, prose: Prose | None) -> list[tuple[str, str]]:
        headings = self.links.converted(prose).headings if isinstance(prose, Prose) else ()
        return [(anchor, title) for level, anchor, title in headings if level == 2]

    def _outline(self, prose: Prose | None) -> list[tuple[bool, str, str]]:
        """Each heading of the two top levels: whether it is of the lower, its anchor and its text."""
        headings = self.links.converted(prose).headings if isinstance(prose, Prose) else ()
        if len(headings) < _FEWEST_HEADINGS:
            return []
        levels = sorted({level for level, _, _ in headings})[:2]
        return [(level != levels[0], anchor, title) for level, anchor, title in headings if level in levels]

    def _offers(self, character: CharacterView) -> list[Offer]:
        """The odds take longer than all else on a character's pages, so they are remembered."""
        jobs = list(self.view.rules.book.jobs)

        def work_out() -> bytes:
            return json.dumps([[vars(odds) for odds in offer.periods] for offer in offers(character, jobs)]).encode()

        saved = self.links.materials.remember(
            repr((character.prospect, [(job.pay, job.risk) for job in jobs])), work_out
        )
        return [
            Offer(job, [Odds(**each) for each in periods]) for job, periods in zip(jobs, json.loads(saved), strict=True)
        ]

    def _portrait(self, character: CharacterView) -> Destination | None:
        return self.links.portrait(character.portrait) if isinstance(character.portrait, Picture) else None
