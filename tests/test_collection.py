"""pytest passes over some folders and file names in silence, so a test that is written may never run."""

import subprocess
import sys

from tests.folders import REPOSITORY


def test_every_file_that_holds_a_test_is_collected():
    written = {
        path.relative_to(REPOSITORY).as_posix()
        for path in (REPOSITORY / "tests").rglob("*.py")
        if any(line.startswith(("def test_", "class Test")) for line in path.read_text(encoding="utf-8").splitlines())
    }
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", "-p", "no:cacheprovider"]
    listing = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True, check=True).stdout
    assert written - {line.partition("::")[0] for line in listing.splitlines()} == set()
