"""Take the slowest pages from the last build, if all that they are made from is the same."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from hashlib import sha256
from typing import Any, Protocol

from generator.render.sandbox import Templates
from generator.rules.catalog import Catalog, Prose
from generator.view.campaign import CampaignView

# Of the campaign, they may read all but its `LISTS`. Whatever else they show must be in their context, or be `prose`.
REUSED = ("character.html", "print/sheet.html", "rules/chapter.html")
LISTS = ("characters", "entries", "home", "pages", "downtime")
# This chapter lists the characters' own rules.
_ALWAYS_MADE = "house-rules"
Fill = Callable[[Prose, bool, bool], str]


class Store(Protocol):
    def key(self, *inputs: str | bytes) -> str: ...

    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, value: bytes) -> None: ...


class Reuse:
    """`shared` is what the templates know besides the view. `fill` gives a text's HTML, with its links as they are now.

    A campaign's own templates may read anything, so nothing of theirs is reused.
    """

    def __init__(self, store: Store | None, view: CampaignView, shared: object, fill: Fill) -> None:
        self._store, self._fill = store, fill
        self._shared = [getattr(view, each.name) for each in fields(view) if each.name not in LISTS], shared
        self._marks: dict[int, tuple[object, str]] = {}
        self._filled: list[tuple[str, str, bool, bool, str]] = []

    def prose(self, prose: Prose, anchors: bool, spoilers: bool) -> str:
        markup = self._fill(prose, anchors, spoilers)
        if self._store:
            self._filled.append((prose.text, prose.home, anchors, spoilers, _digest(markup)))
        return markup

    def render(self, templates: Templates, name: str, context: Mapping[str, Any], also: Callable[[], object]) -> str:
        """`also` gives what the page shows of the campaign's lists and files."""
        self._filled.clear()
        if not self._store or name not in REUSED or context.get("chapter") == _ALWAYS_MADE:
            return templates.render(name, **context)
        shared, known = self._remembered(self._shared), len(self._marks)
        key = self._store.key("page", name, shared, self._mark((context, also())))
        while len(self._marks) > known:
            self._marks.popitem()
        if saved := self._store.get(key):
            filled, markup = json.loads(saved)
            if all(_digest(self._fill(Prose(text, home), *how)) == was for text, home, *how, was in filled):
                return str(markup)
        markup = templates.render(name, **context)
        self._store.put(key, json.dumps([self._filled, markup]).encode())
        return str(markup)

    def _remembered(self, value: object) -> str:
        if id(value) not in self._marks:
            inner = [getattr(value, each.name) for each in fields(value)] if is_dataclass(value) else value
            self._marks[id(value)] = value, type(value).__name__ + _digest(self._mark(inner))
        return self._marks[id(value)][1]

    def _mark(self, value: object) -> str:
        """Like `repr`, but the same in every process."""
        if value is None or isinstance(value, (str, int, bytes)):
            return repr(value)
        if isinstance(value, (tuple, list, Catalog)):
            return f"[{','.join(map(self._mark, value))}]"
        if isinstance(value, (frozenset, set)):
            return f"{{{','.join(sorted(map(self._mark, value)))}}}"
        if isinstance(value, dict):
            return self._mark(list(value.items()))
        return self._remembered(value) if is_dataclass(value) else repr(value)


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
