"""A downtime summary, told in a few plain sentences."""

from collections.abc import Iterable
from dataclasses import dataclass

from generator.rules.notation import counted, listed, lower_first, money
from generator.view.audience import UNDISCLOSED, Word
from generator.view.tally import Tally, total

_MOST_NAMED = 4


@dataclass(frozen=True)
class SummaryRow:
    who: Word
    in_party: bool
    tally: Tally

    @property
    def story(self) -> str:
        return " ".join(_sentences(self.who.text, self.tally))


@dataclass(frozen=True)
class Summary:
    """`party` is the total of the player characters' rows."""

    rows: tuple[SummaryRow, ...]
    party: Tally

    @property
    def busy(self) -> tuple[SummaryRow, ...]:
        """The rows with a story to tell."""
        return tuple(row for row in self.rows if row.story)


def summary_of(rows: Iterable[SummaryRow]) -> Summary:
    each = tuple(rows)
    return Summary(each, total(row.tally for row in each if row.in_party))


def _some(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    extra = len(distinct) - _MOST_NAMED
    return listed(distinct if extra < 2 else [*distinct[:_MOST_NAMED], f"{extra} more"])


def _sentences(name: str, tally: Tally) -> Iterable[str]:
    did = []
    if tally.worked:
        did.append(f"worked {counted(tally.worked, 'week')} ({_some(tally.jobs)})")
    if tally.rested:
        did.append(f"rested {counted(tally.rested, 'week')}")
    gains = [money(tally.earned)] * (tally.earned > 0) + [f"{tally.ep:,} EP"] * (tally.ep > 0)
    if did:
        yield f"{name} {listed(did)}{', earning ' + listed(gains) if gains else ''}."
    elif gains:
        yield f"{name} earned {listed(gains)}."

    luck = [counted(tally.successes, "notable success", "notable successes")] * bool(tally.successes)
    luck += [counted(tally.mishaps, "mishap")] * bool(tally.mishaps)
    if luck:
        lost = f", which cost {money(tally.forfeited)} in pay" if tally.forfeited else ""
        yield f"The dice brought {listed(luck)}{lost}."

    then = []
    if tally.hits:
        mended = "them all" if tally.healed == tally.hits > 1 else f"{tally.healed:,}"
        then += [f"took {counted(tally.hits, 'hit')}"] + [f"healed {mended}"] * bool(tally.healed)
    elif tally.healed:
        then.append(f"healed {counted(tally.healed, 'hit')}")
    steps = [lower_first(str(each)).replace(UNDISCLOSED, "made an undisclosed advance") for each in tally.advances]
    then += steps if len(steps) <= _MOST_NAMED else [f"made {len(steps)} advances"]
    if then:
        yield f"{name} {listed(then)}."
    if tally.deaths:
        how = lower_first(str(tally.deaths[-1])).replace(UNDISCLOSED, "died")
        back = ", but was brought back" if tally.revivals >= len(tally.deaths) else ""
        yield f"{name} {'was ' * how.startswith('killed')}{how}{back}."
    elif tally.revivals:
        yield f"{name} was brought back to life."
