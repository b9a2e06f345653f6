name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site
  cancel-in-progress: false

env:
  PYODIDE_VERSION: "0.27.7"

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install uv
      - name: Download Pyodide's own release
        run: |
          curl --fail --location --silent --show-error \
            "https://github.com/pyodide/pyodide/releases/download/$PYODIDE_VERSION/pyodide-$PYODIDE_VERSION.tar.bz2" \
            | tar --extract --bzip2 --directory "$RUNNER_TEMP"
          test -f "$RUNNER_TEMP/pyodide/pyodide.js"
          echo "COURSE_PYODIDE=$RUNNER_TEMP/pyodide" >> "$GITHUB_ENV"
      - name: Run every lesson in a browser tab
        run: uv run --extra test pytest tests/lessons/website/test_in_tab.py
        env:
          COURSE_EVERY_LESSON: "1"
      # Add --pyodide "$COURSE_PYODIDE" for a site that makes no request to any other host.
      - run: uv run --extra site course export site "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
