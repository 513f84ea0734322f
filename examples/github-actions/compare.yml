# Copy to .github/workflows/. It expects `npm run build` to write the site to dist/,
# and a committed pagereel-baseline.json. Each push to main is recorded, and each
# pull request is compared with the recording of the commit that it is merged into.
name: pagereel compare

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  compare:
    runs-on: ubuntu-24.04
    # Set the variable to an image with pagereel, Chromium, your fonts and Node, pinned by digest.
    container: ${{ vars.PAGEREEL_IMAGE }}
    timeout-minutes: 30
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
    steps:
      - uses: actions/checkout@v4
      - name: Build the site
        run: npm ci && npm run build

      - name: Record main
        if: github.event_name == 'push'
        run: pagereel capture dist --isolate --loads 2 --store reels --tag "commit=$GITHUB_SHA"
      - name: Keep main's recording
        if: github.event_name == 'push'
        uses: actions/cache/save@v4
        with:
          path: reels/runs
          key: pagereel-${{ github.sha }}

      - name: Fetch main's recording
        if: github.event_name == 'pull_request'
        uses: actions/cache/restore@v4
        with:
          path: reels/runs
          key: pagereel-${{ env.BASE }}
          fail-on-cache-miss: true
      - name: Compare
        if: github.event_name == 'pull_request'
        run: >
          pagereel compare "commit=$BASE" dist --isolate --store reels
          --baseline pagereel-baseline.json
          --html changes.html
          --markdown "$GITHUB_STEP_SUMMARY"
      - name: Keep the report, and the runs that accept reads
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        uses: actions/upload-artifact@v4
        with:
          name: pagereel
          path: |
            changes.html
            reels/runs
