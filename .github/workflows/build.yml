name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs only on systems as new as the one that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/start.py --test
      - run: python packaging/bundle.py
      - run: python packaging/check_install.py --bundle dist/mlt-desk
      - name: Pack the bundle, keeping its links and permissions
        working-directory: dist
        run: |
          mkdir packed
          case "$RUNNER_OS" in
            Linux) tar -czf packed/mlt-desk-linux.tar.gz mlt-desk ;;
            macOS) ditto -c -k --keepParent "MLT Desk.app" packed/mlt-desk-macos.zip ;;
            Windows) 7z a packed/mlt-desk-windows.zip mlt-desk ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: mlt-desk-${{ runner.os }}
          path: dist/packed/

  oldest-libraries:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install CUPS, so that the tests can print to a queue of their own
        run: sudo apt-get update && sudo apt-get install --yes cups-daemon cups-client
      - run: python packaging/check_bounds.py
