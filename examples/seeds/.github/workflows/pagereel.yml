on: pull_request

permissions:
  contents: read

jobs:
  pagereel:
    # This image has Chrome and a C compiler.
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.PAGEREEL_REPOSITORY }}
          path: .pagereel-source
      - uses: actions/setup-go@v5
        with:
          go-version-file: .pagereel-source/go.mod
          cache-dependency-path: .pagereel-source/go.sum
      - run: go -C .pagereel-source install ./cmd/pagereel
      - run: pagereel scan site --baseline pagereel-baseline.json && pagereel diff site
