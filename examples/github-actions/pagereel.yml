# Copy to .github/workflows/. It expects `npm run build` to write the site to dist/,
# and a committed pagereel-baseline.json from `pagereel accept`.
name: pagereel

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write

jobs:
  scan:
    # This image has Chrome and a C compiler.
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4

      # Set the variable to the repository that holds your copy of pagereel.
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.PAGEREEL_REPOSITORY }}
          path: .pagereel-source
      - uses: actions/setup-go@v5
        with:
          go-version-file: .pagereel-source/go.mod
          cache-dependency-path: .pagereel-source/go.sum
      - name: Install pagereel
        run: go -C .pagereel-source install ./cmd/pagereel

      - name: Build the site
        run: npm ci && npm run build

      - name: Scan
        run: >
          pagereel scan dist --crawl
          --baseline pagereel-baseline.json
          --sarif pagereel.sarif
          --junit pagereel.xml
          --html pagereel-report.html
          --markdown "$GITHUB_STEP_SUMMARY"

      - name: Keep the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: pagereel-report
          path: |
            pagereel-report.html
            pagereel.xml

      - name: Send findings to code scanning
        if: ${{ !cancelled() && hashFiles('pagereel.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: pagereel.sarif
          category: pagereel
