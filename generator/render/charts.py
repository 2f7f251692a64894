"""The geometry of the charts. The templates draw it as SVG."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, log10, sqrt

from generator.rules import notation
from generator.view.characters import CharacterView, Span
from generator.view.jobs import Offer

_LETTER_WIDTH = 5.4
_LABEL_HEIGHT = 9
_LANES_A_CHART = 16
_MOST_LABELS = 40
_CHANCE_TICKS = (0, 0.01, 0.05, 0.1, 0.25, 0.5, 1)


@dataclass(frozen=True)
class Axis:
    """Maps values from `low` to `high` onto the stretch from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    ticks: tuple[tuple[float, str], ...] = ()

    def at(self, value: float) -> float:
        return round(self.start + (float(value) - self.low) / (self.high - self.low) * (self.end - self.start), 1)


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str

    @property
    def right(self) -> float:
        return self.x + len(self.text) * _LETTER_WIDTH

    def touches(self, other: "Label") -> bool:
        return self.x < other.right and other.x < self.right and abs(self.y - other.y) < _LABEL_HEIGHT


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    kind: str
    label: Label | None = None


@dataclass(frozen=True)
class Chart:
    title: str
    summary: str
    x: Axis
    y: Axis
    line: str = ""
    dots: tuple[Dot, ...] = ()


@dataclass(frozen=True)
class Bar:
    x: float
    width: float
    span: Span
    label: str


@dataclass(frozen=True)
class Lane:
    name: str
    bars: tuple[Bar, ...]
    dots: tuple[Dot, ...]


@dataclass(frozen=True)
class Timeline:
    x: Axis
    lanes: tuple[Lane, ...]


def _axis(
    values: Iterable[float], start: float, end: float, label: Callable[[float], str], steps: int, snug: bool = False
) -> Axis:
    """An axis from zero with round ticks. A `snug` one ends at the last value, not at the next tick."""
    each = [float(value) for value in values]
    low, high = min([0.0, *each]), max([1.0, *each])
    rough = max(1.0, (high - low) / steps)
    power = 10 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    low, high = floor(low / step) * step, high if snug else ceil(high / step) * step
    axis = Axis(low, high, start, end)
    ticks = tuple((axis.at(value), label(value)) for value in range(int(low), int(high) + 1, step))
    return Axis(low, high, start, end, ticks)


def _short(value: float) -> str:
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e4, "k")):
        if abs(value) >= size:
            return notation.number(value / (1e3 if letter == "k" else size)) + letter
    return notation.number(value)


def fortunes(character: CharacterView, first: int = 0, last: int | None = None) -> tuple[Chart, ...]:
    """AdjST, money and EP, week by week. There are none for someone who has spent no weeks."""
    moments = [each for each in character.moments if first <= each.week and (last is None or each.week <= last)]
    if not moments or moments[0].week == moments[-1].week:
        return ()
    start = moments[0].week
    x = _axis([each.week - start for each in moments], 44, 290, lambda weeks: _short(weeks + start), 5, snug=True)
    charts = []
    for title, field, form in (
        ("AdjST", "adj_st", notation.number),
        ("Money", "money", notation.money),
        ("EP", "ep", notation.number),
    ):
        values = [getattr(each, field) for each in moments]
        y = _axis(values, 104, 10, _short, 3)
        points = [(x.at(each.week - start), y.at(value)) for each, value in zip(moments, values, strict=True)]
        summary = (
            f"from {form(values[0])} to {form(values[-1])}; lowest {form(min(values))}, highest {form(max(values))}"
        )
        line = "M" + " ".join(f"{a:g},{b:g}" for a, b in dict.fromkeys(points))
        dots = tuple(
            dict.fromkeys(Dot(a, b, each.mark) for (a, b), each in zip(points, moments, strict=True) if each.mark)
        )
        charts.append(Chart(title, summary, x, y, line, dots))
    return tuple(charts)


def timelines(characters: Sequence[CharacterView]) -> tuple[Timeline, ...]:
    """Who did what, in charts short enough for a page."""
    busy = [each for each in characters if each.spans]
    x = _axis([each.spans[-1].last for each in busy], 104, 690, _short, 10, snug=True)
    lanes = []
    for each in busy:
        bars = []
        for span in each.spans:
            left = x.at(span.first - 1)
            width = max(0.5, round(x.at(span.last) - left, 1))
            bars.append(Bar(left, width, span, _fitted(span.activity, width - 6)))
        dots = tuple(Dot(x.at(moment.week - 0.5), 0, moment.mark) for moment in each.moments if moment.mark)
        lanes.append(Lane(_fitted(each.name, 96), tuple(bars), dots))
    return tuple(Timeline(x, tuple(lanes[i : i + _LANES_A_CHART])) for i in range(0, len(lanes), _LANES_A_CHART))


def _fitted(text: str, width: float) -> str:
    room = int(width / _LETTER_WIDTH)
    return text if len(text) <= room else text[: room - 1].rstrip() + "…" if room > 4 else ""


def pay_against_death(offers: Sequence[Offer]) -> Chart:
    """A season at each job. A name that fits nowhere beside its dot is left to the table."""
    # The safe jobs would crowd together on an even scale, so the chance runs by its square root.
    x = Axis(0, 1, 50, 420)
    x = replace(x, ticks=tuple((x.at(sqrt(share)), notation.percent(share)) for share in _CHANCE_TICKS))
    y = _axis([offer.season.pay for offer in offers], 286, 14, lambda pay: "$" + _short(pay), 6)
    dots = [Dot(x.at(sqrt(offer.season.death)), y.at(offer.season.pay), "job") for offer in offers]
    taken = [Label(dot.x - 3, dot.y, " ") for dot in dots]
    for i, offer in enumerate(offers[:_MOST_LABELS]):
        dot, name = dots[i], _fitted(offer.job.name, 110)
        width = Label(0, 0, name).right
        places = (
            (dot.x + 6, 0),
            (dot.x - 4 - width, 0),
            *((dot.x + 5, rise) for rise in (-6, 6)),
            *((dot.x - width / 2, rise) for rise in (-11, 11)),
        )
        labels = (Label(round(left, 1), round(dot.y + rise, 1), name) for left, rise in places)
        if free := next(
            (
                each
                for each in labels
                if x.start - 4 < each.x and each.right < 460 and not any(map(each.touches, taken))
            ),
            None,
        ):
            taken.append(free)
            dots[i] = replace(dot, label=free)
    return Chart(
        "A season's pay against the chance of death", "The table has the same numbers.", x, y, dots=tuple(dots)
    )
