name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # builds and tries the packages, and publishes nothing

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -e . && python run.py web build/site
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: build/site

  packages:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux package runs only on systems about as new as the one that built it.
          - { system: ubuntu-latest, container: "python:3.11-bookworm" }
          - { system: windows-latest }
          - { system: macos-latest }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: build/site
      - run: .ci/packages dist build/site
      - uses: actions/upload-artifact@v7
        with:
          name: package-${{ matrix.system }}
          path: dist

  release:
    if: github.event_name == 'push'
    needs: [tests, packages]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v8
        with:
          pattern: package-*
          merge-multiple: true
          path: dist
      - run: .ci/release-files dist "$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: publish
        uses: actions/deploy-pages@v5
