name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The Linux file runs only on systems as new as the one that built it.
          - os: ubuntu-24.04
            container: python:3.11-bookworm
          - os: windows-2025
          - os: macos-26
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: matrix.container
        name: Let pip clone the checkout, which the container's user does not own
        run: git config --global --add safe.directory '*'
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python packaging/start.py --test
      - run: python packaging/check_install.py
      - run: python packaging/bundle.py
      - if: runner.os == 'Linux'
        name: Try the Linux file
        run: python packaging/check_install.py --bundle dist/mlt-desk-*
      - if: runner.os == 'macOS'
        name: Try the app
        run: |
          ditto -x -k dist/*.zip "$RUNNER_TEMP"
          python packaging/check_install.py --bundle "$RUNNER_TEMP/MLT Desk.app/Contents/MacOS/mlt-desk"
      - if: runner.os == 'Windows'
        name: Install, and try what was installed
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/*-setup.exe).FullName -ArgumentList /S -Wait
          python packaging/check_install.py --bundle "$env:LOCALAPPDATA\Programs\MLT Desk\mlt-desk.exe"
      - uses: actions/upload-artifact@v7
        with:
          name: mlt-desk-${{ runner.os }}
          path: dist/
          if-no-files-found: error

  oldest-libraries:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install CUPS, so that the tests can print to a queue of their own
        run: sudo apt-get update && sudo apt-get install --yes cups-daemon cups-client
      - run: python packaging/check_bounds.py

  release:
    if: github.ref_type == 'tag'
    needs: [build, oldest-libraries]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the version in pyproject.toml
        run: ls dist/mlt-desk-"${GITHUB_REF_NAME#v}"-windows-setup.exe
      - name: Attach the three files to the release
        run: |
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --title "MLT Desk ${GITHUB_REF_NAME#v}" --notes "See CHANGELOG.md."
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
