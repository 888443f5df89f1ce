name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, name: linux-x86_64 }
          - { runner: macos-latest, name: macos-arm64 }
          - { runner: windows-latest, name: windows-x86_64, ending: .exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo build --release --locked
      - run: target/release/war-sandbox play --quiet --seed 1
      # An archive keeps the file's right to be run.
      - run: tar -czf "war-sandbox-${{ matrix.name }}.tar.gz" -C target/release "war-sandbox${{ matrix.ending }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: war-sandbox-*.tar.gz

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable
      - run: npm ci && npm run build
        working-directory: web
      - run: cp web/dist/index.html war-sandbox.html
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: war-sandbox.html

  publish:
    needs: [program, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
