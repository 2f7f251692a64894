"""Campaigns in which one character gathers very many effects or things, an event at a time."""

from pathlib import Path

from bench.campaigns import write


def write_hoard(root: Path, events: list[str]) -> Path:
    write(root / "content/campaign.yaml", "title: Benchmark\n")
    write(root / "characters/ana.yaml", "name: Ana\nnpc: true\nst: 11\ndx: 12\niq: 9\n")
    write(root / "content/journal/1.yaml", "who: Ana\nevents:\n" + "".join(f"  - {each}\n" for each in events))
    return root


def effects(count: int) -> list[str]:
    """They cancel out, and a week passes now and then."""
    events = []
    for number in range(count):
        events.append(f"{{effect: Hex {number}, modifiers: {{dx: {(-1) ** number}}}}}")
        events += ["rest: 1"] * (number % 20 == 0)
    return events


def things(count: int) -> list[str]:
    """Each tenth is put away again."""
    events = []
    for number in range(count):
        events.append(f"gain: {{name: Gem no. {number}, weight: 0.01, cost: 5}}")
        events += [f"stow: Gem no. {number}"] * (number % 10 == 0)
    return events
