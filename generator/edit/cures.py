"""A problem's cure for someone who works with forms, where the usual one is to type YAML or a command."""

from generator.problems import Problem
from generator.problems.codes import CODES

_CATALOG = "To add your own, go to Campaign and then Catalog."
_WITH_FORMS = {
    **{f"unknown-{noun}": _CATALOG for noun in ("race", "talent", "spell", "job", "monster")},
    "unknown-item": "If it is a new thing, give it a weight or a cost under its details.",
    "unknown-character": "Choose another name, or add them under Characters.",
    "missing-die": "Type it in, or have it rolled.",
}


def cure_with_forms(problem: Problem) -> str:
    code, hint = problem.code, problem.hint
    if code in _WITH_FORMS:
        hint = hint.replace(CODES[code].cure, _WITH_FORMS[code])
    return hint.replace(f"To allow it: waive: {code}", f"To allow it, add {code} under Waive.")
