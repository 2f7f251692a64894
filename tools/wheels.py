"""Check that installing Tripsheet compiles nothing, on any system and any Python that it names.

An installer takes a dependency's newest release even if that has no wheel. So it is those releases that must have one.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PROJECT = Path(__file__).parent.parent / "pyproject.toml"
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)
_CLASSIFIER = "Programming Language :: Python :: "


def pythons(project: Path) -> list[str]:
    """The oldest is as exact as `requires-python` has it."""
    keys = tomllib.loads(project.read_text(encoding="utf-8"))["project"]
    named = [each.removeprefix(_CLASSIFIER) for each in keys["classifiers"] if each.startswith(f"{_CLASSIFIER}3.")]
    return [keys["requires-python"].removeprefix(">="), *named[1:]]


def resolve(requirements: Path, python: str, *flags: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--python", sys.executable]
    return subprocess.run(
        [*command, "--python-version", python, *flags, str(requirements)],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"},
        capture_output=True,
        text=True,
    )


def faults(project: Path, scratch: Path) -> list[str]:
    found = []
    for python in pythons(project):
        newest = resolve(project, python, "--universal")
        if newest.returncode:
            found.append(f"Python {python}: {newest.stderr}")
            continue
        (pinned := scratch / "newest.txt").write_text(newest.stdout, encoding="utf-8")
        for system in SYSTEMS:
            wheels = resolve(pinned, python, "--no-deps", "--python-platform", system, "--only-binary", ":all:")
            found += [f"Python {python} on {system}: {wheels.stderr}"] if wheels.returncode else []
    return found


def main(project: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if found := faults(project, Path(scratch)):
            sys.exit("\n".join([*found, "Bound or replace that dependency in pyproject.toml."]))
    print(f"Every dependency has a wheel for {len(SYSTEMS)} systems, on Python {', '.join(pythons(project))}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else PROJECT)
