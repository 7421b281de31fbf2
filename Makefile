# Every cargo command covers the whole workspace: a narrower one would compile dependencies again, with other features.
CARGO_FLAGS := --workspace --locked
TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
BIN := $(TARGET)/debug
UI_TOOLS := ui/node_modules/.bin
UI_SOURCES := $(shell find ui/src) ui/index.html ui/vite.config.ts icons/icon.svg
NPM_PACKAGES := ui/node_modules/.package-lock.json

export SEMEL_TOOLS := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/semel
export SEMEL_BIN = $(BIN)/semel
ON_DESKTOP = PATH="$(SEMEL_TOOLS)/bin:$$PATH" SEMEL_DESKTOP_BIN="$(BIN)/semel-desktop" tests/window/with-desktop.sh

SCRIPTS := tests/window tests/mcp tests/bench tests/openid

.NOTPARALLEL:
.PHONY: run build test lint clippy test-unit test-rust test-mcp test-ui test-browser test-window test-real test-installed
.PHONY: release package bench soak mutants pictures set-up-build set-up-tests

run: build
	"$(BIN)/semel-desktop"

build: ui/dist/index.html
	cargo build $(CARGO_FLAGS)

release: ui/dist/index.html
	cargo build $(CARGO_FLAGS) --release

package: release
	.ci/package.sh deb

# `make bench ONLY="lists events"` runs some of: referee, lists, export, events, idle, window, actions.
bench: BIN := $(TARGET)/release
bench: export SEMEL_POSTGRES_DEFAULTS := 1
bench: set-up-tests release
	$(if $(filter referee,$(or $(ONLY),referee)),tests/with-postgres.sh tests/bench/referee.sh)
	$(ON_DESKTOP) tests/with-postgres.sh node tests/bench/main.mts $(ONLY)

soak: BIN := $(TARGET)/release
soak: set-up-tests release
	tests/with-postgres.sh cargo test $(CARGO_FLAGS) --release --test simulation --test processes -- --ignored --nocapture

# Each mutant costs a build and a test run. `make mutants ONLY=deleting.rs` takes those whose name matches.
mutants: set-up-tests build
	cargo install cargo-mutants --version '^27' --locked --root "$(SEMEL_TOOLS)"
	PATH="$(SEMEL_TOOLS)/bin:$$PATH" tests/with-postgres.sh cargo mutants --workspace --in-place --output "$(TARGET)" --re '$(ONLY)'

# The window's tests mostly wait, so the linters run beside them.
test: set-up-tests clippy
	$(MAKE) lint test-unit test-mcp & $(MAKE) test-window; window=$$?; wait $$! && exit $$window
	$(MAKE) test-rust test-browser

# Builds the programs and their tests, and fails on any warning of Clippy's.
clippy test-rust test-real: export RUSTC_WORKSPACE_WRAPPER := $(CURDIR)/.ci/clippy
clippy: ui/dist/index.html
	cargo build $(CARGO_FLAGS) --all-targets

lint: clippy
	cargo fmt --all --check
	cd ui && npm run lint && npm run typecheck
	$(UI_TOOLS)/eslint --config ui/eslint.config.js --parser-options project:../tests/tsconfig.json \
		--max-warnings 0 $(SCRIPTS)
	$(UI_TOOLS)/prettier --config ui/.prettierrc --log-level warn --check $(SCRIPTS)
	$(UI_TOOLS)/tsc --project tests

test-unit: $(NPM_PACKAGES)
	cd ui && npm test

# Tests spend part of their time waiting, so more run at once than a small machine has cores.
test-rust: set-up-tests clippy
	tests/with-postgres.sh cargo test $(CARGO_FLAGS) --tests --no-fail-fast -- \
		--test-threads $$(($$(getconf _NPROCESSORS_ONLN) + 2))

test-mcp: clippy
	node --test tests/mcp/client.test.mts

test-ui: test-browser test-window

test-browser: set-up-tests clippy
	cd ui && npm run test:browser

test-window: set-up-tests clippy
	$(ON_DESKTOP) node --test tests/window/window.test.mts
	$(ON_DESKTOP) node --test tests/window/desktop.test.mts
	$(ON_DESKTOP) node --test tests/window/team.test.mts

pictures: set-up-tests clippy
	$(ON_DESKTOP) node tests/window/pictures.mts docs/images

test-installed: set-up-tests package
	tests/installed.sh "$(TARGET)"/package/*.deb

test-real: clippy
	tests/real-servers/run.sh cargo test $(CARGO_FLAGS) --test real --test real_migration -- --ignored --nocapture

set-up-build set-up-tests: set-up-%:
	@.ci/set-up.sh $*

$(NPM_PACKAGES): ui/package-lock.json | set-up-build tests/node_modules
	cd ui && npm ci --no-audit --no-fund

# The scripts in tests/ find their packages through this link.
tests/node_modules:
	ln -sfn ../ui/node_modules $@

# The desktop shell embeds the built interface, so even checking the shell needs it.
ui/dist/index.html: $(UI_SOURCES) $(NPM_PACKAGES)
	cd ui && npm run build
