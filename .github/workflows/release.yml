# Builds and tests the packages on each platform. A tag such as v1.2.3 also publishes them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  sources:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "v$(cargo pkgid --package ecotone | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - run: .ci/run
      - run: cargo xtask package
      - run: cargo xtask stage "$RUNNER_TEMP/staged"
      - uses: actions/upload-artifact@v4
        with:
          name: staged
          path: ${{ runner.temp }}/staged
      - uses: actions/upload-artifact@v4
        with:
          name: dist-source
          path: target/dist/*.tar.gz

  wheels:
    needs: sources
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2022]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: staged
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          manylinux: "2_28"
          args: --release --out dist
      - name: Test the wheel
        run: |
          python -m pip install --requirement xtask/requirements.txt dist/*.whl
          python -m pytest
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.runner }}
          path: dist/*.whl

  pypi:
    if: github.ref_type == 'tag'
    needs: wheels
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  crates:
    if: github.ref_type == 'tag'
    needs: wheels
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: staged
      # The registry takes five new crates at once, and then one every ten minutes.
      - name: Publish the crates that are not there yet
        run: |
          for _ in $(seq 12); do
            published=()
            for crate in $(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.publish != []) | .name'); do
              if cargo info --quiet --registry crates-io "$crate@${GITHUB_REF_NAME#v}" > /dev/null 2>&1; then
                published+=(--exclude "$crate")
              fi
            done
            cargo publish --workspace --locked "${published[@]}" && exit
            sleep 610
          done
          exit 1
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
