# Builds a wheel and an archive for each platform. A tag also puts them in a draft of a release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out wheels
          manylinux: auto
          rust-toolchain: stable
      - name: Try the wheel
        run: |
          pip install --no-index wheels/*.whl
          maze-gen 12x6 -s 1 | maze-draw -w 6 -h 0 | maze-check --perfect --size 12x6
          maze-game fixtures/keep
      - name: Make the archive
        # The folder of the wheel may belong to the container that built it.
        run: |
          mkdir dist
          cp wheels/*.whl dist
          python packaging/archive.py dist/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --repo "$GITHUB_REPOSITORY" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
