name: Tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    # No lock file is committed, so this weekly run meets the newest releases that pyproject.toml allows.
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: uv run --extra test --extra lint ruff check
      - run: uv run --extra test --extra lint ruff format --check
      - run: uv run --extra test --extra lint mypy
      - run: uv run --extra test --extra lint lint-imports
      - run: .ci/javascript
      - run: .ci/platforms

  # The README's own commands, from a folder whose name has a space and an accent in it.
  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          path: José's course
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python tools/follow_readme.py
        working-directory: José's course

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"]  # the oldest supported, and the newest released
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Require the browser tests where the runner has Chromium on its PATH
        if: runner.os == 'Linux'
        run: printf "COURSE_REQUIRE_BROWSER=1\nCOURSE_EVERY_LESSON=1\n" >> "$GITHUB_ENV"
      - run: pip install uv
      - run: uv run --extra test pytest -n auto
