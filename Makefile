# Each target installs what it lacks, or says what to install: see e2e/bin/need.

VERSION := $(shell sed -n 's/^appVersion: //p' charts/pawl/Chart.yaml)
# `release` or `dev`: how the images' binaries are built.
PROFILE ?= release
# Where `make images` also pushes them, such as registry.example/team.
REGISTRY ?=
# The authorities that the operator trusts. With none, it cannot open an object store.
CA_BUNDLE ?= /etc/ssl/certs/ca-certificates.crt

TARGET := $(or $(CARGO_TARGET_DIR),target)
BINARIES = $(TARGET)/$(if $(filter dev,$(PROFILE)),debug,$(PROFILE))
IMAGES ?= target/images
DIST ?= target/dist
# The last release, which `make test-upgrade` upgrades from.
RELEASED_COMMIT := 0b25b71
RELEASED := $(abspath $(TARGET))/released
NEED := e2e/bin/need
SCRIPTS := .ci/run $(wildcard e2e/bin/* docs/examples/workers/*.sh) e2e/sdks/run e2e/sdks/lint operator/postgres/src/supervisor.sh charts/pawl/start-postgres.sh
CHART_VALUES := --namespace pawl --create-namespace --values e2e/values.yaml

.PHONY: demo static dist test test-pooled test-upgrade released lint images up down bench bench-pods soak generate

demo:
	@$(NEED) rust postgres
	cargo run --quiet --locked --package pawl -- run --local docs/examples/order.yaml

# The tests' cluster is their own, and is gone afterwards.
test: export PAWL_CLUSTER := pawl-test
test: lint
	@$(NEED) postgres postgres-18 pgbouncer kubernetes chromium curl jq promtool script seaweedfs sdks
	$(MAKE) images dist PROFILE=dev IMAGES=target/test-images DIST=target/test-dist REGISTRY=
	cargo build --locked --package pawl-worker --example add
	cargo test --locked --workspace --no-run
	trap 'e2e/bin/cluster down' EXIT && e2e/bin/cluster down && e2e/bin/cluster up target/test-images/*.tar && \
		cargo test --locked --workspace --no-fail-fast -- --test-threads 4
	$(MAKE) test-pooled

# Repeats the tests that need a database and no cluster, on Postgres 18 through PgBouncer.
test-pooled:
	cargo build --locked --workspace --bins --examples
	PAWL_TEST_POOLER=yes e2e/bin/tool sh -c 'PAWL_POSTGRES_BIN=$$PAWL_TOOLS/postgres-18-bin \
		cargo test --locked --workspace --test e2e -- --test-threads 4 --skip cluster:: --skip check::'

# Rolling upgrades from the last release: of processes under load, and then of the chart on a cluster of its own.
test-upgrade: export PAWL_CLUSTER := pawl-upgrade
test-upgrade: export PAWL_TEST_CLUSTER := pawl-upgrade
test-upgrade: export PAWL_RELEASED := $(RELEASED)
test-upgrade: released
	@$(NEED) postgres kubernetes
	$(MAKE) images PROFILE=dev IMAGES=target/test-images REGISTRY=
	cargo test --locked --workspace --test e2e upgrade:: -- --ignored --nocapture --skip cluster::
	trap 'e2e/bin/cluster down' EXIT && e2e/bin/cluster down && \
		e2e/bin/cluster up $(RELEASED)/images/*.tar target/test-images/*.tar && \
		cargo test --locked --workspace --test e2e cluster::upgrade:: -- --ignored --nocapture

# The last release's source, binaries and images. Its build shares this one's dependencies. Cargo keeps crates that were
# built through a wrapper apart from the others, so the release's own crates do not replace this version's.
released:
	rm -rf $(RELEASED)/source
	mkdir -p $(RELEASED)/source
	git archive $(RELEASED_COMMIT) | tar --extract --directory $(RELEASED)/source
	CARGO_TARGET_DIR=$(RELEASED) CARGO_BUILD_BUILD_DIR=$(abspath $(TARGET)) RUSTC_WORKSPACE_WRAPPER=/usr/bin/env \
		$(MAKE) --directory $(RELEASED)/source images PROFILE=dev VERSION=released IMAGES=$(RELEASED)/images REGISTRY=

# The simulation, the fuzzing and the fault test, at length. It takes most of an hour.
soak:
	@$(NEED) rust postgres
	cargo build --locked --release --workspace --bins
	PAWL_SEEDS=0..100000 cargo test --locked --release --workspace --lib simulation
	PAWL_FUZZ=100 cargo test --locked --release --workspace --test e2e fuzz::
	PAWL_FAULTS=1000 PAWL_RUNS=100000 cargo test --locked --release --workspace --test e2e faults::nothing -- --nocapture

lint:
	@$(NEED) rust rustfmt clippy shellcheck kubernetes sdks
	cargo fmt --all --check
	cargo fmt --manifest-path e2e/peers/restate/Cargo.toml --check
	cargo clippy --locked --workspace --all-targets -- --deny warnings
	shellcheck $(SCRIPTS)
	@$(NEED) lua
	luacheck --quiet --std lua51 deploy/argocd/health.lua
	e2e/sdks/lint
	e2e/bin/tool helm lint --strict --quiet charts/pawl docs/gated-release

# Only the last crate is built for a static link, so everything below it is shared with other builds.
static:
	@$(NEED) rust
	cargo rustc --locked --profile $(PROFILE) --package pawl --bin pawl -- -C target-feature=+crt-static
	cargo rustc --locked --profile $(PROFILE) --package pawl-worker --bin pawl-worker -- -C target-feature=+crt-static

dist: NAME = pawl-$(VERSION)-$(shell uname -m)-linux
dist: static
	@$(NEED) kubernetes
	rm -rf $(DIST)
	install -D --strip --target-directory $(DIST)/$(NAME)/bin $(BINARIES)/pawl $(BINARIES)/pawl-worker
	ln -s pawl $(DIST)/$(NAME)/bin/kubectl-pawl
	install -D -m 644 --target-directory $(DIST)/$(NAME)/crds crds/pawl.yaml crds/pawl.schema.json
	cp -r LICENSE docs/examples monitoring $(DIST)/$(NAME)
	e2e/bin/tool helm package charts/pawl --destination $(DIST)/$(NAME)
	tar --create --gzip --file $(DIST)/$(NAME).tar.gz --directory $(DIST) $(NAME)

images: static
	@$(NEED) buildah
	install -D $(BINARIES)/pawl $(IMAGES)/operator/pawl
	install -m 644 $(CA_BUNDLE) $(IMAGES)/operator/ca-certificates.crt
	e2e/bin/image pawl:$(VERSION) operator/cli/Dockerfile $(IMAGES)/operator/. $(IMAGES)/pawl.tar $(REGISTRY)
	e2e/bin/image pawl-worker:$(VERSION) worker-image/Dockerfile $(BINARIES)/pawl-worker $(IMAGES)/pawl-worker.tar $(REGISTRY)

up: images
	e2e/bin/cluster up $(IMAGES)/*.tar
	e2e/bin/cluster exec helm upgrade --install pawl charts/pawl $(CHART_VALUES) --wait
	e2e/bin/cluster exec kubectl --namespace pawl rollout restart deployment pawl
	e2e/bin/cluster exec kubectl --namespace pawl rollout status deployment pawl
	@echo "Try: e2e/bin/cluster exec $(BINARIES)/pawl run docs/examples/order.yaml"

down:
	e2e/bin/cluster down

bench:
	@$(NEED) rust postgres restate temporal ip jq sdks chromium
	cargo build --locked --release --workspace --bins --examples
	cargo build --locked --release --manifest-path e2e/peers/restate/Cargo.toml --target-dir $(TARGET)
	e2e/bin/offline $(TARGET)/release/pawl-bench $(BENCH)
	$(if $(BENCH),,$(MAKE) bench-pods)

# The worker dials the Service's address, so the certificate must have that.
bench-pods: export PAWL_CLUSTER := pawl-bench
bench-pods:
	cargo build --locked --release --workspace --bins --examples
	trap 'e2e/bin/cluster down' EXIT && $(MAKE) up REGISTRY= && \
		address=$$(e2e/bin/cluster exec kubectl --namespace pawl get service pawl --output jsonpath={.spec.clusterIP}) && \
		e2e/bin/cluster exec helm upgrade pawl charts/pawl $(CHART_VALUES) --set "tls.names={$$address}" --wait && \
		e2e/bin/cluster exec sh -c '$(TARGET)/release/pawl-bench pods chart resources --kubeconfig "$$KUBECONFIG"'

generate:
	cargo run --quiet --package pawl -- crds >crds/pawl.yaml
	cargo run --quiet --package pawl -- crds --editor-schema >crds/pawl.schema.json
	cargo run --quiet --package pawl -- crds --reference >docs/reference/fields.md
	cp crds/pawl.yaml charts/pawl/crds.yaml
	e2e/bin/tool helm template pawl charts/pawl --namespace pawl --no-hooks --set crds.install=false >deploy/plain/pawl.yaml
