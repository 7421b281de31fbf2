# Builds the packages for a version tag, and attaches them to a draft release. They are not signed.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, so that the programs start on any system at least as recent.
          - { runner: ubuntu-22.04, bundle: deb }
          - { runner: macos-15, bundle: dmg }
          - { runner: windows-2025, bundle: nsis }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - run: rustup toolchain install 1.100 --profile minimal && rustup default 1.100
      - if: runner.os == 'Linux'
        run: .ci/set-up.sh build
      - run: npm --prefix ui ci && npm --prefix ui run build
      - run: cargo build --release --workspace --locked
      - run: .ci/package.sh ${{ matrix.bundle }}
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.bundle }}
          path: target/package/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: sha256sum -- * > ../SHA256SUMS && mv ../SHA256SUMS .
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "Semel $GITHUB_REF_NAME" -- *
        env:
          GH_TOKEN: ${{ github.token }}
