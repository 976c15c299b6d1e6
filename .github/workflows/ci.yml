name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # The runner has no GPU, so the tests that need one are skipped.
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Put the runner's conda on PATH, for the toolkit and clang-tidy
        run: echo "$CONDA/condabin" >>"$GITHUB_PATH"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/ferry
          key: tools-${{ hashFiles('cmake/setup.sh', '.ci/lint') }}
      - run: .ci/run
