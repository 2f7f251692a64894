"""Measure each of the speed targets, and print a Markdown table. Run it with `make bench`."""

import argparse
import os
import tempfile
from pathlib import Path

from bench.suites import SUITES


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)} (default: all)")
    parser.add_argument("--rounds", type=int, default=3)
    call = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    print("| Work | Beside | Tripsheet | The other | Ratio | Target | Met |\n" + "| --- " * 7 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in call.suites or SUITES:
            for result in SUITES[name](Path(scratch), call.rounds):
                print(result, flush=True)


if __name__ == "__main__":
    main()
