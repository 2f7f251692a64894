# Installs Tripsheet as the README says, and builds the sample, on each system that it is meant for.
name: Install
on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
permissions:
  contents: read
jobs:
  sample:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15, macos-15-intel, ubuntu-24.04]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v8.2.0
        with:
          version: "0.13.15"
      # Windows and macOS print with the browser that they have.
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
      - name: Install
        run: |
          uv tool install .
          uv tool dir --bin >> "$GITHUB_PATH"
      - name: Build the sample, outside the checkout
        working-directory: ${{ runner.temp }}
        run: |
          tripsheet new tour --sample
          cd tour
          tripsheet build --strict --zip players.zip
          tripsheet print Dorrin
          test -s players.zip
          test -s site/rules/rules.pdf
          cmp dorrin.pdf site/characters/dorrin.pdf
      - uses: actions/upload-artifact@v7
        with:
          name: sample-${{ matrix.system }}-${{ matrix.python }}
          path: ${{ runner.temp }}/tour/site
