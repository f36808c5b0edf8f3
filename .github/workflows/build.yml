name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

# Each system has a job of its own, so that its files are published whatever becomes of the others.
jobs:
  linux:
    uses: ./.github/workflows/system.yml
    with:
      os: ubuntu-latest
    permissions:
      contents: write

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    uses: ./.github/workflows/system.yml
    with:
      os: ${{ matrix.os }}
    permissions:
      contents: write

  pages:
    if: github.ref == 'refs/heads/main'
    needs: linux
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: ubuntu-latest
          path: dist
      - run: mkdir site && cp dist/*.html site/ && cp dist/nqueens.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
