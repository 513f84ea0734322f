GO ?= go
BIN := bin/pagereel
# `make lint` runs vet.
TEST := $(GO) test -vet=off

.PHONY: build demo quick test stress long live playwright npm perf lint lint-go lint-js dist clean setup-browser setup-test

build:
	$(GO) build -o $(BIN) ./cmd/pagereel

demo: setup-browser build
	$(BIN) demo

# Every test that needs no browser. One that starts a browser all the same fails.
quick:
	PAGEREEL_BROWSER=none-under-make-quick $(TEST) -short -p 4 ./...

# Three packages at a time, because several of them start a browser.
test: setup-test
	$(TEST) -p 3 -timeout 30m ./...
	@set -e; for module in $$(find examples -name go.mod 2>/dev/null); do \
		echo "$$(dirname $$module): go test ./..."; \
		CGO_ENABLED=0 $(GO) -C "$$(dirname $$module)" test ./...; \
	done

stress: setup-test
	$(TEST) -tags stress -parallel 3 -timeout 30m ./internal/testing/stress/...

# The tests that take a sample of their input under `test` and `stress`, on all of it.
long: setup-test
	PAGEREEL_TEST_LONG=1 $(GO) test -tags stress -p 1 -timeout 30m -run 'OwnReport|RealTimeAndSkippedTime' ./internal/testing/...

# Real apps on loopback, which micromamba installs. APP=django, gitea or mailpit chooses one.
LIVE_DIR ?= .tools/live
live: setup-browser build
	$(GO) test -tags live -count 1 -v -timeout 3h -run 'TestApps/$(APP)' ./internal/testing/live \
		-pagereel '$(abspath $(BIN))' -dir '$(abspath $(LIVE_DIR))'

# The npm package, installed from its tarball into an empty project.
playwright: setup-browser build
	scripts/setup.sh node
	$(GO) test -tags playwright -count 1 ./internal/testing/playwright -pagereel '$(abspath $(BIN))'

perf: setup-browser
	$(GO) run ./bench/internal/perf -clickgraph '$(CLICKGRAPH)'

lint: lint-go lint-js

lint-go:
	scripts/golangci-lint.sh run

lint-js:
	scripts/setup.sh node
	test node_modules/.package-lock.json -nt package-lock.json || npm ci --no-audit --no-fund
	npm run --silent lint

dist:
	GO=$(GO) scripts/dist.sh

npm:
	scripts/setup.sh node
	$(GO) build -trimpath -ldflags '-s -w' -o dist/npm/pagereel ./cmd/pagereel
	scripts/npm.sh dist/npm/pagereel

clean:
	rm -rf bin dist .tools node_modules

setup-browser:
	@scripts/setup.sh browser fonts

setup-test:
	@scripts/setup.sh browser fonts display
	@scripts/sarif-schema.sh
