#!/bin/sh
# Check the GitHub workflows with actionlint: the repository's own, and the one that the manual gives for Pages.
set -eu
cd "$(dirname "$0")/.."

PATH="$PATH:$PWD/.venv/actionlint/bin"
if ! command -v actionlint >/dev/null; then
    if ! command -v micromamba >/dev/null; then
        echo "The workflows weren't checked: install actionlint, or micromamba to fetch it." >&2
        exit 0
    fi
    micromamba create --quiet --yes --prefix "$PWD/.venv/actionlint" --channel conda-forge actionlint=1.7.12
fi

actionlint .github/workflows/*.yml
# shellcheck disable=SC2016
sed -n '/^# .github\/workflows\/pages.yml/,/^```/p' docs/publishing.md | grep -v '^```' | actionlint -stdin-filename pages.yml -
echo "The workflows pass actionlint."
