# Tests and packages the program on one system. For a tag, it adds that system's files to the release.
name: system

on:
  workflow_call:
    inputs:
      os:
        required: true
        type: string

defaults:
  run:
    shell: bash

env:
  # A newer Rust brings new lints, which `.ci/run` would take for errors.
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  build:
    runs-on: ${{ inputs.os }}
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt,clippy
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: cargo test --locked && .ci/package
      # The release takes the pages from Linux, where they were tested.
      - if: runner.os != 'Linux'
        run: rm -f target/dist/*.html
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ inputs.os }}
          path: target/dist

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: ${{ inputs.os }}
          path: dist
      # The first system to pass creates the release.
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes || gh release view "$GITHUB_REF_NAME"
      - run: gh release upload "$GITHUB_REF_NAME" dist/* --clobber
