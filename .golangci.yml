version: "2"
run:
  timeout: 15m
  build-tags: [stress, live, playwright]
  allow-parallel-runners: true
linters:
  default: standard
  exclusions:
    paths: [node_modules]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
