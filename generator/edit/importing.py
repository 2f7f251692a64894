"""Turn stat blocks into character files, all of them or none."""

from dataclasses import dataclass, replace

from generator.edit.drafts import Added, Workshop
from generator.edit.import_figure import Importer
from generator.edit.statblocks import blocks
from generator.rules.names import fold
from generator.source.decoding import decode, tidy
from generator.source.files import File
from generator.source.problems import Misread, Position, Problems, quoted

_EXAMPLE = "A stat block has a name, and then scores such as ST 11, DX 12, IQ 9."


@dataclass(frozen=True)
class Imported:
    added: Added
    remarks: tuple[str, ...]


def import_blocks(workshop: Workshop, file: File, problems: Problems) -> list[Imported]:
    """All of the blocks, or none. Raises `CampaignError`."""
    found: list[Importer] = []
    try:
        lines = decode(file, problems).lines()
    except Misread as fault:
        problems.misread(fault, Position(file.path))
        lines = []
    names: set[str] = set()
    for block in blocks(tidy("\n".join(lines)), workshop.book):
        at = Position(file.path, block.line, 1, len(lines[block.line - 1]), lines[block.line - 1])
        if not block.name:
            problems.add("no-stat-block", at, "these scores have no name before them", _EXAMPLE)
        elif other := workshop.has(block.name):
            problems.add("duplicate-name", at, f"there is already a character {quoted(block.name)}, in {other}")
        else:
            name = workshop.unused_name(block.name, names) if fold(block.name) in names else block.name
            names.add(fold(name))
            found.append(Importer(workshop, replace(block, name=name)))
            for error in found[-1].errors:
                problems.add(
                    error.code, at, f"{name} can't be imported: {error.message}", "Correct it in the stat block."
                )
    if not found and not problems.errors_reported:
        problems.add(
            "no-stat-block", Position(file.path, source=lines[0]), "there is no stat block in this text", _EXAMPLE
        )
    problems.verdict()
    added = workshop.add_characters([each.draft for each in found])
    return [Imported(each, tuple(made.report.remarks)) for each, made in zip(added, found, strict=True)]
