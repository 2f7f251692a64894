"""Wounds, and their healing: the oldest first."""

from dataclasses import dataclass

from generator.rules.house import HouseRules


@dataclass(frozen=True)
class Wounds:
    """Runs of hits, oldest first, each with whether it was honorable."""

    runs: tuple[tuple[int, bool], ...] = ()

    @property
    def hits(self) -> int:
        return sum(hits for hits, _ in self.runs)

    def adding(self, hits: int, honorable: bool = True) -> "Wounds":
        if not hits:
            return self
        if self.runs and self.runs[-1][1] == honorable:
            return Wounds((*self.runs[:-1], (self.runs[-1][0] + hits, honorable)))
        return Wounds((*self.runs, (hits, honorable)))


@dataclass(frozen=True)
class Recovery:
    wounds: Wounds
    healed: int
    ep: int


def heal(wounds: Wounds, most: int, rules: HouseRules) -> Recovery:
    left = []
    healed = ep = 0
    for hits, honorable in wounds.runs:
        mended = min(hits, most - healed)
        healed += mended
        ep += mended * rules.ep_per_hit_healed if honorable else 0
        if mended < hits:
            left.append((hits - mended, honorable))
    return Recovery(Wounds(tuple(left)), healed, ep)


def rest_idly(wounds: Wounds, weeks: int, rules: HouseRules) -> tuple[Recovery, int]:
    """Safe rest for at most `weeks`, stopping when the last hit heals. Gives the weeks that it took too."""
    if wounds.hits and rules.healing.rest:
        weeks = min(weeks, -(-wounds.hits // rules.healing.rest))
    return heal(wounds, weeks * rules.healing.rest, rules), weeks


def killed_in_play(adj_st: int, rules: HouseRules) -> bool:
    return adj_st <= rules.death_at.in_play


def knocked_out(adj_st: int) -> bool:
    return adj_st <= 0
