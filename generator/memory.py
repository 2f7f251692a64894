"""What each step gave the last time, so that after a save only what depends on it is worked out again.

A step's result must follow from its item and from what it says it depends on. No one may change a result.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, count
from operator import is_not
from typing import Any, TypeVar

K = TypeVar("K")
T = TypeVar("T")
R = TypeVar("R")
# These are compared by value. Anything else must be the very same object, which is quicker to tell, and never wrong.
_PLAIN = (str, bytes, int, tuple, list, frozenset, dict)


class Memory:
    """It holds only the last run of each step, so it doesn't grow. One that doesn't `keep` just does the work."""

    def __init__(self, keeps: bool = True) -> None:
        self.keeps = keeps
        self._steps: dict[str, tuple[tuple[object, ...], Any]] = {}

    def part(self, name: str) -> "Memory":
        """For a second use of the same steps, such as that of another audience."""
        return self.last(name, Memory) if self.keeps else self

    def last(self, step: str, work: Callable[[], R], *depends: object) -> R:
        found: R | None = self.recall(step, *depends)
        return self.keep(step, work() if found is None else found, *depends)

    def each(self, step: str, work: Callable[[T], R], items: Iterable[T], *depends: object) -> list[R]:
        """The result for each item, which is known by its identity."""
        if not self.keeps:
            return list(map(work, items))
        items = list(items)
        last: tuple[list[T], list[Any]] = self.recall(step, *depends) or ([], [])
        before, results = last
        # The old items are held until the end, so that no other object can come by one of their ids.
        known = {id(before[i]): results[i] for i in _differences(before, items)}
        results = (results + [None] * len(items))[: len(items)]
        for i in _differences(items, before):
            results[i] = known[id(items[i])] if id(items[i]) in known else work(items[i])
        self.keep(step, (items, results), *depends)
        return results

    def each_steady(
        self, step: str, work: Callable[[T], R], is_steady: Callable[[T], bool], items: Sequence[T], *depends: object
    ) -> list[R]:
        """Like `each`, but an item that isn't steady depends on more than is said, and is worked on every time."""
        if not self.keeps:
            return list(map(work, items))
        kept = self.each(step, lambda item: work(item) if is_steady(item) else None, items, *depends)
        return [work(item) if found is None else found for item, found in zip(items, kept, strict=True)]

    def by_key(self, step: str, work: Callable[[K, T], R], items: Mapping[K, T], *depends: object) -> dict[K, R]:
        """The result for each key and its value, which is known by equality."""
        last: tuple[Mapping[K, T], dict[K, R]] = self.recall(step, *depends) or ({}, {})
        (before, known), keys = last, list(items)
        if keys == list(before):
            results = dict(known)
            keys = [keys[i] for i in _differences(list(items.values()), list(before.values()))]
        else:
            results = {}
        for key in keys:
            results[key] = known[key] if key in before and before[key] == items[key] else work(key, items[key])
        self.keep(step, (items, results), *depends)
        return results

    def lasting(self, work: Callable[[], R], *inputs: str, fit: Callable[[R], bool] = bool) -> R:
        """For work that follows from these texts alone. A memory that outlasts its process keeps what is `fit`."""
        return work()

    def met(self, document: T) -> T:
        """Told of each document as soon as it is read, so that work on it can begin."""
        return document

    def recall(self, step: str, *depends: object) -> Any:
        """None, unless the step was last kept with these."""
        before, result = self._steps.get(step, ((), None))
        return result if len(before) == len(depends) and all(map(_same, before, depends)) else None

    def keep(self, step: str, result: R, *depends: object) -> R:
        if self.keeps:
            self._steps[step] = depends, result
        return result


def _differences(ours: Sequence[object], theirs: Sequence[object]) -> Iterator[int]:
    """The places where we have another object than they do. Most saves leave all but one in its place."""
    return chain(compress(count(), map(is_not, ours, theirs)), range(len(theirs), len(ours)))


def _same(one: object, other: object) -> bool:
    return one is other or (isinstance(one, _PLAIN) and one == other)


FORGETFUL = Memory(keeps=False)
